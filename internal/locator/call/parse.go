package call

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/dgx-lint/dgx-lint/internal/base/jstext"
	"github.com/dgx-lint/dgx-lint/internal/base/source"
)

// The limits on an expression.
const (
	MaxLength = 64 << 10
	MaxDepth  = 64
)

// Parse reads a JavaScript expression that is a chain of calls with literal
// arguments. It may start with "page.". The error is a *source.SyntaxError.
func Parse(expression Text) (Chain, error) {
	if len(expression.Value) > MaxLength {
		return nil, &source.SyntaxError{Message: fmt.Sprintf("the locator is over the limit of %d KB", MaxLength>>10)}
	}
	p := &parser{text: expression}
	chain := p.chain()
	if p.take(";"); p.skipSpace() < len(expression.Value) {
		p.expected(`"." or the end`)
	}
	if p.err != nil {
		return nil, p.err
	}
	return chain, nil
}

// parser keeps its first error; after one, it is at the end of the text.
type parser struct {
	text  Text
	pos   int
	depth int
	err   *source.SyntaxError
}

func (p *parser) rest() string { return p.text.Value[p.pos:] }

func (p *parser) fail(offset int, message, hint string) {
	if p.err == nil {
		p.err = &source.SyntaxError{Offset: offset, Message: message, Hint: hint}
	}
	p.pos = len(p.text.Value)
}

func (p *parser) expected(what string) {
	found := "the end"
	if p.skipSpace() < len(p.text.Value) {
		c, _ := utf8.DecodeRuneInString(p.rest())
		found = strconv.Quote(string(c))
	}
	p.fail(p.pos, "expected "+what+", found "+found, "")
}

// skipSpace passes white space and comments, and returns where it stops.
func (p *parser) skipSpace() int {
	for {
		rest := strings.TrimLeftFunc(p.rest(), jstext.IsSpace)
		switch {
		case strings.HasPrefix(rest, "//") && p.pos > 0:
			_, rest, _ = strings.Cut(rest, "\n")
		case strings.HasPrefix(rest, "/*"):
			_, rest, _ = strings.Cut(rest[len("/*"):], "*/")
		case len(rest) == len(p.rest()):
			return p.pos
		}
		p.pos = len(p.text.Value) - len(rest)
	}
}

func (p *parser) take(mark string) bool {
	p.skipSpace()
	found := strings.HasPrefix(p.rest(), mark)
	if found {
		p.pos += len(mark)
	}
	return found
}

func (p *parser) name() string {
	start := p.skipSpace()
	rest := strings.TrimLeftFunc(p.rest(), func(c rune) bool { return c == '_' || c == '$' || unicode.IsLetter(c) || unicode.IsDigit(c) })
	p.pos = len(p.text.Value) - len(rest)
	return p.text.Value[start:p.pos]
}

func (p *parser) takeName(name string) bool {
	start := p.pos
	if p.name() != name {
		p.pos = start
		return false
	}
	return true
}

func (p *parser) chain() (chain Chain) {
	for _, owner := range []string{"this", "page"} {
		if start := p.pos; !p.takeName(owner) || !p.take(".") {
			p.pos = start
		}
	}
	for {
		start := p.skipSpace()
		c := Call{Name: p.name()}
		if c.Name == "" {
			p.expected("a method such as getByRole")
		} else if !p.take("(") {
			p.notACall(start, c.Name, len(chain) == 0)
		}
		c.Args = p.list(")", p.value)
		c.At = p.text.Place(start, p.pos)
		chain = append(chain, c)
		if !p.take(".") {
			return chain
		}
	}
}

func (p *parser) notACall(start int, name string, first bool) {
	hint := "write " + name + "()"
	switch {
	case name == "cy":
		hint = "this is Cypress; write locator(…) for cy.get(…), and getByText(…) for cy.contains(…)"
	case name == "screen":
		hint = "this is Testing Library; leave out screen."
	case name == "await":
		hint = "leave it out"
	case p.take("="):
		hint = "write options as in JavaScript: { " + name + ": … }"
	case first:
		hint = `nothing is run, so a variable has no value; write "{` + name + `}" in a string, and declare it in "params"`
	}
	p.fail(start, fmt.Sprintf("%.40q is not a call of a locator's method", name), hint)
}

// list reads items up to a closing bracket.
func (p *parser) list(closer string, item func() Value) (items []Value) {
	if p.depth++; p.depth > MaxDepth {
		p.fail(p.pos, fmt.Sprintf("the locator is nested over the limit of %d levels", MaxDepth), "")
	}
	for p.err == nil && !p.take(closer) {
		items = append(items, item())
		if !p.take(",") && !strings.HasPrefix(p.rest(), closer) {
			p.expected(`"," or "` + closer + `"`)
		}
	}
	p.depth--
	return items
}

func (p *parser) value() (v Value) {
	start := p.skipSpace()
	switch rest := p.rest(); {
	case rest == "":
		p.expected("a value")
	case isQuote(rest[0]):
		v = Value{Kind: String, Text: p.quoted()}
	case rest[0] == '/':
		v = p.regexp()
	case p.take("{"):
		v = Value{Kind: Object, Items: p.list("}", p.member)}
	case strings.IndexByte("+-0123456789", rest[0]) >= 0:
		v = p.number()
	case p.takeName("true"):
		v = Value{Kind: Bool, Bool: true}
	case p.takeName("false"):
		v = Value{Kind: Bool}
	case p.takeName("new") && p.takeName("RegExp"), p.takeName("RegExp"):
		v = p.constructedRegexp(start)
	default:
		p.pos = start
		if p.name() == "" {
			p.expected("a value")
			break
		}
		p.pos = start
		v = Value{Kind: Locator, Chain: p.chain()}
	}
	v.At = p.text.Place(start, p.pos)
	return v
}

func (p *parser) member() Value {
	start := p.skipSpace()
	name := p.name()
	if name == "" && p.rest() != "" && isQuote(p.rest()[0]) {
		name = p.quoted().Value
	}
	if p.pos == start {
		p.expected("the name of an option")
	} else if !p.take(":") {
		p.expected(`":"`)
	}
	v := p.value()
	v.Name = name
	return v
}

func (p *parser) number() Value {
	start := p.pos
	p.pos = len(p.text.Value) - len(strings.TrimLeft(p.rest(), "+-.0123456789"))
	number, err := strconv.ParseFloat(p.text.Value[start:p.pos], 64)
	if err != nil {
		p.fail(start, "this is not a number", "")
	}
	return Value{Kind: Number, Number: number}
}

func (p *parser) regexp() Value {
	start := p.pos
	length := RegexpLength(p.rest())
	if length == 0 {
		p.fail(start, "this regular expression is not closed", "")
		return Value{}
	}
	p.pos += length
	v := Value{Kind: Regexp, Text: p.text.Slice(start+1, p.pos-1)}
	flags := p.rest()[:len(p.rest())-len(strings.TrimLeftFunc(p.rest(), unicode.IsLetter))]
	v.Flags = flags
	p.pos += len(flags)
	return v
}

func (p *parser) constructedRegexp(start int) Value {
	if !p.take("(") {
		p.expected(`"("`)
	}
	args := p.list(")", p.value)
	if len(args) == 0 || len(args) > 2 || args[0].Kind != String || args[len(args)-1].Kind != String {
		p.fail(start, "RegExp takes a pattern and flags, both as strings", "")
		return Value{}
	}
	v := Value{Kind: Regexp, Text: args[0].Text}
	if len(args) == 2 {
		v.Flags = args[1].Text.Value
	}
	return v
}
