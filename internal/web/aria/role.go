package aria

import (
	"strconv"
	"strings"

	"golang.org/x/net/html/atom"

	"github.com/dgx-lint/dgx-lint/internal/base/jstext"
	"github.com/dgx-lint/dgx-lint/internal/web/dom"
)

// Role returns an element's explicit or implicit role, or "".
func (p *Semantics) Role(n *dom.Node) string { return p.roles().of[n.ID] }

func roleOf(n *dom.Node) string {
	explicit := explicitRole(n)
	if explicit != "" && !isPresentational(explicit) {
		return explicit
	}
	implicit := nativeRole(n)
	if implicit != "" {
		if inherited := inheritedPresentation(n); inherited != "" {
			implicit = inherited
		}
	}
	if explicit == "" || resistsPresentation(n, implicit) {
		return implicit
	}
	return explicit
}

func explicitRole(n *dom.Node) string {
	listed := n.Attr("role")
	if listed == "" {
		return ""
	}
	for role := range strings.SplitSeq(strings.ToLower(listed), " ") {
		role = jstext.Trim(role)
		if IsRole(role) {
			return role
		}
	}
	return ""
}

// inheritedPresentation returns the role none or presentation of the list or table that n is a part of.
func inheritedPresentation(n *dom.Node) string {
	for whole := n.ParentOrHost(); whole != nil && isPartOf(n.Atom, whole.Atom); n, whole = whole, whole.ParentOrHost() {
		if role := explicitRole(whole); isPresentational(role) && !resistsPresentation(whole, role) {
			return role
		}
	}
	return ""
}

func isPartOf(part, whole atom.Atom) bool {
	switch whole {
	case atom.Dl:
		return part == atom.Dd || part == atom.Dt || part == atom.Div
	case atom.Div:
		return part == atom.Dd || part == atom.Dt
	case atom.Ol, atom.Ul:
		return part == atom.Li
	case atom.Table:
		return part == atom.Tr || isRowGroup(part)
	case atom.Tr:
		return part == atom.Td || part == atom.Th
	default:
		return part == atom.Tr && isRowGroup(whole)
	}
}

func isRowGroup(tag atom.Atom) bool {
	return tag == atom.Thead || tag == atom.Tbody || tag == atom.Tfoot
}

// resistsPresentation is ARIA's conflict resolution: what can take the focus, or has a global state, keeps its role.
func resistsPresentation(n *dom.Node, role string) bool {
	return hasGlobalState(n, role) || isFocusable(n)
}

func hasGlobalState(n *dom.Node, role string) bool {
	for _, a := range n.Attrs {
		switch a.Key {
		case "aria-atomic", "aria-busy", "aria-controls", "aria-current", "aria-describedby", "aria-details",
			"aria-dropeffect", "aria-flowto", "aria-grabbed", "aria-hidden", "aria-keyshortcuts", "aria-live",
			"aria-owns", "aria-relevant", "aria-roledescription":
			return true
		case "aria-label", "aria-labelledby":
			if !forbidsLabel(role) {
				return true
			}
		}
	}
	return false
}

func isFocusable(n *dom.Node) bool {
	switch n.Atom {
	case atom.Button, atom.Select, atom.Textarea:
		return !isDisabled(n)
	case atom.Input:
		return !isDisabled(n) && (!n.HasAttr("hidden") || hasTabIndex(n))
	case atom.Option, atom.Optgroup:
		return !isDisabled(n) && hasTabIndex(n)
	default:
		return n.Atom == atom.Details || isLink(n) || hasTabIndex(n)
	}
}

func isLink(n *dom.Node) bool { return (n.Name == "a" || n.Name == "area") && n.HasAttr("href") }

// hasTabIndex takes what JavaScript reads as a number, an empty value included.
func hasTabIndex(n *dom.Node) bool {
	value, ok := n.Lookup("tabindex")
	if !ok || jstext.IsBlank(value) {
		return ok
	}
	_, err := strconv.ParseFloat(jstext.Trim(value), 64)
	return err == nil
}

// isDisabled looks at the nearest disabled fieldset alone, as Playwright does.
func isDisabled(n *dom.Node) bool {
	if n.HasAttr("disabled") {
		return true
	}
	for child, above := n, n.ParentElement(); above != nil; child, above = above, above.ParentElement() {
		if !above.HasAttr("disabled") {
			continue
		}
		if above.Atom == atom.Optgroup && n.Atom == atom.Option {
			return true
		}
		if above.Atom == atom.Fieldset {
			return child.Atom != atom.Legend || child.Position().OfType > 1
		}
	}
	return false
}

func firstChild(n *dom.Node, name string) *dom.Node {
	for child := range n.Children() {
		if child.Name == name {
			return child
		}
	}
	return nil
}
