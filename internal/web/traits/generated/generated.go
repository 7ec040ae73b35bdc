// Package generated tells the ids, classes and attributes that a framework, a build
// or a run chose from those that a person chose. Only the latter outlive a release.
//
// Each function returns "" for a stable token. For a generated one it returns a
// phrase that completes "looks like", such as "an id from React's useId".
package generated

import (
	"strings"

	"github.com/dgx-lint/dgx-lint/internal/base/ascii"
	"github.com/dgx-lint/dgx-lint/internal/base/memo"
)

// ID judges the value of an id attribute.
func ID(id string) string { return judge(id, idPatterns(), valuePatterns()) }

// Class judges one class name.
func Class(class string) string {
	// Utility classes spell out their values: bg-[#1a2b3c], w-[320px].
	if strings.ContainsAny(class, "[(") {
		return ""
	}
	if isStyledClass(class) {
		return "a class from styled-components"
	}
	if origin := judge(class, classPatterns(), valuePatterns()); origin != "" {
		return origin
	}
	if isMinifiedClass(class) {
		return "a class that a build has shortened or hashed"
	}
	return ""
}

// AttributeName judges the name of an attribute.
func AttributeName(name string) string { return judge(name, namePatterns()) }

// Attribute judges an attribute's name, and its value by what that attribute holds.
func Attribute(name, value string) string {
	if origin := AttributeName(name); origin != "" {
		return origin
	}
	return Value(name, value)
}

// Value judges the value of the named attribute.
func Value(name, value string) string {
	name = ascii.Lower(name)
	switch name {
	case "id":
		return ID(value)
	case "class":
		return first(ascii.Fields(value), Class)
	case "for", "form", "list", "headers", "popovertarget", "aria-labelledby", "aria-describedby",
		"aria-controls", "aria-owns", "aria-activedescendant", "aria-errormessage", "aria-details":
		return first(ascii.Fields(value), ID)
	case "style":
		if pixels().MatchString(value) {
			return "a measure that layout or a script sets"
		}
	case "name":
		return judge(value, formNamePatterns(), valuePatterns())
	case "data-aura-rendered-by", "data-reactid", "data-ember-action", "data-svelte-h", "data-hk":
		if value != "" {
			return "a number that the framework gives out while it renders"
		}
	case "href", "data-target", "data-bs-target":
		if id, isFragment := strings.CutPrefix(value, "#"); isFragment {
			return ID(id)
		}
	}
	// Other attributes hold prose, addresses and data, where anything may stand.
	if strings.HasPrefix(name, "data-") && !strings.ContainsAny(value, " /{") {
		return judge(value, valuePatterns())
	}
	return ""
}

func first(tokens []string, judge func(string) string) string {
	for _, t := range tokens {
		if origin := judge(t); origin != "" {
			return origin
		}
	}
	return ""
}

func judge(token string, lists ...[]*pattern) string {
	// Longer text is data, not a name.
	const maxLength = 256
	if len(token) > maxLength || isPlainWords(token) && !hasFrameworkPrefix(token) {
		return ""
	}
	for _, list := range lists {
		for _, p := range list {
			if p.matches(token) {
				return p.origin
			}
		}
	}
	if looksRandom(token) {
		return "a hash or a random string"
	}
	return ""
}

// isPlainWords passes over the commonest tokens, such as "site-header", at no cost.
func isPlainWords(token string) bool {
	for i := range len(token) {
		if c := token[i]; !isLower(c) && c != '-' {
			return false
		}
	}
	return true
}

func hasFrameworkPrefix(token string) bool {
	prefix, _, _ := strings.Cut(token, "-")
	switch prefix {
	case "css", "svelte", "sc", "astro", "emotion", "jsx", "b", "lwc":
		return true
	}
	return strings.HasPrefix(token, "data-v-") || strings.HasPrefix(token, "data-astro-cid-")
}

var pixels = memo.Regexp(`\d\dpx`)
