package freeze

import "github.com/dgx-lint/dgx-lint/internal/web/dom"

// notePositions reports whether a script has assigned a shadow root's slots otherwise than
// their names would. If so, it notes for each slot the positions of its nodes among the host's children.
func notePositions(shadow *dom.Tree, assigned map[*dom.Node][]int) (manual bool) {
	slots, byName := shadow.ByTag("slot"), map[string]*dom.Node{}
	for _, slot := range slots {
		if byName[slot.Attr("name")] == nil {
			byName[slot.Attr("name")] = slot
		}
	}
	positions := map[*dom.Node]int{}
	for child := shadow.Host.FirstChild; child != nil; child = child.Next {
		positions[child] = len(positions)
		manual = manual || child.Kind != dom.Comment && child.Slot != byName[child.Attr("slot")]
	}
	if !manual {
		return false
	}
	for _, slot := range slots {
		for _, child := range slot.Assigned() {
			assigned[slot] = append(assigned[slot], positions[child])
		}
	}
	return true
}
