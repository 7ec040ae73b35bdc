package style

import (
	"slices"
	"strings"

	"github.com/dgx-lint/dgx-lint/internal/base/ascii"
	"github.com/dgx-lint/dgx-lint/internal/base/memo"
	"github.com/dgx-lint/dgx-lint/internal/web/css"
	"github.com/dgx-lint/dgx-lint/internal/web/css/token"
	"github.com/dgx-lint/dgx-lint/internal/web/dom"
)

// Trimmer is a Cascade that notes which declarations have decided its answers.
type Trimmer struct{ *Cascade }

// decider is a declaration, by its property and the selector of its rule as it is written.
type decider struct{ selector, property string }

// NewTrimmer returns the styles of a page, as NewCascade does.
func NewTrimmer(page *dom.Forest, options Options) Trimmer {
	c := NewCascade(page, options)
	c.deciders = map[*ruleSet]map[decider]bool{}
	return Trimmer{c}
}

// Sheets returns a tree's sheets with only what has decided an answer so far. Those answers stay the same.
func (t Trimmer) Sheets(tree *dom.Tree) []Sheet {
	t.mu.Lock()
	defer t.mu.Unlock()
	rules := t.styleOf(tree).ruleSet
	w := &trimming{viewport: rules.viewport, deciders: t.deciders[rules], variables: map[string]bool{}}
	for key := range t.variables.known {
		w.variables[key.name] = true
	}
	sheets := t.options.Loaded(tree)
	for i := range sheets {
		sheets[i].Text = w.rules(strings.TrimPrefix(sheets[i].Text, "\ufeff"), "", 0)
	}
	return sheets
}

func (c *Cascade) noteDecider(d *candidate) {
	if c.deciders != nil && d.rule != nil {
		selector := d.rule.text[token.Scanner{Text: d.rule.text}.PeekSolid().Start:]
		memo.Get(&c.deciders, d.rule.set, func() map[decider]bool { return map[decider]bool{} })[decider{selector, d.name}] = true
	}
}

type trimming struct {
	viewport  viewport
	deciders  map[decider]bool
	variables map[string]bool
}

// rules trims a list of rules. With a selector, it is a block that has declarations too.
func (w *trimming) rules(text, selector string, depth int) string {
	var out strings.Builder
	for s := (&token.Scanner{Text: text}); !s.Done() && depth <= css.MaxDepth; {
		first := s.NextSolid()
		s.Pos = first.Start
		stops := either(selector != "" || first.Kind == token.AtKeyword, ";{", "{")
		if selector != "" && first.Kind == token.Ident && isCustom(first.Value) {
			stops = ";" // Its value may hold braces.
		}
		switch head := s.Until(stops); {
		case !s.Take('{'):
			s.Take(';')
			isStatement := first.Kind == token.AtKeyword && slices.Contains([]string{"layer", "namespace"}, ascii.Lower(first.Value))
			if isStatement || w.deciders[decider{selector, splitDeclaration(head).name}] {
				out.WriteString(ascii.Trim(head) + ";")
			}
		case first.Kind == token.AtKeyword:
			out.WriteString(w.atRule(ascii.Lower(first.Value), head, s.Block('}'), selector, depth))
		default:
			out.WriteString(ruleOf(head, w.rules(s.Block('}'), head, depth+1)))
		}
	}
	return out.String()
}

func (w *trimming) atRule(name, head, body, selector string, depth int) string {
	s := &token.Scanner{Text: head}
	s.NextSolid()
	switch {
	case name == "layer": // An empty one still takes its rank.
		return ascii.Trim(head) + "{" + w.rules(body, selector, depth+1) + "}\n"
	case name == "media" && w.viewport.matches(s.Rest()), name == "supports" && supports(s.Rest()):
		return ruleOf(head, w.rules(body, selector, depth+1))
	case name == "scope":
		return ruleOf(head, w.rules(body, scopeSelector, depth+1))
	case name == "property" && w.variables[s.NextSolid().Value]:
		return ruleOf(head, body)
	}
	return ""
}

// ruleOf gives each rule a line, for the sake of diffs.
func ruleOf(head, body string) string {
	if body == "" {
		return ""
	}
	return ascii.Trim(head) + "{" + body + "}\n"
}
