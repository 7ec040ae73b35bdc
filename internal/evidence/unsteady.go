package evidence

import (
	"github.com/dgx-lint/dgx-lint/internal/locator"
	"github.com/dgx-lint/dgx-lint/internal/locator/brittle"
	"github.com/dgx-lint/dgx-lint/internal/web/dom"
	"github.com/dgx-lint/dgx-lint/internal/web/traits/volatile"
)

// Number is what a page tells of the numbers in one of a locator's terms.
type Number struct {
	// Series is set for an attribute's value that is one of a running series, and Parts for words that will change.
	Series volatile.Series
	Parts  []volatile.Part
}

// numbersOf returns a Number for each of the terms of a locator that found an element.
func numbersOf(l *locator.Locator, found *dom.Node) []Number {
	terms := brittle.Analyze(l).Terms
	if len(terms) == 0 {
		return nil
	}
	numbers := make([]Number, len(terms))
	for i, term := range terms {
		if term.IsProse() {
			numbers[i].Parts = volatile.PartsIn(found, term.Text.Value)
		} else {
			numbers[i].Series = volatile.SeriesOf(found.Tree, term.Attribute, term.Text.Value)
		}
	}
	return numbers
}
