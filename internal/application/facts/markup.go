package facts

import (
	"cmp"
	"html"
	"slices"
	"strings"

	"github.com/dgx-lint/dgx-lint/internal/base/jstext"
	"github.com/dgx-lint/dgx-lint/internal/base/memo"
	"github.com/dgx-lint/dgx-lint/internal/base/source"
	"github.com/dgx-lint/dgx-lint/internal/locator/call"
)

// markupScan is the state of a stretch of markup.
type markupScan struct {
	*reader
	end int
	// open is the innermost element, and outer the one around the whole stretch.
	open, outer *Element
	isJSX       bool
	// run is the text since the last tag, and runAt where its first word stands.
	run   strings.Builder
	runAt source.Span
}

func (r *reader) markup(span source.Span, outer *Element) {
	(&markupScan{reader: r, end: span.End, open: outer, outer: outer}).read(span.Start)
}

// jsx reads one element of JSX, and returns the offset after it.
func (r *reader) jsx(rest source.Span, outer *Element) int {
	return (&markupScan{reader: r, end: rest.End, open: outer, outer: outer, isJSX: true}).read(rest.Start)
}

func (m *markupScan) read(at int) int {
	m.depth++
	defer func() { m.depth-- }()
	for at < m.end {
		if next, piece := m.piece(at, m.end, context{element: m.open}); next > at {
			m.addPiece(piece)
			at = next
			continue
		}
		if m.text[at] == '<' && m.startsTag(at+1) {
			m.endRun()
			if at = m.tag(at + 1); m.isJSX && m.open == m.outer {
				return at
			}
			continue
		}
		next := m.skip(at+1, m.end, func(c byte) bool { return strings.IndexByte("<{$@", c) < 0 })
		m.addText(source.Span{Start: at, End: next})
		at = next
	}
	m.endRun()
	return m.end
}

func (m *markupScan) startsTag(at int) bool {
	return at < m.end && (isLetter(m.text[at]) || m.text[at] == '/' || m.text[at] == '!' || m.isJSX && m.text[at] == '>')
}

func (m *markupScan) addText(span source.Span) {
	text := m.text[span.Start:span.End]
	if first := m.skip(span.Start, span.End, isSpace); first < span.End {
		m.runAt = source.Span{Start: cmp.Or(m.runAt.Start, first), End: first + len(strings.TrimSpace(text))}
	}
	m.run.WriteString(text)
}

func (m *markupScan) addPiece(piece delimiter) {
	switch {
	case piece.isStatement:
		m.endRun()
	case !piece.isComment:
		m.run.WriteString(call.Hole)
	}
}

func (m *markupScan) endRun() {
	text := html.UnescapeString(m.run.String())
	m.add(Fact{Kind: Text, Value: text, Element: m.open, Span: m.runAt})
	const mostLevels, mostPieces = 3, 12
	for e, level := m.open, 0; e != m.outer && level < mostLevels && strings.TrimSpace(text) != ""; e, level = e.Parent, level+1 {
		if len(e.texts) <= mostPieces {
			e.texts = append(e.texts, text)
		}
	}
	m.run.Reset()
	m.runAt = source.Span{}
}

// tag reads from after a < to after the >, or after the content of a script or a style sheet.
func (m *markupScan) tag(at int) int {
	isEnd := m.has(at, m.end, "/")
	if isEnd {
		at++
	}
	nameEnd := m.skip(at, m.end, func(c byte) bool { return jstext.IsNameByte(c) || strings.IndexByte(".:-", c) >= 0 })
	name := m.text[at:nameEnd]
	if isEnd || m.has(at, m.end, "!") {
		m.close(name, at)
		return min(m.find(at, m.end, ">")+1, m.end)
	}
	e := &Element{Tag: name, Parent: m.open}
	m.add(Fact{Kind: Tag, Value: name, Element: e, Span: source.Span{Start: at, End: nameEnd}})
	e.start = m.attributes(nameEnd, e)
	isEmpty := strings.HasSuffix(m.text[at:e.start], "/>")
	switch lower := strings.ToLower(name); {
	case isEmpty, !m.isJSX && slices.Contains([]string{"input", "img", "br", "hr", "meta", "link", "source", "col"}, lower):
	case !m.isJSX && (lower == "script" || lower == "style"):
		return m.embedded(source.Span{Start: e.start, End: m.find(e.start, m.end, "</"+name)}, lower, m.text[at:e.start])
	default:
		m.open = e
	}
	return e.start
}

