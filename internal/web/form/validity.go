package form

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode/utf16"

	"golang.org/x/net/html/atom"

	"github.com/dgx-lint/dgx-lint/internal/base/ascii"
	"github.com/dgx-lint/dgx-lint/internal/web/dom"
)

// willValidate reports whether n is a control whose constraints are checked.
func willValidate(n *dom.Node) bool {
	switch n.Atom {
	case atom.Input:
		if kind := InputType(n); kind == "hidden" || kind == "reset" || kind == "button" || kind == "image" {
			return false
		}
	case atom.Button:
		if !IsSubmitButton(n) && (!IsSelectButton(n) || n.HasAttr("type")) {
			return false
		}
	case atom.Select, atom.Textarea:
	default:
		if n.State&dom.FormAssociated == 0 {
			return false
		}
	}
	readOnly := n.HasAttr("readonly") && n.Atom != atom.Select && n.Atom != atom.Button
	return !readOnly && !Disabled(n) && n.Ancestor(atom.Datalist) == nil
}

// Valid reports whether n matches :valid.
func Valid(n *dom.Node) bool {
	return (n.Atom == atom.Form || n.Atom == atom.Fieldset || willValidate(n)) && !Invalid(n)
}

// Invalid reports whether n is a control that breaks a constraint, or a form or
// fieldset that has one.
func Invalid(n *dom.Node) bool { return dom.Derived(n.Tree, findInvalid).has[n] }

type invalidSet struct{ has map[*dom.Node]bool }

func findInvalid(tree *dom.Tree) *invalidSet {
	has := map[*dom.Node]bool{}
	for _, n := range tree.Elements {
		if !willValidate(n) || n.State&dom.CustomError == 0 && !valueMissing(n) && !badValue(n) {
			continue
		}
		has[n], has[Owner(n)] = true, true
		for set := n.Ancestor(atom.Fieldset); set != nil; set = set.Ancestor(atom.Fieldset) {
			has[set] = true
		}
	}
	return &invalidSet{has}
}

func valueMissing(n *dom.Node) bool {
	switch kind := InputType(n); {
	case kind == "radio":
		group := groupOf(n)
		return n.Attr("name") != "" && group.required && group.checked == nil
	case !Required(n):
		return false
	case kind == "checkbox":
		return !Checked(n)
	case n.Atom == atom.Select:
		chosen := SelectedOptions(n)
		return len(chosen) == 0 || isPlaceholderOption(n, chosen[0])
	}
	return Value(n) == ""
}

func isPlaceholderOption(list, option *dom.Node) bool {
	items := list.Descendants()
	first := slices.IndexFunc(items, func(n *dom.Node) bool { return n.Atom == atom.Option || n.Atom == atom.Optgroup || n.Atom == atom.Hr })
	return IsDropDown(list) && !list.HasAttr("multiple") && Value(option) == "" && option == items[first]
}

func badValue(n *dom.Node) bool {
	kind, value := InputType(n), Value(n)
	switch {
	case value == "":
		// What was typed into a number field may be no number.
		return kind == "number" && edited(n) && *n.Control.Value != ""
	case n.Atom == atom.Textarea:
		return badLength(n, value)
	case kind == "email" && n.HasAttr("multiple"):
		return badLength(n, value) || badText(n, kind, strings.Split(value, ","))
	case isText(kind):
		return badLength(n, value) || badText(n, kind, []string{value})
	case kind == "number" || kind == "range" || isTemporal(kind):
		number, _ := toNumber(kind, value)
		limits := limitsOf(n, kind)
		return limits.excludes(kind, number) || limits.offStep(number)
	}
	return false
}

// badLength applies minlength and maxlength, which spare a value from the markup.
func badLength(n *dom.Node, value string) bool {
	if !edited(n) {
		return false
	}
	length := len(utf16.Encode([]rune(value)))
	least, _ := nonNegativeInteger(n.Attr("minlength"))
	most, limited := nonNegativeInteger(n.Attr("maxlength"))
	return length < least || limited && length > most
}

var (
	emailPattern = lazyPattern("^[a-zA-Z0-9.!#$%&'*+/=?^_`{|}~-]+@" + hostLabel + `(\.` + hostLabel + `)*$`)
	urlPattern   = lazyPattern(`^([a-zA-Z][a-zA-Z0-9+.-]*):[/\\]*([^/\\?#]*@)?(\[[^]]*]|[^/\\?#:]*)(?::([^/\\?#]*))?`)
)

const hostLabel = `[a-zA-Z0-9]([a-zA-Z0-9-]*[a-zA-Z0-9])?`

func badText(n *dom.Node, kind string, values []string) bool {
	var fits func(string) bool
	if source, ok := n.Lookup("pattern"); ok {
		fits = compilePattern(source)
	}
	return slices.ContainsFunc(values, func(value string) bool {
		return kind == "email" && !emailPattern().MatchString(value) ||
			kind == "url" && !isAbsoluteURL(ascii.Trim(value)) ||
			fits != nil && !fits(value)
	})
}

func isAbsoluteURL(s string) bool {
	parts := urlPattern().FindStringSubmatch(s)
	if parts == nil {
		return false
	}
	switch host, port := parts[3], parts[4]; ascii.Lower(parts[1]) {
	case "http", "https", "ws", "wss", "ftp":
		_, err := strconv.ParseUint(port, 10, 16)
		return host != "" && !strings.ContainsAny(host, "<>^|") && (port == "" || err == nil) && !isBrokenIPv4(host)
	}
	return true
}

// isBrokenIPv4 reports whether a host ends in a number, which makes it an address, and is not a valid one.
func isBrokenIPv4(host string) bool {
	parts := strings.Split(strings.TrimSuffix(host, "."), ".")
	if last := parts[len(parts)-1]; last == "" || strings.Trim(last, "0123456789") != "" {
		return false
	}
	for i, part := range parts {
		bits := 8
		if i == len(parts)-1 {
			bits = 8 * (5 - len(parts))
		}
		if _, err := strconv.ParseUint(part, 0, max(bits, 1)); err != nil || len(parts) > 4 {
			return true
		}
	}
	return false
}

// Range reports whether n matches :in-range, and whether it matches :out-of-range.
func Range(n *dom.Node) (in, out bool) {
	kind := InputType(n)
	if kind != "range" && kind != "number" && !isTemporal(kind) || !willValidate(n) {
		return false, false
	}
	number, ok := toNumber(kind, Value(n))
	if !ok {
		return true, false
	}
	limits := limitsOf(n, kind)
	if math.IsInf(limits.min, 0) && math.IsInf(limits.max, 0) {
		return false, false
	}
	out = limits.excludes(kind, number)
	return !out, out
}
