package puppeteer

import (
	"cmp"
	"slices"
	"strings"

	"github.com/dgx-lint/dgx-lint/internal/base/ascii"
	"github.com/dgx-lint/dgx-lint/internal/base/jstext"
	"github.com/dgx-lint/dgx-lint/internal/base/memo"
	"github.com/dgx-lint/dgx-lint/internal/locator"
	"github.com/dgx-lint/dgx-lint/internal/locator/call"
	"github.com/dgx-lint/dgx-lint/internal/locator/dialect"
	"github.com/dgx-lint/dgx-lint/internal/web/aria"
	"github.com/dgx-lint/dgx-lint/internal/web/dom"
	"github.com/dgx-lint/dgx-lint/internal/web/form"
)

// byHandler returns the link of one of what Puppeteer calls query handlers.
func byHandler(b *dialect.Builder, handler string, query call.Text) locator.Link {
	method := &call.Call{Name: handler, Args: []call.Value{{Kind: call.String, Text: query}}}
	switch handler {
	case "xpath":
		return b.XPath(query)
	case "text":
		return dialect.Foreign(dialect.TextSearch(&locator.Pattern{Text: query}), method, byText(query.Value))
	case "aria":
		return byNameAndRole(method, query)
	case "pierce":
		link := b.CSS(query)
		if link.CSS == nil {
			return link
		}
		return dialect.Foreign(link, method, inEveryScope(func(r *dialect.Run, scope *dom.Node) []*dom.Node {
			found, _ := link.CSS.QueryAll(scope, r.Budget) // The budget keeps its error.
			return found
		}))
	}
	return b.Unknown("the project may register a handler named " + handler)
}

// byText finds the innermost elements that hold a text, with its case and white space. A field's value is its text.
func byText(wanted string) step {
	return func(r *dialect.Run, reached []*dom.Node) []*dom.Node {
		return r.Union(reached, func(root *dom.Node) (found []*dom.Node) {
			gatherText(r, root, wanted, &found)
			return found
		})
	}
}

// gatherText returns a node's text, and adds the innermost elements that hold the wanted one.
func gatherText(r *dialect.Run, n *dom.Node, wanted string, found *[]*dom.Node) string {
	if n.Kind == dom.Text {
		return n.Data()
	}
	if slices.Contains([]string{"script", "style", "head"}, n.Name) || !r.Budget.Spend(1) {
		return ""
	}
	var all strings.Builder
	before := len(*found)
	for child := n.FirstChild; child != nil; child = child.Next {
		all.WriteString(gatherText(r, child, wanted, found))
	}
	if shadow := n.OpenShadow(); shadow != nil {
		*found = (*found)[:before] // The search passes over a host's own children.
		all.WriteString(gatherText(r, shadow.Root, wanted, found))
	}
	text := all.String()
	isTextInput := n.Name == "input" && !slices.Contains([]string{"checkbox", "radio", "image"}, ascii.Lower(n.Attr("type")))
	if isTextInput || n.Name == "select" || n.Name == "textarea" {
		text = form.Value(n)
	}
	const bytesPerStep = 64
	r.Budget.Spend(len(text) / bytesPerStep)
	if n.IsElement() && len(*found) == before && strings.Contains(text, wanted) {
		*found = append(*found, n)
	}
	return text
}

var ariaAttribute = memo.Regexp(`\[\s*(name|role)\s*=\s*(?:"([^"]*)"|'([^']*)')\s*\]`)

// byNameAndRole reads Name[role="button"], of which either part may be left out.
func byNameAndRole(method *call.Call, query call.Text) locator.Link {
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
	var link locator.Link
	if name != "" {
		term := locator.NewTerm(locator.NameTerm, locator.Pattern{Text: wanted["name"], Comparison: locator.Equals})
		term.Role = role
		link.Besides = []locator.Term{term}
	}
	return dialect.Foreign(link, method, inEveryScope(func(r *dialect.Run, scope *dom.Node) []*dom.Node {
		semantics := r.Page.Aria()
		return r.Keep(scope.Descendants(), func(n *dom.Node) bool {
			hasRole := role == "" || cmp.Or(semantics.Role(n), "generic") == role
			if !hasRole || semantics.Hidden(n) {
				return false
			}
			return name == "" || jstext.Normalize(semantics.NameWithin(n, false, r.Budget)) == name
		})
	}))
}

// step leads from the nodes reached so far to the next.
type step = func(r *dialect.Run, reached []*dom.Node) []*dom.Node

func inEveryScope(search func(r *dialect.Run, scope *dom.Node) []*dom.Node) step {
	return func(r *dialect.Run, reached []*dom.Node) []*dom.Node {
		return r.Union(reached, func(root *dom.Node) (found []*dom.Node) {
			aria.EachScope(root, func(scope *dom.Node) { found = append(found, search(r, scope)...) })
			return found
		})
	}
}
