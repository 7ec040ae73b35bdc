package rules

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/dgx-lint/dgx-lint/internal/evidence"
	"github.com/dgx-lint/dgx-lint/internal/jsondoc"
	"github.com/dgx-lint/dgx-lint/internal/jsonedit"
	"github.com/dgx-lint/dgx-lint/internal/source"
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
	Related       []Related
	// Subject tells the fault from others of its rule and key. It must not depend on layout.
	Subject string

	fix *proposal
}

// proposal is a Fix by offsets. With a replacement, its edit is made once that has been verified.
type proposal struct {
	title       string
	safety      Safety
	edit        jsonedit.Edit
	replacement *evidence.Replacement
}

// Run runs the rules on a file, and returns its findings in order.
func Run(in Input) []Finding {
	p := newPass(in)
	all := All()
	for _, p.rule = range all {
		if p.rule.check != nil && in.Settings.Level(p.rule) != Off && p.canRun(p.rule) {
			p.rule.check(p)
		}
	}
	p.suppress(all)
	p.verifyFixes()

	levels := make(map[string]Severity, len(all))
	for _, r := range all {
		levels[r.ID] = in.Settings.Level(r)
	}
	var findings []Finding
	repeats := map[string]int{}
	for i := range p.faults {
		if fault := &p.faults[i]; levels[fault.Rule] != Off {
			findings = append(findings, p.finding(fault, levels[fault.Rule], repeats))
		}
	}
	Sort(findings)
	return findings
}

func (p *pass) finding(fault *Fault, level Severity, repeats map[string]int) Finding {
	file, span := p.Document.File, fault.Span
	if span == (source.Span{}) && fault.At != nil {
		span = fault.At.Span()
	}
	f := Finding{
		Rule: fault.Rule, Severity: level, Message: fault.Message, File: file.Name, Range: rangeOf(file, span),
		Pointer: fault.At.Pointer(), Key: fault.Key, Page: fault.Page, Related: fault.Related, Help: fault.Help,
	}
	f.Excerpt = excerpt(file, span, f.Range.Start.Line)
	// Beside a bundle stands what the user typed, which may be a password.
	if p.Kind == "recording" {
		f.Excerpt.Before, f.Excerpt.After = "…", "…"
	}
	if top := fault.At.Top(); top != nil && p.Map != nil && top.Name != "$schema" {
		f.Key = cmp.Or(f.Key, top.Name)
	}
	if fix := fault.fix; fix != nil {
		f.Fix = &Fix{fix.title, fix.safety, rangeOf(file, fix.edit.Span), fix.edit.Text}
	}
	identity := digest(f.Rule, f.Key, fault.Subject)
	f.ID = digest(identity, strconv.Itoa(repeats[identity]))[:16]
	f.Fingerprint = digest(p.Path, f.ID)
	repeats[identity]++
	return f
}

func digest(parts ...string) string {
	sum := sha256.Sum256([]byte(strings.Join(parts, "\x00")))
	return hex.EncodeToString(sum[:16])
}

func rangeOf(file *source.File, span source.Span) Range {
	position := func(offset int) Position {
		at := file.Position(offset)
		return Position{at.Line, at.Column, at.Column16, offset}
	}
	return Range{position(span.Start), position(span.End)}
}

// excerpt copies its parts, so that a finding does not keep its file in memory.
func excerpt(file *source.File, span source.Span, lineNumber int) Excerpt {
	// In bytes: enough for a strategy on one line, and little of a file that is one line.
	const context, marked = 80, 160
	line, text := file.Line(lineNumber), file.Text
	boundary := func(offset int) int {
		for offset > line.Start && offset < line.End && !utf8.RuneStart(text[offset]) {
			offset--
		}
		return offset
	}
	start := min(span.Start, line.End)
	from, end := boundary(max(line.Start, start-context)), boundary(min(span.End, line.End, start+marked))
	to := boundary(min(line.End, end+context))
	e := Excerpt{strings.Clone(text[from:start]), strings.Clone(text[start:max(start, end)]), strings.Clone(text[max(start, end):max(start, to)])}
	if from > line.Start {
		e.Before = "…" + e.Before
	}
	if to < line.End {
		e.After += "…"
	}
	return e
}
