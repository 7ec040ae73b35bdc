package eval

import (
	"slices"
	"strings"

	"github.com/dgx-lint/dgx-lint/internal/extract/syntax"
	"github.com/dgx-lint/dgx-lint/internal/locator/call"
	"github.com/dgx-lint/dgx-lint/internal/locator/dialect"
)

// qualifiedName returns the last two names of a callee, as in "String.format", or its only one.
func qualifiedName(n *syntax.Node) string {
	switch n.Kind {
	case syntax.Name:
		return n.Text
	case syntax.Member:
		return n.X.Text + "." + n.Text
	}
	return ""
}

// libraryCall follows the calls of a language's own library that strings and options are made with.
func (e *Evaluator) libraryCall(x expression) value {
	written := x.frame.file.Language
	if len(x.Items) == 0 {
		if written.HasOptionBuilders && strings.HasSuffix(x.Callee(), "Options") {
			return constant{call.Value{Kind: call.Object, At: x.place()}}
		}
		return nil
	}
	first := x.with(x.Items[0])
	if slices.Contains(written.Library.Identity, qualifiedName(x.X)) && len(x.Items) == 1 {
		return e.eval(first)
	}
	switch qualifiedName(x.X) {
	case "":
	case written.Library.Regexp:
		return e.regexp(x)
	case written.Library.Printf:
		return e.printf(x, first.Node, x.Items[1:])
	case written.Library.String:
		return stringAt(x, e.asText(first))
	case written.Library.Format:
		return e.braceFormat(x, first.Node, syntax.New(syntax.Array, x.Items[1:]...))
	}
	return nil
}

func (e *Evaluator) constantMethod(subject constant, x expression) value {
	name := x.Callee()
	isSetter := strings.HasPrefix(name, "set") && name != "set" && len(x.Items) == 1
	switch {
	case name == "toString":
		return stringAt(x, e.asText(x.with(x.X.X)))
	case name == "formatted":
		return e.printf(x, x.X.X, x.Items)
	case name == "format":
		return e.braceFormat(x, x.Receiver(), x.Node)
	case subject.Kind == call.Object && isSetter:
		option := e.argumentValue(x.with(x.Items[0]))
		option.Name = strings.ToLower(name[3:4]) + name[4:]
		subject.Items = append(slices.Clone(subject.Items), option)
		subject.At = x.place()
		return subject
	}
	return nil
}

func (e *Evaluator) regexp(x expression) value {
	pattern := e.constantOf(x.with(x.Items[0]))
	if pattern.Kind != call.String {
		return nil
	}
	made := call.Value{Kind: call.Regexp, Text: pattern.Text, At: x.place()}
	// Go writes its flags in the pattern.
	if rest, ignoresCase := dialect.CutPrefix(pattern.Text, "(?i)"); ignoresCase {
		made.Text, made.Flags = rest, "i"
		return constant{made}
	}
	flags := x.Item(1)
	if written, known := e.knownString(x.with(flags)); known || flags == nil {
		made.Flags = written
		return constant{made}
	}
	letters := map[string]string{
		"I": "i", "IGNORECASE": "i", "IgnoreCase": "i", "CASE_INSENSITIVE": "i", "S": "s", "DOTALL": "s", "M": "m", "MULTILINE": "m",
	}
	flags.Walk(func(n *syntax.Node) bool {
		made.Flags += letters[n.Text]
		return true
	})
	if made.Flags == "" {
		return nil
	}
	return constant{made}
}

// methodName returns what a call calls, in JavaScript's spelling.
func methodName(x expression) string { return x.frame.file.Language.MethodName(x.Callee()) }
