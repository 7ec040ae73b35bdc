package diagnose

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/dgx-lint/dgx-lint/internal/base/guess"
	"github.com/dgx-lint/dgx-lint/internal/base/jstext"
	"github.com/dgx-lint/dgx-lint/internal/base/words"
	"github.com/dgx-lint/dgx-lint/internal/locator"
	"github.com/dgx-lint/dgx-lint/internal/web/dom"
)

// nearest is guess.Nearest with the element that the text belongs to. Texts are compared as they look.
type nearest struct {
	*guess.Nearest
	wanted string
	node   *dom.Node
	// text is the best so far as the page has it.
	text string
	// pattern is how the link compares the wanted text, as far as that is known.
	pattern locator.Pattern
}

func (s search) nearestTo(text string) *nearest {
	n := &nearest{Nearest: guess.NearestTo(looks(text)), wanted: text}
	for _, term := range s.link.Terms() {
		if jstext.Collapse(term.Text.Value) == jstext.Collapse(text) {
			n.pattern = term.Pattern
		}
	}
	return n
}

func (n *nearest) offer(node *dom.Node, text string) {
	// A text may be as long as the page, and Offer would turn it down.
	if len(text) <= longerAtMost*(len(n.wanted)+1) && n.Offer(looks(text)) {
		n.node, n.text = node, text
	}
}

const longerAtMost = 16

// clue completes "the nearest ..." with the text that was found.
func (n *nearest) clue(lead string) Clue {
	if n.Likeness < leastLikeness {
		return Clue{}
	}
	clue := Clue{Reason: "the nearest " + lead + " " + words.Quote(n.text), Nearest: n.node, Strength: near * n.Likeness}
	clue.hasOtherNumber = differInNumberAlone(looks(n.text), looks(n.wanted))
	if difference := unseenDifference(n.text, n.wanted); difference != "" {
		clue.Reason += ", which only looks the same: " + difference
		clue.Help, clue.Strength = "copy the text from the page", exactButOther
	} else if difference := n.difference(); difference != "" {
		clue.Reason += ", which differs in " + difference
	}
	return clue
}

// difference names what keeps the text from holding the wanted one, if that is easily overlooked.
func (n *nearest) difference() string {
	joined := func(text string) string { return strings.Join(strings.Fields(text), "") }
	text, wanted := strings.ToLower(n.text), strings.ToLower(n.wanted)
	switch {
	case n.pattern.Regexp != nil || strings.Contains(n.text, n.wanted):
		return ""
	case strings.Contains(text, wanted) && !n.pattern.IgnoreCase:
		return "case"
	case text != wanted && joined(text) == joined(wanted):
		return "white space"
	}
	return unseenDifference(n.text, n.wanted)
}

// unseenDifference names the code points that keep a text from holding the wanted one, if it looks as if it did.
func unseenDifference(text, wanted string) string {
	text, wanted = strings.ToLower(text), strings.ToLower(wanted)
	seemsPart := strings.Contains(looks(text), looks(wanted)) && !strings.Contains(text, wanted)
	if looks(text) != looks(wanted) && !seemsPart {
		return ""
	}
	var parts []string
	if only := codePointsOnlyIn(text, wanted); only != "" {
		parts = append(parts, "the page has "+only)
	}
	if only := codePointsOnlyIn(wanted, text); only != "" {
		parts = append(parts, "the locator has "+only)
	}
	return strings.Join(parts, ", and ")
}

const mostCodePoints = 3

func codePointsOnlyIn(text, other string) string {
	var names []string
	for i, r := range text {
		isNew := !strings.ContainsRune(other, r) && !strings.ContainsRune(text[:i], r)
		if isNew && looks(string(r)) != string(r) || isNew && unicode.IsMark(r) {
			names = append(names, fmt.Sprintf("%U (%s)", r, kindOf(r)))
		}
	}
	return words.List(names[:min(len(names), mostCodePoints)], "and")
}

func kindOf(r rune) string {
	switch {
	case unicode.IsMark(r):
		return "a combining mark"
	case unicode.Is(unicode.Bidi_Control, r):
		return "a direction mark"
	case unicode.Is(unicode.Cf, r):
		return "an invisible character"
	case unicode.IsSpace(r):
		return "a special space"
	case strings.ContainsRune("‘’“”", r):
		return "the curly quote " + string(r)
	case unicode.Is(unicode.Cyrillic, r):
		return "Cyrillic " + string(r)
	case unicode.Is(unicode.Greek, r):
		return "Greek " + string(r)
	}
	return string(r)
}

// Each of these is drawn like the character below it, in lower or in upper case.
const (
	lookAlikes = "авекмнорстухіјѕαβεζηικμνορτυχ‘’“”‐–—−"
	lookedLike = `abekmhopctyxijsabezhikmnoptyx''""----`
)

// looks returns a text in a form that is the same for all texts that look the same.
func looks(text string) string {
	if !strings.ContainsFunc(text, func(r rune) bool { return r >= utf8.RuneSelf }) {
		return text
	}
	return strings.Map(func(r rune) rune {
		if unicode.Is(unicode.Cf, r) || unicode.Is(unicode.Variation_Selector, r) {
			return -1
		}
		if at := strings.IndexRune(lookAlikes, unicode.ToLower(r)); at >= 0 {
			return rune(lookedLike[utf8.RuneCountInString(lookAlikes[:at])])
		}
		return r
	}, norm.NFKD.String(text))
}
