package static

import (
	"context"
	"slices"

	"golang.org/x/net/html/atom"

	"github.com/dgx-lint/dgx-lint/internal/flow"
	"github.com/dgx-lint/dgx-lint/internal/web/dom"
	"github.com/dgx-lint/dgx-lint/internal/web/form"
)

// Point hovers over an element, and does what HTML itself does for each click of the left button.
func (e *Engine) Point(_ context.Context, n *dom.Node, gesture string) (*flow.SubmitResult, error) {
	// Restyling is costly, so the pointer is followed only from the first hover on.
	if gesture == flow.Hover || e.followsPointer {
		e.hover(n)
	}
	if gesture == flow.Hover || gesture == flow.RightClick {
		return nil, nil
	}
	e.focused = &n.ID
	clickedOn := e.page
	submitted, err := e.click(n)
	if gesture == flow.Click || err != nil || e.page != clickedOn {
		return submitted, err
	}
	e.applyEdits()
	return e.click(e.page.DOM().Elements[n.ID])
}

func (e *Engine) hover(n *dom.Node) {
	e.followsPointer = true
	for _, other := range e.page.DOM().Elements {
		if other.State&dom.Hover != 0 {
			e.edit(other, func(n *dom.Node) { n.State &^= dom.Hover })
		}
	}
	for at := n; at != nil; at = at.FlatParent() {
		e.edit(at, func(n *dom.Node) { n.State |= dom.Hover })
	}
}

// Press knows what HTML itself does for Enter, Space and Escape.
func (e *Engine) Press(_ context.Context, n *dom.Node, chord flow.Chord) (*flow.SubmitResult, error) {
	if n != nil {
		e.focused = &n.ID
	} else if e.focused != nil {
		n = e.page.DOM().Elements[*e.focused]
	}
	if chord.Key == "Escape" {
		e.dismiss()
	}
	if n == nil || len(chord.Modifiers) > 0 {
		return nil, nil
	}
	kind := form.InputType(n)
	isButton := n.Atom == atom.Button || n.Atom == atom.Summary || slices.Contains([]string{"submit", "reset", "button", "image"}, kind)
	switch {
	case chord.Key == "Space" && (isButton || kind == "checkbox" || kind == "radio"), chord.Key == "Enter" && (isButton || n.Atom == atom.A):
		return e.click(n)
	case chord.Key == "Enter" && n.Atom == atom.Input && form.Owner(n) != nil:
		return e.submitImplicitly(form.Owner(n), n), nil
	}
	return nil, nil
}

// submitImplicitly presses the form's default button. With none, a form is sent only from its one text field.
func (e *Engine) submitImplicitly(owner, from *dom.Node) *flow.SubmitResult {
	var fields []*dom.Node
	for _, n := range form.Listed(owner) {
		if form.IsSubmitButton(n) {
			return e.activate(n)
		}
		if slices.Contains([]string{"text", "search", "url", "tel", "email", "password", "number"}, form.InputType(n)) {
			fields = append(fields, n)
		}
	}
	if len(fields) != 1 || fields[0] != from {
		return nil
	}
	return e.submit(owner, nil)
}

// dismiss closes the last open popover, or else the last modal dialog.
func (e *Engine) dismiss() {
	for _, state := range []dom.State{dom.PopoverOpen, dom.Modal} {
		for _, n := range slices.Backward(e.page.DOM().Elements) {
			if n.State&state != 0 && n.Attr("popover") != "manual" && n.Attr("closedby") != "none" {
				e.setOpen(n, state, false)
				return
			}
		}
	}
}
