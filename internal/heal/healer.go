package heal

import (
	"reflect"
	"slices"
	"sync"

	"github.com/dgx-lint/dgx-lint/internal/keys/keyset"
	"github.com/dgx-lint/dgx-lint/internal/locator"
	"github.com/dgx-lint/dgx-lint/internal/locator/find"
	"github.com/dgx-lint/dgx-lint/internal/repair"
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
	// Ambiguous is Weakened for one chain of calls: it finds its element first, and no longer alone.
	Ambiguous Status = "ambiguous"
	// Missing keys find nothing, though their element is there.
	Missing Status = "missing"
	// Misdirected keys find another element than their own.
	Misdirected Status = "misdirected"
	// Gone keys have no element on the new page.
	Gone Status = "gone"
	// Unknown keys had none on the old page.
	Unknown Status = "unknown"
)

// Verdict is what a change of page did to one key, and how that is repaired.
type Verdict struct {
	Key    *keyset.Key
	Status Status
	// Old is the key's element on the old page and Element the same one on the new; either may be nil.
	Old, Element *dom.Node
	// Found is what the key finds on the new page as it stands.
	Found      *dom.Node
	Confidence float64
	Reasons    []string
	// Tries is what the key should have. It is nil where there is no element, or no sturdy way to it.
	Tries []schema.Strategy
	// Change is set for a key that is one chain of calls. Tries then has its locator.
	Change *locator.Change
	// LeavesScope says that Tries search the whole page, so the scopeKey must go.
	LeavesScope bool
	// Sure says that the key is intact, or that its repair can be applied unseen.
	Sure bool
	// Objection says what has changed that a repair would hide, or is "".
	Objection string
}

// IsRepair reports whether applying Tries would change the map.
func (h *Verdict) IsRepair() bool { return h.Status != Intact && h.Tries != nil }

// Healer works out how keys find on a new page what they found on an old one.
type Healer struct {
	Old, Now *page.Page
	// LeastConfidence is that from which a repair is sure.
	LeastConfidence float64
	// CanWrite, if it is set, says which changes of a chain are to be preferred.
	CanWrite func(*keyset.Key, locator.Change) bool
	// Successor, if it is set, returns what the application's own change has put in the place of a term, or "".
	Successor func(locator.Term) string

	matcher       func() *similar.Matcher
	before, after map[*keyset.Key]*keyset.Result
	done          map[*keyset.Key]*Verdict
}

// Heal returns a verdict for each of some keys of a set.
func (h *Healer) Heal(set *keyset.Set, keys []*keyset.Key) (verdicts []*Verdict) {
	h.before, h.after, h.done = map[*keyset.Key]*keyset.Result{}, map[*keyset.Key]*keyset.Result{}, map[*keyset.Key]*Verdict{}
	if h.matcher == nil {
		h.matcher = sync.OnceValue(func() *similar.Matcher { return similar.NewMatcher(h.Old, h.Now) })
	}
	var withScopes []*keyset.Key
	for _, k := range keys {
		for ; k != nil && h.before[k] == nil; k = k.Scope {
			withScopes, h.before[k] = append(withScopes, k), &keyset.Result{}
		}
	}
	after := set.Resolve(h.Now, withScopes)
	for i, before := range set.Resolve(h.Old, withScopes) {
		h.before[before.Key], h.after[before.Key] = before, after[i]
	}
	for _, k := range keys {
		for _, next := range slices.Backward(h.pendingScopes(k)) {
			h.done[next] = h.heal(next)
		}
		verdicts = append(verdicts, h.done[k])
	}
	return verdicts
}

// pendingScopes lists k and the scopes around it that are not healed yet. A key that resolved in its scope is in no loop.
func (h *Healer) pendingScopes(k *keyset.Key) (chain []*keyset.Key) {
	for ; h.done[k] == nil; k = k.Scope {
		chain = append(chain, k)
		if k.Scope == nil || unknownSince(h.before[k]) != "" {
			break
		}
	}
	return chain
}

// unknownSince says why the old page does not tell a key's element, or returns "".
func unknownSince(before *keyset.Result) string {
	switch {
	case before.Element == nil:
		return "the key finds nothing on the old page"
	case before.Key.Miss == keyset.Absent:
		return "the key is expected to find nothing"
	case before.InBrowser != nil:
		return "the runtime finds another element on the old page than a browser does"
	}
	return ""
}

func (h *Healer) heal(k *keyset.Key) *Verdict {
	before, after := h.before[k], h.after[k]
	out := &Verdict{Key: k, Old: before.Element, Found: after.Element}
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
	target.Earlier = repair.Appearance{Page: h.Old, Element: out.Old}
	kept, isSound := h.sift(before, target)
	switch {
	case isSound && !out.LeavesScope, isInOtherState(before, after):
		// Also where only the scope broke: that key's repair mends this one.
		out.Status, out.Tries, out.Sure = Intact, k.Definition.Tries, true
		return out
	case out.Found == out.Element && isOneChain(k):
		out.Status = Ambiguous
	case out.Found == out.Element:
		out.Status = Weakened
	case out.Found == nil:
		out.Status = Missing
	default:
		out.Status = Misdirected
	}
	switch {
	case len(k.Definition.Params) > 0:
		out.Reasons = append(out.Reasons, "the key has params, which a new strategy would lose")
	case isOneChain(k):
		h.changeChain(out, target, before.Attempts[0].Count)
	case isForMany(before):
		out.Reasons = append(out.Reasons, "the key is for many elements, so no strategy is written for one")
	default:
		out.Tries = h.renew(kept, k.Locators, target)
		if !out.LeavesScope && reflect.DeepEqual(out.Tries, k.Definition.Tries) {
			out.Tries = nil
		}
		if out.Tries == nil {
			out.Reasons = append(out.Reasons, "no sturdy strategy finds it alone")
		}
	}
	isFound := out.Confidence >= h.LeastConfidence || onlyShedsDead(out, after)
	out.Objection = h.objection(out)
	out.Sure = out.Tries != nil && scopeIsSure && isFound && out.Objection == ""
	return out
}

// onlyShedsDead reports whether the key keeps the element that it finds now, and loses only strategies that find nothing. That risks nothing.
func onlyShedsDead(out *Verdict, after *keyset.Result) bool {
	return out.Status == Weakened && !slices.ContainsFunc(after.Attempts, func(a keyset.Attempt) bool { return a.Count > 0 && a.Matches[0] != out.Element })
}

func isForMany(before *keyset.Result) bool {
	k, winner := before.Key, before.Index
	return k.IsForMany(winner) || k.AllowsMany(winner) && before.Attempts[winner].Count > 1
}

// isOneChain reports whether a key is a single locator as a test writes it, be that in a test or in a map.
func isOneChain(k *keyset.Key) bool {
	return len(k.Locators) == 1 && k.Locators[0].IsChain() && k.Runtime.IsBrowser()
}

// isInOtherState reports whether a key for either of some states of a control now finds another of them.
func isInOtherState(before, after *keyset.Result) bool {
	return before.Key.Either && after.Element != nil && before.Attempts[after.Index].Count == 0
}

// targetOf returns the key's element under its healed scope, or under the whole page if it has left that.
func (h *Healer) targetOf(k *keyset.Key, out *Verdict) (target repair.Target, scopeIsSure bool) {
	target = repair.Target{Page: h.Now, Element: out.Element, Runtime: k.Runtime}
	if k.Scope == nil {
		return target, true
	}
	if scope := h.done[k.Scope]; scope.Element != nil {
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
