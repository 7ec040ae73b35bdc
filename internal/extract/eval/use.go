package eval

import (
	"slices"
	"strings"

	"github.com/dgx-lint/dgx-lint/internal/base/memo"
	"github.com/dgx-lint/dgx-lint/internal/base/words"
	"github.com/dgx-lint/dgx-lint/internal/extract/syntax"
	"github.com/dgx-lint/dgx-lint/internal/keys/keyset"
	"github.com/dgx-lint/dgx-lint/internal/locator"
	"github.com/dgx-lint/dgx-lint/internal/locator/call"
)

// Use gathers what the code does with a locator, wherever in the run it does it.
type Use struct {
	// one fails on several matches, first takes the first of them, and several counts on them.
	one, first, several bool
	// needed fails on a miss, miss allows one, and gone asks for one.
	needed, miss, gone bool
	// missInside allows a miss of a locator that is built on this one.
	missInside bool
	// acted is set by an action, and observed by an assertion, a wait or a reading.
	acted, observed bool
}

// Expect sums up the use.
func (u *Use) Expect() (e keyset.Expect) {
	switch {
	case u.several:
		e.Count = keyset.Many
	case u.one:
		e.Count = keyset.One
	case u.first:
		e.Count = keyset.First
	default:
		e.Count = keyset.Any
	}
	switch {
	case u.gone && !u.needed:
		e.Miss = keyset.Awaited
	case u.miss && u.needed:
		e.Miss = keyset.Passing
	case u.miss, u.missInside && !u.needed:
		e.Miss = keyset.Optional
	}
	e.Purpose = u.purpose()
	return e
}

// use notes what is done with a locator, and returns it.
func (e *Evaluator) use(c *chain, more Use) *chain {
	for _, made := range c.origins {
		u := e.useOf(made)
		u.one = u.one || more.one
		u.first = u.first || more.first
		u.several = u.several || more.several
		u.needed = u.needed || more.needed
		u.miss = u.miss || more.miss
		u.gone = u.gone || more.gone
		u.missInside = u.missInside || more.missInside
	}
	mayMiss := more.miss || more.missInside
	if mayMiss && c.parent != nil {
		e.use(c.parent, Use{missInside: true})
	}
	return c
}

func (e *Evaluator) useOf(made origin) *Use {
	return memo.Get(&e.uses, made, func() *Use { return &Use{} })
}

// isAssertion knows expect(…), assertThat(…), Go's expect.Locator(…), and what expect.configure and expect.extend make.
func isAssertion(x expression) bool {
	name, matcher := x.Callee(), x.Parent.Text
	if name == "expect" || name == "assertThat" || qualifiedName(x.X) == "expect.soft" {
		return true
	}
	isMatched := strings.EqualFold(matcher, "not") || strings.HasPrefix(matcher, "to") || strings.HasPrefix(matcher, "To")
	return isMatched && (name == "Locator" || words.ContainsAny(qualifiedName(x.X), "expect", "Expect"))
}

// assertion notes what expect(locator) or assertThat(locator) asks of a locator.
func (e *Evaluator) assertion(x expression) {
	member, negated := x.Parent, false
	// The negation is a member or a call: not.toBeVisible(), not().isVisible().
	for strings.EqualFold(member.Text, "not") || strings.EqualFold(member.Callee(), "not") {
		member, negated = member.Parent, true
	}
	matcher := member.Parent
	if !member.Is(syntax.Member) || matcher.X != member || !matcher.Is(syntax.Call) {
		return
	}
	asserted, ok := e.eval(x.with(x.Item(0))).(*chain)
	if !ok {
		return
	}
	e.notePurpose(asserted, false, true)
	// Python writes not_to_be_visible, and Java isVisible.
	name, notPrefix := strings.CutPrefix(strings.ToLower(strings.ReplaceAll(strings.ReplaceAll(member.Text, "Async", ""), "_", "")), "not")
	for _, prefix := range []string{"tobe", "tohave", "to", "is", "has"} {
		name = strings.TrimPrefix(name, prefix)
	}
	use := e.matcherUse(name, negated != notPrefix, x.with(matcher))
	if asserted.framework == locator.Playwright && !slices.Contains(playwrightMatchers, name) {
		use = Use{several: true, miss: true} // The project's own matcher may ask for anything.
	}
	use.one = use.one && !FrameworkOf(asserted.framework).assertsOnFirst
	if FrameworkOf(asserted.framework).assertsOnLocators || use.gone {
		e.use(asserted, use)
	}
}

func (e *Evaluator) matcherUse(name string, negated bool, matcher expression) Use {
	switch name {
	case "count", "length":
		return countUse(e.constantOf(matcher.with(matcher.Item(0))), negated)
	case "hidden", "null":
		return Use{one: true, miss: !negated, needed: negated, gone: name == "null" && !negated}
	case "visible", "attached", "inviewport", "inthedocument", "displayed", "exist", "existing", "present":
		// An option, as in { visible: false }, may turn it round.
		option := e.optionOf(matcher, 0, name)
		mayMiss := negated || mayBe(option, false)
		asksIfThere := !slices.Contains([]string{"visible", "inviewport", "displayed"}, name)
		return Use{one: true, miss: mayMiss, needed: !mayMiss, gone: negated && asksIfThere && !mayBe(option, false)}
	case "text", "containtext", "containstext", "class", "containclass", "containsclass":
		if _, isText := e.eval(matcher.with(matcher.Item(0))).(constant); !isText {
			return Use{several: true, miss: true}
		}
	case "truthy", "defined", "falsy", "equal", "":
		return Use{}
	}
	return Use{one: true, needed: true}
}

// countUse is that of an assertion on the number of matches.
func countUse(count call.Value, negated bool) Use {
	switch isKnown := count.Kind == call.Number; {
	case isKnown && count.Number == 0 && !negated:
		return Use{several: true, miss: true, gone: true}
	case isKnown && count.Number == 1 && !negated:
		return Use{one: true, needed: true}
	case isKnown && (count.Number == 0) == negated: // Neither "not 0" nor "3" holds with no match.
		return Use{several: true, needed: true}
	}
	return Use{several: true, miss: true}
}
