package contract

import (
	"cmp"
	"encoding/json"
	"maps"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/dgx-lint/dgx-lint/internal/base/words"
	"github.com/dgx-lint/dgx-lint/internal/locator/compile"
	"github.com/dgx-lint/dgx-lint/internal/locator/find"
	"github.com/dgx-lint/dgx-lint/internal/testkit/browsertest"
	"github.com/dgx-lint/dgx-lint/internal/web/css"
	"github.com/dgx-lint/dgx-lint/internal/web/dom"
	"github.com/dgx-lint/dgx-lint/internal/web/page"
	"github.com/dgx-lint/dgx-lint/schema"
)

// locators draws Playwright locators around some elements, and leaves out those whose answer is uncertain.
func (g generator) locators(model *page.Page, elements []*dom.Node) (found []strategy) {
	const drawsPerElement = 4
	// What is special in a string, a selector or a pattern would only make most draws invalid.
	special := regexp.MustCompile("[\\\\'\"`/()\\[\\]{}*+?$|>]")
	plain := func(text string) string { return special.ReplaceAllString(words.Shorten(text, 40), "") }
	g.grammar = maps.Clone(g.grammar)
	for _, n := range elements {
		text := cmp.Or(plain(model.Text().Of(n)), "a")
		for rule, value := range map[string]string{
			"role":   cmp.Or(model.Aria().Role(n), "button"),
			"label":  cmp.Or(plain(model.Aria().NameIfShown(n)), "a"),
			"whole":  text,
			"part":   pick(g, append(strings.Fields(text), "a")),
			"tag":    plain(css.Escape(n.Name)),
			"parent": plain(css.Escape(cmp.Or(n.ParentOrHost(), n).Name)),
		} {
			g.grammar["its"+rule] = []string{value}
		}
		for range drawsPerElement {
			s := schema.Strategy{Type: schema.Playwright, Query: g.draw("locator")}
			if find.Run(model, nil, compile.Strategy(&s, nil)).Uncertain == "" {
				found = append(found, strategy{"type": s.Type, "locator": s.Query})
			}
		}
	}
	return found
}

// Package find expects these answers without a browser.
func TestLocatorsOfPackageFind(t *testing.T) {
	source := browsertest.Page{Path: absoluteGlob(t, "../../locator/find/testdata/shop.html")[0]}
	var cases map[string]string
	data, err := os.ReadFile(strings.TrimSuffix(source.Path, ".html") + ".locators.json")
	if err := cmp.Or(err, json.Unmarshal(data, &cases)); err != nil {
		t.Fatal(err)
	}
	definitions := map[string]definition{}
	for text := range cases {
		definitions[text] = definition{Tries: []strategy{{"type": "playwright", "locator": text}}}
	}
	selectors, err := json.Marshal(definitions)
	if err != nil {
		t.Fatal(err)
	}
	new(tally).compare(t, []trial{{"shop", browsertest.Request{Map: selectors, Page: source}, load(t, source)}})
}
