package repair

import (
	"cmp"
	"path"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/net/html/atom"

	"github.com/dgx-lint/dgx-lint/internal/locator/similar"
	"github.com/dgx-lint/dgx-lint/internal/web/aria"
	"github.com/dgx-lint/dgx-lint/internal/web/dom"
	"github.com/dgx-lint/dgx-lint/internal/web/page"
)

// keyNames counts how often each name was wanted.
type keyNames map[string]int

// claim returns an unused name such as pay_now_button, or green_tea_remove_button under the scope green_tea_row.
func (used keyNames) claim(p *page.Page, n *dom.Node, scopeKey string) string {
	words := subjectWords(p, n)
	if noun := nounFor(p, n); len(words) == 0 || words[len(words)-1] != noun {
		words = append(words, noun)
	}
	if scope := strings.Split(scopeKey, "_"); scopeKey != "" {
		if scope = scope[:max(len(scope)-1, 1)]; len(words) < len(scope) || !slices.Equal(words[:len(scope)], scope) {
			words = append(scope[:min(len(scope), mostKeyWords)], words...)
		}
	}
	wanted := strings.Join(words, "_")
	name := wanted
	for used[name] > 0 {
		used[wanted]++
		name = wanted + "_" + strconv.Itoa(used[wanted])
	}
	used[name]++
	return name
}

const mostKeyWords = 4

// subjectWords returns the first words of what best says what the element is about.
func subjectWords(p *page.Page, n *dom.Node) []string {
	var sources []string
	if role := p.Aria().Role(n); role == "listitem" || role == "" && n.Atom != atom.Label {
		sources = append(sources, looseText(n))
	}
	if role := p.Aria().Role(n); role != "row" && (isControl(p, n) || !aria.NamedFromContent(role) || len(n.Descendants()) < 5) {
		sources = append(sources, cmp.Or(p.Aria().Name(n), p.Aria().NameIfShown(n)))
	}
	for _, name := range [...]string{similar.TestAttributes[0], "id", "name", "placeholder", "title"} {
		if isStable(name, n.Attr(name)) {
			sources = append(sources, splitHumps(n.Attr(name)))
		}
	}
	if before := n.PrevElement(); before != nil && n.FirstChild == nil && (before.Atom == atom.Label || hasOwnText(before)) {
		sources = append(sources, p.Text().Of(before))
	}
	if href, _, _ := strings.Cut(n.Attr("href"), "?"); len(addressTests("href", href)) > 0 {
		sources = append(sources, strings.TrimSuffix(path.Base(href), path.Ext(href)))
	}
	if !isLandmark(p.Aria().Role(n)) {
		if found := landmarks(p, n, nil); len(found) > 0 && !isContainerOfMany(n) {
			sources = append(sources, p.Text().Of(found[0]))
		} else if takesText(n) && !isContainerOfMany(n) {
			sources = append(sources, p.Text().Of(n))
		}
		sources = append(sources, tellingClasses(n)...)
	}
	for _, source := range sources {
		if words := keyWords(p.Mask(source)); len(words) > 0 {
			return words
		}
	}
	return nil
}

func isContainerOfMany(n *dom.Node) bool { return len(n.Descendants()) > 60 }

func keyWords(text string) []string {
	const longestWord = 20
	if phrases := phrasesOf(text); len(phrases) > 0 {
		text = phrases[0].text
	}
	words := strings.FieldsFunc(strings.ToLower(strings.NewReplacer("'", "", "’", "").Replace(text)), func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !unicode.IsMark(r)
	})
	words = words[:min(len(words), mostKeyWords)]
	for i, word := range words {
		if characters := []rune(word); len(characters) > longestWord {
			words[i] = string(characters[:longestWord])
		}
	}
	return words
}

func splitHumps(identifier string) string {
	var out strings.Builder
	previous := rune(0)
	for _, r := range identifier {
		if unicode.IsLower(previous) && unicode.IsUpper(r) {
			out.WriteByte(' ')
		}
		out.WriteRune(r)
		previous = r
	}
	return out.String()
}

// nounFor says what kind of thing the element is, in the words that test authors use.
func nounFor(p *page.Page, n *dom.Node) string {
	switch role := p.Aria().Role(n); {
	case n.Atom == atom.Select, n.Atom == atom.Form, n.Atom == atom.Label, n.Atom == atom.Header, n.Atom == atom.Footer, n.Atom == atom.Nav:
		return n.Name
	case n.IsFrame():
		return "frame"
	case role == "textbox", role == "searchbox", role == "spinbutton", role == "combobox":
		return "input"
	case role == "listitem":
		return "item"
	case role == "img":
		return "image"
	case role != "" && role != "none" && role != "presentation" && role != "generic":
		return role
	case n.FirstElement() != nil:
		return "section"
	case n.FirstChild != nil:
		return "text"
	}
	return "element"
}
