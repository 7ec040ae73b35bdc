package rules

import (
	"cmp"
	"fmt"

	"github.com/dgx-lint/dgx-lint/internal/evidence"
	"github.com/dgx-lint/dgx-lint/internal/keys/site"
	"github.com/dgx-lint/dgx-lint/internal/locator"
	"github.com/dgx-lint/dgx-lint/internal/locator/brittle"
	"github.com/dgx-lint/dgx-lint/internal/locator/call"
)

// fault is a finding before it has a level, a position and a fingerprint.
type fault struct {
	rule *Rule
	at   site.Place
	// owner is nil for a problem of the file, which may still name a key.
	owner *key
	// sharers are the other keys that have the part or the scope at fault.
	sharers       []*key
	keyName, page string
	Message, Help string
	Related       []Related
	// subject tells the fault from others of its rule and key. It must not depend on layout.
	subject string
	// boundTo continues the subject, for a key that must hold on the fault's page.
	boundTo string
	// id is what a baseline knows it by, and fingerprint what a link does.
	id, fingerprint string
	// isPart is set if it is about a part of a locator's text.
	isPart bool
	fix    *proposal
	// atMost bounds the level, whatever its rule has, unless it is Off.
	atMost Severity
	cause  *Cause
}

// report adds a fault of the running rule, which the caller may add to.
func (p *pass) report(at site.Place, format string, args ...any) *fault {
	f := &fault{rule: p.rule, at: at, Message: fmt.Sprintf(format, args...)}
	p.faults = append(p.faults, f)
	return f
}

// reportAt reports a place that belongs to a key. The message continues from the key's name.
func (p *pass) reportAt(k *key, at site.Place, format string, args ...any) *fault {
	f := p.report(at, "%s %s", k, fmt.Sprintf(format, args...))
	f.owner, f.keyName = k, k.Name
	return f
}

// reportKey reports a key's name.
func (p *pass) reportKey(k *key, format string, args ...any) *fault {
	return p.reportAt(k, k.site.Whole(site.OfKey), format, args...)
}

// reportTry reports a whole locator.
func (p *pass) reportTry(t *try, format string, args ...any) *fault {
	f := p.reportAt(t.key, t.place(), format, args...)
	f.subject = t.search()
	return f
}

// reportPart reports a part of a locator.
func (p *pass) reportPart(t *try, part call.Place, format string, args ...any) *fault {
	f := p.reportTry(t, format, args...)
	f.at, f.isPart = t.key.site.Part(t.index, part), true
	return f
}

// reportFlaw reports a brittle part, and asks for a locator without it.
func (p *pass) reportFlaw(t *try, flaw *brittle.Flaw, format string, args ...any) *fault {
	f := p.reportPart(t, flaw.At, format, args...)
	if t.isLiteral() && !t.key.MayMiss() && !t.key.IsForMany(t.index) {
		suits := func(change locator.Change) bool { return t.isBetterAs(change, flaw) }
		f.fix = &proposal{safety: Unsafe, replacement: &evidence.Replacement{Key: t.key.Key, Index: t.index, Suits: suits}}
	}
	return f
}

// addProblems takes in what the reader of the file has found.
func (p *pass) addProblems() {
	if p.File.Problems == nil {
		return
	}
	for _, problem := range p.File.Problems() {
		p.rule = p.ruleOf(problem.Rule)
		f := p.report(problem.At, "%s", problem.Message)
		f.keyName, f.page = problem.Key, problem.Page
		f.Help, f.subject = problem.Help, problem.Subject
		if problem.Other != nil {
			f.Related = []Related{p.related(*problem.Other, problem.OtherNote)}
		}
		if fix := problem.Fix; fix != nil {
			f.fix = &proposal{title: fix.Title, edit: fix.Edit}
			if fix.IsGuess {
				f.fix.safety = Guess
			} else if fix.IsUnsafe {
				f.fix.safety = Unsafe
			}
		}
	}
}

// related points at another place where locators are written.
func (p *pass) related(at site.Place, message string) Related {
	file := p.fileOf(at)
	return Related{File: file.Name, Range: rangeOf(file, at.Span), Message: message}
}

// show adds an element of a page, if there is one, to the related places. The label precedes its markup.
func (f *fault) show(label string, e *evidence.Element) {
	if e == nil {
		return
	}
	related := Related{File: e.File, Message: label + e.Markup, Markup: e.Markup, Number: e.Number}
	if e.Line > 0 {
		related.Range.Start = Position{Line: e.Line, Column: e.Column, Column16: e.Column16}
		related.Range.End = Position{Line: e.Line, Column: e.Column + e.Length, Column16: e.Column16 + e.Length}
	} else {
		related.Message += " at " + e.Path
	}
	if r := e.Rendered; r != nil {
		related.Element = &Element{Path: e.Path, Role: r.Role, Name: r.Name, Box: Box(r.Box)}
		related.Message += " (" + related.Element.Summary() + ")"
	}
	f.Related = append(f.Related, related)
}

// advise sets the usual help of a rule, or what this kind of file has in its place.
func (p *pass) advise(f *fault, usual string) { f.Help = cmp.Or(p.File.Advice[f.rule.ID], usual) }
