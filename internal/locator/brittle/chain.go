package brittle

import (
	"math"
	"slices"

	"github.com/dgx-lint/dgx-lint/internal/locator/call"
)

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
	var positions, farthest, children, wrappers int
	isBare, isAnonymous := true, true
	for _, l := range chain {
		isBare = isBare && l.hold == 0
		isAnonymous = isAnonymous && l.isAnonymous()
		if l.position > 0 {
			if l.isAnonymous() && (l.child || l.position > 1) {
				return true
			}
			positions++
			farthest = max(farthest, l.position)
		}
		if l.child && !l.isTablePart() {
			children++
		}
		if l.child && l.isAnonymous() {
			wrappers++
		}
	}
	// With nothing to hold on to, less is enough: "//li[33]/a" and "//div/div/div".
	if isBare && farthest > farthestByEye || isAnonymous && wrappers >= 2 {
		return true
	}
	return positions >= 2 || positions == 1 && children >= 2 || wrappers >= 3
}

// positional notes a chain that leans on positions. One that is filled in at run time is not a fixed one.
func (a *Analysis) positional(chain []link, written call.Text) {
	if isPositional(chain) && !written.HasHole() {
		hasPosition := slices.ContainsFunc(chain, func(l link) bool { return l.position > 0 })
		a.Flaws = append(a.Flaws, Flaw{Kind: Positional, At: written.Whole(), HasPosition: hasPosition})
	}
}

// farthestByEye is the last position that people pick for what it is, as "the third step".
const farthestByEye = 5

// isTablePart reports whether HTML itself says whose child the element is, so that no wrapper can come between.
func (l link) isTablePart() bool {
	return slices.Contains([]string{"thead", "tbody", "tfoot", "tr", "th", "td"}, l.tag)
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
