package traced

import (
	"slices"
	"strings"

	"github.com/dgx-lint/dgx-lint/internal/base/jstext"
	"github.com/dgx-lint/dgx-lint/internal/locator"
	"github.com/dgx-lint/dgx-lint/internal/locator/find"
	"github.com/dgx-lint/dgx-lint/internal/web/dom"
	"github.com/dgx-lint/dgx-lint/internal/web/page"
	"github.com/dgx-lint/dgx-lint/internal/web/trace"
	"github.com/dgx-lint/dgx-lint/internal/web/traits"
)

// mostRivals bounds the matches that are compared.
const mostRivals = 20

// Rivals returns the different controls of which an action took the first, with that one first, or nil.
func (j *Judge) Rivals(c *trace.Call, v Verdict) []*dom.Node {
	if c.Outcome != trace.Passed || !c.Acts() || v.Uncertain != "" || len(v.Elements) == 0 {
		return nil
	}
	l, all := j.Locator(c), v.Elements
	if last := l.Links[len(l.Links)-1]; last.Kind == locator.Nth && last.Index == 0 && !j.visitsEach(c) {
		all = find.Run(v.Page, v.Root, l.Prefix(len(l.Links)-1)).Elements
	}
	if len(all) == 1 {
		return nil
	}
	facts, taken := v.Page.Aria(), v.Elements[0]
	// A test that picks the first entry of a list of choices means any of them.
	if role := facts.Role(taken); role == "option" || role == "treeitem" {
		return nil
	}
	rivals := []*dom.Node{taken}
	for _, n := range all[:min(len(all), mostRivals)] {
		differs := facts.Role(n) != facts.Role(taken) || facts.Name(n) != facts.Name(taken)
		if differs && traits.IsControl(v.Page, n) && v.Page.Shows(n) && !areRepeated(v.Page, taken, n) {
			rivals = append(rivals, n)
		}
	}
	if len(rivals) == 1 || !traits.IsControl(v.Page, taken) {
		return nil
	}
	return rivals
}

// visitsEach reports whether the call is the first of a loop over all(), whose locators end in nth=0, nth=1 and so on.
func (j *Judge) visitsEach(c *trace.Call) bool {
	return j.selectors()[strings.TrimSuffix(c.Selector, "0")+"1"]
}

// areRepeated reports whether two controls have the same place in two rows or cards, so that any of them may do.
func areRepeated(p *page.Page, a, b *dom.Node) bool {
	for depth := 0; a != nil && b != nil && a.Name == b.Name; depth++ {
		if a.ParentOrHost() == b.ParentOrHost() {
			role := p.Aria().Role(a)
			return role == "listitem" || role == "row" || role == "article" || depth > 0 && a.Attr("class") == b.Attr("class") && a.HasAttr("class")
		}
		a, b = a.ParentOrHost(), b.ParentOrHost()
	}
	return false
}

// Presence reports whether a locator matches on some page of the trace.
func (j *Judge) Presence(l *locator.Locator) bool {
	var needed []string
	for _, term := range locator.Terms(l) {
		if isInMarkup(term) {
			needed = append(needed, strings.Fields(jstext.Lower(term.Text.Value))...)
		}
	}
	for _, m := range j.Trace.Mentioning(needed) {
		view, err := j.View(m)
		if err != nil {
			continue
		}
		if slices.ContainsFunc(documents(view.Page), func(root *dom.Node) bool { return len(find.Run(view.Page, root, l).Elements) > 0 }) {
			return true
		}
	}
	return false
}

// isInMarkup reports whether the markup of a page must hold a term's words for its locator to match there.
func isInMarkup(term locator.Term) bool {
	const defaultNames = "submit reset choose file"
	if term.Kind == locator.NameTerm && strings.Contains(defaultNames, jstext.Lower(term.Text.Value)) {
		return false
	}
	hasWords := term.IsWords() || term.IsAttributeValue()
	return hasWords && term.IsNeeded() && term.IsLiteral()
}
