package repair

import (
	"slices"
	"strings"

	"github.com/dgx-lint/dgx-lint/internal/locator"
	"github.com/dgx-lint/dgx-lint/internal/locator/bridge"
	"github.com/dgx-lint/dgx-lint/internal/locator/brittle"
	"github.com/dgx-lint/dgx-lint/internal/locator/compile"
	"github.com/dgx-lint/dgx-lint/internal/locator/find"
	"github.com/dgx-lint/dgx-lint/internal/locator/similar"
	"github.com/dgx-lint/dgx-lint/internal/web/dom"
	"github.com/dgx-lint/dgx-lint/internal/web/page"
	"github.com/dgx-lint/dgx-lint/internal/web/xpath"
	"github.com/dgx-lint/dgx-lint/resolve"
	"github.com/dgx-lint/dgx-lint/schema"
	"github.com/dgx-lint/dgx-lint/snapshots"
)

// Status is what a change of page did to a key.
type Status string

// The statuses.
const (
	// Intact keys find their element as well as they did.
	Intact Status = "intact"
	// Weakened keys still find it, but a strategy has died or strayed.
	Weakened Status = "weakened"
	// Missing keys find nothing, though their element is there.
	Missing Status = "missing"
	// Misdirected keys find another element than their own.
	Misdirected Status = "misdirected"
	// Gone keys have no element on the new page.
	Gone Status = "gone"
	// Unknown keys had none on the old page.
	Unknown Status = "unknown"
)

// Healing is the verdict on one key.
type Healing struct {
	Definition *schema.Definition
	Status     Status
	// Old is the key's element on the old page and Element the same one on the new; either may be nil.
	Old, Element *dom.Node
	// Found is what the key finds on the new page as it stands.
	Found      *dom.Node
	Confidence float64
	Reasons    []string
	// Tries is what the key should have. It is nil where there is no element, or no sturdy way to it.
	Tries []schema.Strategy
	// LeavesScope says that Tries search the whole page, so the scopeKey must go.
	LeavesScope bool
	// Sure says that the key is intact, or that its repair can be applied unseen.
	Sure bool
}

// IsRepair reports whether applying Tries would change the map.
func (h *Healing) IsRepair() bool { return h.Status != Intact && h.Tries != nil }

// Heal works out, for each key in the map's order, how to find on the new page
// what it found on the old. A repair is sure from leastConfidence up.
func Heal(m *schema.Map, old, now *snapshots.Page, leastConfidence float64) []*Healing {
	h := healer{
		selectors: m, page: bridge.Page(now), matcher: similar.NewMatcher(bridge.Page(old), bridge.Page(now)),
		before: resolve.New(m, old), after: resolve.New(m, now), leastConfidence: leastConfidence, done: map[string]*Healing{},
	}
	h.before.All()
	healings := make([]*Healing, len(m.Definitions))
	for i, d := range m.Definitions {
		for _, next := range slices.Backward(h.pendingScopes(d)) {
			h.done[next.Key] = h.heal(next)
		}
		healings[i] = h.done[d.Key]
	}
	return healings
}

type healer struct {
	selectors       *schema.Map
	page            *page.Page
	matcher         *similar.Matcher
	before, after   *resolve.Resolver
	leastConfidence float64
	done            map[string]*Healing
}

// pendingScopes lists d and the scopes around it that are not healed yet. A key that resolved is in no loop.
func (h *healer) pendingScopes(d *schema.Definition) (chain []*schema.Definition) {
	for h.done[d.Key] == nil {
		if chain = append(chain, d); d.ScopeKey == nil || h.before.Key(d.Key, nil).Element == nil {
			break
		}
		d = h.selectors.Lookup(*d.ScopeKey)
	}
	return chain
}

func (h *healer) heal(d *schema.Definition) *Healing {
	before := h.before.Key(d.Key, nil)
	out := &Healing{Definition: d, Old: bridge.Node(before.Element), Found: bridge.Node(h.after.Key(d.Key, nil).Element)}
	if out.Old == nil {
		out.Status, out.Reasons = Unknown, []string{"the key finds nothing on the old page"}
		return out
	}
	answer := h.identify(d, before)
	if out.Element, out.Confidence, out.Reasons = answer.Element, answer.Confidence, answer.Reasons; out.Element == nil {
		out.Status = Gone
		return out
	}
	target, scopeIsSure := h.targetOf(out)
	kept, lost := h.sift(before, target, out.LeavesScope)
	switch {
	case !lost && h.findsFirst(kept, target):
		// Also where only the scope broke: that key's repair mends this one.
		out.Status, out.Tries, out.Sure = Intact, d.Tries, true
		return out
	case out.Found == out.Element:
		out.Status = Weakened
	case out.Found == nil:
		out.Status = Missing
	default:
		out.Status = Misdirected
	}
	if isForMany(d) {
		out.Reasons = append(out.Reasons, "the key is for many elements, so no strategy is written for one")
	} else if out.Tries = h.renew(kept, len(d.Tries), target); out.Tries == nil {
		out.Reasons = append(out.Reasons, "no sturdy strategy finds it alone")
	}
	out.Sure = out.Tries != nil && scopeIsSure && out.Confidence >= h.leastConfidence
	return out
}

