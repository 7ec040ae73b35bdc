package flow

import (
	"cmp"
	"errors"

	"github.com/dgx-lint/dgx-lint/internal/base/guess"
	"github.com/dgx-lint/dgx-lint/internal/base/source"
	"github.com/dgx-lint/dgx-lint/internal/base/words"
	"github.com/dgx-lint/dgx-lint/internal/jsonfile/jsondoc"
	"github.com/dgx-lint/dgx-lint/internal/locator"
	"github.com/dgx-lint/dgx-lint/internal/locator/brittle"
	"github.com/dgx-lint/dgx-lint/internal/locator/call"
	"github.com/dgx-lint/dgx-lint/internal/locator/compile"
	"github.com/dgx-lint/dgx-lint/internal/web/aria"
	"github.com/dgx-lint/dgx-lint/schema"
)

// locator returns nil for a step that names its element by neither locator, role, label nor text.
func (r *reader) locator(op string, step *jsondoc.Value) *locator.Locator {
	if written := step.Get("locator"); written.Is(jsondoc.String) {
		return r.note(compile.Strategy(&schema.Strategy{Type: schema.Playwright, Query: written.Text}, nil), written)
	}
	s := &schema.Strategy{Exact: new(flag(step, "exact", true))}
	role := step.Get("role")
	label := cmp.Or(step.Get("label"), step.Get("from"))
	text := cmp.Or(step.Get("name"), step.Get("text"))
	node := text
	switch {
	case role.Is(jsondoc.String) && takesAnyElement(op):
		s.Type, s.Query, s.Name = schema.Role, role.Text, text.OptionalString()
		node = role
	case label.Is(jsondoc.String):
		s.Type, s.Query = schema.Label, label.Text
		node = label
	case !text.Is(jsondoc.String):
		return nil
	case op == ClickButton:
		s.Type, s.Query, s.Name = schema.Role, "button", &text.Text
	default:
		s.Type, s.Query = schema.Text, text.Text
	}
	return r.note(compile.Strategy(s, nil), node)
}

// selector returns nil unless v is a string.
func (r *reader) selector(v *jsondoc.Value) *locator.Locator {
	if !v.Is(jsondoc.String) {
		return nil
	}
	return r.note(compile.PlaywrightCSS(call.InField("", v.Text)), v)
}

// note keeps a locator's place, and its mistake if it is invalid.
func (r *reader) note(l *locator.Locator, node *jsondoc.Value) *locator.Locator {
	r.written = append(r.written, Written{Locator: l, Node: node})
	err := brittle.Analyze(l).Err
	if err == nil && l.Partial {
		r.mistakes = append(r.mistakes, Mistake{At: node, Span: node.Span(), Message: "a step cannot run this locator: " + cmp.Or(l.Unsupported, "a part of it is not written out")})
	}
	if err == nil {
		return l
	}
	mistake := Mistake{At: node, Span: node.Span(), Message: err.Error(), InLocator: true}
	if syntax, ok := errors.AsType[*source.SyntaxError](err); ok {
		at := l.ErrAt.Place(syntax.Offset, syntax.Offset+1).Span
		mistake.Span = r.doc.Inside(node, at.Start, at.End)
		mistake.Message = words.Quote(node.Text) + " is not valid: " + syntax.Message
		mistake.Help = syntax.Hint
	}
	if role, ok := errors.AsType[*brittle.RoleError](err); ok {
		mistake.Help = guess.Help(role.Role.Value, aria.Roles())
	}
	r.mistakes = append(r.mistakes, mistake)
	return l
}

func (r *reader) takeWritten() []Written {
	written := r.written
	r.written = nil
	return written
}
