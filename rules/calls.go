package rules

import (
	"slices"
	"strings"

	"github.com/dgx-lint/dgx-lint/internal/base/words"
	"github.com/dgx-lint/dgx-lint/internal/keys/site"
	"github.com/dgx-lint/dgx-lint/internal/locator/brittle"
)

// callOf returns the call of a trace on which a key is judged, or nil. The key may be nil.
func (p *pass) callOf(k *key) *site.Call {
	if k == nil || p.File.Calls == nil {
		return nil
	}
	return p.File.Calls[k.Index]
}

// excuseFlaws drops the generated tokens that a test read from the page, since it will read the next ones too.
func (p *pass) excuseFlaws(k *key) {
	call := p.callOf(k)
	if call == nil {
		return
	}
	t := &k.tries[0]
	t.Flaws = slices.DeleteFunc(t.Flaws, func(f brittle.Flaw) bool {
		return f.Kind == brittle.Generated && slices.Contains(call.Fresh, f.Text)
	})
}

// severity is the level of a fault's rule, unless a run has shown how much it matters and the team has set no level.
func (p *pass) severity(f *fault) Severity {
	if f.atMost != Off {
		return min(f.atMost, p.level(f.rule))
	}
	level, call := p.level(f.rule), p.callOf(f.owner)
	_, isChosen := p.Settings.Levels[f.rule.ID]
	switch {
	case call == nil:
		return level
	case !call.Failed:
		return min(level, Warning)
	case !isChosen && (f.rule == multipleMatches || f.rule == blockedStep || f.rule == uncertainMatch):
		return Error
	}
	return level
}

// addCalls shows with each fault the call that it comes from, and offers what would repair that call.
func (p *pass) addCalls() {
	p.faults = slices.DeleteFunc(p.faults, func(f *fault) bool {
		call := p.callOf(f.owner)
		return call != nil && call.InLibrary && !call.Failed
	})
	for _, f := range p.faults {
		call := p.callOf(f.owner)
		if call == nil {
			continue
		}
		note := call.Title + " in " + call.Test
		if call.Failed {
			note = call.Title + " failed in " + call.Test + andOthers(call.OtherTests)
		}
		if call.Cause != "" && f.rule == selectorMiss {
			f.cause = &Cause{Message: call.Cause}
		}
		called := Related{File: p.File.Text.Name, Message: note}
		if call.At != nil {
			called = p.related(*call.At, note)
		}
		f.Related = append(f.Related, called)
		if call.Repair != "" && (f.rule == selectorMiss || f.rule == multipleMatches) {
			repair := words.Shorten(call.Repair, 200)
			f.Help = "if that element is meant, use " + repair + ", which finds it on this page"
			if call.MayHideBug {
				f.Help = "this may be a bug in the application; if it is not, use " + repair
			}
			safety := Guess
			if call.OnlyRoleWent {
				safety = Unsafe
			}
			f.offer("Replace with "+repair, safety, call.Edit)
		}
	}
}

// andOthers continues a note with the names of further tests.
func andOthers(tests []string) string {
	const mostNamed = 3
	if len(tests) == 0 {
		return ""
	}
	named := strings.Join(tests[:min(len(tests), mostNamed)], "; ")
	if len(tests) > mostNamed {
		named += "; …"
	}
	return ", and in " + words.Count(len(tests), "other test") + ": " + named
}
