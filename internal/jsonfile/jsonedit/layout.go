package jsonedit

import (
	"strings"

	"github.com/dgx-lint/dgx-lint/internal/base/source"
	"github.com/dgx-lint/dgx-lint/internal/jsonfile/jsondoc"
)

// layout is the white space of one array or object.
type layout struct {
	// lineEnd is "" where all items share a line; otherwise each has its own, indented by step.
	lineEnd, step string
	// padding is inside the brackets, and space after a comma.
	padding, space string
	colon          string
}

// gap returns what precedes an item that follows a comma.
func (l layout) gap(indent string) string {
	if l.lineEnd == "" {
		return l.space
	}
	return l.lineEnd + indent
}

func layoutOf(doc *jsondoc.Document, v *jsondoc.Value) layout {
	l := layout{colon: colonNear(doc, v)}
	if strings.HasSuffix(l.colon, " ") {
		l.space = " "
	}
	if len(v.Items) == 0 {
		return l
	}
	first := v.Items[0].WholeSpan().Start
	opening := doc.File.Text[v.Span().Start+1 : first]
	if strings.ContainsAny(opening, "\r\n") {
		l.lineEnd = doc.File.LineEnd()
		l.step = strings.TrimPrefix(indentAt(doc, first), indentAt(doc, v.Span().Start))
	} else if strings.HasPrefix(opening, " ") {
		l.padding = " "
	}
	return l
}

// colonNear returns what stands between a name and its value in v, or in the nearest object around it.
func colonNear(doc *jsondoc.Document, v *jsondoc.Value) string {
	for ; v != nil; v = v.Parent {
		if v.Kind == jsondoc.Object && len(v.Items) > 0 {
			if colon := doc.File.Text[v.Items[0].NameSpan().End:v.Items[0].Span().Start]; strings.Trim(colon, " ") == ":" {
				return colon
			}
		}
	}
	return ": "
}

// indentAt returns the white space that starts the line of an offset.
func indentAt(doc *jsondoc.Document, offset int) string {
	line := doc.File.Text[doc.File.Line(doc.File.Position(offset).Line).Start:offset]
	return line[:len(line)-len(strings.TrimLeft(line, " \t"))]
}

// restyle lays valid JSON out as like is, for a line that starts with indent.
func restyle(doc *jsondoc.Document, json string, like *jsondoc.Value, indent string) string {
	fresh, err := jsondoc.Parse(&source.File{Text: json})
	if err != nil {
		return json
	}
	w := writer{model: doc, fresh: fresh}
	w.value(fresh.Root, like, indent)
	return w.String()
}

type writer struct {
	strings.Builder
	model, fresh *jsondoc.Document
}

func (w *writer) value(v, like *jsondoc.Value, indent string) {
	raw := w.fresh.Raw(v)
	if len(v.Items) == 0 {
		w.WriteString(raw)
		return
	}
	l := layoutOf(w.model, like)
	if like.Kind != v.Kind {
		l.padding = ""
	}
	inner, opening, closing := indent+l.step, l.padding, l.padding
	if l.lineEnd != "" {
		opening, closing = l.gap(inner), l.gap(indent)
	}
	w.WriteString(raw[:1] + opening)
	for i, item := range v.Items {
		if i > 0 {
			w.WriteString("," + l.gap(inner))
		}
		if v.Kind == jsondoc.Object {
			w.WriteString(jsondoc.Quote(item.Name) + l.colon)
		}
		w.value(item, counterpart(item, like), inner)
	}
	w.WriteString(closing + raw[len(raw)-1:])
}

// counterpart returns the part of like whose layout an item takes.
func counterpart(item, like *jsondoc.Value) *jsondoc.Value {
	if same := like.Get(item.Name); same != nil {
		return same
	}
	if elements := like.Elements(); len(elements) > 0 {
		return elements[min(int(item.Index), len(elements)-1)]
	}
	return like
}
