package repair

import (
	"slices"

	"golang.org/x/net/html/atom"

	"github.com/dgx-lint/dgx-lint/internal/web/aria"
	"github.com/dgx-lint/dgx-lint/internal/web/dom"
	"github.com/dgx-lint/dgx-lint/internal/web/page"
	"github.com/dgx-lint/dgx-lint/internal/web/traits"
	"github.com/dgx-lint/dgx-lint/schema"
)

// ownCandidates lists the strategies that need nothing but the element, the likeliest to last first.
func ownCandidates(p *page.Page, n *dom.Node) []candidate {
	candidates := slices.Concat(testCandidates(n), roleCandidates(p, n), labelCandidates(p, n), attributeCandidates(n, schema.ID, schema.Name))
	for _, own := range compounds(n) {
		candidates = append(candidates, cssCandidate(own.selector, own.fact, own.spare))
	}
	for _, phrase := range phrasesIn(n, p.Text().Of(n)) {
		// A short part of a text will soon stand somewhere else on the page too.
		if takesText(n) && (!phrase.partial || len(phrase.text) >= shortestLooseText) {
			text := schema.Strategy{Type: schema.Text, Query: phrase.text}
			if !phrase.partial {
				text.Exact = new(true)
			}
			// The role's name is this same text, so a second strategy on it adds little.
			candidates = append(candidates, candidate{Strategy: text, fact: "text", spare: !p.Aria().Hidden(n) && p.Aria().Role(n) != ""})
		}
	}
	for _, own := range xpathSteps(n) {
		candidates = append(candidates, xpathCandidate(".//"+own.selector, own.fact, true))
	}
	return candidates
}

// attributeCandidates takes the types of strategy that are named after their attributes.
func attributeCandidates(n *dom.Node, names ...string) (candidates []candidate) {
	for _, name := range names {
		if isSteady(n, name) {
			candidates = append(candidates, candidate{Strategy: schema.Strategy{Type: name, Query: n.Attr(name)}, fact: name})
		}
	}
	return candidates
}

func testCandidates(n *dom.Node) (candidates []candidate) {
	for i, name := range traits.TestAttributes {
		value := n.Attr(name)
		if !isSteady(n, name) {
			continue
		}
		s := schema.Strategy{Type: schema.DataAttr, Query: name, Value: &value}
		if i == 0 {
			s = schema.Strategy{Type: schema.TestID, Query: value}
		}
		candidates = append(candidates, candidate{Strategy: s, fact: name})
	}
	return candidates
}

func roleCandidates(p *page.Page, n *dom.Node) (candidates []candidate) {
	role := p.Aria().Role(n)
	if role == "" || role == "none" || role == "presentation" || role == "generic" || p.Aria().Hidden(n) {
		return nil
	}
	// A row's name is all its cells, of which any may change.
	if role != "row" {
		for _, s := range spellings(n, p.Aria().Name(n)) {
			candidates = append(candidates, candidate{Strategy: schema.Strategy{Type: schema.Role, Query: role, Name: &s.Query, Exact: s.Exact}})
		}
	}
	// Being the only link or button is chance; being the only main region is not.
	if !aria.NamedFromContent(role) && (p.Aria().Name(n) == "" || !traits.IsControl(p, n)) {
		candidates = append(candidates, candidate{Strategy: schema.Strategy{Type: schema.Role, Query: role}, spare: !isLandmark(role)})
	}
	return candidates
}

func labelCandidates(p *page.Page, n *dom.Node) (candidates []candidate) {
	for _, label := range p.Aria().LabelTexts(n) {
		for _, s := range spellings(n, label) {
			s.Type = schema.Label
			candidates = append(candidates, candidate{Strategy: s, fact: "aria-label"})
		}
	}
	return candidates
}

// spellings returns the Query and Exact with which to ask for a name or label.
func spellings(n *dom.Node, name string) (strategies []schema.Strategy) {
	for _, phrase := range phrasesIn(n, name) {
		if phrase.partial {
			strategies = append(strategies, schema.Strategy{Query: phrase.text, Exact: new(false)})
		} else {
			strategies = append(strategies, schema.Strategy{Query: phrase.text}, schema.Strategy{Query: phrase.text, Exact: new(true)})
		}
	}
	return strategies
}

// takesText is false where the text is a user's entry, or holds a list of choices, which grows.
func takesText(n *dom.Node) bool {
	if n.Atom == atom.Textarea || n.Atom == atom.Select || n.HasAttr("contenteditable") || isListOfChoices(n) {
		return false
	}
	inside := n.Descendants()
	return !slices.ContainsFunc(inside[:min(len(inside), largestControl)], isListOfChoices)
}

func isListOfChoices(n *dom.Node) bool {
	role := n.Attr("role")
	return role == "listbox" || role == "menu" || role == "tree"
}

func isLandmark(role string) bool {
	switch role {
	case "banner", "contentinfo", "main", "navigation", "search", "complementary", "dialog", "alertdialog", "searchbox":
		return true
	}
	return false
}

func cssCandidate(selector, fact string, spare bool) candidate {
	return candidate{Strategy: schema.Strategy{Type: schema.CSS, Query: selector}, fact: fact, spare: spare}
}

func xpathCandidate(expression, fact string, spare bool) candidate {
	return candidate{Strategy: schema.Strategy{Type: schema.XPath, Query: expression}, fact: fact, spare: spare}
}
