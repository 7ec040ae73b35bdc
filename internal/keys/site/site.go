// Package site says where locators are written. It gives rules their places,
// suppressions and edits, so that no rule knows the syntax of any file.
package site

import (
	"github.com/dgx-lint/dgx-lint/internal/base/source"
	"github.com/dgx-lint/dgx-lint/internal/locator"
	"github.com/dgx-lint/dgx-lint/internal/locator/call"
	"github.com/dgx-lint/dgx-lint/schema"
)

// OfKey stands for the key itself where a Site takes the index of a locator.
const OfKey = -1

// Site is where one key is written. Its methods take the index of one of the key's locators.
// An edit is nil where the site cannot make it.
type Site interface {
	// Title starts a message about the key, as "pay" in quotes and step 3 do.
	Title() string
	// Whole is the place of a locator, or for OfKey, of the key's name.
	Whole(index int) Place
	// Part is the place of a part of a locator or of the key. An empty span at 0 is a whole field.
	Part(index int, part call.Place) Place

	// Rewrite puts other text in the place of a part of a string.
	Rewrite(index int, part call.Place, text string) *source.Edit
	// Replace writes a change of a locator.
	Replace(index int, change locator.Change) *source.Edit
	// Renew gives the key other strategies, and may take its scope away.
	Renew(tries []schema.Strategy, leavesScope bool) []source.Edit
	Remove(index int) *source.Edit
	// Ignore suppresses a rule for the key.
	Ignore(rule string) *source.Edit
}

// Place is a stretch of a file.
type Place struct {
	// File is nil for the file that is checked.
	File *source.File
	Span source.Span
	// Pointer is the JSON pointer of the value there, or "".
	Pointer string
	// Within names the test, the function and the use of a whole locator in code. It is "" elsewhere.
	Within string
	// Inherited is set for a part that another locator writes, on which this one builds.
	Inherited bool
}

// Fixed is a Site that has one place for everything, and makes no edit. Other sites embed it for what they lack.
type Fixed struct {
	Name string
	At   Place
}

// Title returns the name.
func (f Fixed) Title() string { return f.Name }

// Whole returns the one place.
func (f Fixed) Whole(int) Place { return f.At }

// Part returns the one place.
func (f Fixed) Part(int, call.Place) Place { return f.At }

// Rewrite makes no edit.
func (Fixed) Rewrite(int, call.Place, string) *source.Edit { return nil }

// Replace makes no edit.
func (Fixed) Replace(int, locator.Change) *source.Edit { return nil }

// Renew makes no edit.
func (Fixed) Renew([]schema.Strategy, bool) []source.Edit { return nil }

// Remove makes no edit.
func (Fixed) Remove(int) *source.Edit { return nil }

// Ignore makes no edit.
func (Fixed) Ignore(string) *source.Edit { return nil }
