package dom

import (
	"slices"
	"strconv"
)

// Path names an element within its page: /html[1]/body[1]/x-card[2]/#shadow-root/button[1].
func (n *Node) Path() string {
	var buffer [32]*Node
	chain := buffer[:0]
	for at := n; at.Kind == Element || at.Tree.Host != nil; {
		chain = append(chain, at)
		if at.Kind == Element {
			at = at.Parent
		} else {
			at = at.Tree.Host
		}
	}
	path := make([]byte, 0, 12*len(chain))
	for _, step := range slices.Backward(chain) {
		switch step.Kind {
		case ShadowRoot:
			path = append(path, "/#shadow-root"...)
		case Document:
			path = append(path, "/#document"...)
		default:
			path = append(append(append(path, '/'), step.Name...), '[')
			path = append(strconv.AppendInt(path, int64(step.Position().OfType), 10), ']')
		}
	}
	return string(path)
}
