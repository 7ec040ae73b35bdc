package form

import (
	"math"
	"strconv"
	"strings"

	"golang.org/x/net/html/atom"

	"github.com/dgx-lint/dgx-lint/internal/ascii"
	"github.com/dgx-lint/dgx-lint/internal/dom"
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
	case edited(n):
		return Sanitize(n, *n.Control.Value)
	case kind == "file":
		return ""
	case !given && (kind == "checkbox" || kind == "radio"):
		return "on"
	}
	return Sanitize(n, value)
}

// Sanitize returns what the value of an input becomes when it is set to value.
func Sanitize(input *dom.Node, value string) string {
	switch kind := InputType(input); {
	case kind == "email" && input.HasAttr("multiple"):
		addresses := strings.Split(stripNewlines(value), ",")
		for i, address := range addresses {
			addresses[i] = ascii.Trim(address)
		}
		return strings.Join(addresses, ",")
	case kind == "email" || kind == "url":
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

func stripNewlines(s string) string {
	return strings.ReplaceAll(strings.ReplaceAll(s, "\n", ""), "\r", "")
}

// colorValue knows hexadecimal colours; any other is black.
func colorValue(value string) string {
	digits, ok := strings.CutPrefix(ascii.Lower(ascii.Trim(value)), "#")
	if ok && strings.Trim(digits, "0123456789abcdef") == "" {
		switch len(digits) {
		case 3, 4:
			return string([]byte{'#', digits[0], digits[0], digits[1], digits[1], digits[2], digits[2]})
		case 6, 8:
			return "#" + digits[:6]
		}
	}
	return "#000000"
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
		if stepped = tidy(stepped); limits.min <= stepped && stepped <= limits.max {
			value = stepped
		}
	}
	return strconv.FormatFloat(tidy(value), 'f', -1, 64)
}

// tidy drops the error of binary arithmetic, which Chromium's decimals do not have.
func tidy(x float64) float64 {
	x, _ = strconv.ParseFloat(strconv.FormatFloat(x, 'g', 15, 64), 64)
	x, _ = strconv.ParseFloat(strconv.FormatFloat(x, 'f', 10, 64), 64)
	return x + 0 // not -0
}
