package freeze

import (
	"slices"
	"strings"

	"golang.org/x/net/html"

	"github.com/dgx-lint/dgx-lint/internal/base/ascii"
	"github.com/dgx-lint/dgx-lint/internal/base/memo"
	"github.com/dgx-lint/dgx-lint/internal/web/dom"
	"github.com/dgx-lint/dgx-lint/internal/web/snapfile"
)

// attributesOf leaves out of a lean page what makes up most of a modern one and finds nothing: how icons are drawn,
// and the utility classes for other states and sizes, such as hover:underline, that no rule of its sheets names.
func (c *cleaner) attributesOf(n *dom.Node) []html.Attribute {
	if !c.Lean {
		return n.Attrs
	}
	attrs := slices.DeleteFunc(slices.Clone(n.Attrs), func(a html.Attribute) bool { return n.Namespace == dom.SVG && snapfile.Draws(a.Key) })
	for i, a := range attrs {
		if a.Key == "class" && strings.ContainsAny(a.Val, snapfile.UtilitySigns) {
			attrs[i].Val = c.styledClasses(a.Val)
		}
	}
	return attrs
}

func (c *cleaner) styledClasses(classes string) string {
	return strings.Join(slices.DeleteFunc(ascii.Fields(classes), func(class string) bool {
		isStyled := func() bool { return strings.Contains(c.allRules, class) }
		return strings.ContainsAny(class, snapfile.UtilitySigns) && !memo.Get(&c.styled, class, isStyled)
	}), " ")
}
