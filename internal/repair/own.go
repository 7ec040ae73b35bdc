package repair

import (
	"slices"
	"strings"

	"golang.org/x/net/html/atom"

	"github.com/dgx-lint/dgx-lint/internal/locator/generated"
	"github.com/dgx-lint/dgx-lint/internal/locator/similar"
	"github.com/dgx-lint/dgx-lint/internal/web/aria"
	"github.com/dgx-lint/dgx-lint/internal/web/dom"
	"github.com/dgx-lint/dgx-lint/internal/web/page"
	"github.com/dgx-lint/dgx-lint/schema"
)

// ownCandidates lists the strategies that need nothing but the element, the likeliest to last first.
func ownCandidates(p *page.Page, n *dom.Node) []candidate {
	candidates := slices.Concat(testCandidates(n), roleCandidates(p, n), labelCandidates(p, n))
	for _, name := range [...]string{schema.ID, schema.Name} {
		if value := n.Attr(name); isStable(name, value) {
			candidates = append(candidates, candidate{Strategy: schema.Strategy{Type: name, Query: value}, fact: name})
		}
	}
	for _, own := range compounds(n) {
		candidates = append(candidates, cssCandidate(own.selector, own.fact, own.spare))
	}
	for _, phrase := range phrasesOf(p.Text().Of(n)) {
		if takesText(n) {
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

func testCandidates(n *dom.Node) (candidates []candidate) {
	for i, name := range similar.TestAttributes {
		value := n.Attr(name)
		if !isStable(name, value) {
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
		for _, s := range spellings(p.Aria().Name(n)) {
			candidates = append(candidates, candidate{Strategy: schema.Strategy{Type: schema.Role, Query: role, Name: &s.Query, Exact: s.Exact}})
		}
	}
	// Being the only link or button is chance; being the only main region is not.
	if !aria.NamedFromContent(role) && (p.Aria().Name(n) == "" || !isControl(p, n)) {
		candidates = append(candidates, candidate{Strategy: schema.Strategy{Type: schema.Role, Query: role}, spare: !isLandmark(role)})
	}
	return candidates
}

func labelCandidates(p *page.Page, n *dom.Node) (candidates []candidate) {
	for _, label := range p.Aria().LabelTexts(n) {
		for _, s := range spellings(label) {
			s.Type = schema.Label
			candidates = append(candidates, candidate{Strategy: s, fact: "aria-label"})
		}
	}
	return candidates
}

// spellings returns the Query and Exact with which to ask for a name or label.
func spellings(name string) (strategies []schema.Strategy) {
	for _, phrase := range phrasesOf(name) {
		if phrase.partial {
			strategies = append(strategies, schema.Strategy{Query: phrase.text, Exact: new(false)})
		} else {
			strategies = append(strategies, schema.Strategy{Query: phrase.text}, schema.Strategy{Query: phrase.text, Exact: new(true)})
		}
	}
	return strategies
}

// takesText is false where the text is a user's entry or a list of choices.
func takesText(n *dom.Node) bool { return n.Atom != atom.Textarea && n.Atom != atom.Select }

func isStable(attribute, value string) bool {
	return strings.TrimSpace(value) != "" && len(value) <= longestValue && generated.Attribute(attribute, value) == ""
}

func isLandmark(role string) bool {
	switch role {
	case "banner", "contentinfo", "main", "navigation", "search", "complementary", "dialog", "alertdialog", "searchbox":
		return true
	}
	return false
}

func isControl(p *page.Page, n *dom.Node) bool {
	switch p.Aria().Role(n) {
	case "button", "checkbox", "combobox", "link", "listbox", "menuitem", "menuitemcheckbox", "menuitemradio", "radio",
		"searchbox", "slider", "spinbutton", "switch", "tab", "textbox", "treeitem":
		return n.Atom != atom.Datalist
	case "option":
		return n.Atom != atom.Option
	}
	editable, ok := n.Lookup("contenteditable")
	return n.Atom == atom.Summary || ok && !strings.EqualFold(editable, "false")
}

func cssCandidate(selector, fact string, spare bool) candidate {
	return candidate{Strategy: schema.Strategy{Type: schema.CSS, Query: selector}, fact: fact, spare: spare}
}

func xpathCandidate(expression, fact string, spare bool) candidate {
	return candidate{Strategy: schema.Strategy{Type: schema.XPath, Query: expression}, fact: fact, spare: spare}
}
