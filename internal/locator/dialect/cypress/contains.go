package cypress

import (
	"slices"
	"strings"

	"github.com/dgx-lint/dgx-lint/internal/base/ascii"
	"github.com/dgx-lint/dgx-lint/internal/locator"
	"github.com/dgx-lint/dgx-lint/internal/locator/call"
	"github.com/dgx-lint/dgx-lint/internal/locator/dialect"
	"github.com/dgx-lint/dgx-lint/internal/locator/dialect/jquery"
	"github.com/dgx-lint/dgx-lint/internal/web/dom"
	"github.com/dgx-lint/dgx-lint/schema"
)

// contains compiles contains([selector,] content[, options]).
func (c compiler) contains(method *call.Call) locator.Link {
	var link locator.Link
	contentAt := 0
	if second := method.Arg(1); second != nil && second.Kind != call.Object {
		contentAt = 1
		// What is not known may as well be the options.
		if second.Kind == call.Unknown && method.Arg(2) == nil {
			return c.Unknown("")
		}
		link, _ = c.optionalSelector(method, 0)
	}
	options := c.Options(method, contentAt+1, knownOptions...)
	pattern := c.content(method.Arg(contentAt), c.Flag(options.Field("matchCase"), true))
	if link.Kind == locator.Unknown {
		return link
	}
	if link.CSS == nil {
		link = locator.Link{Search: &schema.Strategy{Type: schema.Text, Query: pattern.Text.Value, Exact: new(false)}, Query: pattern.Text, Pattern: pattern}
	} else {
		link.Besides = []locator.Term{locator.NewTerm(locator.TextTerm, *pattern)}
	}
	roots := c.roots(options)
	return dialect.Foreign(link, method, func(r *dialect.Run, reached []*dom.Node) []*dom.Node {
		subjects := r.Union(reached, bodyOrItself)
		candidates := r.Union(roots(r, subjects), (*dom.Node).Descendants)
		if link.CSS != nil {
			candidates = jquery.On(r).Find(roots(r, subjects), link.CSS.List)
			subjects = jquery.On(r).Filter(subjects, link.CSS.List)
		}
		holds := func(n *dom.Node) bool { return n.IsElement() && hasContent(r, n, pattern) }
		found := r.Keep(candidates, holds)
		if found == nil {
			found = r.Keep(subjects, holds)
		}
		return preferred(found)
	})
}

func (c compiler) content(given *call.Value, matchCase bool) *locator.Pattern {
	if given != nil && given.Kind == call.Regexp && !matchCase && !strings.Contains(given.Flags, "i") {
		anyCase := *given
		anyCase.Flags += "i"
		given = &anyCase
	}
	pattern := c.Pattern(given, locator.Contains, !matchCase)
	if pattern.Text.Value == "" {
		c.Reject(pattern.Text, 0, "", "contains() cannot be given an empty string")
	}
	return pattern
}

func bodyOrItself(n *dom.Node) []*dom.Node {
	if n.Kind == dom.Document {
		return n.Tree.ByTag("body")
	}
	return []*dom.Node{n}
}

func hasContent(r *dialect.Run, n *dom.Node, pattern *locator.Pattern) bool {
	if strings.EqualFold(n.Attr("type"), "submit") {
		if pattern.Regexp != nil && n.Name == "input" {
			return r.Fits(pattern, n.Attr("value"))
		}
		// jQuery finds the text among the words of the value, and it may be several words.
		if value := strings.Join(ascii.Fields(n.Attr("value")), " "); strings.Contains(" "+value+" ", " "+pattern.Text.Value+" ") {
			return true
		}
	}
	if n.Name == "pre" {
		return r.Fits(pattern, r.Text(n))
	}
	return r.Fits(pattern, dialect.Squeeze(r.Text(n)))
}

// preferred returns the deepest element of the first run of nested ones, or else the control around it.
func preferred(found []*dom.Node) []*dom.Node {
	found = slices.DeleteFunc(found, func(n *dom.Node) bool { return n.Name == "script" || n.Name == "style" })
	if len(found) == 0 {
		return nil
	}
	deepest := 0
	for deepest+1 < len(found) && found[deepest].Contains(found[deepest+1]) {
		deepest++
	}
	for i := deepest; i >= 0; i-- {
		if n := found[i]; n.Name == "button" || n.Name == "a" || n.Name == "label" || n.Name == "input" {
			return found[i : i+1]
		}
	}
	return found[deepest : deepest+1]
}