func (m *markupScan) embedded(content source.Span, tag, startTag string) int {
	m.IsBroken = m.IsBroken || content.End == len(m.text)
	switch {
	case tag == "style":
		m.style(content)
	case strings.Contains(startTag, "template"):
		m.markup(content, nil)
	default:
		own := m.syntax
		m.syntax = syntaxOf(".ts")
		m.code(content, 0, context{})
		m.syntax = own
	}
	return content.End
}

// close ends the nearest open element of a name, and those inside it. An end tag with no such element does nothing.
func (m *markupScan) close(name string, at int) {
	e := m.open
	for level := 0; e != m.outer && !m.isJSX && !strings.EqualFold(e.Tag, name); level++ {
		if e = e.Parent; level == mostDepth {
			return
		}
	}
	if e == m.outer {
		return
	}
	const longest = 200
	if joined := strings.Join(e.texts, call.Hole); len(e.texts) > 1 && len(Collapse(joined)) < longest {
		m.add(Fact{Kind: Joined, Value: strings.Join(e.texts, " "), Element: e, Span: source.Span{Start: m.skip(e.start, at, isSpace), End: at}})
	}
	m.open = e.Parent
}

// piece reads the expression, statement or comment of a template at an offset. It returns the offset after it, or the same.
func (m *markupScan) piece(at, end int, within context) (next int, kind delimiter) {
	c := m.text[at]
	if c == '{' && m.syntax.hasBraces && m.depth < mostDepth {
		// Svelte's blocks start with a sign.
		if isBlock := !m.isJSX && strings.ContainsAny(m.text[at+1:min(at+2, end)], "#:/"); isBlock {
			return m.code(source.Span{Start: at + 2, End: end}, '}', within), delimiter{isStatement: true}
		}
		return m.code(source.Span{Start: at + 1, End: end}, '}', within), delimiter{isComment: m.has(at, end, "{/*")}
	}
	if m.isJSX || strings.IndexByte("<{$@", c) < 0 {
		return at, kind
	}
	within.inMarkup = true
	for _, d := range delimiters {
		if m.has(at, end, d.open) {
			return m.delimited(at, end, d, within)
		}
	}
	if c == '@' && (m.syntax.hasAt || m.has(at, end, "@if") || m.has(at, end, "@for") || m.has(at, end, "@else")) {
		return m.directive(at, end, within)
	}
	return at, kind
}

var statementStart = memo.Regexp(`^[-~\s]*([#/^]|(if|else|end|range|with|define)\b)`)

func (m *markupScan) delimited(at, end int, d delimiter, within context) (int, delimiter) {
	const longest = 1 << 16
	content := source.Span{Start: at + len(d.open)}
	if d.open != "<?" {
		end = min(end, at+longest)
	}
	content.End = m.find(content.Start, end, d.close)
	// A file of PHP need not close its last block.
	if content.End == end && d.open != "<?" {
		m.IsBroken = m.IsBroken || d.open == "<!--" || d.open == "{{" || d.open == "{%"
		return at, d
	}
	if !d.isComment {
		m.code(content, 0, within)
	}
	d.isStatement = d.isStatement || d.open == "{{" && statementStart().MatchString(m.text[content.Start:content.End])
	return min(content.End+len(d.close), end), d
}

// directive reads what follows an @ in Razor, Blade or Angular, as in @Model.Name, @lang('save') and @if (x) {.
func (m *markupScan) directive(at, end int, within context) (int, delimiter) {
	next := m.skip(at+1, end, func(c byte) bool { return jstext.IsNameByte(c) || c == '.' })
	if at > 0 && jstext.IsNameByte(m.text[at-1]) && strings.Contains(m.text[at:next], ".") {
		return at, delimiter{} // It is an address.
	}
	within.callee = m.text[at+1 : next]
	isStatement := statementStart().MatchString(within.callee) || strings.HasPrefix(within.callee, "end") || strings.HasPrefix(within.callee, "for")
	if isStatement {
		next = m.skip(next, end, isSpace)
	}
	if i := strings.IndexAny("([", m.text[next:min(next+1, end)]); i >= 0 && m.depth < mostDepth {
		next = m.code(source.Span{Start: next + 1, End: end}, ")]"[i], within)
	}
	if block := m.skip(next, end, isSpace); isStatement && m.has(block, end, "{") && !m.has(block, end, "{{") {
		next = block + 1
	}
	return next, delimiter{isStatement: isStatement}
}
