package htmlparse

import (
	"slices"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/dgx-lint/dgx-lint/internal/base/ascii"
	"github.com/dgx-lint/dgx-lint/internal/web/dom"
)

var listedTags = [...]atom.Atom{atom.Button, atom.Fieldset, atom.Input, atom.Object, atom.Output, atom.Select, atom.Textarea}

// formOwners returns the form of each control that is written between a form's tags.
// In markup such as <table><form><tr>, the form is closed at once and still owns them.
func formOwners(text string, src *dom.Source) map[*html.Node]*html.Node {
	var forms, controls []*html.Node
	inside := 0
	for n := range src.Root.Descendants() {
		if isHTML(n, atom.Form) {
			forms = append(forms, n)
		} else if n.Namespace == "" && n.Type == html.ElementNode && slices.Contains(listedTags[:], n.DataAtom) {
			controls = append(controls, n)
			if isInForm(n) {
				inside++
			}
		}
	}
	if len(forms) == 0 || countWrittenInForms(text) == inside {
		return nil
	}
	offsets, ends := Offsets(text, src), formEndTags(text)
	slices.SortFunc(forms, func(a, b *html.Node) int { return offsets[a] - offsets[b] })
	owners := map[*html.Node]*html.Node{}
	for _, control := range controls {
		after, _ := slices.BinarySearchFunc(forms, offsets[control], func(form *html.Node, at int) int { return offsets[form] - at })
		if after == 0 {
			continue
		}
		if end, _ := slices.BinarySearch(ends, offsets[forms[after-1]]); end == len(ends) || ends[end] > offsets[control] {
			owners[control] = forms[after-1]
		}
	}
	return owners
}

func isInForm(n *html.Node) bool {
	for n != nil && !isHTML(n, atom.Form) {
		n = n.Parent
	}
	return n != nil
}

// countWrittenInForms is a quick count that scripts and comments can mislead, which only costs the exact one.
func countWrittenInForms(text string) (count int) {
	open := false
	for tag := range strings.SplitSeq(text, "<") {
		switch name := ascii.Lower(tag[:strings.IndexAny(tag[:min(len(tag), len("fieldset>"))]+">", ascii.Space+">")]); name {
		case "form", "/form":
			open = name == "form"
		default:
			if open && slices.Contains(listedTags[:], atom.Lookup([]byte(strings.TrimSuffix(name, "/")))) {
				count++
			}
		}
	}
	return count
}

func formEndTags(text string) (offsets []int) {
	tokens, offset, templates := html.NewTokenizer(strings.NewReader(text)), 0, 0
	for kind := tokens.Next(); kind != html.ErrorToken; kind = tokens.Next() {
		offset += len(tokens.Raw())
		switch name, _ := tokens.TagName(); {
		case string(name) == templateTag && kind == html.EndTagToken:
			templates = max(templates-1, 0)
		case string(name) == templateTag:
			templates++
		case string(name) == "form" && kind == html.EndTagToken && templates == 0:
			offsets = append(offsets, offset-1)
		}
	}
	return offsets
}
