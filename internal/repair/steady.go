package repair

import (
	"strings"

	"github.com/dgx-lint/dgx-lint/internal/web/dom"
	"github.com/dgx-lint/dgx-lint/internal/web/page"
	"github.com/dgx-lint/dgx-lint/internal/web/traits/generated"
	"github.com/dgx-lint/dgx-lint/internal/web/traits/volatile"
	"github.com/dgx-lint/dgx-lint/schema"
)

// isStable judges an attribute's value by its look.
func isStable(attribute, value string) bool {
	return isChosenByHand(attribute, value) && (!volatile.IsProse(attribute) || len(volatile.Parts(value)) == 0)
}

// isSteady judges an element's attribute by its page too.
func isSteady(n *dom.Node, attribute string) bool {
	value := n.Attr(attribute)
	if !isChosenByHand(attribute, value) {
		return false
	}
	if volatile.IsProse(attribute) {
		return isWhole(n, value)
	}
	return volatile.SeriesOf(n.Tree, attribute, value).Size == 0
}

func isChosenByHand(attribute, value string) bool {
	if strings.TrimSpace(value) == "" || len(value) > longestValue || generated.Attribute(attribute, value) != "" {
		return false
	}
	id, refers := volatile.ReferredID(attribute, value)
	if attribute == "id" || attribute == "data-id" {
		id, refers = value, true
	}
	return !refers || !startsACount(id)
}

// startsACount holds for "editor-0" and "tab_2". Such an id may be the first of a series that the page does not show yet.
func startsACount(id string) bool {
	const longestCount = 2
	words := strings.TrimRight(id, "0123456789")
	digits := len(id) - len(words)
	return digits > 0 && digits <= longestCount && (words == "" || strings.ContainsAny(words[len(words)-1:], "-_:"))
}

// Appearance is an element on one version of a page.
type Appearance struct {
	Page    *page.Page
	Element *dom.Node
}

// drift is what has counted on between two appearances of an element, and so will again.
type drift struct {
	facts map[string]bool
	name  string
}

func driftBetween(was, now Appearance) drift {
	countedOn := func(a, b string) bool { return a != b && volatile.Shape(a) == volatile.Shape(b) }
	d := drift{facts: map[string]bool{"text": countedOn(was.Page.Text().Of(was.Element), now.Page.Text().Of(now.Element))}}
	for _, a := range now.Element.Attrs {
		d.facts[a.Key] = countedOn(was.Element.Attr(a.Key), a.Val)
	}
	if name := now.Page.Aria().Name(now.Element); countedOn(was.Page.Aria().Name(was.Element), name) {
		d.name = name
	}
	return d
}

func (d drift) touches(c candidate) bool {
	return d.facts[c.fact] || d.name != "" && (c.Query == d.name || c.Name != nil && *c.Name == d.name)
}

// sharedNameCandidates asks for the words of a name that two appearances have in common, such as "Signed in as".
func sharedNameCandidates(now, other Appearance) []candidate {
	semantics := now.Page.Aria()
	role, name, otherName := semantics.Role(now.Element), semantics.Name(now.Element), other.Page.Aria().Name(other.Element)
	if role == "" || name == otherName {
		return nil
	}
	var candidates []candidate
	for _, shared := range phrasesOf(sharedWords(name, otherName)) {
		candidates = append(candidates, candidate{Strategy: schema.Strategy{Type: schema.Role, Query: role, Name: &shared.text, Exact: new(false)}})
	}
	return candidates
}
