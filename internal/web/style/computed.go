// Package style computes the few CSS properties that decide whether an element
// is hidden and what it is called.
package style

import "github.com/dgx-lint/dgx-lint/internal/web/dom"

// Computed holds values as Chromium's getComputedStyle spells them. Every one
// is "" for an element outside the flat tree, as it is there.
type Computed struct {
	Display           string
	Visibility        string
	ContentVisibility string
	// Content is normal, none, or a value such as "a" / "b".
	Content string
	// Appearance matters where it is base-select, which lays out what is inside a select.
	Appearance string
}

// Pseudo names a pseudo-element.
type Pseudo uint8

// The pseudo-elements that add to a name, and the one that hides the body of a closed details.
const (
	Before Pseudo = iota
	After
	DetailsContent
)

// Styles gives the styles of one page's elements: from its style sheets, or as
// a browser reported them. It is safe to use from many goroutines.
type Styles interface {
	Of(element *dom.Node) Computed
	OfPseudo(element *dom.Node, pseudo Pseudo) Computed
}
