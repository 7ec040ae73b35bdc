package facts

import (
	"html"
	"slices"
	"strings"

	"github.com/dgx-lint/dgx-lint/internal/base/source"
	"github.com/dgx-lint/dgx-lint/internal/locator/call"
)

// attributes reads the rest of a start tag, and returns the offset after it.
func (m *markupScan) attributes(at int, e *Element) int {
	if m.isJSX && m.has(at, m.end, "<") {
		at = m.find(at, m.end, ">") + 1 // These are a component's type arguments.
	}
	for at = m.skip(at, m.end, isSpace); at < m.end; at = m.skip(at, m.end, isSpace) {
		if m.text[at] == '>' {
			return at + 1
		}
		next := at
		if comment := m.commentEnd(source.Span{Start: at, End: m.end}); m.isJSX && comment > at {
			next = comment
		} else if m.text[at] != '@' || m.syntax.hasAt {
			next, _ = m.piece(at, m.end, context{element: e})
		}
		if next == at {
			next = m.attribute(at, e)
		}
		at = next
	}
	m.IsBroken = m.IsBroken || m.end == len(m.text)
	return m.end
}

func (m *markupScan) attribute(start int, e *Element) int {
	at := m.skip(start+1, m.end, func(c byte) bool { return !isSpace(c) && strings.IndexByte(`=>/{<"'`, c) < 0 })
	name, isCode := boundName(m.text[start:at])
	f := Fact{Kind: Attribute, Name: name, Element: e, Span: source.Span{Start: start, End: at}}
	// Svelte and Angular switch a class on by its name.
	if prefix, class, isSwitch := strings.Cut(strings.Replace(name, ".", ":", 1), ":"); isSwitch && prefix == "class" {
		m.add(Fact{Kind: Class, Name: prefix, Value: class, Element: e, Span: f.Span})
	}
	sign := m.skip(at, m.end, isSpace)
	if !m.has(sign, m.end, "=") {
		m.IsBroken = m.IsBroken || m.text[start] == '<'
		if isLetter(m.text[start]) {
			m.add(f)
		}
		return at
	}
	at = m.skip(sign+1, m.end, isSpace)
	quote := ""
	for _, known := range []string{`"`, `'`, `\"`} {
		if m.has(at, m.end, known) {
			quote = known
		}
	}
	if at += len(quote); isCode && quote != "" {
		end := m.find(at, m.end, quote)
		m.add(f.withValue(call.Hole, f.Span))
		m.code(source.Span{Start: at, End: end}, 0, context{name: name, element: e, inAttribute: true})
		return min(end+len(quote), m.end)
	}
	return m.value(at, quote, f)
}

func (f Fact) withValue(value string, at source.Span) Fact {
	f.Value, f.Span = value, at
	return f
}

// boundName returns the attribute that a framework's spelling stands for, and whether its value is code.
func boundName(written string) (name string, isCode bool) {
	for _, prefix := range []string{"v-bind:", "x-bind:", ":", "[attr.", "["} {
		if name, isBound := strings.CutPrefix(written, prefix); isBound {
			return strings.TrimSuffix(name, "]"), true
		}
	}
	isDirective := func(prefix string) bool { return strings.HasPrefix(written, prefix) }
	return strings.TrimPrefix(written, "th:"), slices.ContainsFunc([]string{"v-", "@", "(", "*", "x-", "ng-"}, isDirective)
}

// value reads an attribute's value up to its quote. Statements inside it part it into several, of which any may be all of it.
func (m *markupScan) value(at int, quote string, f Fact) int {
	var value strings.Builder
	start, within := at, context{name: f.Name, element: f.Element}
	flush := func() {
		m.addValue(f.withValue(html.UnescapeString(value.String()), source.Span{Start: start, End: at}))
		if f.Name == "role" {
			f.Element.Role = value.String()
		}
		value.Reset()
	}
	for at < m.end && !m.endsValue(at, quote) {
		within.inAttribute = value.Len() == 0 || IsClassName(f.Name)
		next, piece := at, delimiter{}
		if !m.isJSX || quote == "" {
			next, piece = m.piece(at, m.end, within)
		}
		switch {
		case next == at:
			value.WriteByte(m.text[at])
			next++
		case piece.isStatement:
			flush()
			start = next
		case !piece.isComment:
			value.WriteString(call.Hole)
		}
		at = next
	}
	flush()
	at = min(at+len(quote), m.end)
	// A quote that is left open pairs off with the one that opens the next value.
	m.IsBroken = m.IsBroken || quote != "" && strings.Contains(m.text[start:at], "<") && strings.HasSuffix(m.text[:at], "="+quote)
	return at
}

func (m *markupScan) endsValue(at int, quote string) bool {
	if quote != "" {
		return m.has(at, m.end, quote)
	}
	return isSpace(m.text[at]) || m.text[at] == '>' || m.has(at, m.end, "/>")
}
