package eval

import (
	"strconv"
	"strings"

	"github.com/dgx-lint/dgx-lint/internal/extract/syntax"
	"github.com/dgx-lint/dgx-lint/internal/locator/call"
)

// maxText is the length past which a joined string is unknown, since each of a few constants may double the last.
const maxText = 64 << 10

// asText returns an expression as it would stand in a string, or a hole.
func (e *Evaluator) asText(x expression) call.Text {
	known, _ := e.eval(x).(constant)
	switch {
	case known.Kind == call.String:
		return known.Text
	case known.Kind == call.Number:
		return call.Verbatim(strconv.FormatFloat(known.Number, 'f', -1, 64), x.frame.place(x.Node))
	case known.Kind == call.Bool:
		return call.Verbatim(x.frame.file.Language.Bool(known.Bool), x.frame.place(x.Node))
	}
	return call.Verbatim(call.Hole, x.frame.place(x.Node))
}

func stringAt(x expression, parts ...call.Text) value {
	text := call.Join(parts...)
	if len(text.Value) > maxText || text.Value == call.Hole {
		return nil
	}
	return constant{call.Value{Kind: call.String, Text: text, At: x.frame.place(x.Node)}}
}

// knownString returns the value of an expression that is a string without a hole.
func (e *Evaluator) knownString(x expression) (text string, known bool) {
	v, _ := e.eval(x).(constant)
	return v.Text.Value, v.Kind == call.String && !v.Text.HasHole()
}

func (e *Evaluator) concat(x expression) value {
	var parts []call.Text
	hasString := false
	for _, item := range x.Items {
		known, _ := e.eval(x.with(item)).(constant)
		hasString = hasString || known.Kind == call.String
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

// printf fills in %s and %d. Any other verb is a hole, and so are those after it.
func (e *Evaluator) printf(x expression, format *syntax.Node, arguments []*syntax.Node) value {
	return e.fill(x, format, func(rest string) (length int, argument *syntax.Node, kept string) {
		if rest[0] != '%' || len(rest) == 1 {
			return 0, nil, ""
		}
		if rest[1] == '%' {
			return 2, nil, "%"
		}
		if (rest[1] == 's' || rest[1] == 'd') && len(arguments) > 0 {
			argument, arguments = arguments[0], arguments[1:]
			return 2, argument, ""
		}
		arguments = nil
		if name, _, named := strings.Cut(rest, ")"); named && rest[1] == '(' {
			return min(len(name)+len(")s"), len(rest)), nil, call.Hole
		}
		return len(rest) - len(strings.TrimLeft(rest[1:len(rest)-1], "0123456789$.-+ ")), nil, call.Hole
	})
}

// braceFormat fills in the {}, {0} and {name} of Python's str.format.
func (e *Evaluator) braceFormat(x expression) value {
	next := 0
	return e.fill(x, x.X.X, func(rest string) (length int, argument *syntax.Node, kept string) {
		if strings.HasPrefix(rest, "{{") || strings.HasPrefix(rest, "}}") {
			return 2, nil, rest[:1]
		}
		if rest[0] != '{' || !strings.Contains(rest, "}") {
			return 0, nil, ""
		}
		field, _, _ := strings.Cut(rest[1:], "}")
		index, err := strconv.ParseUint(field, 10, 8)
		switch {
		case field == "":
			argument = x.Item(next)
			next++
		case err == nil:
			argument = x.Item(int(index))
		case len(x.Items) > 0:
			argument = x.Items[len(x.Items)-1].Field(field)
		}
		return len(field) + len("{}"), argument, call.Hole
	})
}

// fill replaces the fields of a format. field says how long the one at the start of rest is, or 0 if there is none,
// and what stands for it: an argument, or else a text.
func (e *Evaluator) fill(x expression, format *syntax.Node, field func(rest string) (length int, argument *syntax.Node, kept string)) value {
	known, _ := e.eval(x.with(format)).(constant)
	if known.Kind != call.String {
		return nil
	}
	text := known.Text
	var parts []call.Text
	done := 0
	for at := 0; at < len(text.Value); {
		length, argument, kept := field(text.Value[at:])
		if length == 0 {
			at++
			continue
		}
		filling := call.Verbatim(kept, text.Place(at, at+length))
		if argument != nil {
			filling = e.asText(x.with(argument))
		}
		parts = append(parts, text.Slice(done, at), filling)
		at += length
		done = at
	}
	return stringAt(x, append(parts, text.Slice(done, len(text.Value)))...)
}
