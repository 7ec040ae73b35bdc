package syntax

import "strings"

// Within names what stands around an expression, from the inside out: the methods that are called on it, the name that
// it is given, and its function, class or test. Moving lines and reformatting do not change it.
func (n *Node) Within() string {
	var names []string
	for inner, outer := n, n.Parent; outer != nil; inner, outer = outer, outer.Parent {
		switch {
		case outer.Is(Member), outer.Is(Property):
			names = append(names, outer.Text)
		case outer.Is(Declare), outer.Is(Assign):
			names = append(names, outer.X.Text)
		case outer.Is(Call) && inner.Is(Function) && outer.Item(0).Is(String):
			names = append(names, outer.Item(0).Text)
		}
	}
	return strings.Join(names, "\x00")
}
