package rules

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/dgx-lint/dgx-lint/internal/base/source"
	"github.com/dgx-lint/dgx-lint/internal/keys/site"
)

// findings gives the faults their levels, positions and fingerprints.
func (p *pass) findings() []Finding {
	var findings []Finding
	for _, fault := range p.faults {
		f := p.finding(fault)
		f.ID = fault.id
		f.Fingerprint = digest(p.pathOf(fault), f.ID)
		findings = append(findings, f)
	}
	return findings
}

// identify gives each fault its id. Nobody will see one that is off or accepted, so it needs no fix.
func (p *pass) identify() {
	p.faults = slices.DeleteFunc(p.faults, func(f *fault) bool { return p.level(f.rule) == Off })
	repeats := map[string]int{}
	for _, f := range p.faults {
		identity := p.identity(f)
		f.id = digest(identity, strconv.Itoa(repeats[identity]))[:16]
		repeats[identity]++
		if f.fix != nil && p.File.IsAccepted != nil && p.File.IsAccepted(p.fileOf(f.at).Name, f.id) {
			f.fix = nil
		}
	}
}

func (p *pass) finding(fault *fault) Finding {
	file := p.fileOf(fault.at)
	f := Finding{
		Rule:     fault.rule.ID,
		Severity: p.severity(fault),
		Message:  fault.Message,
		File:     file.Name,
		Owner:    p.File.Text.Name,
		Pointer:  fault.at.Pointer,
		Key:      fault.keyName,
		Page:     fault.page,
		Related:  fault.Related,
		Help:     fault.Help,
	}
	if p.Map == nil {
		f.Range = rangeOf(file, fault.at.Span)
		f.Excerpt = excerpt(file, fault.at.Span, f.Range.Start.Line)
	}
	if line := file.Line(max(f.Range.Start.Line, 1)); p.File.Conceals != nil && p.File.Conceals(file.Text[line.Start:line.End]) {
		f.Excerpt.Before, f.Excerpt.After = "…", "…"
	}
	if fix := fault.fix; fix != nil {
		edited := cmp.Or(fix.edit.File, p.File.Text)
		f.Fix = &Fix{File: edited.Name, Title: fix.title, Safety: fix.safety, Range: rangeOf(edited, fix.edit.Span), Text: fix.edit.Text}
	}
	return f
}

// identity is what baselines know a finding by, so what goes into it must never change.
func (p *pass) identity(f *fault) string {
	isStep := f.owner != nil && p.File.Kind&(site.Flow|site.Recording) != 0
	switch {
	case p.isImported(f):
		line := f.at.File.Line(f.at.File.Position(f.at.Span.Start).Line)
		return digest(f.rule.ID, "", strings.Join(strings.Fields(f.at.File.Text[line.Start:line.End]), ""))
	case isStep && (f.rule == invalidCSS || f.rule == invalidRole):
		return digest(f.rule.ID, "", "")
	case isStep:
		return digest(f.rule.ID, f.keyName, "")
	}
	return digest(f.rule.ID, f.keyName, f.subject)
}

func (p *pass) fileOf(at site.Place) *source.File { return cmp.Or(at.File, p.File.Text) }

func digest(parts ...string) string {
	sum := sha256.Sum256([]byte(strings.Join(parts, "\x00")))
	return hex.EncodeToString(sum[:16])
}

func rangeOf(file *source.File, span source.Span) Range {
	position := func(offset int) Position {
		at := file.Position(offset)
		return Position{Line: at.Line, Column: at.Column, Column16: at.Column16, Offset: offset}
	}
	return Range{Start: position(span.Start), End: position(span.End)}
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
	end, to = max(start, end), max(start, to)
	e := Excerpt{Before: strings.Clone(text[from:start]), Text: strings.Clone(text[start:end]), After: strings.Clone(text[end:to])}
	if from > line.Start {
		e.Before = "…" + e.Before
	}
	if to < line.End {
		e.After += "…"
	}
	return e
}
