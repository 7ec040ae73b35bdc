package testinglibrary

import (
	"slices"
	"strconv"
	"strings"

	"github.com/dgx-lint/dgx-lint/internal/base/guess"
	"github.com/dgx-lint/dgx-lint/internal/base/jstext"
	"github.com/dgx-lint/dgx-lint/internal/locator"
	"github.com/dgx-lint/dgx-lint/internal/locator/call"
	"github.com/dgx-lint/dgx-lint/internal/locator/dialect"
	"github.com/dgx-lint/dgx-lint/internal/web/aria"
	"github.com/dgx-lint/dgx-lint/internal/web/dom"
	"github.com/dgx-lint/dgx-lint/internal/web/form"
	"github.com/dgx-lint/dgx-lint/internal/web/style"
	"github.com/dgx-lint/dgx-lint/schema"
)

type roleQuery struct {
	role              string
	name, description *locator.Pattern
	// state is the first of stateOptions that is given. Testing Library looks at no other.
	state                  locator.RoleState
	hidden, queryFallbacks bool
	// ofCypress is set for Cypress's own query, and native if that takes only the elements whose tag has the role.
	ofCypress, native bool
}

var stateOptions = []string{"selected", "busy", "checked", "pressed", "current", "expanded", "level"}

// readRole returns what the rules read of a query by role, and the query.
func readRole(b *dialect.Builder, method *call.Call, options *call.Value) (locator.Link, *roleQuery) {
	role := b.Text(method.Arg(0))
	q := &roleQuery{role: role.Value, hidden: b.Flag(options.Field("hidden"), false), queryFallbacks: b.Flag(options.Field("queryFallbacks"), false)}
	link := locator.Link{Search: &schema.Strategy{Type: schema.Role, Query: role.Value}, Query: role}
	if name := options.Field("name"); name != nil {
		q.name = b.Pattern(name, locator.Equals, false)
		link.Pattern, link.Search.Name, link.Search.Exact = q.name, &q.name.Text.Value, new(true)
	}
	if description := options.Field("description"); description != nil {
		q.description = b.Pattern(description, locator.Equals, false)
		link.Besides = []locator.Term{locator.NewTerm(locator.DescriptionTerm, *q.description)}
	}
	for _, name := range slices.Backward(stateOptions) {
		if given := options.Field(name); given != nil && given.Kind == call.Bool {
			q.state = locator.RoleState{Name: name, Value: given.String()}
		} else if given != nil {
			q.state = locator.RoleState{Name: name, Value: b.Text(given).Value}
		}
	}
	if options.Field("value") != nil {
		b.Unknown("the option value is not supported")
	}
	// Any word in a role attribute can be found, so one that is no role is a fault only if it looks like a slip.
	if !aria.IsRole(role.Value) && guess.Closest(role.Value, aria.Roles()) == "" {
		link.Besides, link.Search = link.Terms(), nil
	}
	return link, q
}

func (q *roleQuery) under(r *dialect.Run, containers []*dom.Node) []*dom.Node {
	return r.Keep(r.Union(containers, (*dom.Node).Descendants), func(n *dom.Node) bool { return q.holds(r, n) })
}

func (q *roleQuery) holds(r *dialect.Run, n *dom.Node) bool {
	return q.role != "" && q.hasRole(r, n) &&
		(q.state.Name == "" || stateOf(n, q.state.Name) == q.state.Value) &&
		(q.hidden || q.isAccessible(r, n)) &&
		(q.name == nil || q.hasName(r, n)) &&
		(q.description == nil || r.Fits(q.description, r.Page.Aria().Description(n, false, r.Budget)))
}

// hasName doubts a name with a <br>. That is a space only where its display is not inline, which depends on the runtime.
func (q *roleQuery) hasName(r *dialect.Run, n *dom.Node) bool {
	name := nameOf(r, n)
	fits := r.Fits(q.name, name)
	fitsButForSpaces := strings.ReplaceAll(name, " ", "") == strings.ReplaceAll(q.name.Text.Value, " ", "")
	if fitsButForSpaces && slices.ContainsFunc(n.Below(n.Tree.ByTag("br")), touchesTwoWords) {
		r.Uncertain = "a <br> in the name is no space in a browser, and may be one in jsdom"
	}
	return fits
}

func touchesTwoWords(br *dom.Node) bool {
	if br.Prev == nil || br.Next == nil {
		return false
	}
	before, after := br.Prev.TextContent(), br.Next.TextContent()
	return strings.HasSuffix(before, jstext.Trim(before)) && strings.HasPrefix(after, jstext.Trim(after))
}

