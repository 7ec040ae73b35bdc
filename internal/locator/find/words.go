package find

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"github.com/dgx-lint/dgx-lint/internal/base/budget"
	"github.com/dgx-lint/dgx-lint/internal/locator"
	"github.com/dgx-lint/dgx-lint/internal/locator/call"
	"github.com/dgx-lint/dgx-lint/internal/locator/dialect"
	"github.com/dgx-lint/dgx-lint/internal/web/aria"
	"github.com/dgx-lint/dgx-lint/internal/web/dom"
	"github.com/dgx-lint/dgx-lint/internal/web/page"
	"github.com/dgx-lint/dgx-lint/internal/web/pagetext"
	"github.com/dgx-lint/dgx-lint/schema"
)

func byRole(p *page.Page, root *dom.Node, s *schema.Strategy, b *budget.Budget) ([]*dom.Node, error) {
	if s.Query == "" {
		return nil, errors.New("the role is empty")
	}
	var name *aria.Phrase
	if s.Name != nil {
		name = new(phrase(*s.Name, s))
	}
	found, err := p.Aria().ByRole(root, s.Query, name, b)
	if err != nil {
		return nil, err
	}
	if s.Text != nil {
		form, whole := textForm(s)
		text, wanted := p.Text().In(form), form.Apply(*s.Text)
		found = keep(aroundText(text, root, wanted, found, b), func(n *dom.Node) bool {
			own := text.Of(n)
			return b.Spend(1+len(own)/64) && (own == wanted || !whole && strings.Contains(own, wanted))
		})
	}
	if s.Label != nil {
		labelled, err := p.Aria().ByLabel(root, phrase(*s.Label, s), b)
		if err != nil {
			return nil, err
		}
		found = Among(found, labelled)
	}
	return found, b.Err()
}

// aroundText narrows a long list, such as the rows of a table, to those around the places where a phrase stands.
func aroundText(text *pagetext.Text, root *dom.Node, phrase string, nodes []*dom.Node, b *budget.Budget) []*dom.Node {
	const longList = 256
	if len(nodes) < longList || phrase == "" || nodes[0].Tree != root.Tree || nodes[len(nodes)-1].Tree != root.Tree {
		return nodes
	}
	holders, err := text.Smallest(root, phrase, false, b)
	if err != nil || len(holders) >= longList {
		return nodes
	}
	byOrder := func(a, b *dom.Node) int { return cmp.Compare(a.Order, b.Order) }
	var around []*dom.Node
	for _, holder := range holders {
		for n := holder; n != nil; n = n.ParentOrHost() {
			if at, _ := slices.BinarySearchFunc(nodes, n, byOrder); at < len(nodes) && nodes[at] == n {
				around = append(around, n)
			}
		}
	}
	slices.SortFunc(around, byOrder)
	return slices.Compact(around)
}

func byText(p *page.Page, root *dom.Node, s *schema.Strategy, b *budget.Budget) ([]*dom.Node, error) {
	form, whole := textForm(s)
	return p.Text().In(form).Smallest(root, s.Query, whole, b)
}

// phrase serves names and labels, which a map compares alike.
func phrase(text string, s *schema.Strategy) aria.Phrase {
	return phraseOf(locator.MapPattern(s, locator.NameTerm, call.Text{Value: text}))
}

func phraseOf(pattern locator.Pattern) aria.Phrase {
	return aria.Phrase{Text: pattern.Text.Value, Substring: pattern.Comparison == locator.Contains, MatchCase: !pattern.IgnoreCase}
}

func textForm(s *schema.Strategy) (form pagetext.Form, whole bool) {
	pattern := locator.MapPattern(s, locator.TextTerm, call.Text{})
	if pattern.IgnoreCase {
		form |= pagetext.LowerCase
	}
	if s.NormalizeWhitespace != nil && !*s.NormalizeWhitespace {
		form |= pagetext.RawSpace
	}
	return form, pattern.Comparison == locator.Equals
}

func keep(nodes []*dom.Node, wanted func(*dom.Node) bool) []*dom.Node {
	var kept []*dom.Node
	for _, n := range nodes {
		if wanted(n) {
			kept = append(kept, n)
		}
	}
	return kept
}

// Among returns those of nodes that others has too, in their order.
func Among(nodes, others []*dom.Node) []*dom.Node { return keep(nodes, dialect.Among(others)) }
