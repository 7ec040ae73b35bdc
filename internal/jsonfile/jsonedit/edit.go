// Package jsonedit changes JSON by small text edits that keep the file's
// indentation, spacing, member order, spelling and line ends.
package jsonedit

import (
	"cmp"
	"slices"
	"strings"

	"github.com/dgx-lint/dgx-lint/internal/base/source"
	"github.com/dgx-lint/dgx-lint/internal/jsonfile/jsondoc"
)

// Edit puts Text in the place of Span.
type Edit struct {
	Span source.Span
	Text string
}

// Apply makes the edits, and returns how many it made. One that overlaps an
// earlier one is left out: read the result again to make it.
func Apply(file *source.File, edits []Edit) (*source.File, int) {
	edits = slices.Clone(edits)
	slices.SortStableFunc(edits, func(a, b Edit) int { return cmp.Compare(a.Span.Start, b.Span.Start) })
	var text strings.Builder
	at, made := 0, 0
	for _, e := range edits {
		if e.Span.Start < at {
			continue
		}
		text.WriteString(file.Text[at:e.Span.Start])
		text.WriteString(e.Text)
		at, made = e.Span.End, made+1
	}
	text.WriteString(file.Text[at:])
	return file.WithText(text.String()), made
}

// Remove deletes a member or an element, with the comma that goes with it.
func Remove(v *jsondoc.Value) Edit {
	siblings, span := v.Parent.Items, v.WholeSpan()
	switch {
	case v.Index > 0:
		span.Start = siblings[v.Index-1].Span().End
	case len(siblings) > 1:
		span.End = siblings[1].WholeSpan().Start
	default:
		span = source.Span{Start: v.Parent.Span().Start + 1, End: v.Parent.Span().End - 1}
	}
	return Edit{Span: span}
}

// SetString replaces a value with a string.
func SetString(v *jsondoc.Value, s string) Edit { return Edit{v.Span(), jsondoc.Quote(s)} }

// Replace replaces a value with other JSON, laid out as the old value is.
func Replace(doc *jsondoc.Document, v *jsondoc.Value, json string) Edit {
	return Edit{v.Span(), restyle(doc, json, v, indentAt(doc, v.Span().Start))}
}

// SetMember gives an object's member a value, adding the member at the end if it is new.
func SetMember(doc *jsondoc.Document, object *jsondoc.Value, name, json string) Edit {
	if member := object.Get(name); member != nil {
		return Replace(doc, member, json)
	}
	return add(doc, object, jsondoc.Quote(name)+layoutOf(doc, object).colon, json)
}

// Append adds an element to the end of an array.
func Append(doc *jsondoc.Document, array *jsondoc.Value, json string) Edit {
	return add(doc, array, "", json)
}

func add(doc *jsondoc.Document, container *jsondoc.Value, prefix, json string) Edit {
	if len(container.Items) == 0 {
		at := container.Span().Start + 1
		return Edit{source.Span{Start: at, End: at}, prefix + restyle(doc, json, container, "")}
	}
	last := container.Items[len(container.Items)-1]
	at, indent := last.Span().End, indentAt(doc, last.WholeSpan().Start)
	text := "," + layoutOf(doc, container).gap(indent) + prefix + restyle(doc, json, last, indent)
	return Edit{source.Span{Start: at, End: at}, text}
}
