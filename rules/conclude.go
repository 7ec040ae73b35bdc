package rules

import (
	"cmp"
	"slices"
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
		f.ID, f.Fingerprint, f.Traced = fault.id, fault.fingerprint, p.callOf(fault.owner) != nil
		findings = append(findings, f)
	}
	return findings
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
		Keys:     p.keysOf(fault),
		Page:     fault.page,
		Related:  fault.Related,
		Cause:    fault.cause,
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

func (p *pass) keysOf(fault *fault) (positions []int) {
	if fault.owner == nil && fault.keyName != "" {
		// A problem knows its key only by name.
		if k := p.File.Keys.Lookup(fault.keyName); k != nil {
			return []int{k.Index}
		}
	}
	for _, k := range append([]*key{fault.owner}, fault.sharers...) {
		if k != nil {
			positions = append(positions, k.Index)
		}
	}
	slices.Sort(positions)
	return slices.Compact(positions)
}

func (p *pass) fileOf(at site.Place) *source.File { return cmp.Or(at.File, p.File.Text) }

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
