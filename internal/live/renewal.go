package live

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	"golang.org/x/net/html"

	"github.com/dgx-lint/dgx-lint/internal/keys/keyset"
	"github.com/dgx-lint/dgx-lint/internal/locator/bridge"
	"github.com/dgx-lint/dgx-lint/internal/web/dom"
	"github.com/dgx-lint/dgx-lint/internal/web/page"
	"github.com/dgx-lint/dgx-lint/internal/web/style"
	"github.com/dgx-lint/dgx-lint/internal/web/traits/generated"
	"github.com/dgx-lint/dgx-lint/internal/web/traits/volatile"
	"github.com/dgx-lint/dgx-lint/snapshots"
)

// renewal is a new snapshot beside the one that it is to replace, which is nil if there is none.
type renewal struct {
	old, new *snapshots.Page
	maps     []*keyset.Set
}

// fewestToJudge keeps the loss of a control or two from being "most" of a tiny page.
const fewestToJudge = 3

// warning returns a sign that the page was saved before it was ready, or "".
func (r renewal) warning() string {
	expected, missed := r.countKeys()
	switch {
	case r.old == nil && expected > 0 && missed == expected:
		return "no key finds an element on the page"
	case r.old == nil:
		return ""
	case 2*missed > expected:
		return fmt.Sprintf("%d of the %d keys that the old snapshot had are gone", missed, expected)
	}
	before, now := controlsOf(bridge.Page(r.old)), controlsOf(bridge.Page(r.new))
	gone := 0
	for control := range before {
		if !now[control] {
			gone++
		}
	}
	if len(before) >= fewestToJudge && 2*gone > len(before) {
		return fmt.Sprintf("%d of the old snapshot's %d controls are gone", gone, len(before))
	}
	return ""
}

// countKeys expects the keys that the old snapshot had, since the others may be for other pages.
func (r renewal) countKeys() (expected, missed int) {
	for _, m := range r.maps {
		var before []*keyset.Result
		if r.old != nil {
			before = m.Resolve(bridge.Page(r.old), m.Keys)
		}
		for i, now := range m.Resolve(bridge.Page(r.new), m.Keys) {
			if now.Key.MayMiss() || before != nil && before[i].Element == nil {
				continue
			}
			expected++
			if now.Element == nil {
				missed++
			}
		}
	}
	return expected, missed
}

// controlsOf returns the role and name of each control that is shown.
func controlsOf(p *page.Page) map[string]bool {
	controls := map[string]bool{}
	for _, n := range p.DOM().Elements {
		if isShownControl(p, n) {
			controls[p.Aria().Role(n)+" "+WithoutNumbers(p.Aria().Name(n))] = true
		}
	}
	return controls
}

// changesNothing reports whether the two differ only in what an application makes up on each load, and every key fares as before.
func (r renewal) changesNothing() bool {
	if r.old == nil {
		return false
	}
	before, now := bridge.Page(r.old), bridge.Page(r.new)
	// With no key to say that a number does not matter, it does, unless the clock wrote it.
	steady := volatile.WithoutTimes
	if len(r.maps) > 0 {
		steady = WithoutNumbers
	}
	return slices.EqualFunc(before.DOM().Elements, now.DOM().Elements, func(a, b *dom.Node) bool {
		return outline(before, a, steady) == outline(now, b, steady)
	}) && !slices.ContainsFunc(r.maps, r.faresOtherwise)
}

func (r renewal) faresOtherwise(m *keyset.Set) bool {
	sameElement := func(a, b *dom.Node) bool { return a.ID == b.ID }
	sameMatches := func(a, b keyset.Attempt) bool {
		return a.Count == b.Count && slices.EqualFunc(a.Matches, b.Matches, sameElement)
	}
	return !slices.EqualFunc(m.Resolve(bridge.Page(r.old), m.Keys), m.Resolve(bridge.Page(r.new), m.Keys), func(a, b *keyset.Result) bool {
		return slices.EqualFunc(a.Attempts, b.Attempts, sameMatches)
	})
}

// outline is all that a locator can see of an element, less what is generated.
func outline(p *page.Page, n *dom.Node, steady func(string) string) string {
	var out strings.Builder
	styles := p.Styles()
	fmt.Fprintln(&out, n.Name, len(n.Descendants()), n.State, n.CustomStates(), styles.Of(n), styles.OfPseudo(n, style.Before), styles.OfPseudo(n, style.After))
	if control := n.Control; control != nil {
		fmt.Fprintln(&out, control.Checked, control.Indeterminate)
		if control.Value != nil {
			fmt.Fprintln(&out, steady(*control.Value))
		}
	}
	// Scripts that race each other set attributes and sizes in another order, and leave the focus of a toolbar elsewhere.
	for _, a := range slices.SortedFunc(slices.Values(n.Attrs), func(a, b html.Attribute) int { return strings.Compare(a.Key, b.Key) }) {
		if a.Key != "tabindex" && a.Key != "style" && generated.AttributeName(a.Key) == "" {
			fmt.Fprintln(&out, a.Key, steady(withoutGenerated(n.Tree, a.Key, a.Val)))
		}
	}
	for child := n.FirstChild; child != nil && n.Name != "style"; child = child.Next {
		if child.Kind == dom.Text {
			fmt.Fprintln(&out, steady(child.Data()))
		}
	}
	return out.String()
}

func withoutGenerated(tree *dom.Tree, attribute, value string) string {
	parts := strings.Fields(value)
	for i, part := range parts {
		if generated.Value(attribute, part) != "" || volatile.SeriesOf(tree, attribute, part).IsSure {
			parts[i] = "*"
		}
	}
	return strings.Join(parts, " ")
}

var numbers = sync.OnceValue(func() *regexp.Regexp {
	const age = `(?:\d+|an?|a few) (?:second|minute|hour|day|week|month|year)s? ago|just now|yesterday`
	return regexp.MustCompile(age + `|\w*\d\w*`)
})

// WithoutNumbers blanks counts, clock times, ages and hashes.
func WithoutNumbers(text string) string { return numbers().ReplaceAllString(text, "#") }
