package static

import (
	"errors"
	"strings"

	"golang.org/x/net/html/atom"

	"github.com/dgx-lint/dgx-lint/internal/base/ascii"
	"github.com/dgx-lint/dgx-lint/internal/base/words"
	"github.com/dgx-lint/dgx-lint/internal/flow"
	"github.com/dgx-lint/dgx-lint/internal/web/aria"
	"github.com/dgx-lint/dgx-lint/internal/web/dom"
	"github.com/dgx-lint/dgx-lint/internal/web/form"
)

// click does what HTML itself does on a click: that of the nearest element around n that has an action.
func (e *Engine) click(n *dom.Node) (*flow.SubmitResult, error) {
	for at := n; at != nil; at = at.FlatParent() {
		switch {
		case at.Atom == atom.Button || at.Atom == atom.Input:
			return e.activate(at), nil
		case at.Atom == atom.Select || at.Atom == atom.Textarea:
			return nil, nil
		case at.Atom == atom.Label && aria.LabelledControl(at) != nil:
			return e.activate(aria.LabelledControl(at)), nil
		case at.Atom == atom.Summary && at.Parent.Atom == atom.Details && at.Position().OfType == 1:
			e.toggleDetails(at.Parent)
			return nil, nil
		case (at.Name == "a" || at.Atom == atom.Area) && at.HasAttr("href"):
			return nil, e.follow(at)
		}
	}
	return nil, nil
}

func (e *Engine) activate(control *dom.Node) *flow.SubmitResult {
	owner, kind := form.Owner(control), form.InputType(control)
	if control.Atom == atom.Button {
		kind = ascii.Lower(control.Attr("type"))
	}
	switch {
	case form.Disabled(control):
	case form.InputType(control) == "checkbox":
		e.setControl(control, &dom.Control{Checked: !form.Checked(control)})
	case form.InputType(control) == "radio":
		for _, member := range form.RadioGroup(control) {
			e.setControl(member, &dom.Control{Checked: member == control})
		}
	case owner != nil && form.IsSubmitButton(control):
		return e.submit(owner, control)
	case owner != nil && kind == "reset":
		e.reset(owner)
	case control.Atom == atom.Button || kind == "button":
		e.command(control)
	}
	return nil
}

func (e *Engine) reset(owner *dom.Node) {
	for _, n := range form.Listed(owner) {
		e.setControl(n, nil)
		if n.Atom == atom.Select {
			for _, option := range form.Options(n) {
				e.setControl(option, nil)
			}
		}
	}
}

// command opens or closes the dialog or popover that a button names.
func (e *Engine) command(button *dom.Node) {
	target, command := button.Tree.ElementByID(button.Attr("commandfor")), ascii.Lower(button.Attr("command"))
	if target == nil {
		target, command = button.Tree.ElementByID(button.Attr("popovertarget")), "toggle-popover"
		if action := ascii.Lower(button.Attr("popovertargetaction")); action == "show" || action == "hide" {
			command = action + "-popover"
		}
	}
	switch {
	case target == nil:
	case target.HasAttr("popover") && strings.HasSuffix(command, "-popover"):
		e.setOpen(target, dom.PopoverOpen, command == "show-popover" || command == "toggle-popover" && target.State&dom.PopoverOpen == 0)
	case target.Atom == atom.Dialog && command == "show-modal" && !target.HasAttr("open"):
		e.setOpen(target, dom.Modal, true)
	case target.Atom == atom.Dialog && (command == "close" || command == "request-close"):
		e.setOpen(target, dom.Modal, false)
	}
}

// setOpen opens or closes a popover or, with dom.Modal, a dialog.
func (e *Engine) setOpen(target *dom.Node, state dom.State, open bool) {
	e.edit(target, func(n *dom.Node) {
		n.State &^= state
		if open {
			n.State |= state
		}
		if state == dom.Modal {
			n.SetAttrs(withAttribute(n, "open", open))
		}
	})
}

func (e *Engine) toggleDetails(details *dom.Node) {
	opens := !details.HasAttr("open")
	for _, other := range details.Tree.ByTag("details") {
		// Those that share a name are an accordion.
		if other == details || opens && details.Attr("name") != "" && other.Attr("name") == details.Attr("name") {
			e.edit(other, func(n *dom.Node) { n.SetAttrs(withAttribute(n, "open", opens && other == details)) })
		}
	}
}

// follow loads the saved page that a link leads to.
func (e *Engine) follow(link *dom.Node) error {
	to := e.base(link).resolve(link.Attr("href"))
	if opensElsewhere(link) || to.opaque {
		return nil
	}
	if to.fragment != nil && to.origin == e.address.origin && to.pathAndQuery() == e.address.pathAndQuery() {
		e.retarget(link.Tree.Document, *to.fragment)
		return nil
	}
	site := e.site()
	path, onSite := strings.CutPrefix(to.pathAndQuery(), site.directory())
	var err error = flow.Fail(flow.NotFound, "the link leads off the site, to "+words.Quote(to.origin+to.path), link)
	if to.origin == site.origin && onSite {
		err = e.open("/"+path, to)
	}
	if failed, ok := errors.AsType[*flow.Error](err); ok {
		failed.LeavesSite = true
	}
	return err
}

func opensElsewhere(link *dom.Node) bool {
	target := ascii.Lower(link.Attr("target"))
	return link.HasAttr("download") || link.Tree.Document.Host != nil || target != "" && target != "_self" && target != "_top" && target != "_parent"
}

func (e *Engine) retarget(document *dom.Tree, id string) {
	for _, n := range document.Elements {
		if n.State&dom.Target != 0 {
			e.edit(n, func(n *dom.Node) { n.State &^= dom.Target })
		}
	}
	if target := document.ElementByID(id); target != nil {
		e.edit(target, func(n *dom.Node) { n.State |= dom.Target })
	}
}
