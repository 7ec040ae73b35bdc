package css

import (
	"slices"
	"strings"

	"golang.org/x/net/html"

	"github.com/dgx-lint/dgx-lint/internal/base/ascii"
	"github.com/dgx-lint/dgx-lint/internal/web/css/token"
	"github.com/dgx-lint/dgx-lint/internal/web/dom"
)

const quoteHint = "put the value in quotes"

// attribute parses what follows the [ of an attribute selector.
func (p *parser) attribute() Simple {
	s := Simple{Kind: Attribute, namespace: noNamespace}
	p.skipSpace()
	if prefix, ok := p.prefix(); ok {
		s.namespace = prefix
	}
	if p.tok.Kind == token.AtKeyword {
		p.expected("an attribute name", `CSS names attributes without XPath's @; write \@ where it is part of the name`)
	} else if p.tok.Kind != token.Ident {
		p.expected("an attribute name", "")
	}
	s.Name, s.written = ascii.Lower(p.tok.Value), p.tok.Value
	s.NameAt = Span{p.tok.Start, p.tok.End}
	p.advance()
	if p.skipSpace(); p.tok.Kind != token.EOF && !p.tok.Is(']') {
		s.Operator = p.operator()
		p.attributeValue(&s)
	}
	p.closeBlock(']', quoteHint)
	return s
}

func (p *parser) operator() string {
	start, hint := p.tok.Start, ""
	if strings.IndexByte("~|^$*", p.tok.Mark) >= 0 && strings.HasPrefix(p.scanner.Rest(), "=") {
		p.advance()
	}
	if p.tok.Is('!') {
		hint = "!= is jQuery's; write :not([name=value])"
	} else if p.tok.Is(':') || p.tok.Is('.') {
		hint = "escape it with a backslash where it is part of the attribute's name"
	}
	if !p.tok.Is('=') {
		p.expected(`"]" or an operator such as "="`, hint)
		return ""
	}
	p.advance()
	return p.scanner.Text[start:p.end]
}

func (p *parser) attributeValue(s *Simple) {
	if p.skipSpace(); p.tok.Kind == token.Bad {
		p.expected("a value", `close the quotes, and write a line end as \a`)
	} else if p.tok.Kind != token.Ident && p.tok.Kind != token.String {
		p.expected("a name or a quoted value", quoteHint)
	}
	s.Value, s.ValueAt = p.tok.Value, Span{p.tok.Start, p.tok.End}
	p.advance()
	p.skipSpace()
	if p.tok.IsIdent("s") {
		p.fail(p.tok.Start, "leave it out", "Chromium does not support the s flag")
	} else if p.tok.IsIdent("i") {
		s.IgnoreCase = true
		p.advance()
	}
}

// prefix parses the "svg|", "*|" or "|" before a name, if there is one.
func (p *parser) prefix() (namespace, bool) {
	first := p.tok
	if first.Is('|') {
		p.advance()
		return noNamespace, true
	}
	ahead := p.scanner
	if first.Kind != token.Ident && !first.Is('*') || !ahead.Next().Is('|') || strings.HasPrefix(ahead.Rest(), "=") {
		return 0, false
	}
	p.advance()
	p.advance()
	if first.Is('*') || first.Value == "*" {
		return anyNamespace, true
	}
	address, ok := p.Namespaces[first.Value]
	if !ok {
		p.fail(first.Start, "write *| for any namespace", "the namespace prefix %.40q is not declared", first.Value)
	}
	return namespaceAt(address), true
}

func namespaceAt(address string) namespace {
	switch address {
	case "":
		return noNamespace
	case "http://www.w3.org/1999/xhtml":
		return htmlNamespace
	case "http://www.w3.org/2000/svg":
		return svgNamespace
	case "http://www.w3.org/1998/Math/MathML":
		return mathNamespace
	case "http://www.w3.org/1999/xlink":
		return xlinkNamespace
	case "http://www.w3.org/XML/1998/namespace":
		return xmlNamespace
	}
	return otherNamespace
}

func (ns namespace) holdsElement(n *dom.Node) bool {
	own := [...]namespace{dom.HTML: htmlNamespace, dom.SVG: svgNamespace, dom.MathML: mathNamespace, dom.NoNamespace: noNamespace, dom.OtherNamespace: otherNamespace}
	return ns == anyNamespace || ns == own[n.Namespace]
}

func (ns namespace) holdsAttribute(owner *dom.Node, a *html.Attribute) bool {
	// On SVG and MathML elements, xmlns is in a namespace of its own, which the parser does not record.
	plain := a.Namespace == "" && (a.Key != "xmlns" || owner.IgnoresCase())
	return ns == anyNamespace || ns == noNamespace && plain ||
		ns == xlinkNamespace && a.Namespace == "xlink" || ns == xmlNamespace && a.Namespace == "xml"
}

// compare reports whether an attribute's value stands to want as the operator asks.
func (m *Matcher) compare(value, operator, want string, ignoreCase bool) bool {
	if ignoreCase {
		value, want = ascii.Lower(value), ascii.Lower(want)
	}
	m.budget.Spend(len(value) / bytesPerStep)
	switch {
	case operator == "=":
		return value == want
	case operator == "|=":
		return value == want || strings.HasPrefix(value, want+"-")
	case want == "":
		return false
	case operator == "^=":
		return strings.HasPrefix(value, want)
	case operator == "$=":
		return strings.HasSuffix(value, want)
	case operator == "*=":
		return strings.Contains(value, want)
	}
	return strings.Contains(value, want) && slices.Contains(ascii.Fields(value), want)
}

const bytesPerStep = 256

func (m *Matcher) attribute(s *Simple, n *dom.Node) bool {
	for i := range n.Attrs {
		a := &n.Attrs[i]
		if !ascii.EqualFold(a.Key, s.Name) || n.Tree.Document.XML && a.Key != s.written || !s.namespace.holdsAttribute(n, a) {
			continue
		}
		htmlIgnoresCase := n.IgnoresCase() && s.TakesAnyCase()
		if s.Operator == "" || m.compare(a.Val, s.Operator, s.Value, s.IgnoreCase || htmlIgnoresCase) {
			return true
		}
	}
	return false
}

// TakesAnyCase reports whether an attribute selector compares its value in any case on an HTML element.
func (s *Simple) TakesAnyCase() bool {
	return s.IgnoreCase || s.namespace == noNamespace && ignoresCase(s.Name)
}

// ignoresCase lists the attributes whose values HTML compares in any ASCII case.
func ignoresCase(attribute string) bool {
	switch attribute {
	case "accept", "accept-charset", "align", "alink", "axis", "bgcolor", "charset", "checked", "clear", "codetype",
		"color", "compact", "declare", "defer", "dir", "direction", "disabled", "enctype", "face", "frame", "hreflang",
		"http-equiv", "lang", "language", "link", "media", "method", "multiple", "nohref", "noresize", "noshade",
		"nowrap", "readonly", "rel", "rev", "rules", "scope", "scrolling", "selected", "shape", "target", "text",
		"type", "valign", "valuetype", "vlink":
		return true
	}
	return false
}
