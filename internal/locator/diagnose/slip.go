package diagnose

import (
	"slices"
	"strings"
	"unicode"
)

// IsSlip reports whether the nearest element differs from what was asked for as by a typing
// mistake. An exact match that is hidden or elsewhere is none, nor is a merely similar one.
func (c Clue) IsSlip() bool {
	const slipLikeness = 0.8
	return c.Nearest != nil && !c.hasOtherNumber && c.Strength >= near*slipLikeness && c.Strength <= near
}

// differInNumberAlone holds for "row-1" and "row-2", which are two things, not one misspelt.
func differInNumberAlone(a, b string) bool {
	return slices.Equal(strings.FieldsFunc(a, unicode.IsDigit), strings.FieldsFunc(b, unicode.IsDigit))
}

// NamesAnother reports whether the nearest element is one that is there to be used, under another name, role or attribute.
func (c Clue) NamesAnother() bool {
	return c.Nearest != nil && c.Strength >= near*leastLikeness && c.Strength <= exactButOther
}
