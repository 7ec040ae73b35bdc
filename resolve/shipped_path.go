package resolve

import (
	"strconv"
	"strings"

	"golang.org/x/net/html/atom"

	"github.com/dgx-lint/dgx-lint/internal/base/ascii"
	"github.com/dgx-lint/dgx-lint/internal/web/dom"
)

// bySteps walks a recorded path as the shipped replayer does, which is not as XPath: a step without a
// position takes the first child, a step of any other form is passed over, and an open shadow root stands for its host.
func (s *Search) bySteps() ([]*dom.Node, error) {
	n := s.tree.Root
	for step := range strings.SplitSeq(s.Bundle.XPath, "/") {
		tag, position, ok := readStep(step)
		if !ok {
			continue
		}
		n = childAt(n, tag, position)
		if n == nil {
			return nil, nil
		}
		if shadow := n.OpenShadow(); shadow != nil {
			n = shadow.Root
		}
	}
	if !n.IsElement() || n.Namespace != dom.HTML {
		return nil, nil
	}
	return s.shown([]*dom.Node{editorNear(n)}), nil
}

// readStep reads "div" and "div[2]".
func readStep(step string) (tag string, position int, ok bool) {
	tag, bracket, hasPosition := strings.Cut(ascii.Lower(step), "[")
	if tag == "" || strings.Trim(tag, "abcdefghijklmnopqrstuvwxyz0123456789-") != "" {
		return "", 0, false
	}
	if !hasPosition {
		return tag, 1, true
	}
	digits, closed := strings.CutSuffix(bracket, "]")
	number, err := strconv.ParseUint(digits, 10, 31)
	return tag, int(number), closed && err == nil
}

func childAt(parent *dom.Node, tag string, position int) *dom.Node {
	for child := range parent.Children() {
		if !ascii.EqualFold(child.Name, tag) {
			continue
		}
		position--
		if position == 0 {
			return child
		}
	}
	return nil
}

// editorNear returns the rich-text editor around n, or under its parent or grandparent, which the replayer takes in n's place. With none it is n.
func editorNear(n *dom.Node) *dom.Node {
	isEditor := func(n *dom.Node) bool { return n.Atom == atom.Div && n.Attr("contenteditable") == "true" }
	for above := n; above != nil; above = above.ParentElement() {
		if isEditor(above) {
			return above
		}
	}
	const levels = 2
	above := n.ParentElement()
	for level := 0; level < levels && above != nil; level++ {
		for _, editable := range above.Below(n.Tree.ByAttribute("contenteditable")) {
			if isEditor(editable) {
				return editable
			}
		}
		above = above.ParentElement()
	}
	return n
}
