package page

import (
	"slices"
	"strings"

	"golang.org/x/net/html/atom"

	"github.com/dgx-lint/dgx-lint/internal/base/ascii"
	"github.com/dgx-lint/dgx-lint/internal/web/dom"
)

// Unfinished returns a note for each sign that markup was saved without what its scripts add.
func Unfinished(top *dom.Tree) (notes []string) {
	const advice = "; dgx-lint snapshot saves the finished page"
	if slices.ContainsFunc(top.ByTag("div"), IsStreamedSegment) {
		notes = append(notes, "the page was saved too early: a streamed segment is still hidden, since no script has moved it into place"+advice)
	}
	sheets := slices.DeleteFunc(slices.Clone(top.ByTag("style")), func(n *dom.Node) bool { return !isScriptedSheet(n) })
	if len(sheets) > 0 && !slices.ContainsFunc(sheets, func(n *dom.Node) bool { return ascii.Trim(n.TextContent()) != "" }) {
		notes = append(notes, "the page was saved without its CSS-in-JS rules: their style element is empty, so what they hide counts as shown"+advice)
	}
	return notes
}

// IsStreamedSegment reports whether n is content that React sent ahead, for a script to move into place.
func IsStreamedSegment(n *dom.Node) bool {
	return n.HasAttr("hidden") && strings.HasPrefix(n.Attr("id"), "S:")
}

// isScriptedSheet knows the style elements that libraries fill with insertRule, which leaves no text.
func isScriptedSheet(n *dom.Node) bool {
	return slices.ContainsFunc([]string{"data-emotion", "data-styled", "data-jss", "data-styletron", "data-make-styles-bucket"}, n.HasAttr) ||
		n.Attr("id") == "react-native-stylesheet"
}

// IsShell reports whether the page was saved before its scripts drew it: it has
// a script and an empty mount point, and neither text nor a control.
func (p *Page) IsShell() bool {
	top := p.DOM().Top()
	if len(top.ByTag("script")) == 0 || len(p.DOM().Trees) > 1 {
		return false
	}
	bodies := top.ByTag("body")
	if len(bodies) == 0 || !isPlaceholder(p.text.Of(bodies[0])) {
		return false
	}
	hasMountPoint := false
	for _, n := range bodies[0].Descendants() {
		if role := p.aria.Role(n); role != "" && role != "main" && role != "paragraph" && role != "status" && role != "progressbar" {
			return false
		}
		hasMountPoint = hasMountPoint || n.Atom == 0 || n.Atom != atom.Script && n.HasAttr("id")
	}
	return hasMountPoint
}

func isPlaceholder(text string) bool {
	return text == "" || text == "Loading" || text == "Loading..." || text == "Loading…"
}
