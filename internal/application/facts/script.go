package facts

import (
	"slices"
	"strings"

	"github.com/dgx-lint/dgx-lint/internal/base/jstext"
	"github.com/dgx-lint/dgx-lint/internal/base/source"
)

// context is what the strings in a stretch of code are for.
type context struct {
	// name is that of the attribute, property or variable that is being given a value.
	name, callee string
	element      *Element
	// inAttribute is set while the code is the value of the attribute of that name.
	inAttribute bool
	// inMarkup is set for the code of a template, where a string may follow its function without brackets.
	inMarkup bool
}

// scan is the state within one pair of brackets.
type scan struct {
	context
	// word is the last token if that is a name or a string, and sign if it is any other.
	word string
	sign byte
	// questions counts the conditional expressions that still wait for their colon.
	questions int
	// skipsString is set after what makes the next string no fact, such as an import or a comparison.
	skipsString bool
}

// expectsValue reports whether a / starts a regular expression here, and a < an element.
func (s *scan) expectsValue() bool {
	if s.sign != 0 {
		return s.sign != ')' && s.sign != ']' && s.sign != '}'
	}
	return s.word == "" || s.word == "return" || s.word == "default" || s.word == "yield"
}

// code reads up to a closing bracket, or for 0 to the end of the span. It returns the offset after that.
func (r *reader) code(span source.Span, closer byte, outer context) int {
	r.depth++
	defer func() { r.depth-- }()
	s := scan{context: outer}
	for at := span.Start; at < span.End; {
		rest := source.Span{Start: at, End: span.End}
		switch c := r.text[at]; {
		case isSpace(c):
			if at++; c == '\n' && s.sign == 0 && closer == 0 {
				s.context = outer
			}
		case c == closer:
			return at + 1
		case r.commentEnd(rest) > at:
			at = r.commentEnd(rest)
		case c == '"' || c == '\'' || c == '`':
			at = r.literal(rest, &s)
		case jstext.IsNameByte(c):
			at = r.name(rest, &s)
		case c == '/' && r.syntax.isJavaScript && s.expectsValue():
			at, s.word, s.sign = r.regexpEnd(rest), "/", 0
		case c == '<' && r.syntax.hasJSX && s.expectsValue() && r.startsElement(rest):
			at, s.word, s.sign = r.jsx(rest, s.element), "<", 0
		case strings.IndexByte("([{", c) >= 0 && r.depth < mostDepth:
			at = r.brackets(rest, &s)
		default:
			at = r.operator(rest, &s, outer)
		}
	}
	return span.End
}

func (r *reader) commentEnd(rest source.Span) int {
	at, end := rest.Start, rest.End
	switch c := r.text[at]; {
	case c != '/' && c != '#':
	case r.has(at, end, r.syntax.lineComment):
		return r.find(at, end, "\n")
	case r.has(at, end, "/*") && r.syntax.lineComment == "//":
		closing := r.find(at+2, end, "*/")
		r.IsBroken = r.IsBroken || closing == len(r.text)
		return min(closing+2, end)
	}
	return at
}

func (r *reader) name(rest source.Span, s *scan) int {
	end := r.skip(rest.Start, rest.End, jstext.IsNameByte)
	word := r.text[rest.Start:end]
	// In { active: isOn }, the key is the class.
	if s.inAttribute && IsClassName(s.name) && s.questions == 0 && r.has(end, rest.End, ":") {
		r.add(Fact{Kind: Class, Name: s.name, Value: word, Element: s.element, Span: source.Span{Start: rest.Start, End: end}})
	}
	s.word, s.sign, s.skipsString = word, 0, word == "import" || word == "from" || word == "case"
	return end
}

func (r *reader) brackets(rest source.Span, s *scan) int {
	inner, opener := s.context, r.text[rest.Start]
	closer := ")]}"[strings.IndexByte("([{", opener)]
	switch {
	case opener == '(' && s.sign == 0 && !s.expectsValue():
		inner.callee = s.word
		if slices.Contains([]string{"cn", "cx", "clsx", "classNames", "classnames", "addClass", "toggleClass", "twMerge"}, s.word) {
			inner.name, inner.inAttribute = "class", true
		}
	case opener == '{' && !IsClassName(s.name):
		inner.name, inner.inAttribute = "", false
		if s.sign == ')' || s.sign == '>' {
			inner.callee = "" // It is the body of a function.
		}
	}
	s.word, s.sign, s.skipsString = "", closer, false
	return r.code(source.Span{Start: rest.Start + 1, End: rest.End}, closer, inner)
}

func (r *reader) operator(rest source.Span, s *scan, outer context) int {
	c := r.text[rest.Start]
	next := r.skip(rest.Start+1, rest.End, func(next byte) bool { return next == '=' })
	isComparison := next > rest.Start+1 && (c == '=' || c == '!')
	startsValue := c == ':' && s.questions == 0 || c == '=' && !isComparison
	isInClasses := s.inAttribute && IsClassName(s.name)
	switch {
	case c == ',' || c == ';':
		s.context, s.questions = outer, 0
	case c == '?' && r.has(next, rest.End, " ") && s.sign != '?':
		s.questions++
	case c == ':' && s.questions > 0:
		s.questions--
	case startsValue && s.word != "" && !isInClasses:
		s.name, s.inAttribute = s.word, false
	}
	s.word, s.sign, s.skipsString = "", c, isComparison
	return next
}

// regexpEnd takes a slash for a division unless its line has another.
func (r *reader) regexpEnd(rest source.Span) int {
	inClass := false
	for at := rest.Start + 1; at < rest.End && r.text[at] != '\n'; at++ {
		switch c := r.text[at]; {
		case c == '\\':
			at++
		case c == '[' || c == ']':
			inClass = c == '['
		case c == '/' && !inClass:
			return at + 1
		}
	}
	return rest.Start + 1
}

// startsElement tells an element from the type parameters of a function, as in <T,>(x) and <T extends U>(x).
func (r *reader) startsElement(rest source.Span) bool {
	at := rest.Start + 1
	end := r.skip(at, rest.End, jstext.IsNameByte)
	if end == at {
		return r.has(at, rest.End, ">")
	}
	isParameter := r.has(end, rest.End, ",") || r.has(end, rest.End, " extends ") || end == at+1 && r.has(end, rest.End, ">(")
	return isLetter(r.text[at]) && !isParameter && r.depth < mostDepth
}
