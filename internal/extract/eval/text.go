package eval

import (
	"strconv"
	"strings"

	"github.com/dgx-lint/dgx-lint/internal/base/memo"
	"github.com/dgx-lint/dgx-lint/internal/extract/syntax"
	"github.com/dgx-lint/dgx-lint/internal/locator/call"
)

// maxText is the length past which a joined string is unknown, since each of a few constants may double the last.
const maxText = 64 << 10

// asText returns an expression as it would stand in a string, or a hole.
func (e *Evaluator) asText(x expression) call.Text {
	switch known := e.constantOf(x); known.Kind {
	case call.String:
		return known.Text
	case call.Number:
		return call.Verbatim(known.String(), x.place())
	case call.Bool:
		return call.Verbatim(x.frame.file.Language.Bool(known.Bool), x.place())
	}
	return call.Verbatim(call.Hole, x.place())
}

func stringAt(x expression, parts ...call.Text) value {
	text := call.Join(parts...)
	if len(text.Value) > maxText || text.Value == call.Hole {
		return nil
	}
	return constant{call.Value{Kind: call.String, Text: text, At: x.place()}}
}

// knownString returns the value of an expression that is a string without a hole.
func (e *Evaluator) knownString(x expression) (text string, known bool) {
	v := e.constantOf(x)
	return v.Text.Value, v.Kind == call.String && !v.Text.HasHole()
}

func (e *Evaluator) concat(x expression) value {
	var parts []call.Text
	hasString := false
	for _, item := range x.Items {
		hasString = hasString || e.constantOf(x.with(item)).Kind == call.String
		parts = append(parts, e.asText(x.with(item)))
	}
	if !hasString {
		return nil
	}
	return stringAt(x, parts...)
}

// percentFormat follows Python's "…" % arguments.
func (e *Evaluator) percentFormat(x expression) value {
	arguments := x.Items[1:]
	if arguments[0].Kind == syntax.Array {
		arguments = arguments[0].Items
	}
	return e.printf(x, x.Items[0], arguments)
}

var printfField = memo.Regexp(`^%(\(\w*\))?[\d$.+ -]*.?`)

// printf fills in %s and %d. Any other verb is a hole, and so are those after it.
func (e *Evaluator) printf(x expression, format *syntax.Node, arguments []*syntax.Node) value {
	return e.fill(x, format, "%", func(rest string) (call.Text, int) {
		field := printfField().FindString(rest)
		isPlain := field == "%s" || field == "%d"
		switch {
		case field == "%%":
			return call.Text{Value: "%"}, len(field)
		case isPlain && len(arguments) > 0:
			argument := arguments[0]
			arguments = arguments[1:]
			return e.asText(x.with(argument)), len(field)
		}
		arguments = nil
		return call.Text{Value: call.Hole}, len(field)
	})
}

// braceFormat fills in the {}, {0} and {name} of Python's str.format and its kin, from the Items of arguments.
func (e *Evaluator) braceFormat(x expression, format, arguments *syntax.Node) value {
	next := 0
	return e.fill(x, format, "{}", func(rest string) (call.Text, int) {
		field, _, closes := strings.Cut(rest[1:], "}")
		if !closes || rest[0] == '}' || rest[1] == '{' {
			return call.Text{Value: rest[:1]}, len("{{") // A brace that opens no field is written twice.
		}
		argument := arguments.Item(max(0, len(arguments.Items)-1)).Field(field)
		if index, err := strconv.ParseUint(field, 10, 8); err == nil {
			argument = arguments.Item(int(index))
		} else if field == "" {
			argument, next = arguments.Item(next), next+1
		}
		if argument == nil {
			return call.Text{Value: call.Hole}, len(field) + len("{}")
		}
		return e.asText(x.with(argument)), len(field) + len("{}")
	})
}

// fill replaces the fields of a format, as call.Text's Replace does.
func (e *Evaluator) fill(x expression, format *syntax.Node, marks string, field func(string) (call.Text, int)) value {
	if known := e.constantOf(x.with(format)); known.Kind == call.String && len(known.Text.Value) <= maxText {
		return stringAt(x, known.Text.Replace(marks, field))
	}
	return nil
}
