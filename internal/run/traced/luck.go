package traced

import (
	"slices"
	"strings"

	"github.com/dgx-lint/dgx-lint/internal/base/jstext"
	"github.com/dgx-lint/dgx-lint/internal/locator"
	"github.com/dgx-lint/dgx-lint/internal/locator/find"
	"github.com/dgx-lint/dgx-lint/internal/web/css"
	"github.com/dgx-lint/dgx-lint/internal/web/dom"
	"github.com/dgx-lint/dgx-lint/internal/web/page"
	"github.com/dgx-lint/dgx-lint/internal/web/trace"
	"github.com/dgx-lint/dgx-lint/internal/web/traits"
	"github.com/dgx-lint/dgx-lint/schema"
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
	for _, m := range j.Trace.Mentioning(neededWords(l)) {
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

// neededWords returns words in lower case that the markup of a page must hold for the locator to match there.
func neededWords(l *locator.Locator) (needed []string) {
	for _, link := range l.Links {
		switch {
		case link.Kind == locator.Or:
			needed = nil
		case link.Negated:
		case link.Pattern != nil && link.Pattern.Regexp == nil && !mayBeDefaultName(link):
			needed = append(needed, strings.Fields(link.Pattern.Text.Value)...)
		case link.CSS != nil && len(link.CSS.List) == 1:
			for _, compound := range link.CSS.List[0].Compounds {
				needed = append(needed, compoundWords(compound)...)
			}
		}
	}
	for i, word := range needed {
		needed[i] = jstext.Lower(word)
	}
	return needed
}

// mayBeDefaultName holds for the names that a browser gives buttons by itself.
func mayBeDefaultName(link locator.Link) bool {
	const defaultNames = "submit reset choose file"
	return link.Search != nil && link.Search.Type == schema.Role && strings.Contains(defaultNames, jstext.Lower(link.Pattern.Text.Value))
}

func compoundWords(compound css.Compound) (words []string) {
	for _, s := range compound.Simples {
		switch {
		case s.Kind == css.ID || s.Kind == css.Class:
			words = append(words, s.Name)
		case s.Kind == css.Attribute:
			words = append(words, strings.Fields(s.Value)...)
		case s.Extra != nil && len(s.Extra.Strings) > 0 && s.Name != "text-matches":
			words = append(words, strings.Fields(s.Extra.Strings[0].Value)...)
		}
	}
	return words
}
