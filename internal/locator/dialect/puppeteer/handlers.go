package puppeteer

import (
	"slices"
	"strings"

	"github.com/dgx-lint/dgx-lint/internal/base/ascii"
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
		return byNameAndRole(b, method, query)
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
