// Package snapfile defines the file that dgx-lint snapshot writes, and reads it back.
//
// The file is HTML that any browser shows. What HTML cannot say, such as a div
// inside a p or a box that a user ticked, is in a Note on the element, so that
// the tree that is read back is the tree that the browser had.
package snapfile

import (
	"fmt"
	"slices"
	"strings"

	"github.com/dgx-lint/dgx-lint/internal/web/dom"
	"github.com/dgx-lint/dgx-lint/internal/web/style"
)

const (
	headerStart  = "<!-- dgx-lint snapshot "
	headerFormat = headerStart + "%d, viewport %dx%d -->"
)

// The formats.
const (
	// First is Live, but does not say which elements are of zero size.
	First = 1 + iota
	Live
	// Traced is First without what only draws the page.
	Traced
)

// Header is the comment that a snapshot starts with.
type Header struct{ Format, Width, Height int }

func (h Header) String() string { return fmt.Sprintf(headerFormat, h.Format, h.Width, h.Height) }

// ReadHeader returns nil for a file that is not a snapshot of ours.
func ReadHeader(text string) (*Header, error) {
	if !strings.HasPrefix(text, headerStart) {
		return nil, nil
	}
	var h Header
	_, err := fmt.Sscanf(text, headerFormat, &h.Format, &h.Width, &h.Height)
	switch {
	case h.Format > Traced:
		return nil, fmt.Errorf("the snapshot has format %d, and this dgx-lint reads %d; upgrade it", h.Format, Traced)
	case err != nil || h.Format < First || h.Width <= 0 || h.Height <= 0:
		return nil, fmt.Errorf("the snapshot's first line is damaged; it should be like %s", Header{Format: Live, Width: 1280, Height: 720})
	}
	return &h, nil
}

// The names that the format reserves.
const (
	// NoteAttribute holds a Note as JSON.
	NoteAttribute = "data-dgx-lint"
	// StandIn is written for an element that a parser would move, close or drop.
	StandIn = "dgx-element"
	// Break is a comment that is no node. It starts a new line, or parts two text nodes.
	Break = "\n"
	// EmptyText is a comment that stands for a text node without characters.
	EmptyText = "dgx-lint:empty-text"
)

// UtilitySigns mark the classes that a page from a trace has only if they style it, such as hover:underline and w-[2px].
const UtilitySigns = ":["

// Draws reports whether an attribute of SVG is one that a page from a trace lacks, since it only says how to draw.
func Draws(attribute string) bool {
	family, _, _ := strings.Cut(strings.ToLower(attribute), "-")
	return slices.Contains([]string{"d", "points", "fill", "stroke", "clip", "viewbox", "xmlns"}, family)
}

// Note says how an element of the file differs from the browser's.
type Note struct {
	// Added marks an element that the page did not have. Its children take its place.
	Added bool `json:"added,omitempty"`
	// Tag is the true name. With it, Namespace is a dom.SourceNamespace.
	Tag       string `json:"tag,omitempty"`
	Namespace string `json:"ns,omitempty"`
	// Drop names attributes that are only there for a browser that shows the file.
	Drop []string `json:"drop,omitempty"`
	// Attrs has the prefix, name and value of each true attribute that is not written as one.
	Attrs [][3]string `json:"attrs,omitempty"`
	// Sheet marks content that is the rules of a style sheet, and no text of the element.
	Sheet bool `json:"sheet,omitempty"`
	// Frame marks a srcdoc attribute that holds the frame's document, which may be in Quirks mode.
	Frame  bool `json:"frame,omitempty"`
	Quirks bool `json:"quirks,omitempty"`

	// XML marks the root element of a document that is not HTML.
	XML bool `json:"xml,omitempty"`

	// ManualSlots marks the host of a shadow root whose slots a script assigns.
	// Assigned has, for such a slot, the positions of its nodes among the host's children.
	ManualSlots bool  `json:"manualSlots,omitempty"`
	Assigned    []int `json:"assigned,omitempty"`

	Control      *Control  `json:"control,omitempty"`
	State        dom.State `json:"state,omitempty"`
	CustomStates []string  `json:"customStates,omitempty"`
	// LabelledBy has the Label numbers, which count from 1 in each file, of the elements that a script made this one's labels.
	LabelledBy []int `json:"labelledBy,omitempty"`
	Label      int   `json:"label,omitempty"`
	// Styles has what the browser computed where the style sheets alone give something else.
	Styles Pins `json:"styles,omitempty"`
}

// Control is dom.Control as it is stored.
type Control struct {
	Value         *string `json:"value,omitempty"`
	Checked       bool    `json:"checked,omitempty"`
	Indeterminate bool    `json:"indeterminate,omitempty"`
}

// Pins maps Self, or the name of a pseudo-element, to its style.
type Pins map[string]Pin

// Self is the key of an element's own style.
const Self = "self"

// PseudoName returns the key of a pseudo-element's style.
func PseudoName(pseudo style.Pseudo) string {
	return [...]string{style.Before: "::before", style.After: "::after", style.DetailsContent: "::details-content"}[pseudo]
}

// Pin is style.Computed as it is stored.
type Pin struct {
	Display           string `json:"display"`
	Visibility        string `json:"visibility"`
	ContentVisibility string `json:"contentVisibility"`
	Content           string `json:"content"`
	Appearance        string `json:"appearance,omitempty"`
}
