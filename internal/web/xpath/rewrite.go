package xpath

import (
	"math"
	"strconv"
	"strings"
	"unicode/utf16"

	"github.com/antchfx/htmlquery"
	engine "github.com/antchfx/xpath"
	"golang.org/x/net/html"
)

// rewriter is one call of normalize-space, translate or a substring function,
// compiled for htmlquery's engine. The arguments are evaluated here, and reach
// the engine as the attributes of a stand-in element.
type rewriter struct {
	compiled *engine.Expr
	args     *html.Node
}

func newRewriter(c *Call) *rewriter {
	args := &html.Node{Type: html.ElementNode}
	var written []string
	for i := range max(len(c.Args), 1) {
		name := "arg" + strconv.Itoa(i)
		args.Attr, written = append(args.Attr, html.Attribute{Key: name}), append(written, "@"+name)
		// With literals, the engine builds the table of translate only once.
		if i > 0 && c.Name == "translate" {
			if literal, ok := c.Args[i].(*Literal); ok {
				written[i] = Quote(splitPairs(literal.Value))
			}
		}
	}
	return &rewriter{engine.MustCompile(c.Name + "(" + strings.Join(written, ",") + ")"), args}
}

// rewriteSteps is what a call of the engine costs, beside the text that it reads.
const rewriteSteps = 8

func (e *evaluator) rewrite(c *Call, f focus) string {
	args := [3]string{splitPairs(e.subjectText(c, f))}
	for i := 1; i < len(c.Args); i++ {
		if c.Name != "substring" {
			args[i] = splitPairs(e.string(c.Args[i], f))
			continue
		}
		number := e.number(c.Args[i], f)
		if i == 1 && math.IsInf(number, -1) {
			return ""
		}
		// The engine reads no infinity from a string.
		args[i] = strconv.FormatFloat(max(-1e15, min(number, 1e15)), 'f', -1, 64)
	}
	if args[0] == "" || !e.budget.Spend(rewriteSteps+(len(args[0])+len(args[1]))/16) {
		return ""
	}
	r := memo(&e.rewriters, c, func() *rewriter { return newRewriter(c) })
	for i := range r.args.Attr {
		r.args.Attr[i].Val = args[i]
	}
	result, _ := r.compiled.Evaluate(htmlquery.CreateXPathNavigator(r.args)).(string)
	return joinPairs(result)
}

// Chromium counts UTF-16 code units, and the engine code points. So each half of
// a surrogate pair goes to the engine as a code point of its own, at this offset.
const halfOffset = 0x100000

// hasPairs looks for the first byte of a character beyond U+FFFF.
func hasPairs(s string) bool {
	for i := range len(s) {
		if s[i] >= 0xF0 {
			return true
		}
	}
	return false
}

func splitPairs(s string) string {
	if !hasPairs(s) {
		return s
	}
	var split []rune
	for _, unit := range utf16.Encode([]rune(s)) {
		r := rune(unit)
		if utf16.IsSurrogate(r) {
			r += halfOffset
		}
		split = append(split, r)
	}
	return string(split)
}

func joinPairs(s string) string {
	if !hasPairs(s) {
		return s
	}
	var units []uint16
	for _, r := range s {
		units = append(units, uint16(r%halfOffset))
	}
	return string(utf16.Decode(units))
}
