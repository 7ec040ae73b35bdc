package find

import (
	"math"
	"slices"

	"github.com/dgx-lint/dgx-lint/internal/locator"
	"github.com/dgx-lint/dgx-lint/internal/web/css"
	"github.com/dgx-lint/dgx-lint/internal/web/dom"
	"github.com/dgx-lint/dgx-lint/internal/web/page"
)

// visible is Playwright's isVisible.
func (r *run) visible(n *dom.Node) bool {
	r.readStyles = true
	visible, sure := r.page.Visible(n)
	if sure {
		return visible
	}
	if r.guessed == nil {
		r.guessed = n
	}
	if r.assumed != nil {
		return *r.assumed
	}
	return visible
}

// dependsOnGuess reports whether the answer changes if every element in doubt is visible, or if none is.
func (r *run) dependsOnGuess(l *locator.Locator, root *dom.Node, answer []*dom.Node) bool {
	return slices.ContainsFunc([]bool{true, false}, func(visible bool) bool {
		again := newRun(r.page)
		again.assumed = &visible
		return !slices.Equal(again.chain(l, root), answer)
	})
}

// nearPixels is how far :near() reaches unless it is told.
const nearPixels = 50

// isBeside decides :near(), :above(), :below(), :left-of() and :right-of(). Without layout, it says yes and doubts it.
func (q *cssQuery) isBeside(s *css.Simple, n *dom.Node, others []*dom.Node) bool {
	box, isLaidOut := q.page.Box(n)
	limit := math.Inf(1)
	if s.Extra.Number != nil {
		limit = *s.Extra.Number
	} else if s.Name == "near" {
		limit = nearPixels
	}
	nearest := math.Inf(1)
	for _, other := range others {
		if other == n || !q.budget.Spend(1) {
			continue
		}
		if !isLaidOut {
			q.doubt(":" + s.Name + "() needs layout, which only a live page has")
			return true
		}
		otherBox, _ := q.page.Box(other)
		if gap, offset := distance(s.Name, box, otherBox); gap >= 0 && gap <= limit {
			nearest = min(nearest, gap+offset)
		}
	}
	if math.IsInf(nearest, 1) {
		return false
	}
	if q.distances == nil {
		q.distances = map[*dom.Node]float64{}
	}
	q.distances[n] = nearest
	return true
}

// distance returns the gap in a direction from other to box, which is negative if box is not there, and how far it is out of line.
func distance(direction string, box, other page.Box) (gap, offset float64) {
	right, left := box.X-(other.X+other.Width), other.X-(box.X+box.Width)
	below, above := box.Y-(other.Y+other.Height), other.Y-(box.Y+box.Height)
	vertical := max(box.Y-other.Y, 0) + max(other.Y+other.Height-(box.Y+box.Height), 0)
	horizontal := max(box.X-other.X, 0) + max(other.X+other.Width-(box.X+box.Width), 0)
	switch direction {
	case "right-of":
		return right, vertical
	case "left-of":
		return left, vertical
	case "below":
		return below, horizontal
	case "above":
		return above, horizontal
	}
	return max(right, 0) + max(left, 0) + max(below, 0) + max(above, 0), 0
}
