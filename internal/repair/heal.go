package repair

import (
	"reflect"
	"slices"

	"github.com/dgx-lint/dgx-lint/internal/keys/keyset"
	"github.com/dgx-lint/dgx-lint/internal/locator/find"
	"github.com/dgx-lint/dgx-lint/internal/web/dom"
	"github.com/dgx-lint/dgx-lint/internal/web/page"
	"github.com/dgx-lint/dgx-lint/internal/web/traits/similar"
	"github.com/dgx-lint/dgx-lint/schema"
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
func Heal(keys *keyset.Set, old, now *page.Page, leastConfidence float64) []*Healing {
	h := healer{
		page:            now,
		oldPage:         old,
		matcher:         similar.NewMatcher(old, now),
		before:          keys.Resolve(old, keys.Keys),
		after:           keys.Resolve(now, keys.Keys),
		leastConfidence: leastConfidence,
		done:            make([]*Healing, len(keys.Keys)),
	}
	for _, k := range keys.Keys {
		for _, next := range slices.Backward(h.pendingScopes(k)) {
			h.done[next.Index] = h.heal(next)
		}
	}
	return h.done
}

type healer struct {
	page, oldPage   *page.Page
	matcher         *similar.Matcher
	leastConfidence float64
	// These have an entry for each key, by its index.
	before, after []*keyset.Result
	done          []*Healing
}

// pendingScopes lists k and the scopes around it that are not healed yet. A key that resolved in its scope is in no loop.
func (h *healer) pendingScopes(k *keyset.Key) (chain []*keyset.Key) {
	for h.done[k.Index] == nil {
		chain = append(chain, k)
		if before := h.before[k.Index]; k.Scope == nil || before.Element == nil || before.InBrowser != nil {
			break
		}
		k = k.Scope
	}
	return chain
}

// unknownSince says why the old page does not tell a key's element, or returns "".
func unknownSince(before *keyset.Result) string {
	switch {
	case before.Element == nil:
		return "the key finds nothing on the old page"
	case before.Key.Expects(keyset.Absent):
		return "the key is expected to find nothing"
	case before.InBrowser != nil:
		return "the runtime finds another element on the old page than a browser does"
	}
	return ""
}

func (h *healer) heal(k *keyset.Key) *Healing {
	before, after := h.before[k.Index], h.after[k.Index]
	out := &Healing{Definition: k.Definition, Old: before.Element, Found: after.Element}
	if reason := unknownSince(before); reason != "" {
		out.Status, out.Reasons = Unknown, []string{reason}
		return out
	}
	answer := h.identify(before, after)
	out.Element, out.Confidence, out.Reasons = answer.Element, answer.Confidence, answer.Reasons
	if out.Element == nil {
		out.Status = Gone
		if k.MayMiss() && out.Found == nil {
			out.Status, out.Sure = Intact, true
		}
		return out
	}
	target, scopeIsSure := h.targetOf(k, out)
	target.Earlier = Sighting{Page: h.oldPage, Element: out.Old}
	kept, isSound := h.sift(before, target)
	switch {
	case isSound && !out.LeavesScope, isInOtherState(before, after):
		// Also where only the scope broke: that key's repair mends this one.
		out.Status, out.Tries, out.Sure = Intact, k.Definition.Tries, true
		return out
	case out.Found == out.Element:
		out.Status = Weakened
	case out.Found == nil:
		out.Status = Missing
	default:
		out.Status = Misdirected
	}
	switch {
	case isForMany(before):
		out.Reasons = append(out.Reasons, "the key is for many elements, so no strategy is written for one")
	case len(k.Definition.Params) > 0:
		out.Reasons = append(out.Reasons, "the key has params, which a new strategy would lose")
	default:
		out.Tries = h.renew(kept, k.Locators, target)
		if !out.LeavesScope && reflect.DeepEqual(out.Tries, k.Definition.Tries) {
			out.Tries = nil
		}
		if out.Tries == nil {
			out.Reasons = append(out.Reasons, "no sturdy strategy finds it alone")
		}
	}
	out.Sure = out.Tries != nil && scopeIsSure && (out.Confidence >= h.leastConfidence || onlyShedsDead(out, after))
	return out
}

// onlyShedsDead reports whether the key keeps the element that it finds now, and loses only strategies that find nothing. That risks nothing.
func onlyShedsDead(out *Healing, after *keyset.Result) bool {
	return out.Status == Weakened && !slices.ContainsFunc(after.Attempts, func(a keyset.Attempt) bool { return a.Count > 0 && a.Matches[0] != out.Element })
}

func isForMany(before *keyset.Result) bool { return before.Key.AllowsMany(before.Index) }

// isInOtherState reports whether a key for either of some states of a control now finds another of them.
func isInOtherState(before, after *keyset.Result) bool {
	return before.Key.Expects(keyset.Either) && after.Element != nil && before.Attempts[after.Index].Count == 0
}

// targetOf returns the key's element under its healed scope, or under the whole page if it has left that.
func (h *healer) targetOf(k *keyset.Key, out *Healing) (target Target, scopeIsSure bool) {
	target = Target{Page: h.page, Element: out.Element, Runtime: k.Runtime}
	if k.Scope == nil {
		return target, true
	}
	if scope := h.done[k.Scope.Index]; scope.Element != nil {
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
