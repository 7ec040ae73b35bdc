package brittle

import "math"

// link is one compound of a selector, or one step of a path.
type link struct {
	// tag is "" for any element.
	tag string
	// child is set where the link is tied to the one before as its child.
	child bool
	// position is the place that the link asks for among its kind, or 0.
	position int
	// hold is the score of the best condition that is neither a tag nor a position, or 0.
	hold float64
}

// isAnonymous reports whether the link tells nothing of what its element is for.
func (l link) isAnonymous() bool {
	return l.hold == 0 && (l.tag == "" || l.tag == "div" || l.tag == "span")
}

// isPositional tells a chain that a browser's "Copy selector" wrote from one
// deliberate position, as in "#results li:nth-child(2)".
func isPositional(chain []link) bool {
	positions, children, wrappers := 0, 0, 0
	for _, l := range chain {
		if l.position > 0 {
			positions++
			if l.isAnonymous() && (l.child || l.position > 1) {
				return true
			}
		}
		if l.child {
			children++
			if l.isAnonymous() {
				wrappers++
			}
		}
	}
	return positions >= 2 || positions == 1 && children >= 2 || wrappers >= 3
}

// score is the hold on the last element. A firm hold further up makes up for some of a loose one.
func score(chain []link) float64 {
	if len(chain) == 0 {
		return scoreTag
	}
	own := max(chain[len(chain)-1].hold, scoreTag)
	best, ceiling := own, 1.0
	for _, l := range chain {
		best = max(best, l.hold)
		if l.position > 0 {
			ceiling = scorePosition
		}
	}
	const stepsToOne = 20 // a score is a multiple of 0.05
	halfway := own + (best-own)/2
	return min(math.Round(stepsToOne*halfway)/stepsToOne, ceiling)
}
