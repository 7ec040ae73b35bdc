package evidence

import (
	"strings"

	"golang.org/x/net/html/atom"

	"github.com/dgx-lint/dgx-lint/internal/base/jstext"
	"github.com/dgx-lint/dgx-lint/internal/base/memo"
	"github.com/dgx-lint/dgx-lint/internal/base/words"
	"github.com/dgx-lint/dgx-lint/internal/web/dom"
	"github.com/dgx-lint/dgx-lint/internal/web/page"
)

// outline tells where on a page an element is.
type outline struct {
	page            *page.Page
	sections, words map[*dom.Node]string
}

// brief masks before it shortens, since half a secret is not known as one.
func (o *outline) brief(text string) string {
	const longest, longestMasked = 60, 2000
	return words.Shorten(o.page.Mask(words.Shorten(text, longestMasked)), longest)
}

// wordsOf returns the start of what an element shows, with a space wherever a tag stands between two texts.
func (o *outline) wordsOf(n *dom.Node) string {
	const mostTexts = 30
	return memo.Get(&o.words, n, func() string {
		var texts []string
		for _, below := range n.Tree.Nodes[n.Order:n.End] {
			holder := below.ParentOrHost()
			isWords := below.Kind == dom.Text && strings.TrimSpace(below.Data()) != ""
			if isWords && holder.Atom != atom.Textarea && o.page.Aria().Rendered(holder) {
				texts = append(texts, o.page.Mask(below.Data()))
			}
			if len(texts) == mostTexts {
				break
			}
		}
		return o.brief(jstext.Collapse(strings.Join(texts, " ")))
	})
}

// textOf falls back on all the text, for an element whose words are in a shadow root.
func (o *outline) textOf(n *dom.Node) string {
	if shown := o.wordsOf(n); shown != "" {
		return shown
	}
	return o.brief(o.page.Text().Of(n))
}

// neighboursOf tells apart the controls of cards, and of rows that are not marked up as such. It looks further than a text that is known.
func (o *outline) neighboursOf(n *dom.Node, known string) string {
	const mostLevels = 6
	above := n.ParentOrHost()
	for level := 0; level < mostLevels && above != nil && above.Atom != atom.Body; level++ {
		if text := o.wordsOf(above); text != o.wordsOf(n) && len(text) > len(known) {
			return text
		}
		above = above.ParentOrHost()
	}
	return known
}

func (o *outline) landmarkOf(n *dom.Node) string {
	for above := n.ParentOrHost(); above != nil; above = above.ParentOrHost() {
		switch role := o.page.Aria().Role(above); role {
		case "banner", "contentinfo", "complementary":
			return map[string]string{"banner": "header", "contentinfo": "footer", "complementary": "sidebar"}[role]
		case "navigation", "dialog", "alertdialog", "menu", "menubar", "toolbar", "search":
			return role
		}
	}
	return ""
}

func (o *outline) rowOf(n *dom.Node) *dom.Node {
	for above := n.ParentOrHost(); above != nil; above = above.ParentOrHost() {
		if role := o.page.Aria().Role(above); role == "row" || role == "listitem" {
			return above
		}
	}
	return nil
}

// sectionOf returns the nearest heading before n or before what holds it, or the name of the nearest part that has one.
func (o *outline) sectionOf(n *dom.Node) string {
	return memo.Get(&o.sections, n, func() string {
		if before := n.PrevElement(); before != nil {
			if o.isHeading(before) {
				return o.textOf(before)
			}
			return o.sectionOf(before)
		}
		above := n.ParentOrHost()
		if !above.IsElement() {
			return ""
		}
		if name := o.nameOfPart(above); name != "" {
			return name
		}
		return o.sectionOf(above)
	})
}

func (o *outline) nameOfPart(n *dom.Node) string {
	const parts = " dialog alertdialog form region group radiogroup tabpanel table grid navigation toolbar menu article complementary search "
	if !strings.Contains(parts, " "+o.page.Aria().Role(n)+" ") {
		return ""
	}
	return o.page.Aria().Name(n)
}

// isHeading also holds for a wrapper with no other text. An h1 names the whole page, and no part of it.
func (o *outline) isHeading(n *dom.Node) bool {
	for inner := n; inner != nil; inner = inner.FirstElement() {
		if inner.Atom != atom.H1 && o.page.Aria().Role(inner) == "heading" {
			return o.page.Shows(inner) && o.page.Text().Of(inner) == o.page.Text().Of(n)
		}
	}
	return false
}
