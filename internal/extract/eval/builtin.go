package eval

import (
	"slices"
	"strings"

	"github.com/dgx-lint/dgx-lint/internal/extract/syntax"
	"github.com/dgx-lint/dgx-lint/internal/locator/call"
)

// qualifiedName returns the last two names of a callee or member, as in "String.format", or its only one.
func qualifiedName(n *syntax.Node) string {
	switch {
	case n.Kind == syntax.Name:
		return n.Text
	case n.Kind != syntax.Member:
		return ""
	case n.X.Kind == syntax.Name || n.X.Kind == syntax.Member:
		return n.X.Text + "." + n.Text
	}
	return "." + n.Text
}

// builtIn follows the calls of a language's own library that strings and options are made with.
func (e *Evaluator) builtIn(x expression) (made value, handled bool) {
	if len(x.Items) > 0 {
		switch qualifiedName(x.X) {
		case "RegExp", "re.compile", "Pattern.compile":
			return e.regexp(x), true
		case "String.format":
			return e.printf(x, x.Items[0], x.Items[1:]), true
		case "String", "str", "String.valueOf":
			return stringAt(x, e.asText(x.with(x.Items[0]))), true
		case "Object.freeze":
			return e.eval(x.with(x.Items[0])), true
		}
	}
	if known := e.recognise(x, func(f *Framework) recogniser { return f.builtIn }); known != nil {
		return known, true
	}
	name := x.Callee()
	if x.frame.file.Language.HasOptionBuilders && strings.HasSuffix(name, "Options") && len(x.Items) == 0 {
		return constant{call.Value{Kind: call.Object, At: x.frame.place(x.Node)}}, true
	}
	if x.X.Kind != syntax.Member {
		return nil, false
	}
	subject, isConstant := e.eval(x.with(x.X.X)).(constant)
	if !isConstant {
		return nil, false
	}
	return e.constantMethod(subject, x), true
}

func (e *Evaluator) constantMethod(subject constant, x expression) value {
	name := x.Callee()
	switch {
	case name == "toString":
		return stringAt(x, e.asText(x.with(x.X.X)))
	case name == "formatted":
		return e.printf(x, x.X.X, x.Items)
	case name == "format":
		return e.braceFormat(x)
	case subject.Kind == call.Object && strings.HasPrefix(name, "set") && len(name) > len("set") && len(x.Items) == 1:
		option := e.argumentValue(x.with(x.Items[0]))
		option.Name = strings.ToLower(name[3:4]) + name[4:]
		subject.Items = append(slices.Clone(subject.Items), option)
		subject.At = x.frame.place(x.Node)
		return subject
	}
	return nil
}

func (e *Evaluator) regexp(x expression) value {
	pattern, _ := e.eval(x.with(x.Items[0])).(constant)
	if pattern.Kind != call.String {
		return nil
	}
	made := call.Value{Kind: call.Regexp, Text: pattern.Text, At: x.frame.place(x.Node)}
	flags := x.Item(1)
	if flags == nil {
		return constant{made}
	}
	if written, known := e.knownString(x.with(flags)); known {
		made.Flags = written
		return constant{made}
	}
	letters := map[string]string{"I": "i", "IGNORECASE": "i", "CASE_INSENSITIVE": "i", "S": "s", "DOTALL": "s", "M": "m", "MULTILINE": "m"}
	flags.Walk(func(n *syntax.Node) bool {
		made.Flags += letters[n.Text]
		return true
	})
	if made.Flags == "" {
		return nil
	}
	return constant{made}
}

// wellKnownMember returns the string that a constant of a framework stands for, or nil.
func wellKnownMember(x expression) value {
	var text string
	switch {
	case x.X.Text == "AriaRole":
		text = strings.ToLower(x.Text)
	case isByConstant(x.Node):
		text = strings.ToLower(strings.ReplaceAll(x.Text, "_", " "))
	default:
		return nil
	}
	return stringAt(x, call.Verbatim(text, x.frame.place(x.Node)))
}

// methodName returns what a call calls, in JavaScript's spelling.
func methodName(x expression) string { return x.frame.file.Language.MethodName(x.Callee()) }
