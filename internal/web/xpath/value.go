package xpath

import (
	"math"
	"strconv"
	"strings"

	"github.com/dgx-lint/dgx-lint/internal/base/ascii"
	"github.com/dgx-lint/dgx-lint/internal/web/dom"
)

type kind uint8

const (
	nodesKind kind = iota
	stringKind
	numberKind
	booleanKind
)

func (k kind) String() string { return [...]string{"node set", "string", "number", "boolean"}[k] }

type value struct {
	kind  kind
	nodes nodeSet
	text  string
	// number is 0 or 1 for a boolean.
	number float64
}

func stringValue(s string) value  { return value{kind: stringKind, text: s} }
func numberValue(f float64) value { return value{kind: numberKind, number: f} }

func booleanValue(b bool) value {
	if b {
		return value{kind: booleanKind, number: 1}
	}
	return value{kind: booleanKind}
}

func (v value) boolean() bool {
	switch v.kind {
	case nodesKind:
		return len(v.nodes) > 0
	case stringKind:
		return v.text != ""
	default:
		return v.number != 0 && !math.IsNaN(v.number)
	}
}

func (e *evaluator) toString(v value) string {
	switch {
	case v.kind == numberKind:
		return formatNumber(v.number)
	case v.kind == booleanKind:
		return strconv.FormatBool(v.boolean())
	case len(v.nodes) > 0:
		return e.textOf(v.nodes[0])
	}
	return v.text
}

func (e *evaluator) toNumber(v value) float64 {
	if v.kind == numberKind || v.kind == booleanKind {
		return v.number
	}
	return parseNumber(e.toString(v))
}

// bytesPerStep prices the reading of text in the budget.
const bytesPerStep = 64

// textOf returns the string-value of a node.
func (e *evaluator) textOf(it item) (text string) {
	switch n := it.node; {
	case it.attr != 0:
		text = it.attribute().Val
	case n.Kind == dom.Text || n.Kind == dom.Comment:
		text = n.Data()
	default:
		text = e.textBelow(n)
	}
	e.budget.Spend(1 + len(text)/bytesPerStep)
	return text
}

func parseNumber(s string) float64 {
	s = ascii.Trim(s)
	if digits := strings.TrimPrefix(s, "-"); digits == "" || numberLength(digits) != len(digits) {
		return math.NaN()
	}
	f, _ := strconv.ParseFloat(s, 64) // Out of range gives an infinity, as it should.
	return f
}

// formatNumber keeps six significant digits as Chromium does, against the specification.
func formatNumber(f float64) string {
	switch {
	case f == 0:
		return "0"
	case math.IsNaN(f):
		return "NaN"
	case math.IsInf(f, 1):
		return "Infinity"
	case math.IsInf(f, -1):
		return "-Infinity"
	}
	// The next float up rounds a tie away from zero, where strconv would round to even.
	scientific := strconv.FormatFloat(math.Nextafter(f, 2*f), 'e', 5, 64)
	mantissa, power, _ := strings.Cut(scientific, "e")
	if exponent, _ := strconv.Atoi(power); exponent < -6 || exponent >= 6 {
		return mantissa + "e" + power[:1] + strings.TrimLeft(power[1:], "0")
	}
	rounded, _ := strconv.ParseFloat(scientific, 64)
	return strconv.FormatFloat(rounded, 'f', -1, 64)
}
