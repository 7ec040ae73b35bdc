package css

import (
	"math"
	"strconv"
	"strings"

	"github.com/dgx-lint/dgx-lint/internal/base/ascii"
	"github.com/dgx-lint/dgx-lint/internal/web/css/token"
)

// anPlusB parses the An+B notation, whose parts the tokenizer cuts in several ways.
func (p *parser) anPlusB(s *Simple) {
	const what = "a position such as 2, odd or 3n+1"
	if p.tok.Is('+') && p.peek().Kind == token.Ident && p.peek().Value[0]|0x20 == 'n' {
		p.advance()
	}
	t, unit := p.tok, ascii.Lower(p.tok.Value)
	switch {
	case t.Kind == token.Number && t.Integer:
		s.B, unit = integer(t.Number), ""
	case t.IsIdent("odd"):
		s.A, s.B, unit = 2, 1, ""
	case t.IsIdent("even"):
		s.A, unit = 2, ""
	case t.Kind == token.Dimension && t.Integer:
		s.A = integer(t.Number)
	case t.Kind == token.Ident && len(unit) > 1 && unit[0] == '-':
		s.A, unit = -1, unit[1:]
	case t.Kind == token.Ident:
		s.A = 1
	default:
		p.expected(what, "")
	}
	digits, dashed := strings.CutPrefix(unit, "n-")
	if unit != "" && unit != "n" && (!dashed || strings.Trim(digits, "0123456789") != "") {
		p.expected(what, "")
	}
	p.advance()
	p.skipSpace()
	switch {
	case unit == "n-":
		s.B = -p.unsigned()
	case dashed:
		number, _ := strconv.ParseFloat(digits, 64)
		s.B = -integer(number)
	case unit == "n":
		s.B = p.offset()
	}
}

// offset parses the +B of An+B, if there is one.
func (p *parser) offset() int {
	switch t := p.tok; {
	case t.Kind == token.Number && t.Integer && t.Signed:
		p.advance()
		return integer(t.Number)
	case t.Is('+'):
		p.advance()
		return p.unsigned()
	case t.Is('-'):
		p.advance()
		return -p.unsigned()
	}
	return 0
}

func (p *parser) unsigned() int {
	p.skipSpace()
	t := p.tok
	if t.Kind != token.Number || !t.Integer || t.Signed {
		p.expected("a whole number", "")
	}
	p.advance()
	return integer(t.Number)
}

func integer(x float64) int { return int(min(max(x, -math.MaxInt32), math.MaxInt32)) }
