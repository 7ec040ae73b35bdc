package find

import (
	"slices"
	"strings"

	"github.com/dgx-lint/dgx-lint/internal/base/ascii"
	"github.com/dgx-lint/dgx-lint/internal/base/words"
	"github.com/dgx-lint/dgx-lint/internal/locator"
	"github.com/dgx-lint/dgx-lint/internal/web/dom"
	"github.com/dgx-lint/dgx-lint/internal/web/page"
	"github.com/dgx-lint/dgx-lint/internal/web/secret"
	"github.com/dgx-lint/dgx-lint/internal/web/snapfile"
)

var handlers = []string{"@onclick", "@onchange", "@onsubmit", "@oninput", "@onkeydown", "@onmouseover"}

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
	case asks(handlers...):
		what = "the code in on… attributes"
	case asks(":focus", ":focus-within", ":focus-visible", ":hover", ":active", ":target", ":indeterminate"):
		what = "focus, the pointer and the like"
	default:
		return ""
	}
	return "a trace leaves out " + what
}

// leftOutOfSnapshots says what a locator asks for that the page may have had before it was saved, or returns "".
func leftOutOfSnapshots(p *page.Page, l *locator.Locator) string {
	for _, term := range locator.Terms(l) {
		if slices.Contains(handlers, "@"+term.Attribute) {
			return "a snapshot leaves out on… attributes"
		}
		isUtility := term.Kind == locator.ClassTerm && strings.ContainsAny(term.Text.Value, snapfile.UtilitySigns)
		if p.IsLean() && (isUtility || snapfile.Draws(term.Attribute)) {
			return "a page from a trace leaves out how icons are drawn, and utility classes that do not style it"
		}
		masked := secret.Tokens(term.Text.Value)
		for _, random := range secret.Random(masked) {
			masked = strings.ReplaceAll(masked, random, secret.Mask)
		}
		holdsMask := func(n *dom.Node) bool {
			if term.IsWords() {
				return strings.Contains(p.Text().Of(n), masked)
			}
			return strings.Contains(n.Attr(term.Attribute), masked)
		}
		if masked != term.Text.Value && slices.ContainsFunc(p.DOM().Elements, holdsMask) {
			return "a snapshot masks keys, hashes and long ids, and has " + words.Quote(masked) + " where one stood"
		}
	}
	return ""
}
