package repair

import (
	"fmt"
	"slices"
	"strings"

	"github.com/dgx-lint/dgx-lint/internal/locator"
	"github.com/dgx-lint/dgx-lint/internal/locator/call"
	"github.com/dgx-lint/dgx-lint/internal/locator/compile"
	"github.com/dgx-lint/dgx-lint/internal/locator/find"
	"github.com/dgx-lint/dgx-lint/internal/locator/spell"
	"github.com/dgx-lint/dgx-lint/internal/web/dom"
	"github.com/dgx-lint/dgx-lint/internal/web/page"
	"github.com/dgx-lint/dgx-lint/internal/web/traits"
)

// A new locator asks what the old one did of an element's state. Without that, it would pass where the old one rightly fails.

// conditionsOf lists the states and the exclusions that some links ask for.
func conditionsOf(links []locator.Link) (conditions []string) {
	for i := range links {
		if options := links[i].Role; options != nil {
			for _, state := range options.States {
				if state.Name != "level" {
					conditions = append(conditions, state.Name+"="+state.Value)
				}
			}
		}
		for _, t := range links[i].Terms() {
			if isCondition(t) {
				conditions = append(conditions, fmt.Sprint(t.Kind, t.Negated, t.Text.Value))
			}
		}
	}
	return conditions
}

func isCondition(t locator.Term) bool {
	switch {
	case t.Negated:
		return true
	case t.Kind == locator.PseudoClassTerm:
		return isStateName(t.Text.Value)
	}
	return isStateName(t.Attribute)
}

func isStateName(name string) bool {
	return slices.Contains([]string{
		"checked", "disabled", "enabled", "selected", "expanded", "pressed", "current", "invalid", "valid", "required", "readonly",
		"read-only", "open", "busy", "hidden", "visible", "focus", "focused", "empty", "indeterminate", "state", "status",
	}, strings.TrimPrefix(strings.TrimPrefix(name, "aria-"), "data-"))
}

// keepsConditions reports whether a change has each condition that the old locator has.
func (p Proposer) keepsConditions(change locator.Change) bool {
	kept := conditionsOf(change.Links)
	return !slices.ContainsFunc(conditionsOf(p.Old.Links), func(condition string) bool { return !slices.Contains(kept, condition) })
}

// cssConditions returns the conditions that a link's CSS sets on its element, as they are written.
func cssConditions(link *locator.Link) (written string) {
	if link.CSS == nil || len(link.CSS.List) != 1 {
		return ""
	}
	compounds := link.CSS.List[0].Compounds
	for _, simple := range compounds[len(compounds)-1].Simples {
		text := link.CSS.Text[simple.Start:simple.End]
		if strings.ContainsAny(text[:1], ":[") && (simple.Name == "not" || isStateName(simple.Name)) {
			written += text
		}
	}
	return written
}

// withStates gives a new getByRole the states that an old one asks for.
func withStates(chain call.Chain, old *locator.Link) call.Chain {
	if old.Role == nil || len(conditionsOf([]locator.Link{*old})) == 0 || chain[0].Name != "getByRole" {
		return chain
	}
	links := compile.Playwright(chain, compile.Options{}).Links
	links[0].Role = old.Role
	return spell.Links(links)
}

// stillFilters reports whether one of some filters holds for the element, and so has to stay.
func (p Proposer) stillFilters(links []locator.Link) bool {
	return slices.ContainsFunc(links, func(link locator.Link) bool {
		isFilter := link.Kind == locator.HasText || link.Kind == locator.Has || link.Kind == locator.Visible
		return isFilter && fits(p.Page, p.Element, link)
	})
}

// fits reports whether an element itself passes a filter.
func fits(p *page.Page, n *dom.Node, filter locator.Link) bool {
	itself := *compile.PlaywrightSelector(call.Text{Value: ":scope"}, compile.Options{})
	itself.Links = append(slices.Clip(itself.Links), filter)
	return len(find.Run(p, n, &itself).Elements) > 0
}

// Collapsed returns the one element that the last two searches of a chain both find, now that a control has merged with its wrapper.
func Collapsed(p *page.Page, root *dom.Node, l *locator.Locator) *dom.Node {
	last := len(l.Links) - 1
	if last < 1 || l.Links[last].Kind != locator.Find {
		return nil
	}
	inner := *l
	inner.Links = l.Links[last:]
	outer := find.Run(p, root, l.Prefix(last)).Elements
	if len(outer) != 1 || !traits.IsControl(p, outer[0]) || !slices.Contains(find.Run(p, root, &inner).Elements, outer[0]) {
		return nil
	}
	return outer[0]
}
