package css

import (
	"cmp"
	"strings"

	"golang.org/x/net/html/atom"

	"github.com/dgx-lint/dgx-lint/internal/base/ascii"
	"github.com/dgx-lint/dgx-lint/internal/web/dom"
	"github.com/dgx-lint/dgx-lint/internal/web/form"
)

// inherit gives each element of a tree its own value, or else that of its parent or host.
func inherit(tree *dom.Tree, top string, own func(*dom.Node) (string, bool)) []string {
	values := make([]string, len(tree.Nodes))
	values[0] = top
	for _, n := range tree.Elements {
		value, ok := own(n)
		if !ok {
			value = values[n.Parent.Order]
		}
		values[n.Order] = value
	}
	return values
}

type (
	languages  struct{ byOrder []string }
	directions struct{ byOrder []string }
)

func hasLanguage(n *dom.Node, want string) bool {
	language := languageOf(n)
	return len(language) >= len(want) && ascii.EqualFold(language[:len(want)], want) &&
		(len(language) == len(want) || language[len(want)] == '-') && isLanguageTag(language)
}

func isLanguageTag(text string) bool {
	for subtag := range strings.SplitSeq(ascii.Lower(text), "-") {
		if subtag == "" || len(subtag) > 8 || strings.Trim(subtag, "abcdefghijklmnopqrstuvwxyz0123456789") != "" {
			return false
		}
	}
	return true
}

func languageOf(n *dom.Node) string { return dom.Derived(n.Tree, findLanguages).byOrder[n.Order] }

func findLanguages(tree *dom.Tree) *languages {
	top := ""
	if tree.IsShadow() {
		top = languageOf(tree.Host)
	} else {
		for _, meta := range tree.ByTag("meta") {
			if content, ok := meta.Lookup("content"); ok && ascii.EqualFold(meta.Attr("http-equiv"), "content-language") {
				top = content
			}
		}
	}
	return &languages{inherit(tree, top, func(n *dom.Node) (string, bool) {
		if language, ok := n.GetAttribute("xml:lang"); ok && n.Namespace != dom.HTML {
			return language, true
		}
		language, ok := n.Lookup("lang")
		return language, ok && n.Namespace != dom.MathML
	})}
}

func directionOf(n *dom.Node) string { return dom.Derived(n.Tree, findDirections).byOrder[n.Order] }

func findDirections(tree *dom.Tree) *directions {
	top := "ltr"
	if tree.IsShadow() {
		top = directionOf(tree.Host)
	}
	return &directions{inherit(tree, top, func(n *dom.Node) (string, bool) {
		switch dir := statedDirection(n); {
		case dir == "auto":
			return autoDirection(n), true
		case dir == "" && form.InputType(n) == "tel":
			return "ltr", true
		default:
			return dir, dir != ""
		}
	})}
}

func statedDirection(n *dom.Node) string {
	switch dir := ascii.Lower(n.Attr("dir")); {
	case n.Namespace == dom.HTML && (dir == "ltr" || dir == "rtl" || dir == "auto"):
		return dir
	case n.Atom == atom.Bdi:
		return "auto"
	}
	return ""
}

// autoDirection is the direction of the first strong character of n's own text.
func autoDirection(n *dom.Node) string {
	dir := ""
	if n.Atom == atom.Input || n.Atom == atom.Textarea {
		if n.Atom == atom.Textarea || among(form.InputType(n), "hidden text search tel url email password submit reset button") {
			dir = form.StrongDirection(form.Value(n))
		}
	}
	for i := n.Order + 1; i < n.End && dir == ""; i++ {
		switch below := n.Tree.Nodes[i]; {
		case below.Kind == dom.Text:
			dir = form.StrongDirection(below.Data())
		case below.Atom == atom.Script || below.Atom == atom.Style || below.Atom == atom.Textarea || statedDirection(below) != "":
			i = below.End - 1
		case below.Atom == atom.Slot && n.Tree.IsShadow():
			dir = directionOf(n.Tree.Host)
		}
	}
	return cmp.Or(dir, "ltr")
}