func (q *roleQuery) hasRole(r *dialect.Run, n *dom.Node) bool {
	if q.ofCypress {
		return q.hasRoleInCypress(r, n)
	}
	written, explicit := n.Lookup("role")
	if !explicit {
		return implicitRole(r, n) == q.role
	}
	roles := strings.Split(written, " ")
	return roles[0] == q.role || q.queryFallbacks && slices.Contains(roles, q.role)
}

// implicitRole is the browser's role, but for the elements whose role Testing Library decides without their context.
func implicitRole(r *dialect.Run, n *dom.Node) string {
	either := func(holds bool, role, otherwise string) string {
		if holds {
			return role
		}
		return otherwise
	}
	isNamed := n.Attr("aria-label") != "" || n.Attr("aria-labelledby") != ""
	switch n.Name {
	case "header":
		return "banner"
	case "footer":
		return "contentinfo"
	case "aside":
		return "complementary"
	case "td":
		return "cell"
	case "th":
		return either(strings.HasPrefix(n.Attr("scope"), "row"), "rowheader", "columnheader")
	case "form":
		return either(isNamed || n.Attr("name") != "", "form", "")
	case "section":
		return either(isNamed, "region", "generic")
	case "a", "area":
		return either(n.Attr("href") != "", "link", "generic")
	case "img":
		return either(n.HasAttr("alt") && n.Attr("alt") == "", "presentation", "img")
	case "select":
		return either(n.HasAttr("multiple") || n.HasAttr("size"), "listbox", "combobox")
	case "input":
		return inputRole(n)
	case "b", "bdo", "body", "data", "div", "hgroup", "i", "pre", "q", "samp", "small", "span", "u":
		return "generic"
	case "svg", "search", "summary":
		return ""
	}
	return r.Page.Aria().Role(n)
}

func inputRole(n *dom.Node) string {
	switch inputType := form.InputType(n); inputType {
	case "button", "image", "reset", "submit":
		return "button"
	case "checkbox", "radio":
		return inputType
	case "range":
		return "slider"
	case "number":
		return "spinbutton"
	case "email", "search", "tel", "text", "url":
		if n.HasAttr("list") {
			return "combobox"
		}
		if inputType == "search" {
			return "searchbox"
		}
		return "textbox"
	}
	return ""
}

func stateOf(n *dom.Node, state string) string {
	written := n.Attr("aria-" + state)
	switch {
	case state == "selected" && n.Name == "option", state == "checked" && n.Name == "input" && !form.Indeterminate(n):
		return strconv.FormatBool(form.Checked(n))
	case state == "level" && written == "" && len(n.Name) == len("h1"):
		return n.Name[1:]
	case state == "busy" && written != "true", state == "current" && !n.HasAttr("aria-current"):
		return "false"
	}
	return written
}

func (q *roleQuery) isAccessible(r *dialect.Run, n *dom.Node) bool {
	styles, parent := r.Page.Styles(), (*dom.Node).ParentElement
	if q.ofCypress {
		parent = (*dom.Node).ParentOrHost
	}
	for above := n; above != nil && above.IsElement() && r.Budget.Spend(1); above = parent(above) {
		if above.HasAttr("hidden") || above.Attr("aria-hidden") == "true" || styles.Of(above).Display == "none" {
			return false
		}
	}
	return styles.Of(n).Visibility != "hidden"
}

// nameOf is the accessible name, but Testing Library reads neither a placeholder nor what styles add before and after.
func nameOf(r *dialect.Run, n *dom.Node) string {
	semantics := r.Page.Aria()
	name := jstext.Normalize(semantics.NameWithin(n, semantics.Hidden(n), r.Budget))
	if name == jstext.Normalize(n.Attr("placeholder")) && name != n.Attr("title") && len(semantics.LabelTexts(n)) == 0 {
		return ""
	}
	if n.HasAttr("aria-label") || n.HasAttr("aria-labelledby") {
		return name
	}
	for _, part := range append([]*dom.Node{n}, n.Descendants()...) {
		for _, pseudo := range []style.Pseudo{style.Before, style.After} {
			if added, err := strconv.Unquote(r.Page.Styles().OfPseudo(part, pseudo).Content); err == nil {
				name = strings.Replace(name, jstext.Trim(added), "", 1)
			}
		}
	}
	return jstext.Normalize(name)
}
