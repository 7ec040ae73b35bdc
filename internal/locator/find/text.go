package find

import (
	"slices"
	"strings"

	"golang.org/x/net/html/atom"

	"github.com/dgx-lint/dgx-lint/internal/base/jstext"
	"github.com/dgx-lint/dgx-lint/internal/locator"
	"github.com/dgx-lint/dgx-lint/internal/web/dom"
	"github.com/dgx-lint/dgx-lint/internal/web/pagetext"
)

// textTest compares the text of elements with one pattern.
type textTest struct {
	*run
	pattern *locator.Pattern
	text    *pagetext.Text
	wanted  string
	// known has the answers of a regular expression, which is asked about an element and again about its parent.
	known map[*dom.Node]bool
}

func (r *run) textTest(pattern *locator.Pattern) *textTest {
	if t := r.patterns[pattern]; t != nil {
		return t
	}
	var form pagetext.Form
	if pattern.Regexp != nil {
		form = pagetext.RawSpace
	} else if pattern.IgnoreCase {
		form = pagetext.LowerCase
	}
	t := &textTest{run: r, pattern: pattern, text: r.page.Text().In(form), wanted: form.Apply(pattern.Text.Value), known: map[*dom.Node]bool{}}
	if r.patterns == nil {
		r.patterns = map[*locator.Pattern]*textTest{}
	}
	r.patterns[pattern] = t
	return t
}

// holds reports whether the text of an element or a shadow root fits.
func (t *textTest) holds(n *dom.Node) bool {
	text := t.text.Of(n)
	switch {
	case t.pattern.Comparison == locator.OwnText:
		return t.budget.Spend(1+len(text)/64) && strings.Contains(text, t.wanted) && t.hasOwnText(n)
	case t.pattern.Regexp == nil:
		return t.budget.Spend(1+len(text)/64) && t.pattern.Comparison.Holds(text, t.wanted)
	case !t.mayHoldBelow(n):
		return false
	case len(text) < rememberedLength:
		return t.pattern.Regexp.Test(text, t.budget)
	}
	fits, known := t.known[n]
	if !known {
		fits = t.pattern.Regexp.Test(text, t.budget)
		t.known[n] = fits
	}
	return fits
}

// rememberedLength is the length of text from which a lookup is cheaper than another match.
const rememberedLength = 64

// hasOwnText compares each run of text between an element's children.
func (t *textTest) hasOwnText(n *dom.Node) bool {
	if n.Atom == atom.Input {
		return t.text.Of(n) == t.wanted
	}
	var runs []string
	current := ""
	for child := n.FirstChild; child != nil && t.budget.Spend(1); child = child.Next {
		if child.Kind == dom.Text {
			current += child.Data()
		}
		if current != "" && (child.Next == nil || child.Next.IsElement()) {
			runs, current = append(runs, jstext.Normalize(current)), ""
		}
	}
	return slices.Contains(runs, t.wanted) || len(runs) == 0 && t.wanted == ""
}

// holdsInContent is holds for an element whose text counts, which that of a script does not.
func (t *textTest) holdsInContent(n *dom.Node) bool { return !pagetext.IsSkipped(n) && t.holds(n) }

// matches reports whether a search for the text finds n: it fits, and unless own text is asked for, none of its children does.
func (t *textTest) matches(n *dom.Node) bool {
	if !t.holdsInContent(n) {
		return false
	}
	if t.pattern.Comparison == locator.OwnText {
		return true
	}
	for child := range n.Children() {
		if t.holds(child) {
			return false
		}
	}
	shadow := n.OpenShadow()
	return shadow == nil || !t.holds(shadow.Root)
}

func (r *run) byTextPattern(root *dom.Node, link *locator.Link) (found []*dom.Node, err error) {
	t := r.textTest(link.Pattern)
	if t.pattern.Regexp == nil && t.pattern.Comparison != locator.OwnText {
		return t.text.Smallest(root, t.wanted, t.pattern.Comparison == locator.Equals, r.budget)
	}
	if root.IsElement() && t.matches(root) {
		found = append(found, root)
	}
	r.eachScope(root, false, func(scope *dom.Node) {
		elements := scope.Descendants()
		for i := 0; i < len(elements) && r.budget.Err() == nil; i++ {
			if n := elements[i]; !t.mayHoldBelow(n) {
				i += len(n.Descendants())
			} else if t.matches(n) {
				found = append(found, n)
			}
		}
	})
	return found, nil
}

// mayHoldBelow is false if neither n nor anything in it can fit.
func (t *textTest) mayHoldBelow(n *dom.Node) bool {
	if t.pattern.Regexp != nil {
		lower := t.page.Text().In(pagetext.LowerCase).Of(n)
		return t.budget.Spend(1+len(lower)/256) && t.pattern.Regexp.MayMatchIn(lower)
	}
	return strings.Contains(t.text.Of(n), t.wanted)
}
