package heal

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/dgx-lint/dgx-lint/internal/base/words"
	"github.com/dgx-lint/dgx-lint/internal/locator"
	"github.com/dgx-lint/dgx-lint/internal/locator/brittle"
	"github.com/dgx-lint/dgx-lint/internal/locator/find"
	"github.com/dgx-lint/dgx-lint/internal/locator/spell"
	"github.com/dgx-lint/dgx-lint/internal/repair"
	"github.com/dgx-lint/dgx-lint/internal/web/dom"
	"github.com/dgx-lint/dgx-lint/internal/web/page"
	"github.com/dgx-lint/dgx-lint/internal/web/traits"
	"github.com/dgx-lint/dgx-lint/internal/web/traits/record"
	"github.com/dgx-lint/dgx-lint/internal/web/traits/similar"
)

// An assertion may be repaired while all that it could be testing is as it was.

func (c comparison) otherWords() string {
	oldText, newText := c.old.Text().Of(c.Old), c.now.Text().Of(c.Element)
	old, now := captionOf(c.old, c.Old), captionOf(c.now, c.Element)
	switch {
	case c.isReworded:
	case oldText != newText && oldText != "":
		return changed("the text", oldText, newText)
	case old != now && old != "" && old != newText:
		return changed("the name", old, now)
	}
	return ""
}

func (c comparison) otherState() string {
	old, now := statesOf(c.old, c.Old), statesOf(c.now, c.Element)
	if old == now {
		return ""
	}
	return changed("the state", old, now)
}

func statesOf(p *page.Page, n *dom.Node) string {
	var states []string
	add := func(name, value string) {
		if value != "" && value != "false" {
			states = append(states, strings.TrimSuffix(name+"="+value, "=true"))
		}
	}
	for _, name := range []string{"checked", "disabled", "expanded", "pressed", "selected"} {
		add(name, p.Aria().State(n, name))
	}
	for _, name := range []string{"current", "invalid", "busy", "sort", "valuenow"} {
		add(name, n.Attr("aria-"+name))
	}
	add("hidden", strconv.FormatBool(!repair.IsSeen(p, n)))
	return strings.Join(states, " ")
}

// otherMarks is about the classes, attributes and ids that an assertion asks for. Any of those may be what it tests.
func (c comparison) otherMarks() string {
	for _, t := range c.lost {
		isOwn := c.Old.HasAttr(t.Attribute) && t.Link >= c.Key.Locators[0].LastSearch()
		old, now := c.Old.Attr(t.Attribute), c.Element.Attr(t.Attribute)
		switch isIdentifier := t.Kind == locator.IDTerm || t.Kind == locator.TestIDTerm || t.Attribute == "name"; {
		case t.Kind == locator.ValueTerm:
			return "the field no longer holds " + words.Quote(t.Text.Value)
		case t.Attribute == "", t.Kind == locator.RoleTerm, t.IsProse(), c.isGenerated(t), isOwn && old == now && c.Element.HasAttr(t.Attribute):
		case t.Kind == locator.AttributeNameTerm && (traits.IsTestAttribute(t.Attribute) || t.Attribute == "id" || t.Attribute == "name" || t.Attribute == "role"):
		case isIdentifier && !similar.NamesAnotherThing(t.Text.Value, c.identifiersLike(t)) && captionOf(c.old, c.Old) != "":
		case isOwn:
			return changed("the "+t.Attribute, old, now)
		default:
			return fmt.Sprintf("it is no longer found by the %s %s", t.Attribute, words.Quote(t.Text.Value))
		}
	}
	return ""
}

func (c comparison) isGenerated(t locator.Term) bool {
	return slices.ContainsFunc(brittle.Analyze(c.Key.Locators[0]).Flaws, func(f brittle.Flaw) bool {
		return f.Kind == brittle.Generated && f.Text == t.Text.Value
	})
}

// identifiersLike returns what has become of an id: the nearest value of its attribute, or the id itself if that is simply gone.
func (c comparison) identifiersLike(t locator.Term) string {
	old, now := c.Old, c.Element
	for old != nil && now != nil && !strings.Contains(old.Attr(t.Attribute), t.Text.Value) {
		old, now = old.ParentElement(), now.ParentElement()
	}
	if now == nil || now.Attr(t.Attribute) == "" {
		// A state that is gone is a difference too.
		return strings.Join(similar.WithoutStates(t.Text.Value), "-")
	}
	return now.Attr(t.Attribute)
}

// otherPlace is for an assertion on the first or the last of a list, whose order it may be there to test.
func (c comparison) otherPlace() string {
	if leansOnPlace(c.Key.Locators[0]) && (c.Status == Misdirected || placeInList(c.old, c.Old) != placeInList(c.now, c.Element)) {
		return "it was asked for by its place, and has moved"
	}
	return ""
}

func placeInList(p *page.Page, n *dom.Node) int {
	if item := record.Of(p, n); item != nil {
		return int(item.Position().OfType)
	}
	return 0
}

// repeated is for an assertion that now meets a second message, or the same thing twice.
func (c comparison) repeated() string {
	if c.Status != Ambiguous && c.Status != Misdirected {
		return ""
	}
	for _, other := range find.Run(c.now, nil, c.Key.Locators[0]).Elements {
		if role := c.now.Aria().Role(other); other != c.Element && (other.Name == c.Element.Name || role == "alert" || role == "status") {
			return "the page now also has " + c.now.Excerpt(other)
		}
	}
	return ""
}

// leftItsScope is for an element that was asserted to be in something, such as a dialog or a column.
func (c comparison) leftItsScope(matcher *similar.Matcher) string {
	old := c.Key.Locators[0]
	if c.Change == nil || c.Change.Start >= old.LastSearch() {
		return ""
	}
	scope := old.Prefix(old.LastSearch())
	losesRole := slices.ContainsFunc(c.lost, func(t locator.Term) bool { return t.Kind == locator.RoleTerm && t.Link < old.LastSearch() })
	stillHoldsIt := func(n *dom.Node) bool {
		now := matcher.Find(n).Element
		return n.Contains(c.Old) && now != nil && now.Contains(c.Element)
	}
	if losesRole || !slices.ContainsFunc(find.Run(c.old, nil, scope).Elements, stillHoldsIt) {
		return "it is no longer in " + spell.Links(scope.Links).String()
	}
	return ""
}
