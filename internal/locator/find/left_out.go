package find

import (
	"slices"
	"strings"

	"github.com/dgx-lint/dgx-lint/internal/base/ascii"
	"github.com/dgx-lint/dgx-lint/internal/locator"
	"github.com/dgx-lint/dgx-lint/internal/web/css"
	"github.com/dgx-lint/dgx-lint/internal/web/xpath"
	"github.com/dgx-lint/dgx-lint/schema"
)

// leftOutOfTraces says what a locator asks about that Playwright's traces do not record, or returns "".
func leftOutOfTraces(l *locator.Locator) string {
	var names []string
	for link := range l.Searches() {
		names = append(names, namesIn(link)...)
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
	case asks("style") && slices.ContainsFunc(names, func(name string) bool { return name[0] == '@' }):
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

// namesIn returns the tags, the attributes with an @ and the pseudo-classes with a colon that a search names.
func namesIn(link *locator.Link) (names []string) {
	switch {
	case link.CSS != nil:
		prefixes := map[css.Kind]string{css.Type: "", css.Attribute: "@", css.PseudoClass: ":", css.ID: "@id ", css.Class: "@class "}
		for s := range link.CSS.Simples() {
			if prefix, named := prefixes[s.Kind]; named {
				name, _, _ := strings.Cut(prefix+s.Name, " ")
				names = append(names, name)
			}
		}
	case link.XPath != nil:
		xpath.Walk(link.XPath.Root, func(n xpath.Node) bool {
			if path, isPath := n.(*xpath.Path); isPath {
				names = append(names, stepNames(path)...)
			}
			return true
		})
	case link.Search.Type == schema.DataAttr:
		names = append(names, "@"+ascii.Lower(link.Search.Query))
	}
	return slices.DeleteFunc(names, func(name string) bool { return name == "" })
}

func stepNames(path *xpath.Path) (names []string) {
	for _, step := range path.Steps {
		if step.Axis == xpath.Attribute {
			names = append(names, "@"+ascii.Lower(step.Name))
		} else {
			names = append(names, ascii.Lower(step.Name))
		}
	}
	return names
}
