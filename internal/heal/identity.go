package heal

import (
	"math"
	"slices"
	"strings"

	"golang.org/x/net/html/atom"

	"github.com/dgx-lint/dgx-lint/internal/keys/keyset"
	"github.com/dgx-lint/dgx-lint/internal/locator"
	"github.com/dgx-lint/dgx-lint/internal/locator/brittle"
	"github.com/dgx-lint/dgx-lint/internal/repair"
	"github.com/dgx-lint/dgx-lint/internal/web/dom"
	"github.com/dgx-lint/dgx-lint/internal/web/page"
	"github.com/dgx-lint/dgx-lint/internal/web/traits"
	"github.com/dgx-lint/dgx-lint/internal/web/traits/similar"
	"github.com/dgx-lint/dgx-lint/internal/web/traits/volatile"
	"github.com/dgx-lint/dgx-lint/internal/web/xpath"
)

// identify asks the matcher, except where the key's own strategy is the better judge: a sturdy
// one says what the key means, such as "the h1", whatever that element now reads.
func (h *Healer) identify(before, after *keyset.Result) similar.Answer {
	k, found := before.Key, after.Element
	if isInOtherState(before, after) {
		return similar.Answer{Element: found, Confidence: 1, Reasons: []string{"the control is in another of the key's states"}}
	}
	if isOneChain(k) && k.Scope == nil && findsAsMany(before, after) && !leansOnPlace(k.Locators[0]) {
		return similar.Answer{Element: found, Confidence: 1, Reasons: []string{"it finds as many elements as it did"}}
	}
	answer := h.matcher().Find(before.Element)
	if traits.IsControl(h.Old, before.Element) && !h.Old.Aria().Hidden(before.Element) {
		answer.Element = controlBehind(h.Now, answer.Element)
	}
	if found == nil && isOneChain(k) && k.Scope == nil {
		if collapsed := repair.Collapsed(h.Now, nil, k.Locators[0]); collapsed != nil {
			return similar.Answer{Element: collapsed, Confidence: similar.MostConfidence, Reasons: []string{"the control and what was around it are now one element"}}
		}
	}
	if found == nil {
		return answer
	}
	if repair.IsSameControl(h.Now, found, answer.Element) {
		answer.Element = found
		if trust := trustIn(before, after); trust > 0 {
			// Two witnesses that go by different facts are wrong together only if both are wrong.
			answer.Confidence = min(math.Floor(100*(1-(1-answer.Confidence)*(1-trust)))/100, similar.MostConfidence)
		}
		return answer
	}
	if after.Index == before.Index && isForMany(before) {
		return similar.Answer{Element: found, Confidence: 1, Reasons: []string{"the key is for many elements, and still finds some"}}
	}
	if k.Scope != nil && h.done[k.Scope].Element != after.Scope {
		return answer
	}
	trust := trustIn(before, after)
	if trust == 0 || h.matcher().IsClaimed(found) {
		return answer
	}
	if answer.Confidence < trust {
		return similar.Answer{Element: found, Confidence: trust * (1 - answer.Confidence), Reasons: []string{"the key's own strategy finds it alone on both pages"}}
	}
	return answer
}

// trustIn is the score of the strategy that now wins, if it finds one element on both pages by what that is. Otherwise it is 0.
func trustIn(before, after *keyset.Result) float64 {
	l, then := before.Key.Locators[after.Index], before.Attempts[after.Index]
	analysis := brittle.Analyze(l)
	isAloneOnBoth := then.Count == 1 && then.Matches[0] == before.Element && after.Attempts[after.Index].Count == 1
	if !isAloneOnBoth || len(analysis.Flaws) > 0 || leansOnPlace(l) {
		return 0
	}
	for _, term := range analysis.Terms {
		if volatile.SeriesOf(before.Element.Tree, term.Attribute, term.Text.Value).Size > 0 {
			return 0
		}
	}
	return analysis.Score
}

func findsAsMany(before, after *keyset.Result) bool {
	return countOf(before).holdsAs(countOf(after), before.Key)
}

// leansOnPlace reports whether a locator that still matches may well have slid to another element.
func leansOnPlace(l *locator.Locator) bool {
	analysis := brittle.Analyze(l)
	return analysis.First(brittle.Positional) != nil || analysis.First(brittle.Absolute) != nil || slices.ContainsFunc(l.Links, countsSiblings)
}

func countsSiblings(link locator.Link) (counts bool) {
	if link.CSS != nil {
		for simple := range link.CSS.Simples() {
			counts = counts || strings.HasSuffix(simple.Name, "-child") || strings.HasSuffix(simple.Name, "-of-type")
		}
	}
	if link.XPath != nil {
		xpath.Walk(link.XPath.Root, func(n xpath.Node) bool {
			_, isNumber := n.(*xpath.Number)
			call, isCall := n.(*xpath.Call)
			counts = counts || isNumber || isCall && call.Name == "last"
			return true
		})
	}
	return counts
}

// controlBehind returns the one control beside an element that is only its picture, as a styled select has one. Otherwise it returns n.
func controlBehind(p *page.Page, n *dom.Node) *dom.Node {
	if n == nil || n.Attr("aria-hidden") != "true" || n.ParentElement() == nil {
		return n
	}
	controls := slices.DeleteFunc(slices.Clone(n.ParentElement().Descendants()), func(other *dom.Node) bool {
		return other.Atom == atom.Option || !traits.IsControl(p, other) || p.Aria().Hidden(other)
	})
	if len(controls) != 1 {
		return n
	}
	return controls[0]
}
