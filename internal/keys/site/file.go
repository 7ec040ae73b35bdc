package site

import (
	"github.com/dgx-lint/dgx-lint/internal/base/source"
	"github.com/dgx-lint/dgx-lint/internal/keys/keyset"
)

// Kind is a kind of file, or several. It decides which rules apply.
type Kind uint8

// The kinds of file.
const (
	// Map is a file of named keys: a selector map, or another selector file.
	Map Kind = 1 << iota
	// Code is test source, and the calls of a trace.
	Code
	Flow
	// Recording has locators that a recorder chose, not a person.
	Recording
)

// File is all that the rules know of one file's text.
type File struct {
	Text *source.File
	Kind Kind
	Keys *keyset.Set
	// Sites has the site of each key, by its index.
	Sites []Site
	// Calls has each key's call, if the keys are those that a trace used. It is nil otherwise.
	Calls []*Call
	// Broken is set if the text breaks off, so that Keys has only those before the mistake.
	Broken bool
	// Problems returns what is wrong with the file apart from its locators. It may be nil.
	Problems     func() []Problem
	Suppressions []Suppression
	// IgnoredAt reports whether a comment in another file suppresses a rule at a place there. It may be nil.
	IgnoredAt func(rule string, at Place) bool
	// IsAccepted reports whether a baseline will leave out the finding with an id. It may be nil.
	IsAccepted func(file, id string) bool
	// IsUsed reports whether code names a key. It is nil where the configuration does not say what to read.
	IsUsed func(key string) bool
	// Exempt has the ids of rules that fit the file's Kind, and not the file.
	Exempt []string
	// IsRecorded says of a Map that a recorder chose its locators.
	IsRecorded bool
	// IsPlaced says of code that its pages are all that its locators are for.
	IsPlaced bool
	// Advice replaces the help of rules, by id, where the usual one does not fit this kind of file.
	Advice map[string]string
	// Conceals reports whether a line may hold what a user typed, which no excerpt may show. It may be nil.
	Conceals func(line string) bool
}

// Problem is a finding that whoever read the file has made.
type Problem struct {
	Rule string
	At   Place
	// Key and Page may be "".
	Key, Page     string
	Message, Help string
	// Subject tells the problem from others of its rule and key. It must not depend on layout.
	Subject string
	// Other is a second place that it is about, with its note, or nil.
	Other     *Place
	OtherNote string
	Fix       *Fix
}

// Fix mends a Problem. It is safe, unless it says otherwise.
type Fix struct {
	Title             string
	Edit              source.Edit
	IsUnsafe, IsGuess bool
}

// Suppression silences one rule in a stretch of the file.
type Suppression struct {
	Rule string
	// Covers is the stretch in which a finding must start.
	Covers source.Span
	// Keys are those that it is written for.
	Keys []*keyset.Key
	// At is the tag or comment, and RuleAt the rule's id in it.
	At     Place
	RuleAt source.Span
	Remove source.Edit
}
