// Package static runs flows on saved pages, with no browser. Forms behave as
// the HTML standard and Chromium have them; no script runs, and nothing is sent.
package static

import (
	"context"
	"strings"
	"time"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/dgx-lint/dgx-lint/internal/base/ascii"
	"github.com/dgx-lint/dgx-lint/internal/flow"
	"github.com/dgx-lint/dgx-lint/internal/web/dom"
	"github.com/dgx-lint/dgx-lint/internal/web/form"
	"github.com/dgx-lint/dgx-lint/internal/web/page"
)

// folderOrigin stands for the site of a flow whose base URL is missing or comes from the environment. Captures show only paths.
const folderOrigin = "http://folder.invalid"

// Engine is a flow.Engine. It works on copies, so the pages that Open returns may be shared.
type Engine struct {
	// Open returns the saved page of a path, which may have a query.
	Open func(path string) (*page.Page, error)
	// BaseURL is the flow's, or "".
	BaseURL string

	page    *page.Page
	address address
	// edits are the changes that page does not show yet, by element ID.
	edits map[int32][]func(*dom.Node)
	// focused is the ID of the element that was last filled or clicked.
	focused        *int32
	followsPointer bool
}

// Visit loads a page.
func (e *Engine) Visit(_ context.Context, path string) error {
	site := e.site()
	return e.open(path, site.resolve(site.origin+site.directory()+path[1:]))
}

func (e *Engine) site() address {
	if !strings.HasPrefix(e.BaseURL, "http") {
		return address{}.resolve(folderOrigin + "/")
	}
	return address{}.resolve(flow.Address(e.BaseURL, "/"))
}

func (e *Engine) open(path string, at address) error {
	loaded, err := e.Open(path)
	if err == nil {
		e.page, e.address = loaded, at
		e.edits, e.focused = nil, nil
	}
	return err
}

// Attempt tries once, since a saved page does not change by itself.
func (e *Engine) Attempt(_ context.Context, try func(*page.Page) error) error {
	e.applyEdits()
	return try(e.page)
}

// SetPatience changes nothing, for the same reason.
func (*Engine) SetPatience(time.Duration) {}

// Path returns the path and the query of the page.
func (e *Engine) Path() string { return e.address.pathAndQuery() }

func (e *Engine) edit(n *dom.Node, change func(*dom.Node)) {
	if e.edits == nil {
		e.edits = map[int32][]func(*dom.Node){}
	}
	e.edits[n.ID] = append(e.edits[n.ID], change)
}

func (e *Engine) applyEdits() {
	if len(e.edits) == 0 {
		return
	}
	e.page = e.page.Edited(func(elements []*dom.Node) {
		for id, changes := range e.edits {
			for _, change := range changes {
				change(elements[id])
			}
		}
	})
	e.edits = nil
}

func (e *Engine) setControl(n *dom.Node, control *dom.Control) {
	e.edit(n, func(n *dom.Node) { n.Control = control })
}

// Fill replaces a field's value.
func (e *Engine) Fill(_ context.Context, field *dom.Node, value string) error {
	e.focused = &field.ID
	switch {
	case flow.IsPicked(field):
		e.setControl(field, &dom.Control{Value: &value})
	case field.Atom == atom.Input || field.Atom == atom.Textarea:
		e.setControl(field, &dom.Control{Value: new(form.Typed(field, value))})
	}
	return nil
}

// Select replaces a selection.
func (e *Engine) Select(_ context.Context, list *dom.Node, options []*dom.Node) error {
	for _, option := range form.Options(list) {
		e.setControl(option, &dom.Control{})
	}
	for _, option := range options {
		e.setControl(option, &dom.Control{Checked: true})
	}
	return nil
}

// Submit is form.requestSubmit.
func (e *Engine) Submit(_ context.Context, owner, submitter *dom.Node) (*flow.SubmitResult, error) {
	if submitter != nil && form.Owner(submitter) != owner {
		return nil, flow.ForeignSubmitter(submitter)
	}
	return e.submit(owner, submitter), nil
}

func (e *Engine) submit(owner, submitter *dom.Node) *flow.SubmitResult {
	unchecked := owner.HasAttr("novalidate") || submitter != nil && submitter.HasAttr("formnovalidate")
	if !unchecked && form.Invalid(owner) {
		return nil
	}
	result := &flow.SubmitResult{Submitted: true, Sending: e.sending(owner, submitter)}
	if submitter != nil {
		result.Submitter = &flow.Submitter{Kind: kindOf(submitter), Value: optional(submitter, "value")}
	}
	return result
}

// Snapshot describes a form as it stands.
func (e *Engine) Snapshot(_ context.Context, owner *dom.Node) (*flow.FormSnapshot, error) {
	snapshot := &flow.FormSnapshot{
		MethodAttr: optional(owner, "method"), ActionAttr: optional(owner, "action"), Sending: e.sending(owner, nil), Controls: []flow.Control{},
	}
	var ownerID *string
	if id := owner.Attr("id"); id != "" {
		ownerID = &id
	}
	for _, n := range form.Listed(owner) {
		if form.InputType(n) != "image" {
			snapshot.Controls = append(snapshot.Controls, flow.Control{Kind: kindOf(n), Disabled: form.Disabled(n), FormOwnerID: ownerID})
		}
	}
	return snapshot, nil
}

func (e *Engine) sending(owner, submitter *dom.Node) flow.Sending {
	setting := func(name string) string {
		if submitter != nil && submitter.HasAttr("form"+name) {
			return submitter.Attr("form" + name)
		}
		return owner.Attr(name)
	}
	method, target := ascii.Lower(setting("method")), e.address
	if method != "post" && method != "dialog" {
		method = "get"
	}
	if action := ascii.Trim(setting("action")); action != "" {
		target = e.base(owner).resolve(action)
	}
	sending := flow.Sending{Method: &method, Action: new(target.pathAndQuery()), Entries: []flow.Entry{}}
	for name, value := range form.Entries(owner, submitter) {
		sending.Entries = append(sending.Entries, flow.Entry{name, value})
	}
	return sending
}

// base returns the address that the links of n's document start from.
func (e *Engine) base(n *dom.Node) address {
	for _, base := range n.Tree.Document.ByTag("base") {
		if href, ok := base.Lookup("href"); ok && base.Atom == atom.Base {
			return e.address.resolve(href)
		}
	}
	return e.address
}

func kindOf(n *dom.Node) flow.Kind {
	kind := flow.Kind{Tag: n.Name, Name: optional(n, "name")}
	if written := ascii.Lower(n.Attr("type")); written != "" {
		kind.Type = &written
	} else if n.Atom == atom.Button {
		kind.Type = new("submit")
	}
	return kind
}

func optional(n *dom.Node, attribute string) *string {
	if value, ok := n.Lookup(attribute); ok {
		return &value
	}
	return nil
}

// withAttribute returns n's attributes with one added or taken out, leaving the shared list alone.
func withAttribute(n *dom.Node, name string, present bool) (attributes []html.Attribute) {
	for _, a := range n.Attrs {
		if a.Key != name {
			attributes = append(attributes, a)
		}
	}
	if present {
		attributes = append(attributes, html.Attribute{Key: name})
	}
	return attributes
}
