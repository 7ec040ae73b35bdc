package codesite

import (
	"slices"
	"strings"

	"github.com/dgx-lint/dgx-lint/internal/extract"
	"github.com/dgx-lint/dgx-lint/internal/keys/site"
	"github.com/dgx-lint/dgx-lint/internal/locator"
	"github.com/dgx-lint/dgx-lint/internal/locator/brittle"
	"github.com/dgx-lint/dgx-lint/internal/locator/call"
	"github.com/dgx-lint/dgx-lint/internal/locator/find"
	"github.com/dgx-lint/dgx-lint/internal/locator/spell"
	"github.com/dgx-lint/dgx-lint/internal/repair"
	"github.com/dgx-lint/dgx-lint/internal/web/css"
	"github.com/dgx-lint/dgx-lint/internal/web/dom"
	"github.com/dgx-lint/dgx-lint/internal/web/page"
	"github.com/dgx-lint/dgx-lint/internal/web/traits/generated"
	"github.com/dgx-lint/dgx-lint/schema"
)

// Alternatives replaces the call in which a part is written by a sturdy one for the element that it finds.
func (s *codeSite) Alternatives(p *page.Page, part call.Place) []site.Alternative {
	l := s.locator
	i := slices.IndexFunc(l.Calls, func(made call.Call) bool {
		return made.At.File == s.file.Text && made.At.Span.Contains(part.Span.Start)
	})
	if i < 0 || part.File != s.file.Text {
		return nil
	}
	meant := find.Run(p, nil, l.Compile(l.Calls[:i+1])).Elements
	if len(meant) != 1 {
		return nil
	}
	return s.alternativesFor(p, i, meant[0])
}

// Retargeted returns what could be written for one of a locator's calls so as to reach an element: the
// last call for the element itself, and an earlier one for an ancestor. They have yet to be verified.
func Retargeted(file *extract.File, index int, p *page.Page, target *dom.Node) (alternatives []site.Alternative) {
	s := &codeSite{file: file, locator: file.Locators[index]}
	for i, made := range slices.Backward(s.locator.Calls) {
		takesText := len(made.Args) > 0 && made.Args[0].Kind == call.String
		for n := target; n != nil && takesText && made.At.File == file.Text; n = n.ParentOrHost() {
			alternatives = append(alternatives, s.alternativesFor(p, i, n)...)
			if i == len(s.locator.Calls)-1 {
				break
			}
		}
	}
	return alternatives
}

func (s *codeSite) alternativesFor(p *page.Page, i int, meant *dom.Node) (alternatives []site.Alternative) {
	l := s.locator
	for _, strategy := range s.strategiesFor(p, meant, l.Calls[:i]) {
		for _, calls := range s.spellings(&strategy, meant, i) {
			edit := l.Replace(l.Calls[i].At, calls)
			if edit == nil || len(brittle.Analyze(l.Compile(calls)).Flaws) > 0 {
				continue
			}
			whole := l.Compile(slices.Concat(l.Calls[:i], calls, l.Calls[i+1:]))
			alternatives = append(alternatives, site.Alternative{Locator: whole, Edit: *edit})
		}
	}
	return alternatives
}

// strategiesFor returns a map's ways to an element, and those by its attributes, which every framework can write.
func (s *codeSite) strategiesFor(p *page.Page, n *dom.Node, before call.Chain) (strategies []schema.Strategy) {
	root := n.Tree.Root
	if parents := find.Run(p, nil, s.locator.Compile(before)).Elements; len(before) > 0 {
		if i := slices.IndexFunc(parents, func(parent *dom.Node) bool { return parent != n && parent.Contains(n) }); i >= 0 {
			root = parents[i]
		}
	}
	byAttribute := func(names ...string) {
		for _, name := range names {
			if value := n.Attr(name); value != "" && generated.Value(name, value) == "" && p.Mask(value) == value {
				strategies = append(strategies, schema.Strategy{Type: schema.DataAttr, Query: name, Value: &value})
			}
		}
	}
	byAttribute(s.locator.TestIDAttribute)
	strategies = append(strategies, repair.Strategies([]repair.Target{{Page: p, Root: root, Element: n}})...)
	byAttribute("id", "name", "aria-label", "placeholder", "title", "alt")
	return strategies
}

