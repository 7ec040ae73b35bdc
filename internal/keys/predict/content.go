package predict

import (
	"strings"
	"sync"

	"github.com/dgx-lint/dgx-lint/internal/base/jstext"
	"github.com/dgx-lint/dgx-lint/internal/web/dom"
)

// textForm is how text is compared. The zero value has white space collapsed, and is in lower case.
type textForm struct{ matchCase, rawSpace bool }

func (f textForm) applyCase(text string) string {
	if f.matchCase {
		return text
	}
	return jstext.Lower(text)
}

func (f textForm) apply(text string) string {
	if f.rawSpace {
		return f.applyCase(text)
	}
	return f.applyCase(jstext.Collapse(text))
}

// treeTexts has a tree's textContent in each form that has been asked for.
type treeTexts struct {
	tree  *dom.Tree
	mutex sync.Mutex
	forms map[textForm]*treeText
}

func textsOf(tree *dom.Tree) *treeTexts {
	return dom.Derived(tree, func(tree *dom.Tree) *treeTexts { return &treeTexts{tree: tree, forms: map[textForm]*treeText{}} })
}

func (t *treeTexts) in(form textForm) *treeText {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	if t.forms[form] == nil {
		t.forms[form] = newTreeText(t.tree, form)
	}
	return t.forms[form]
}

// treeText is all the text of a tree as one string, of which each element's is a part.
type treeText struct {
	form textForm
	all  string
	// starts has where each node's text starts, by its order, and then the length of all.
	starts  []int
	byLabel func() map[string][]*dom.Node
}

func newTreeText(tree *dom.Tree, form textForm) *treeText {
	t := &treeText{form: form, starts: make([]int, 0, len(tree.Nodes)+1)}
	var all strings.Builder
	afterSpace := false
	for _, n := range tree.Nodes {
		t.starts = append(t.starts, all.Len())
		if n.Kind != dom.Text {
			continue
		}
		for _, r := range form.applyCase(n.Data()) {
			collapses := !form.rawSpace && jstext.IsSpace(r)
			if !collapses {
				all.WriteRune(r)
			} else if !afterSpace {
				all.WriteByte(' ')
			}
			afterSpace = collapses
		}
	}
	t.starts = append(t.starts, all.Len())
	t.all = all.String()
	t.byLabel = sync.OnceValue(func() map[string][]*dom.Node { return t.indexLabels(tree) })
	return t
}

// of returns an element's text, trimmed.
func (t *treeText) of(n *dom.Node) string {
	return jstext.Trim(t.all[t.starts[n.Order]:t.starts[n.End]])
}

// labelsOf returns all that the DGX resolver takes for an element's names. A label element is not among them.
func (t *treeText) labelsOf(n *dom.Node) []string {
	labels := []string{t.form.apply(n.Attr("aria-label")), t.form.apply(n.Attr("title")), t.of(n)}
	for id := range strings.FieldsFuncSeq(n.Attr("aria-labelledby"), jstext.IsSpace) {
		if owner := n.Tree.ElementByID(id); owner != nil {
			labels = append(labels, t.of(owner))
		}
	}
	return labels
}

func (t *treeText) indexLabels(tree *dom.Tree) map[string][]*dom.Node {
	index := map[string][]*dom.Node{}
	for _, n := range tree.Elements {
		for _, label := range t.labelsOf(n) {
			if others := index[label]; label != "" && (others == nil || others[len(others)-1] != n) {
				index[label] = append(others, n)
			}
		}
	}
	return index
}
