package selenium

import (
	"strings"

	"github.com/dgx-lint/dgx-lint/internal/base/ascii"
	"github.com/dgx-lint/dgx-lint/internal/locator"
	"github.com/dgx-lint/dgx-lint/internal/locator/call"
	"github.com/dgx-lint/dgx-lint/internal/locator/dialect"
	"github.com/dgx-lint/dgx-lint/internal/web/dom"
)

// linkText finds each <a> by the text that it shows.
func linkText(method *call.Call, text call.Text) locator.Link {
	pattern := &locator.Pattern{Text: text, Comparison: locator.Equals}
	if method.Name == "partialLinkText" {
		pattern.Comparison = locator.Contains
	}
	anyCase := *pattern
	anyCase.IgnoreCase = true
	tag := locator.NewTerm(locator.TagTerm, locator.Pattern{Text: call.Text{Value: "a"}, Comparison: locator.Equals})
	link := dialect.TextSearch(pattern)
	link.Besides = []locator.Term{tag}
	return dialect.Foreign(link, method, func(r *dialect.Run, reached []*dom.Node) []*dom.Node {
		links := r.Union(reached, func(n *dom.Node) []*dom.Node { return n.Below(n.Tree.ByTag("a")) })
		found := r.Keep(links, func(n *dom.Node) bool { return r.Fits(pattern, shownText(r, n)) })
		if found == nil && r.Keep(links, func(n *dom.Node) bool { return r.Fits(&anyCase, shownText(r, n)) }) != nil {
			r.Uncertain = "a link has that text in other capitals, which text-transform may change"
		}
		return found
	})
}

// shownText is WebDriver's text of an element: what is rendered, with a line for each block.
func shownText(r *dialect.Run, link *dom.Node) string {
	var text strings.Builder
	if r.Page.Aria().Rendered(link) {
		writeShown(r, link, &text)
	}
	var lines []string
	for line := range strings.Lines(text.String()) {
		if words := ascii.Fields(line); len(words) > 0 {
			lines = append(lines, strings.Join(words, " "))
		}
	}
	return strings.TrimSpace(strings.ReplaceAll(strings.Join(lines, "\n"), "\u00a0", " "))
}

func writeShown(r *dialect.Run, n *dom.Node, text *strings.Builder) {
	style := r.Page.Styles().Of(n)
	if style.Display == "none" || n.Name == "title" || !r.Budget.Spend(1) {
		return
	}
	if n.Name == "br" || !strings.HasPrefix(style.Display, "inline") && style.Display != "table-cell" {
		text.WriteByte('\n')
		defer text.WriteByte('\n')
	}
	for child := n.FirstChild; child != nil; child = child.Next {
		switch {
		case child.IsElement():
			writeShown(r, child, text)
		case child.Kind == dom.Text && style.Visibility == "visible":
			text.WriteString(strings.ReplaceAll(child.Data(), "\n", " "))
		}
	}
}
