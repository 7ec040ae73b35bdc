package puppeteer

import (
	"cmp"
	"maps"
	"slices"

	"github.com/dgx-lint/dgx-lint/internal/base/jstext"
	"github.com/dgx-lint/dgx-lint/internal/base/memo"
	"github.com/dgx-lint/dgx-lint/internal/locator"
	"github.com/dgx-lint/dgx-lint/internal/locator/call"
	"github.com/dgx-lint/dgx-lint/internal/locator/dialect"
	"github.com/dgx-lint/dgx-lint/internal/web/aria"
	"github.com/dgx-lint/dgx-lint/internal/web/dom"
	"github.com/dgx-lint/dgx-lint/internal/web/form"
)

var ariaAttribute = memo.Regexp(`\[\s*(name|role)\s*=\s*(?:"([^"]*)"|'([^']*)')\s*\]`)

// byNameAndRole reads Name[role="button"], of which either part may be left out.
func byNameAndRole(b *dialect.Builder, method *call.Call, query call.Text) locator.Link {
	wanted := map[string]call.Text{"name": query.Trim()}
	for i, at := range ariaAttribute().FindAllStringSubmatchIndex(query.Value, -1) {
		if i == 0 {
			wanted["name"] = query.Slice(0, at[0]).Trim()
		}
		wanted[query.Value[at[2]:at[3]]] = query.Slice(max(at[4], at[6]), max(at[5], at[7]))
	}
	name, role := jstext.Normalize(wanted["name"].Value), wanted["role"].Value
	// That is Chromium's own name for it.
	if role == "image" {
		role = "img"
	}
	if !isKnownRole(role) {
		return b.Unknown("only Chromium knows the role " + role)
	}
	var link locator.Link
	if name != "" {
		term := locator.NewTerm(locator.NameTerm, locator.Pattern{Text: wanted["name"], Comparison: locator.Equals})
		term.Role = role
		link.Besides = []locator.Term{term}
	}
	return dialect.Foreign(link, method, inEveryScope(func(r *dialect.Run, scope *dom.Node) []*dom.Node {
		semantics := r.Page.Aria()
		return r.Keep(scope.Descendants(), func(n *dom.Node) bool {
			hasRole := role == "" || roleOf(semantics, n) == role
			if !hasRole || semantics.Hidden(n) {
				return false
			}
			return name == "" || nameOf(r, n) == name
		})
	}))
}

// chromiumRoles are Chromium's own names for the roles of some tags and types of input.
var chromiumRoles = map[string]string{
	"abbr": "Abbr", "canvas": "Canvas", "dl": "DescriptionList", "figcaption": "Figcaption", "iframe": "Iframe", "label": "LabelText",
	"legend": "Legend", "summary": "DisclosureTriangle", "video": "Video", "audio": "Audio",
	"input color": "ColorWell", "input date": "Date", "input datetime-local": "DateTime", "input month": "DateTime", "input week": "DateTime",
	"input time": "InputTime",
}

// groupedSummary is the role of a summary whose details has a name.
const groupedSummary = "DisclosureTriangleGrouped"

func isKnownRole(role string) bool {
	isChromiums := role == groupedSummary || slices.Contains(slices.Collect(maps.Values(chromiumRoles)), role)
	return role == "" || isChromiums || aria.IsRole(role)
}

func roleOf(semantics *aria.Semantics, n *dom.Node) string {
	tag := n.Name
	if tag == "input" {
		tag += " " + form.InputType(n)
	}
	switch {
	case n.HasAttr("role"), chromiumRoles[tag] == "":
		return cmp.Or(semantics.Role(n), "generic")
	case tag == "label" && isCheckable(aria.LabelledControl(n)):
		return "" // Chromium leaves it out of its tree.
	case tag == "summary" && n.Parent.Attr("name") != "":
		return groupedSummary
	}
	return chromiumRoles[tag]
}

func isCheckable(n *dom.Node) bool {
	return n != nil && n.Name == "input" && slices.Contains([]string{"checkbox", "radio"}, form.InputType(n))
}

// nameOf is the accessible name, but Chromium names a row by its cells only in a grid.
func nameOf(r *dialect.Run, n *dom.Node) string {
	semantics := r.Page.Aria()
	isLabelled := n.HasAttr("aria-label") || n.HasAttr("aria-labelledby")
	if semantics.Role(n) == "row" && !isLabelled && !isInGrid(semantics, n) {
		return ""
	}
	return jstext.Normalize(semantics.NameWithin(n, false, r.Budget))
}

func isInGrid(semantics *aria.Semantics, row *dom.Node) bool {
	for above := row.ParentElement(); above != nil; above = above.ParentElement() {
		if role := semantics.Role(above); role == "table" || role == "grid" || role == "treegrid" {
			return role != "table"
		}
	}
	return false
}