func isForMany(d *schema.Definition) bool { return slices.Contains(d.Tags, "multiple") }

// identify asks the matcher, except where the key's own strategy is the better judge: a sturdy
// one says what the key means, such as "the h1", whatever that element now reads.
func (h *healer) identify(d *schema.Definition, before *resolve.Result) similar.Answer {
	answer := h.matcher.Find(bridge.Node(before.Element))
	after := h.after.Key(d.Key, nil)
	if after.Element == nil || after.Index != before.Index || bridge.Node(after.Element) == answer.Element {
		return answer
	}
	found, winner := bridge.Node(after.Element), before.Attempts[before.Index]
	if isForMany(d) {
		return similar.Answer{Element: found, Confidence: 1, Reasons: []string{"the key is for many elements, and still finds some"}}
	}
	if d.ScopeKey != nil && h.done[*d.ScopeKey].Element != bridge.Node(after.Scope) {
		return answer
	}
	alone := winner.Count == 1 && after.Attempts[after.Index].Count == 1
	if answer.Element == nil && alone && !leansOnPlace(winner.Strategy) && !h.matcher.IsClaimed(found) {
		return similar.Answer{Element: found, Confidence: sturdiness(winner.Strategy), Reasons: []string{"the key's own strategy finds it alone on both pages"}}
	}
	return answer
}

func leansOnPlace(s *schema.Strategy) bool {
	l := compile.Strategy(s, nil)
	return len(brittle.Analyze(l).Flaws) > 0 || slices.ContainsFunc(l.Links, countsSiblings)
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

// targetOf returns the key's element under its healed scope, or under the whole page if it has left that.
func (h *healer) targetOf(out *Healing) (target Target, scopeIsSure bool) {
	target = Target{Page: h.page, Element: out.Element}
	if out.Definition.ScopeKey == nil {
		return target, true
	}
	if scope := h.done[*out.Definition.ScopeKey]; scope.Element != nil {
		root, err := find.Inside(scope.Element)
		// An XPath can reach an element outside its scope, and may have done so all along.
		if err == nil && (isWithin(out.Element, root) || !isWithin(out.Old, scope.Old) && scope.Old.Frame == nil) {
			target.Root = root
			return target, scope.Sure || scope.Found == scope.Element
		}
	}
	out.LeavesScope = true
	return target, true
}

func isWithin(n, root *dom.Node) bool {
	for n.Tree != root.Tree && n.Tree.IsShadow() {
		n = n.Tree.Host
	}
	return root.Contains(n)
}

// sift keeps the strategies that do on the new page what they did on the old.
func (h *healer) sift(before *resolve.Result, target Target, leavesScope bool) (kept []schema.Strategy, lost bool) {
	for _, attempt := range before.Attempts {
		found, _ := find.All(h.page, target.Root, attempt.Strategy)
		wasRight := attempt.Count > 0 && attempt.Matches[0] == before.Element
		isRight := len(found) > 0 && found[0] == target.Element && (len(found) == 1 || attempt.Count > 1)
		// One that found nothing before may be meant for another page.
		if isRight || !wasRight && (len(found) == 0 || attempt.Count > 0) {
			kept = append(kept, *attempt.Strategy)
		} else {
			lost = true
		}
	}
	return kept, lost || leavesScope
}

func (h *healer) findsFirst(tries []schema.Strategy, target Target) bool {
	for i := range tries {
		if found, _ := find.All(h.page, target.Root, &tries[i]); len(found) > 0 {
			return found[0] == target.Element
		}
	}
	return false
}

// renew adds new strategies to those kept, until the key has as many as it had and at least two.
func (h *healer) renew(kept []schema.Strategy, had int, target Target) []schema.Strategy {
	tries := slices.Clone(kept)
	for _, fresh := range Strategies([]Target{target}) {
		if len(tries) >= max(had, fewestTries) && h.findsFirst(tries, target) {
			break
		}
		if slices.ContainsFunc(tries, func(s schema.Strategy) bool { return s.Type == fresh.Type && target.foundAloneBy(&s) }) {
			continue
		}
		at := slices.IndexFunc(tries, func(s schema.Strategy) bool { return sturdiness(&s) < sturdiness(&fresh) || !target.foundAloneBy(&s) })
		if at < 0 {
			at = len(tries)
		}
		tries = slices.Insert(tries, at, fresh)
	}
	if !h.findsFirst(tries, target) {
		return nil
	}
	return tries
}
