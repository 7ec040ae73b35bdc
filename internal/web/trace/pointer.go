package trace

import (
	"slices"
)

// pointer is where the last click or hover left the mouse: the way down to its element, by places among children.
// A trace does not record :hover, and menus and the buttons of a row often depend on it.
type pointer struct {
	url string
	way []pointerStep
}

type pointerStep struct {
	name string
	// place counts the elements before it.
	place int
}

func movesPointer(method string) bool {
	return slices.Contains([]string{"click", "dblclick", "hover", "check", "uncheck", "dragAndDrop"}, method)
}

// pointerAt returns where an action puts the mouse, which is nowhere if that is not in the top document.
func pointerAt(action *Moment) pointer {
	if action.main.root.isTooLarge() {
		return pointer{}
	}
	p, n := pointer{url: action.URL}, action.main.root
	for n.mark == nil || *n.mark != "" && *n.mark != action.callID {
		elements := n.elements()
		place := slices.IndexFunc(elements, func(child *node) bool { return child.holdsMark(action.callID) })
		if place < 0 {
			return pointer{}
		}
		n = elements[place]
		p.way = append(p.way, pointerStep{name: n.name, place: place})
	}
	return p
}

func (n *node) elements() []*node {
	return slices.DeleteFunc(slices.Clone(n.children), func(child *node) bool { return child.name == "" })
}

func (n *node) holdsMark(callID string) bool {
	// Only a mark and its ancestors have an identity that differs from their shape.
	if n.shape == n.identity {
		return false
	}
	return n.mark != nil && (*n.mark == "" || *n.mark == callID) ||
		slices.ContainsFunc(n.children, func(child *node) bool { return child.holdsMark(callID) })
}

// follow returns the rest of the way below a child, and reports whether the pointer is over that child.
func follow(way []pointerStep, child *node, place int) (rest []pointerStep, isOver bool) {
	if len(way) == 0 || way[0] != (pointerStep{name: child.name, place: place}) {
		return nil, false
	}
	return way[1:], true
}

func (p pointer) shape() (shape uint64) {
	for _, step := range p.way {
		shape = mix(shape, uint64(step.place))
	}
	return shape
}
