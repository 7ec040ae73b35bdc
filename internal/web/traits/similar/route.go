package similar

import (
	"slices"
	"strconv"
	"strings"

	"github.com/dgx-lint/dgx-lint/internal/base/ascii"
	"github.com/dgx-lint/dgx-lint/internal/web/dom"
)

// step is one step of an element's path inside its tree.
type step struct {
	tag      uint64
	position int32
}

// routes has each element's path inside its tree, hashed with and without the positions.
type routes struct {
	paths, shapes []uint64
	byPath        map[uint64][]int32
}

func routesOf(page *dom.Forest) *routes {
	count := len(page.Elements)
	r := &routes{paths: make([]uint64, count), shapes: make([]uint64, count), byPath: make(map[uint64][]int32, count)}
	for _, n := range page.Elements {
		var path, shape uint64
		if parent := n.ParentElement(); parent != nil {
			path, shape = r.paths[parent.ID], r.shapes[parent.ID]
		}
		last := stepOf(n)
		r.paths[n.ID], r.shapes[n.ID] = last.extend(path), mix(shape, last.tag)
		if same := r.byPath[r.paths[n.ID]]; len(same) < commonest {
			r.byPath[r.paths[n.ID]] = append(same, n.ID)
		}
	}
	return r
}

func stepOf(n *dom.Node) step { return step{hash(ascii.Lower(n.Name)), n.Position().OfType} }

func (s step) extend(path uint64) uint64 { return mix(mix(path, s.tag), uint64(s.position)) }

// Only the end of a very deep path is compared, since that takes the square of its length.
const mostSteps = 32

func stepsOf(n *dom.Node) []step {
	var steps []step
	for ; n != nil && len(steps) < mostSteps; n = n.ParentElement() {
		steps = append(steps, stepOf(n))
	}
	slices.Reverse(steps)
	return steps
}

// parseSteps reads a recorded XPath such as /html/body/div[2]/a, and returns its hash too.
func parseSteps(xpath string) (steps []step, path uint64) {
	for part := range strings.SplitSeq(strings.Trim(xpath, "/"), "/") {
		tag, rest, _ := strings.Cut(part, "[")
		// An element outside HTML is written *[local-name()='svg'][2].
		if test, after, _ := strings.Cut(rest, "]"); tag == "*" && strings.Contains(test, "name()") {
			_, tag, _ = strings.Cut(test, "=")
			tag, rest = strings.Trim(tag, ` '"`), strings.TrimPrefix(after, "[")
		}
		position, err := strconv.ParseInt(strings.TrimSuffix(rest, "]"), 10, 32)
		if err != nil {
			position = 1
		}
		next := step{hash(ascii.Lower(tag)), int32(position)}
		steps, path = append(steps, next), next.extend(path)
	}
	return steps[max(len(steps)-mostSteps, 0):], path
}

// routeLikeness aligns two paths, so that a wrapper added or a sibling inserted costs little.
func routeLikeness(a, b []step) float64 {
	const sameTag, sameStep = 6, 12
	var rows [2][mostSteps + 1]int16
	for i, x := range a {
		above, row := &rows[i%2], &rows[(i+1)%2]
		for j, y := range b {
			best := max(above[j+1], row[j])
			if x == y {
				best = max(best, above[j]+sameStep)
			} else if x.tag == y.tag {
				best = max(best, above[j]+sameTag+nearPosition(x.position, y.position))
			}
			row[j+1] = best
		}
	}
	return float64(rows[len(a)%2][len(b)]) / float64(sameStep*max(len(a), len(b), 1))
}

// nearPosition is 3 for neighbours, and falls to 0 as one position becomes a multiple of the other.
func nearPosition(a, b int32) int16 {
	low, high := int64(max(min(a, b), 1)), int64(max(a, b, 1))
	return int16(min(4*(low+1)/(high+1), 3))
}
