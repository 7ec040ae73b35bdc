package repair

import (
	"cmp"
	"path"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/net/html/atom"

	"github.com/dgx-lint/dgx-lint/internal/base/words"
	"github.com/dgx-lint/dgx-lint/internal/web/aria"
	"github.com/dgx-lint/dgx-lint/internal/web/dom"
	"github.com/dgx-lint/dgx-lint/internal/web/page"
	"github.com/dgx-lint/dgx-lint/internal/web/traits"
	"github.com/dgx-lint/dgx-lint/internal/web/traits/record"
)

// keyNames counts how often each name was wanted.
type keyNames map[string]int

// claim returns an unused name such as pay_now_button, or green_tea_remove_button under the scope green_tea_row.
func (used keyNames) claim(p *page.Page, n *dom.Node, scopeKey string) string {
	words, noun := subjectWords(p, n), nounFor(p, n)
	if scopeKey != "" {
		scope := strings.Split(scopeKey, "_")
		subject := slices.DeleteFunc(slices.Clone(scope), isNoun)
		if len(subject) == 0 {
			subject = scope
		}
		words = prefixed(subject[:min(len(subject), mostKeyWords)], words)
	}
	wanted := nameOf(words, noun)
	if used[wanted] > 0 {
		// A twin is named after where it stands, and numbered only if that does not help.
		if other := nameOf(prefixed(contextWords(p, n), words), noun); used[other] == 0 {
			wanted = other
		}
	}
	name := wanted
	for used[name] > 0 {
		used[wanted]++
		name = wanted + "_" + strconv.Itoa(used[wanted])
	}
	used[name]++
	return name
}

// nameOf puts the noun last, or first where a number would lead: link_2, as in a pager.
func nameOf(words []string, noun string) string {
	switch {
	case len(words) > 0 && unicode.IsDigit([]rune(words[0])[0]):
		return noun + "_" + strings.Join(words, "_")
	case len(words) > 0 && words[len(words)-1] == noun:
		return strings.Join(words, "_")
	}
	return strings.Join(append(slices.Clip(words), noun), "_")
}

// prefixed puts those words of a prefix before some others that are not among them.
func prefixed(prefix, words []string) []string {
	return append(slices.DeleteFunc(slices.Clone(prefix), func(word string) bool { return slices.Contains(words, word) }), words...)
}

const mostKeyWords = 4

// subjectWords returns the first words of what best says what the element is about.
func subjectWords(p *page.Page, n *dom.Node) []string {
	for _, source := range [...]func(*page.Page, *dom.Node) []string{spokenNames, writtenNames, namesFromContent} {
		for _, name := range source(p, n) {
			if words := keyWords(n, p.Mask(name)); len(words) > 0 {
				return words
			}
		}
	}
	return nil
}

// spokenNames returns what a person would call the element.
func spokenNames(p *page.Page, n *dom.Node) (names []string) {
	const mostPartsOfName = 4
	role := p.Aria().Role(n)
	if role == "listitem" || !takesText(n) || role == "" && n.Atom != atom.Label {
		names = append(names, looseText(n))
	}
	if caption := captionOf(n); caption != nil && (role == "" || !takesText(n) || len(n.Descendants()) > mostPartsOfName) {
		names = append(names, p.Text().Of(caption))
	}
	if role != "row" && (traits.IsControl(p, n) || !aria.NamedFromContent(role) || len(n.Descendants()) <= mostPartsOfName) {
		names = append(names, cmp.Or(p.Aria().Name(n), p.Aria().NameIfShown(n)))
	}
	if len(n.Descendants()) <= 1 && takesText(n) {
		names = append(names, p.Text().Of(n))
	}
	if found := landmarks(p, n, nil); len(found) > 0 && (role == "listitem" || role == "row" || record.Is(p, n)) {
		names = append(names, p.Text().Of(found[0]))
	}
	return append(names, n.Attr("aria-label"))
}

// writtenNames returns what its attributes and its neighbour call it.
func writtenNames(p *page.Page, n *dom.Node) (names []string) {
	for _, attribute := range [...]string{traits.TestAttributes[0], "id", "name", "placeholder"} {
		if isSteady(n, attribute) {
			names = append(names, words.SplitHumps(n.Attr(attribute), " "))
		}
	}
	names = append(names, n.Attr("title"))
	if before := n.PrevElement(); before != nil && n.FirstChild == nil && (before.Atom == atom.Label || hasOwnText(before)) {
		names = append(names, p.Text().Of(before))
	}
	if href, _, _ := strings.Cut(n.Attr("href"), "?"); len(addressTestsOf(n, "href")) > 0 {
		names = append(names, strings.TrimSuffix(path.Base(href), path.Ext(href)))
	}
	return names
}

func namesFromContent(p *page.Page, n *dom.Node) (names []string) {
	if isLandmark(p.Aria().Role(n)) {
		return nil
	}
	if found := landmarks(p, n, nil); len(found) > 0 && len(n.Descendants()) <= largestControl {
		names = append(names, p.Text().Of(found[0]))
	} else if takesText(n) && len(n.Descendants()) <= mostParts {
		names = append(names, p.Text().Of(n))
	}
	for _, class := range tellingClasses(n) {
		names = append(names, words.SplitHumps(withoutLibraryPrefix(class), " "))
	}
	return names
}

// withoutLibraryPrefix makes "icon" of "md-icon".
func withoutLibraryPrefix(class string) string {
	const longestPrefix = 2
	if prefix, rest, ok := strings.Cut(class, "-"); ok && len(prefix) <= longestPrefix {
		return rest
	}
	return class
}

// contextWords names the part of the page that an element is in.
func contextWords(p *page.Page, n *dom.Node) []string {
	const mostWords, mostLevels = 2, 8
	above := n.ParentOrHost()
	for level := 0; level < mostLevels && above != nil && above.Atom != atom.Body; level, above = level+1, above.ParentOrHost() {
		names := []string{above.Attr("aria-label")}
		if caption := captionOf(above); caption != nil {
			names = append(names, p.Text().Of(caption))
		}
		if heading := headingOf(p, above); heading != nil && !heading.Contains(n) {
			names = append(names, p.Text().Of(heading))
		}
		if isSteady(above, "id") {
			names = append(names, words.SplitHumps(above.Attr("id"), " "))
		}
		if isLandmark(p.Aria().Role(above)) {
			names = append(names, nounFor(p, above))
		}
		if classes := tellingClasses(above); len(classes) > 0 && len(above.Tree.ByClass(classes[0])) == 1 {
			names = append(names, words.SplitHumps(withoutLibraryPrefix(classes[0]), " "))
		}
		for _, name := range names {
			if words := keyWords(above, p.Mask(name)); len(words) > 0 {
				return words[:min(len(words), mostWords)]
			}
		}
	}
	return nil
}

// headingOf returns the heading that opens a section, or nil.
func headingOf(p *page.Page, section *dom.Node) *dom.Node {
	const mostSearched = 12
	for _, n := range section.Descendants()[:min(len(section.Descendants()), mostSearched)] {
		if p.Aria().Role(n) == "heading" || n.Atom == atom.Legend {
			return n
		}
	}
	return nil
}
