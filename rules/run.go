package rules

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/dgx-lint/dgx-lint/internal/base/source"
	"github.com/dgx-lint/dgx-lint/internal/evidence"
	"github.com/dgx-lint/dgx-lint/internal/finding"
	"github.com/dgx-lint/dgx-lint/internal/jsonfile/jsonedit"
	"github.com/dgx-lint/dgx-lint/internal/lint"
)

// draft is a fault with the fix that its rule proposes.
type draft struct {
	lint.Fault
	fix *proposal
}

// proposal is a Fix by offsets. With a replacement, its edit is made once that has been verified.
type proposal struct {
	title       string
	safety      finding.Safety
	edit        jsonedit.Edit
	replacement *evidence.Replacement
}

// Run runs the rules on a file, and returns its findings in order. It serves the dgx-lint command, which alone can make its argument.
func Run(in lint.Input) []finding.Finding {
	p := newPass(in)
	all := All()
	for _, p.rule = range all {
		if p.rule.check != nil && p.level(p.rule) != Off && p.canRun(p.rule) {
			p.rule.check(p)
		}
	}
	p.suppress(all)
	p.verifyFixes()

	levels := make(map[string]Severity, len(all))
	for _, r := range all {
		levels[r.ID] = p.level(r)
	}
	var findings []finding.Finding
	repeats := map[string]int{}
	for i := range p.faults {
		if fault := &p.faults[i]; levels[fault.Rule] != Off {
			findings = append(findings, p.finding(fault, levels[fault.Rule], repeats))
		}
	}
	finding.Sort(findings)
	return findings
}

func (p *pass) finding(fault *draft, level Severity, repeats map[string]int) finding.Finding {
	file, span := p.Document.File, fault.Span
	if span == (source.Span{}) && fault.At != nil {
		span = fault.At.Span()
	}
	f := finding.Finding{
		Rule: fault.Rule, Severity: level, Message: fault.Message, File: file.Name, Range: rangeOf(file, span),
		Pointer: fault.At.Pointer(), Key: fault.Key, Page: fault.Page, Related: fault.Related, Help: fault.Help,
	}
	f.Excerpt = excerpt(file, span, f.Range.Start.Line)
	const longLine = 4096
	// Beside a bundle stands what the user typed, which may be a password.
	if line := file.Line(f.Range.Start.Line); p.Kind == "recording" && (line.End-line.Start > longLine || strings.Contains(file.Text[line.Start:line.End], `"value"`)) {
		f.Excerpt.Before, f.Excerpt.After = "…", "…"
	}
	if top := fault.At.Top(); top != nil && p.Map != nil && top.Name != "$schema" {
		f.Key = cmp.Or(f.Key, top.Name)
	}
	if fix := fault.fix; fix != nil {
		f.Fix = &finding.Fix{Title: fix.title, Safety: fix.safety, Range: rangeOf(file, fix.edit.Span), Text: fix.edit.Text}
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

func rangeOf(file *source.File, span source.Span) finding.Range {
	position := func(offset int) finding.Position {
		at := file.Position(offset)
		return finding.Position{Line: at.Line, Column: at.Column, Column16: at.Column16, Offset: offset}
	}
	return finding.Range{Start: position(span.Start), End: position(span.End)}
}

// excerpt copies its parts, so that a finding does not keep its file in memory.
func excerpt(file *source.File, span source.Span, lineNumber int) finding.Excerpt {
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
	e := finding.Excerpt{Before: strings.Clone(text[from:start]), Text: strings.Clone(text[start:end]), After: strings.Clone(text[end:to])}
	if from > line.Start {
		e.Before = "…" + e.Before
	}
	if to < line.End {
		e.After += "…"
	}
	return e
}
