package repair

import (
	"slices"
	"strings"
	"unicode"

	"golang.org/x/net/html/atom"

	"github.com/dgx-lint/dgx-lint/internal/web/dom"
	"github.com/dgx-lint/dgx-lint/internal/web/page"
	"github.com/dgx-lint/dgx-lint/internal/web/traits/record"
)

// keyWords returns the first words of one of an element's texts that will not change.
func keyWords(n *dom.Node, text string) []string {
	const longestWord = 20
	phrases := phrasesIn(n, text)
	if len(phrases) == 0 {
		return nil
	}
	text = phrases[0].text
	// What follows in brackets is a shortcut or an aside.
	if main, _, _ := strings.Cut(text, " ("); main != "" {
		text = main
	}
	words := strings.FieldsFunc(strings.ToLower(strings.NewReplacer("'", "", "’", "").Replace(text)), func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !unicode.IsMark(r)
	})
	if len(words) > mostKeyWords {
		if telling := slices.DeleteFunc(slices.Clone(words), isFiller); len(telling) > 0 {
			words = telling
		}
	}
	words = words[:min(len(words), mostKeyWords)]
	for i, word := range words {
		if characters := []rune(word); len(characters) > longestWord {
			words[i] = string(characters[:longestWord])
		}
	}
	return words
}

// isFiller knows the English words that a long name can do without.
func isFiller(word string) bool {
	return slices.Contains([]string{"a", "an", "the", "of", "to", "for", "on", "and", "is", "your", "this", "with", "by"}, word)
}

// isNoun holds for what nounFor calls a container.
func isNoun(word string) bool {
	return slices.Contains([]string{"row", "item", "section", "frame", "form", "dialog", "nav", "menu", "list", "table", "toolbar", "dropdown", "group", "region"}, word)
}

// nounFor says what kind of thing the element is, in the words that test authors use.
func nounFor(p *page.Page, n *dom.Node) string {
	switch role := p.Aria().Role(n); {
	case n.Atom == atom.Select, n.Atom == atom.Form, n.Atom == atom.Label, n.Atom == atom.Header, n.Atom == atom.Footer, n.Atom == atom.Nav:
		return n.Name
	case n.IsFrame():
		return "frame"
	case role == "combobox" && n.Atom != atom.Input:
		return "dropdown"
	case role == "textbox", role == "searchbox", role == "spinbutton", role == "combobox":
		return "input"
	case role == "listitem":
		return "item"
	case role == "listbox":
		return "list"
	case role == "img":
		return "image"
	case role != "" && role != "none" && role != "presentation" && role != "generic":
		return role
	}
	return nounWithoutRole(p, n)
}

func nounWithoutRole(p *page.Page, n *dom.Node) string {
	if n.Shadow != nil {
		if inner := controlsIn(p, n); len(inner) == 1 {
			return nounFor(p, inner[0])
		}
	}
	switch {
	case record.Is(p, n):
		return "item"
	case isMarkedForAction(p, n):
		return "button"
	case n.FirstElement() != nil:
		return "section"
	case n.FirstChild != nil:
		return "text"
	}
	return "element"
}
