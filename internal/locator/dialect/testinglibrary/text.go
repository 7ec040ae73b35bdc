package testinglibrary

import (
	"slices"
	"strings"
	"sync"

	"github.com/dgx-lint/dgx-lint/internal/base/jstext"
	"github.com/dgx-lint/dgx-lint/internal/locator"
	"github.com/dgx-lint/dgx-lint/internal/locator/call"
	"github.com/dgx-lint/dgx-lint/internal/locator/dialect"
	"github.com/dgx-lint/dgx-lint/internal/web/css"
	"github.com/dgx-lint/dgx-lint/internal/web/dom"
	"github.com/dgx-lint/dgx-lint/internal/web/form"
)

// search is one query at work in one container.
type search struct {
	*dialect.Run
	*query
	container *dom.Node
}

// query is the arguments of any query but that by role.
type query struct {
	pattern        *locator.Pattern
	trim, collapse bool
	// selector and ignore may be nil.
	selector, ignore *css.Selector
	selectorTerms    []locator.Term
}

func readQuery(b *dialect.Builder, method *call.Call, options *call.Value) *query {
	q := &query{trim: b.Flag(options.Field("trim"), true), collapse: b.Flag(options.Field("collapseWhitespace"), true)}
	if b.Flag(options.Field("exact"), true) {
		q.pattern = b.Pattern(method.Arg(0), locator.Equals, false)
	} else {
		q.pattern = b.Pattern(method.Arg(0), locator.Contains, true)
	}
	if options.Field("normalizer") != nil {
		b.Unknown("the query has a normalizer of its own")
	}
	if selector := options.Field("selector"); selector != nil {
		link := b.CSS(b.Text(selector))
		q.selector, q.selectorTerms = link.CSS, link.Terms()
	}
	switch ignore := options.Field("ignore"); {
	case ignore == nil:
		q.ignore = defaultIgnore()
	case ignore.Kind != call.Bool && ignore.String() != "''":
		q.ignore = b.CSS(b.Text(ignore)).CSS
	}
	return q
}

var defaultIgnore = sync.OnceValue(func() *css.Selector {
	selector, _ := css.Parse("script, style")
	return selector
})

// fits normalizes the page's text, but never the text that is asked for.
func (s search) fits(text string) bool {
	if s.trim {
		text = jstext.Trim(text)
	}
	if s.collapse {
		text = dialect.Squeeze(text)
	}
	return s.Fits(s.pattern, text)
}

func (s search) matches(selector *css.Selector, n *dom.Node) bool {
	matched, _ := selector.Matches(n, n, s.Budget)
	return matched
}

func (s search) isSelected(n *dom.Node) bool { return s.selector == nil || s.matches(s.selector, n) }

func (s search) byText() []*dom.Node {
	return s.Keep(append([]*dom.Node{s.container}, s.container.Descendants()...), func(n *dom.Node) bool {
		return n.IsElement() && s.fits(ownText(n)) && s.isSelected(n) && (s.ignore == nil || !s.matches(s.ignore, n))
	})
}

// ownText joins an element's own runs of text, and leaves out those of its children.
func ownText(n *dom.Node) string {
	if n.Name == "input" && slices.Contains([]string{"submit", "button", "reset"}, form.InputType(n)) {
		return form.Value(n)
	}
	var text strings.Builder
	for child := n.FirstChild; child != nil; child = child.Next {
		if child.Kind == dom.Text {
			text.WriteString(child.Data())
		}
	}
	return text.String()
}

func (s search) byAttribute(name string) []*dom.Node {
	found := s.Keep(s.container.Below(s.container.Tree.ByAttribute(strings.ToLower(name))), func(n *dom.Node) bool {
		takesAlt := n.Name == "img" || n.Name == "input" || n.Name == "area" || strings.Contains(n.Name, "-")
		return (name != "alt" || takesAlt) && s.fits(n.Attr(strings.ToLower(name)))
	})
	if name != "title" {
		return found
	}
	return append(found, s.Keep(s.container.Below(s.container.Tree.ByTag("title")), func(n *dom.Node) bool {
		return n.Parent.Name == "svg" && s.fits(ownText(n))
	})...)
}

func (s search) byValue() []*dom.Node {
	return s.Keep(s.container.Descendants(), func(n *dom.Node) bool {
		if n.Name == "select" {
			return slices.ContainsFunc(form.SelectedOptions(n), func(option *dom.Node) bool { return s.fits(ownText(option)) })
		}
		return (n.Name == "input" || n.Name == "textarea") && s.fits(form.Value(n))
	})
}
