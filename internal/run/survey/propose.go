package survey

import (
	"cmp"
	"iter"
	"slices"

	"github.com/dgx-lint/dgx-lint/internal/locator"
	"github.com/dgx-lint/dgx-lint/internal/locator/diagnose"
	"github.com/dgx-lint/dgx-lint/internal/locator/find"
	"github.com/dgx-lint/dgx-lint/internal/locator/spell"
	"github.com/dgx-lint/dgx-lint/internal/repair"
	"github.com/dgx-lint/dgx-lint/internal/web/dom"
	"github.com/dgx-lint/dgx-lint/internal/web/page"
	"github.com/dgx-lint/dgx-lint/internal/web/trace"
	"github.com/dgx-lint/dgx-lint/internal/web/traits"
	"github.com/dgx-lint/dgx-lint/internal/web/traits/similar"
)

// propose looks for the least change with which the call would find one element, and the one that it most likely means.
func (s *Sighting) propose(p repair.Proposer, found []*dom.Node) {
	var changes iter.Seq[locator.Change]
	switch {
	case len(found) == 0:
		s.Link, _ = diagnose.Break(p.Page, p.Root, p.Old)
		if p.Element = repair.Collapsed(p.Page, p.Root, p.Old); p.Element != nil {
			changes = p.Changes()
			break
		}
		clue := diagnose.Miss(p.Page, p.Root, p.Old)
		s.cause = spell.Link(&p.Old.Links[s.Link]) + " is not on " + s.route
		// A menu or a header is the same on every page.
		if clue.NamesAnother() {
			s.cause = spell.Link(&p.Old.Links[s.Link]) + " is now " + p.Page.Excerpt(clue.Nearest)
		}
		if p.Element = clue.Nearest; !clue.NamesAnother() && !isOnlyOfItsRole(p, s.Link) {
			return
		}
		p.Accepts = func(found []*dom.Node) bool {
			return len(found) == 1 || len(found) > 1 && s.Call.Purpose() == trace.Several
		}
		changes = p.ChangesAt(s.Link)
	case s.Lucky:
		p.Element = found[0]
		changes = p.Changes()
	case s.isAmbiguous && !found[0].IsFrame():
		p.Element = s.likeliest(p, found)
		changes = p.Changes()
	default:
		return
	}
	for change := range changes {
		// With a first() left at its end, a locator would find one element by the same luck.
		if !s.Lucky || change.End == len(p.Old.Links) {
			s.Repair, s.onlyRoleWent = &change, len(found) == 0 && dropsOnlyRole(p, p.Old.Links[s.Link], change)
			s.mayHideBug = len(found) == 0 && (s.saysOtherwise(p.Old, change) || s.assertsAnotherRole(p))
			return
		}
	}
}

// likeliest picks among the matches of an ambiguous call. An action is for a control, and not for its tooltip or its hidden twin.
func (s *Sighting) likeliest(p repair.Proposer, found []*dom.Node) *dom.Node {
	var controls []*dom.Node
	for _, n := range found {
		if control := repair.ControlOf(p.Page, n); s.Call.Acts() && traits.IsControl(p.Page, control) && p.Page.Shows(control) {
			controls = append(controls, control)
		}
	}
	if controls != nil {
		found = controls
	}
	return cmp.Or(namedInFull(p.Page, p.Old, found), found[0])
}

// saysOtherwise reports whether a change asks for other words or marks than an assertion did, or for another action.
func (s *Sighting) saysOtherwise(old *locator.Locator, change locator.Change) bool {
	now := locator.Terms(change.Locator)
	return slices.ContainsFunc(locator.Terms(old), func(t locator.Term) bool {
		isKept := func(other locator.Term) bool {
			return other.Text.Value == t.Text.Value || s.Call.Acts() && similar.SaysTheSame(t.Text.Value, other.Text.Value)
		}
		isTested := t.IsProse() || t.IsAttributeValue() && !s.Call.Acts()
		return isTested && !slices.ContainsFunc(now, isKept)
	})
}

// assertsAnotherRole holds where a heading is missing and a link has its words. More likely than a redesign, the test never got to that page.
func (s *Sighting) assertsAnotherRole(p repair.Proposer) bool {
	asked, role := p.Old.Links[s.Link], p.Page.Aria().Role(p.Element)
	return !s.Call.Acts() && asked.Role != nil && role != "" && role != asked.Query.Value
}

// dropsOnlyRole reports whether a change asks by text for the name that a link asked of a role, where the element has none.
func dropsOnlyRole(p repair.Proposer, old locator.Link, change locator.Change) bool {
	asksOnlyForName := old.Role != nil && len(old.Role.States) == 0 && old.Role.Description == nil && old.Pattern != nil
	if !asksOnlyForName || p.Page.Aria().Role(p.Element) != "" || !p.Page.Shows(p.Element) {
		return false
	}
	return slices.ContainsFunc(locator.Terms(change.Locator), func(t locator.Term) bool {
		return t.Kind == locator.TextTerm && t.Link == change.Start && t.Text.Value == old.Pattern.Text.Value
	})
}

// isOnlyOfItsRole reports whether a link would find just the proposer's element if it did not ask for a name.
func isOnlyOfItsRole(p repair.Proposer, index int) bool {
	nameless := p.Old.Prefix(index + 1)
	nameless.Links = slices.Clone(nameless.Links)
	link := &nameless.Links[index]
	link.Pattern = nil
	return link.Role != nil && slices.Equal(find.Run(p.Page, p.Root, nameless).Elements, []*dom.Node{p.Element})
}

// namedInFull returns the match whose whole name or text is the one asked for, as "Save" is beside "Save draft", or nil.
func namedInFull(p *page.Page, l *locator.Locator, found []*dom.Node) *dom.Node {
	wanted := l.Links[len(l.Links)-1].Pattern
	i := slices.IndexFunc(found, func(n *dom.Node) bool {
		return wanted != nil && (p.Aria().Name(n) == wanted.Text.Value || p.Text().Of(n) == wanted.Text.Value)
	})
	if i < 0 {
		return nil
	}
	return found[i]
}