// spellings returns the calls that could stand for the one at an index, in its framework.
func (s *codeSite) spellings(strategy *schema.Strategy, n *dom.Node, index int) []call.Chain {
	l, old := s.locator, s.locator.Calls[index]
	selector, name := cssOf(strategy), ""
	if strategy.Type == schema.Role && strategy.Name != nil {
		name = *strategy.Name
	}
	switch {
	case l.Framework == locator.Playwright && l.TakesOnlySelector(index) && name != "":
		return chains("locator", "role="+strategy.Query+"[name="+css.Quote(name)+"]")
	case l.Framework == locator.Playwright && (l.TakesOnlySelector(index) || old.Name == "frameLocator"):
		return chains(old.Name, selector)
	case l.Framework == locator.Playwright:
		exact := spell.StrategyWith(strategy, l.TestIDAttribute)
		return []call.Chain{spell.Loosened(exact), exact}
	case l.Framework == locator.Selenium:
		return seleniumSpellings(strategy, n, name)
	case l.Framework == locator.Cypress:
		return cypressSpellings(old, index, selector, n.Name, name)
	case strings.HasPrefix(old.Name, "querySelector"), old.Name == "closest":
		return chains(old.Name, selector)
	}
	return testingLibrarySpellings(old, strategy, name)
}

func seleniumSpellings(strategy *schema.Strategy, n *dom.Node, name string) []call.Chain {
	attribute, value := locator.Attribute(strategy)
	switch {
	case value != nil && (attribute == "id" || attribute == "name"):
		return chains(attribute, *value)
	case n.Name == "a" && name != "":
		return chains("linkText", name)
	case name != "" && !strings.Contains(name, "'"):
		return chains("xpath", ".//"+n.Name+"[normalize-space()='"+name+"']")
	}
	return chains("css", cssOf(strategy))
}

func cypressSpellings(old call.Call, index int, selector, tag, name string) []call.Chain {
	method := old.Name
	switch {
	case method == "xpath" && index == 0:
		method = "get"
	case method == "xpath":
		method = "find"
	case method == "contains":
		return nil
	}
	spellings := chains(method, selector)
	if name != "" && (method == "get" && index == 0 || method == "find") {
		spellings = chains("contains", tag, name)
	}
	// Options, such as a timeout, stay.
	for _, calls := range spellings {
		calls[0].Args = append(calls[0].Args, old.Args[1:]...)
	}
	return spellings
}

// testingLibrarySpellings needs the query to be a method, since a bare one has been imported by its name.
func testingLibrarySpellings(old call.Call, strategy *schema.Strategy, name string) []call.Chain {
	variant, _, _ := strings.Cut(old.Name, "By")
	if !strings.HasSuffix(old.At.File.Text[:old.At.Span.Start], ".") {
		return nil
	}
	if strategy.Type == schema.Label {
		return chains(variant+"ByLabelText", strategy.Query)
	}
	if name == "" {
		return nil
	}
	byRole := chains(variant+"ByRole", strategy.Query)
	option := call.Value{Kind: call.String, Name: "name", Text: call.Text{Value: name}}
	byRole[0][0].Args = append(byRole[0][0].Args, call.Value{Kind: call.Object, Items: []call.Value{option}})
	return byRole
}

// cssOf returns a strategy as a CSS selector, or "" if it has none.
func cssOf(strategy *schema.Strategy) string {
	attribute, value := locator.Attribute(strategy)
	switch {
	case strategy.Type == schema.CSS:
		return strategy.Query
	case value == nil:
		return ""
	case attribute == "id" && css.Escape(*value) == *value:
		return "#" + *value
	}
	return "[" + css.Escape(attribute) + "=" + css.Quote(*value) + "]"
}

// chains returns one call of strings, or nothing if one of them is "".
func chains(method string, texts ...string) []call.Chain {
	made := call.Call{Name: method}
	for _, text := range texts {
		if text == "" {
			return nil
		}
		made.Args = append(made.Args, call.Value{Kind: call.String, Text: call.Text{Value: text}})
	}
	return []call.Chain{{made}}
}
