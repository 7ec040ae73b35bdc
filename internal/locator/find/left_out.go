package find

import (
	"slices"
	"strings"

	"github.com/dgx-lint/dgx-lint/internal/base/ascii"
	"github.com/dgx-lint/dgx-lint/internal/locator"
)

// leftOutOfTraces says what a locator asks about that Playwright's traces do not record, or returns "".
func leftOutOfTraces(l *locator.Locator) string {
	var names []string
	for _, term := range locator.Terms(l) {
		switch {
		case term.Attribute != "":
			names = append(names, "@"+term.Attribute)
		case term.Kind == locator.TagTerm:
			names = append(names, ascii.Lower(term.Text.Value))
		case term.Kind == locator.PseudoClassTerm:
			names = append(names, ":"+term.Text.Value)
		}
	}
	asks := func(some ...string) bool {
		return slices.ContainsFunc(some, func(name string) bool { return slices.Contains(names, name) })
	}
	var what string
	switch {
	case asks("script", "noscript"):
		what = "script and noscript elements"
	case asks("iframe", "frame") && asks("@src", "@srcdoc", "@sandbox"):
		what = "the src, srcdoc and sandbox that a frame was written with"
	case asks("style") && slices.ContainsFunc(names, func(name string) bool { return strings.HasPrefix(name, "@") }):
		what = "the attributes of style elements"
	case asks("link") && asks("@rel", "@as"), asks("meta") && asks("@http-equiv"):
		what = "resource hints and some meta elements"
	case asks("@onclick", "@onchange", "@onsubmit", "@oninput", "@onkeydown", "@onmouseover"):
		what = "the code in on… attributes"
	case asks(":focus", ":focus-within", ":focus-visible", ":hover", ":active", ":target", ":indeterminate"):
		what = "focus, the pointer and the like"
	default:
		return ""
	}
	return "a trace leaves out " + what
}
