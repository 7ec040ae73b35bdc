package heal

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/dgx-lint/dgx-lint/internal/base/words"
	"github.com/dgx-lint/dgx-lint/internal/keys/keyset"
	"github.com/dgx-lint/dgx-lint/internal/locator"
	"github.com/dgx-lint/dgx-lint/internal/locator/compile"
	"github.com/dgx-lint/dgx-lint/internal/repair"
	"github.com/dgx-lint/dgx-lint/internal/web/dom"
	"github.com/dgx-lint/dgx-lint/internal/web/page"
	"github.com/dgx-lint/dgx-lint/internal/web/traits"
	"github.com/dgx-lint/dgx-lint/internal/web/traits/similar"
)

// mayBeABug ends each objection to a repair.
const mayBeABug = "this may be a bug in the application"

// comparison is a key's element before and after a change. To find it again is one thing; this says whether that may be written.
type comparison struct {
	*Verdict
	old, now *page.Page
	// lost are the terms that the key had and its repair lacks. With no repair, they are all of them.
	lost []locator.Term
	// isReworded is set if the application's own change has put the element's new words in the place of a lost term.
	isReworded bool
}

// objection says why a repair could turn a test green that is red for good reason, or returns "".
func (h *Healer) objection(v *Verdict) string {
	c := comparison{Verdict: v, old: h.Old, now: h.Now, lost: lostTerms(v)}
	c.isReworded = h.Successor != nil && slices.ContainsFunc(c.lost, func(t locator.Term) bool {
		next := h.Successor(t)
		return next != "" && strings.Contains(captionOf(h.Now, v.Element), next) && !similar.Contradicts(t.Text.Value, next)
	})
	if v.Key.Purpose == keyset.Action {
		return cmp.Or(c.nowHidden(), c.otherKind(), c.otherCaption(), c.otherAddress(), c.otherScope())
	}
	return cmp.Or(c.otherWords(), c.otherState(), c.otherMarks(), c.otherScope(), c.leftItsScope(h.matcher()), c.otherPlace(), c.repeated())
}

func lostTerms(v *Verdict) (lost []locator.Term) {
	var kept []locator.Term
	for _, s := range v.Tries {
		l := compile.Strategy(&s, nil)
		if v.Change != nil {
			l = v.Change.Locator
		}
		kept = append(kept, locator.Terms(l)...)
	}
	for _, l := range v.Key.Locators {
		lost = append(lost, slices.DeleteFunc(locator.Terms(l), func(t locator.Term) bool {
			return slices.ContainsFunc(kept, func(other locator.Term) bool {
				return other.Text.Value == t.Text.Value && other.Negated == t.Negated && (other.Kind == t.Kind || other.IsProse() && t.IsProse())
			})
		})...)
	}
	return lost
}

func changed(what, old, now string) string {
	const longest = 80
	return fmt.Sprintf("%s was %s and is now %s", what, words.Quote(words.Shorten(old, longest)), words.Quote(words.Shorten(now, longest)))
}

// captionOf returns the words by which a person knows an element.
func captionOf(p *page.Page, n *dom.Node) string {
	return cmp.Or(p.Aria().Name(repair.ControlOf(p, n)), p.Text().Of(n), n.Attr("placeholder"), n.Attr("aria-label"), n.Attr("title"))
}

// marksOf returns what tells the purpose of an element that has no words, such as its id and its icon's class.
func marksOf(n *dom.Node) string {
	var marks []string
	for _, inner := range append([]*dom.Node{n}, n.Descendants()...) {
		for _, name := range slices.Concat(traits.TestAttributes, []string{"id", "class", "name", "data-icon", "src"}) {
			marks = append(marks, strings.Fields(inner.Attr(name))...)
		}
	}
	return strings.Join(marks, " ")
}

// otherScope is about the words that pick a row or a dialog, and the conditions of a filter.
func (c comparison) otherScope() string {
	if c.Change == nil {
		return ""
	}
	old := c.Key.Locators[0]
	own := strings.ToLower(captionOf(c.old, c.Old) + " " + c.old.Text().Of(c.Old))
	for _, t := range c.lost {
		isOwn := strings.Contains(own, strings.ToLower(t.Text.Value)) || t.Link == old.LastSearch() && t.Regexp != nil
		saysTheSame := func(other locator.Term) bool {
			return other.IsProse() && similar.SaysTheSame(t.Text.Value, other.Text.Value)
		}
		isKept := c.Key.Purpose == keyset.Action && slices.ContainsFunc(locator.Terms(c.Change.Locator), saysTheSame)
		if t.IsProse() && !isOwn && !isKept && !c.isReworded {
			return "it no longer stands with " + words.Quote(t.Text.Value)
		}
	}
	return ""
}
