// Package lint is what the drivers hand to the rules.
package lint

import (
	"github.com/dgx-lint/dgx-lint/internal/base/source"
	"github.com/dgx-lint/dgx-lint/internal/evidence"
	"github.com/dgx-lint/dgx-lint/internal/finding"
	"github.com/dgx-lint/dgx-lint/internal/jsonfile/jsondoc"
	"github.com/dgx-lint/dgx-lint/schema"
)

// Input is one file, and what is known of it.
type Input struct {
	Document *jsondoc.Document
	// Kind names the file's schema.
	Kind string
	// Path is the file's path within its project, for fingerprints.
	Path     string
	Settings Settings
	// Map is nil for other kinds of file, and Evidence for a map with no page.
	Map      *schema.Map
	Evidence *evidence.Evidence
	// Faults are those that were found elsewhere, as for the kinds of file that are not maps.
	Faults []Fault
}

// Fault is a finding before it has a level, a position and a fingerprint.
type Fault struct {
	Rule string
	// At is the value at fault, and Span the part of the file to mark; zero for all of At.
	At   *jsondoc.Value
	Span source.Span
	// Key defaults to the key of the map that holds At.
	Key, Page     string
	Message, Help string
	Related       []finding.Related
	// Subject tells the fault from others of its rule and key. It must not depend on layout.
	Subject string
}

// Show adds an element of a page, if there is one, to the related places. The label precedes its markup.
func (f *Fault) Show(label string, e *evidence.Element) {
	if e == nil {
		return
	}
	related := finding.Related{File: e.File, Message: label + e.Markup, Markup: e.Markup}
	if e.Line > 0 {
		related.Range.Start = finding.Position{Line: e.Line, Column: e.Column, Column16: e.Column16}
		related.Range.End = finding.Position{Line: e.Line, Column: e.Column + e.Length, Column16: e.Column16 + e.Length}
	} else {
		related.Message += " at " + e.Path
	}
	if r := e.Rendered; r != nil {
		related.Element = &finding.Element{Path: e.Path, Role: r.Role, Name: r.Name, Box: finding.Box(r.Box)}
		related.Message += " (" + related.Element.Summary() + ")"
	}
	f.Related = append(f.Related, related)
}

// Settings are a team's choices. The zero value is the defaults.
type Settings struct {
	// Levels overrides the severity of rules, by id.
	Levels map[string]finding.Severity
	// MinStabilityScore is the floor of stability-score; nil for the default.
	MinStabilityScore *float64
	// BannedTypes and BannedAttributes are what banned-strategy reports.
	BannedTypes, BannedAttributes []string
}
