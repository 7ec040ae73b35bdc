// Package jsonedit changes JSON by small text edits that keep the file's
// indentation, spacing, member order, spelling and line ends.
package jsonedit

import (
	"github.com/dgx-lint/dgx-lint/internal/base/source"
	"github.com/dgx-lint/dgx-lint/internal/jsonfile/jsondoc"
)

// Remove deletes a member or an element, with the comma that goes with it.
func Remove(v *jsondoc.Value) source.Edit {
	siblings, span := v.Parent.Items, v.WholeSpan()
	switch {
	case v.Index > 0:
		span.Start = siblings[v.Index-1].Span().End
	case len(siblings) > 1:
		span.End = siblings[1].WholeSpan().Start
	default:
		span = source.Span{Start: v.Parent.Span().Start + 1, End: v.Parent.Span().End - 1}
	}
	return source.Edit{Span: span}
}

// Replace replaces a value with other JSON, laid out as the old value is.
func Replace(doc *jsondoc.Document, v *jsondoc.Value, json string) source.Edit {
	return source.Edit{Span: v.Span(), Text: restyle(doc, json, v, indentAt(doc, v.Span().Start))}
}

// SetMember gives an object's member a value, adding the member at the end if it is new.
func SetMember(doc *jsondoc.Document, object *jsondoc.Value, name, json string) source.Edit {
	if member := object.Get(name); member != nil {
		return Replace(doc, member, json)
	}
	return add(doc, object, jsondoc.Quote(name)+layoutOf(doc, object).colon, json)
}

// Append adds an element to the end of an array.
func Append(doc *jsondoc.Document, array *jsondoc.Value, json string) source.Edit {
	return add(doc, array, "", json)
}

func add(doc *jsondoc.Document, container *jsondoc.Value, prefix, json string) source.Edit {
	if len(container.Items) == 0 {
		at := container.Span().Start + 1
		return source.Edit{Span: source.Span{Start: at, End: at}, Text: prefix + restyle(doc, json, container, "")}
	}
	last := container.Items[len(container.Items)-1]
	at, indent := last.Span().End, indentAt(doc, last.WholeSpan().Start)
	text := "," + layoutOf(doc, container).gap(indent) + prefix + restyle(doc, json, last, indent)
	return source.Edit{Span: source.Span{Start: at, End: at}, Text: text}
}
