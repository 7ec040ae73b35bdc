package rules

import (
	"fmt"

	"github.com/dgx-lint/dgx-lint/internal/base/words"
)

// Element is an element of a live page.
type Element struct {
	Path string `json:"path"`
	// Role and Name are "" for an element that has none.
	Role string `json:"role"`
	Name string `json:"name"`
	Box  Box    `json:"box"`
}

// Box is in CSS pixels, in the viewport of the element's frame. It is zero for an element that is not rendered.
type Box struct {
	X      float64 `json:"x"`
	Y      float64 `json:"y"`
	Width  float64 `json:"width"`
	Height float64 `json:"height"`
}

// Summary returns the likes of: button "Pay", 80x24 at 8,120.
func (e *Element) Summary() string {
	place := fmt.Sprintf("%.0fx%.0f at %.0f,%.0f", e.Box.Width, e.Box.Height, e.Box.X, e.Box.Y)
	if e.Box == (Box{}) {
		place = "not rendered"
	}
	switch {
	case e.Role == "":
		return place
	case e.Name == "":
		return e.Role + ", " + place
	}
	return e.Role + " " + words.Quote(e.Name) + ", " + place
}
