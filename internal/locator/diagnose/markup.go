package diagnose

import (
	"slices"

	"golang.org/x/net/html"

	"github.com/dgx-lint/dgx-lint/internal/base/words"
	"github.com/dgx-lint/dgx-lint/internal/locator"
	"github.com/dgx-lint/dgx-lint/internal/locator/find"
	"github.com/dgx-lint/dgx-lint/internal/web/aria"
	"github.com/dgx-lint/dgx-lint/internal/web/css"
	"github.com/dgx-lint/dgx-lint/internal/web/dom"
	"github.com/dgx-lint/dgx-lint/internal/web/secret"
	"github.com/dgx-lint/dgx-lint/internal/web/traits"
)

// maxParts bounds the shorter queries that are tried for one miss.
const maxParts = 24

// nearAttribute looks for the value under another name, and for a like value under this one.
// It has no clue if some element has just that attribute.
func (s search) nearAttribute(name string, value *string) Clue {
	if len(s.holders(name, value)) > 0 {
		return Clue{}
	}
	if name == "role" && value != nil {
		if clue := s.implicitRole(*value); clue.Nearest != nil {
			return clue
		}
	}
	for _, other := range slices.Concat([]string{"data-" + name}, traits.TestAttributes, []string{"id", "name"}) {
		if found := s.holders(other, value); len(found) > 0 {
			return Clue{Reason: "the attribute on the page is " + other, Nearest: found[0], Strength: exactButOther}
		}
		if value == nil {
			break
		}
	}
	holders := s.holders(name, nil)
	if len(holders) == 0 || value == nil {
		return Clue{Reason: "no element has the attribute " + words.Quote(name), Strength: lastResort / 2}
	}
	values := s.nearestTo(*value)
	for _, n := range holders {
		if a := (html.Attribute{Key: name, Val: n.Attr(name)}); !secret.IsValue(n, a) {
			values.offer(n, secret.InAttribute(name, a.Val))
		}
	}
	return values.clue(name + " is")
}

// holders returns the elements with an attribute that the link can reach.
func (s search) holders(name string, value *string) (found []*dom.Node) {
	if s.dialect != locator.Playwright {
		return find.ByAttribute(s.root, name, value)
	}
	aria.EachScope(s.root, func(scope *dom.Node) { found = append(found, find.ByAttribute(scope, name, value)...) })
	return found
}

func (s search) nearClass(class string) Clue {
	if len(s.root.Tree.ByClass(class)) > 0 {
		return Clue{}
	}
	classes := s.nearestTo(class)
	for _, n := range s.holders("class", nil) {
		for _, other := range n.Classes() {
			if other == class {
				return Clue{}
			}
			classes.offer(n, other)
		}
	}
	return classes.clue("class is")
}

func (s search) nearSelector() Clue {
	selector := s.link.CSS
	if selector == nil {
		return Clue{}
	}
	entry := selector.List[0]
	clue := s.wrongSign(entry)
	var parts []string
	for _, compound := range entry.Compounds[:min(len(entry.Compounds), maxParts)] {
		for _, simple := range compound.Simples[:min(len(compound.Simples), maxParts)] {
			switch {
			case simple.Extra != nil && len(simple.Extra.Strings) > 0 && len(s.part(s.Query[simple.Start:simple.End]).Elements) == 0:
				clue = stronger(clue, s.nearText(simple.Extra.Strings[0].Value))
			case simple.Kind == css.ID:
				clue = stronger(clue, s.nearAttribute("id", &simple.Name))
			case simple.Kind == css.Class:
				clue = stronger(clue, s.nearClass(simple.Name))
			case simple.Kind == css.Attribute && simple.Operator == "=":
				clue = stronger(clue, s.nearAttribute(simple.Name, &simple.Value))
			}
		}
		if compound.End > entry.Start {
			parts = append(parts, s.Query[entry.Start:compound.End])
		}
	}
	for _, term := range s.link.Besides {
		if term.Kind == locator.TextTerm && term.IsLiteral() && len(s.part(s.Query).Elements) > 0 {
			return s.nearText(term.Text.Value)
		}
	}
	if len(entry.Compounds) > 1 {
		subject := entry.Subject()
		last := s.Query[subject.Start:subject.End]
		if found := s.part(last).Elements; len(found) == 1 {
			clue = stronger(clue, Clue{Reason: words.Quote(last) + " matches, but not in that place", Nearest: found[0], Strength: near / 2})
		}
	} else if simples := entry.Compounds[0].Simples; len(simples) > 1 {
		parts = []string{s.Query[entry.Start:simples[len(simples)-1].Start]}
	}
	return stronger(clue, s.longestMatch(parts))
}

// longestMatch finds how far a chain still leads. Its parts are ever longer beginnings of the query.
func (s search) longestMatch(parts []string) Clue {
	for _, part := range slices.Backward(parts) {
		found := s.part(part)
		if found.Err != nil {
			break
		}
		if len(found.Elements) > 0 {
			return Clue{Reason: "it matches only as far as " + words.Quote(part), Nearest: found.Elements[0], Strength: partOfChain}
		}
	}
	return Clue{}
}
