package form

import (
	"math"
	"strconv"
	"strings"
	"unicode"

	"github.com/mazznoer/csscolorparser"
	"golang.org/x/net/html/atom"
	"golang.org/x/net/idna"

	"github.com/dgx-lint/dgx-lint/internal/base/ascii"
	"github.com/dgx-lint/dgx-lint/internal/web/dom"
)

// Value is the value property of an input, textarea, select, option, output or button.
func Value(n *dom.Node) string {
	switch n.Atom {
	case atom.Input:
		return inputValue(n)
	case atom.Textarea:
		text := n.TextContent()
		if edited(n) {
			text = *n.Control.Value
		}
		return strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\r", "\n")
	case atom.Select:
		if options := SelectedOptions(n); len(options) > 0 {
			return Value(options[0])
		}
		return ""
	case atom.Option:
		if !n.HasAttr("value") {
			return OptionText(n)
		}
	case atom.Output:
		return n.TextContent()
	}
	return n.Attr("value")
}

func edited(n *dom.Node) bool { return n.Control != nil && n.Control.Value != nil }

func inputValue(n *dom.Node) string {
	value, given := n.Lookup("value")
	switch kind := InputType(n); {
	case edited(n) && kind == "url":
		return *n.Control.Value // Chromium keeps the spaces that were typed
	case edited(n):
		return sanitize(n, *n.Control.Value)
	case kind == "file":
		return ""
	case !given && (kind == "checkbox" || kind == "radio"):
		return "on"
	}
	return sanitize(n, value)
}

// sanitize returns what the value of an input becomes when it is set to value.
func sanitize(input *dom.Node, value string) string {
	switch kind := InputType(input); {
	case kind == "email" && input.HasAttr("multiple"):
		addresses := strings.Split(stripNewlines(value), ",")
		for i, address := range addresses {
			addresses[i] = withASCIIHost(ascii.Trim(address))
		}
		return strings.Join(addresses, ",")
	case kind == "email":
		return withASCIIHost(ascii.Trim(stripNewlines(value)))
	case kind == "url":
		return ascii.Trim(stripNewlines(value))
	case isText(kind):
		return stripNewlines(value)
	case kind == "range":
		return rangeValue(input, value)
	case kind == "color":
		return colorValue(value)
	case kind == "number" || isTemporal(kind):
		number, ok := toNumber(kind, value)
		if !ok {
			return ""
		}
		if kind == "datetime-local" {
			return normalDateTime(value, number)
		}
	}
	return value
}

// withASCIIHost spells a host such as bücher.example in Punycode, where that makes the address valid.
func withASCIIHost(address string) string {
	user, host, _ := strings.Cut(address, "@")
	if !strings.ContainsFunc(host, func(r rune) bool { return r > unicode.MaxASCII }) {
		return address
	}
	if plain, err := idna.Lookup.ToASCII(host); err == nil && emailPattern().MatchString(user+"@"+plain) {
		return user + "@" + plain
	}
	return address
}

func stripNewlines(s string) string {
	return strings.ReplaceAll(strings.ReplaceAll(s, "\n", ""), "\r", "")
}

// colorValue reads any CSS colour, and drops its alpha. What is none is black.
func colorValue(value string) string {
	value = ascii.Lower(ascii.Trim(value))
	color, err := csscolorparser.Parse(value)
	// The library also takes hexadecimal digits with no #.
	if err != nil || strings.Trim(value, "0123456789abcdef") == "" {
		return "#000000"
	}
	color.A = 1
	return color.Clamp().HexString()
}

func rangeValue(input *dom.Node, text string) string {
	limits := limitsOf(input, "range")
	value, ok := parseFloat(text)
	if !ok {
		value = limits.min + (limits.max-limits.min)/2
	}
	value = min(max(value, limits.min), limits.max)
	if limits.step > 0 {
		stepped := tidy(limits.base + math.Floor(tidy((value-limits.base)/limits.step)+0.5)*limits.step)
		if stepped > limits.max {
			stepped -= limits.step
		} else if stepped < limits.min {
			stepped += limits.step
		}
		stepped = tidy(stepped)
		if limits.min <= stepped && stepped <= limits.max {
			value = stepped
		}
	}
	// Chromium's decimals keep the exponent of the number that they started from.
	origin := input.Attr("value")
	if _, hasMin := parseFloat(input.Attr("min")); hasMin {
		origin = input.Attr("min")
	}
	if limits.step == 0 {
		origin = text
	}
	if start, ok := parseFloat(origin); ok && start == value && hasPositiveExponent(origin) {
		return strings.Replace(strconv.FormatFloat(value, 'e', -1, 64), "e+0", "e+", 1)
	}
	return strconv.FormatFloat(tidy(value), 'f', -1, 64)
}

func hasPositiveExponent(number string) bool {
	mantissa, written, _ := strings.Cut(ascii.Lower(number), "e")
	_, fraction, _ := strings.Cut(mantissa, ".")
	exponent, _ := strconv.Atoi(written)
	return exponent > len(fraction)
}

// tidy drops the error of binary arithmetic, which Chromium's decimals do not have.
func tidy(x float64) float64 {
	x, _ = strconv.ParseFloat(strconv.FormatFloat(x, 'g', 15, 64), 64)
	x, _ = strconv.ParseFloat(strconv.FormatFloat(x, 'f', 10, 64), 64)
	return x + 0 // not -0
}
