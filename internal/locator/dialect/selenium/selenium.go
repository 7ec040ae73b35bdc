// Package selenium compiles a chain of Selenium's By locators.
package selenium

import (
	"strings"

	"github.com/dgx-lint/dgx-lint/internal/base/ascii"
	"github.com/dgx-lint/dgx-lint/internal/base/source"
	"github.com/dgx-lint/dgx-lint/internal/locator"
	"github.com/dgx-lint/dgx-lint/internal/locator/call"
	"github.com/dgx-lint/dgx-lint/internal/locator/dialect"
	"github.com/dgx-lint/dgx-lint/internal/web/css"
	"github.com/dgx-lint/dgx-lint/schema"
)

// Method returns the name of a By in JavaScript for any language's spelling of it, or "".
func Method(name string) string {
	name = strings.ReplaceAll(strings.ReplaceAll(strings.ToLower(name), "_", ""), " ", "")
	switch name {
	case "id", "name", "xpath", "css":
		return name
	case "cssselector":
		return "css"
	case "classname":
		return "className"
	case "tagname":
		return "tagName"
	case "linktext":
		return "linkText"
	case "partiallinktext":
		return "partialLinkText"
	}
	return ""
}

// Binding is the language of Selenium's client. They differ in what they make of a class name and an id.
type Binding uint8

// The bindings.
const (
	JavaScript Binding = iota
	Python
	Java
)

// Compile compiles calls that are named as Method names them, or are first, nth or or.
// One without a name stands for a part that cannot be known.
func Compile(calls call.Chain, binding Binding) *locator.Locator {
	b := dialect.NewBuilder(locator.Selenium, describe(calls))
	for i := range calls {
		b.Add(link(b, &calls[i], binding), calls[i].At)
	}
	return b.Finish()
}

func describe(calls call.Chain) string {
	var text strings.Builder
	for i, method := range calls {
		switch written := (call.Chain{method}).String(); {
		case method.Name == "first":
		case method.Name == "":
			text.WriteString("…")
		case method.Name == "or":
			text.WriteString(" or " + describe(method.Args[0].Chain))
		case method.Name == "nth":
			text.WriteString("[" + method.Args[0].String() + "]")
		case i == 0:
			text.WriteString("By." + written)
		default:
			text.WriteString(".findElement(By." + written + ")")
		}
	}
	return text.String()
}

func link(b *dialect.Builder, method *call.Call, binding Binding) locator.Link {
	switch method.Name {
	case "":
		return b.Unknown("")
	case "first":
		return locator.Link{Kind: locator.Nth}
	case "nth":
		return b.Nth(method.Arg(0))
	case "or":
		return alternative(b, Compile(method.Args[0].Chain, binding))
	}
	text := b.Text(method.Arg(0))
	switch method.Name {
	case "css", "tagName":
		return b.CSS(text)
	case "xpath":
		return b.XPath(text)
	case "className":
		return className(b, text, binding)
	case "id", "name":
		// Python alone puts the text into a selector as it is, so that a backslash or a quote is CSS's.
		if binding == Python && strings.ContainsAny(text.Value, `\"`) {
			own := func(part string) call.Text { return call.Verbatim(part, text.Whole()) }
			return b.CSS(call.Join(own("["+method.Name+`="`), text, own(`"]`)))
		}
		return locator.Link{Search: &schema.Strategy{Type: method.Name, Query: text.Value}, Query: text}
	}
	return linkText(method, text)
}

// By returns the link of one By, whose kind may have any spelling that Method knows.
func By(b *dialect.Builder, kind string, query call.Text) locator.Link {
	return link(b, &call.Call{Name: Method(kind), Args: []call.Value{{Kind: call.String, Text: query}}}, JavaScript)
}

func alternative(b *dialect.Builder, other *locator.Locator) locator.Link {
	if other.Err != nil {
		return b.Fail(other.ErrIn, other.ErrAt, other.Err)
	}
	if other.Partial {
		b.Unknown(other.Unsupported)
	}
	return locator.Link{Kind: locator.Or, Other: other}
}

// className follows each binding. Python puts a dot before the text as it is, so "a.b" asks for two classes. The others
// escape it; only JavaScript takes several names.
func className(b *dialect.Builder, text call.Text, binding Binding) locator.Link {
	names := ascii.Fields(text.Value)
	if len(names) > 1 && binding != JavaScript {
		space := strings.Index(text.Value, names[0]) + len(names[0])
		return b.Reject(text, space, selectorHint(names), "a class name cannot have a space")
	}
	if binding == Python && strings.HasPrefix(text.Value, ".") && !text.HasHole() {
		return b.Fail(schema.CSS, text, &source.SyntaxError{Message: "Selenium puts another dot before a class name", Hint: selectorHint(names)})
	}
	if binding == Python {
		return b.CSS(call.Join(call.Verbatim(".", text.Place(0, 0)), text))
	}
	var parts []call.Text
	from := 0
	for _, name := range names {
		from += strings.Index(text.Value[from:], name)
		class := text.Slice(from, from+len(name))
		if escaped := css.Escape(name); escaped != name {
			class = call.Verbatim(escaped, class.Place(0, len(name)))
		}
		parts = append(parts, call.Verbatim(".", text.Place(from, from)), class)
		from += len(name)
	}
	if parts == nil {
		return b.Reject(text, 0, "", "the class name is empty")
	}
	return b.CSS(call.Join(parts...))
}

// selectorHint spells the selector that was meant by the words of a class name, which may be one already.
func selectorHint(names []string) string {
	const hint = "find it by the CSS selector "
	switch written := strings.Join(names, " "); {
	case strings.ContainsAny(written[:1], ".#["):
		return hint + written
	case strings.ContainsAny(written, ".#[>"):
		return hint + "." + written
	}
	selector := ""
	for _, name := range names {
		selector += "." + css.Escape(name)
	}
	return hint + selector
}
