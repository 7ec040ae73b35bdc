package heal

import (
	"fmt"
	"slices"
	"strings"

	"golang.org/x/net/html/atom"

	"github.com/dgx-lint/dgx-lint/internal/base/words"
	"github.com/dgx-lint/dgx-lint/internal/locator"
	"github.com/dgx-lint/dgx-lint/internal/repair"
	"github.com/dgx-lint/dgx-lint/internal/web/dom"
	"github.com/dgx-lint/dgx-lint/internal/web/page"
	"github.com/dgx-lint/dgx-lint/internal/web/traits"
	"github.com/dgx-lint/dgx-lint/internal/web/traits/similar"
)

// An action may be repaired while its control does what it did.

// nowHidden keeps a role from giving way to a locator that also finds what nobody can use.
func (c comparison) nowHidden() string {
	if becameHidden(c.old, c.Old, c.now, c.Element) {
		return "the control is now hidden"
	}
	return ""
}

func (c comparison) otherKind() string {
	old, now := actionOf(c.old, c.Old), actionOf(c.now, c.Element)
	if old == now {
		return ""
	}
	return fmt.Sprintf("the control took %s, and now takes %s", old, now)
}

// actionOf names the method that works a control.
func actionOf(p *page.Page, n *dom.Node) string {
	switch role := p.Aria().Role(n); {
	case n.Atom == atom.Select:
		return "selectOption"
	case slices.Contains([]string{"textbox", "searchbox", "spinbutton"}, role), role == "combobox" && n.Atom == atom.Input:
		return "fill"
	case n.Atom == atom.Input && !slices.Contains([]string{"button", "checkbox", "radio", "switch"}, role):
		return "fill"
	}
	return "click"
}

func (c comparison) otherCaption() string {
	old, now := captionOf(c.old, c.Old), captionOf(c.now, c.Element)
	asksWords := slices.ContainsFunc(c.lost, locator.Term.IsProse)
	asksNumber := slices.ContainsFunc(c.lost, func(t locator.Term) bool { return t.IsProse() && strings.ContainsAny(t.Text.Value, "0123456789") })
	isControl := traits.IsControl(c.old, repair.ControlOf(c.old, c.Old))
	switch {
	case old == "" && similar.NamesAnotherThing(marksOf(c.Old), marksOf(c.Element)):
		return changed("what marks the control", marksOf(c.Old), marksOf(c.Element))
	case old == "", c.isReworded, similar.SaysTheSame(old, now):
	case !asksNumber && similar.SaysTheSame(words.WithoutDigits(old), words.WithoutDigits(now)):
	case !asksWords && !isControl: // Its text is data.
	case now != "" && c.leadsToTheSame() && !similar.Contradicts(old, now):
	default:
		return changed("the caption", old, now)
	}
	return ""
}

// leadsToTheSame reports whether a link has kept its address, or a field for text its name.
func (c comparison) leadsToTheSame() bool {
	href, name := c.Old.Attr("href"), c.Old.Attr("name")
	isAddress := strings.Trim(href, "#") != "" && !strings.HasPrefix(href, "javascript:") && !c.Element.HasAttr("data-method")
	isField := actionOf(c.old, c.Old) != "click"
	return isAddress && href == c.Element.Attr("href") || isField && name != "" && name == c.Element.Attr("name")
}

func (c comparison) otherAddress() string {
	for _, t := range c.lost {
		tellsAction := slices.Contains([]string{"href", "formaction", "value"}, t.Attribute)
		if old, now := c.Old.Attr(t.Attribute), c.Element.Attr(t.Attribute); tellsAction && old != now {
			return changed("the "+t.Attribute, old, now)
		}
	}
	if old, now := c.Old.Attr("type"), c.Element.Attr("type"); old != now && now == "reset" {
		return changed("the type", old, now)
	}
	return ""
}
