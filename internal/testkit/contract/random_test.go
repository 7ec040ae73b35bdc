package contract

import (
	"encoding/json"
	"flag"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/dgx-lint/dgx-lint/internal/locator/bridge"
	"github.com/dgx-lint/dgx-lint/internal/testkit/browsertest"
	"github.com/dgx-lint/dgx-lint/internal/testkit/domtest"
	"github.com/dgx-lint/dgx-lint/internal/web/dom"
	"github.com/dgx-lint/dgx-lint/internal/web/page"
)

var (
	firstSeed = flag.Int("seed", 1, "the seed of the first random page")
	pageCount = flag.Int("pages", 30, "how many random pages to compare")
)

func TestRandomPages(t *testing.T) {
	const pagesPerBrowser = 200
	rules := readGrammar(t)
	var total tally
	for done := 0; done < *pageCount; done += pagesPerBrowser {
		var trials []trial
		for i := done; i < min(done+pagesPerBrowser, *pageCount); i++ {
			g := rules.seeded(*firstSeed + i)
			trials = append(trials, g.trial(t, fmt.Sprintf("-seed %d -pages 1", *firstSeed+i), g.page(t)))
		}
		total.compare(t, trials)
	}
	t.Logf("%d pages, %d queries, %d with matches, %d different", *pageCount, total.queries, total.matching, total.different)
	if *pageCount >= 10 && total.matching < total.queries/4 {
		t.Error("too few queries match anything for the comparison to mean much")
	}
}

func (g generator) page(t *testing.T) browsertest.Page {
	t.Helper()
	source := browsertest.Page{HTML: g.draw("page")}
	// Playwright's role engine throws at an input inside SVG or MathML.
	for slices.ContainsFunc(domtest.Parse(t, source.HTML).Elements, func(n *dom.Node) bool { return n.Name == "input" && n.Namespace != dom.HTML }) {
		source.HTML = g.draw("page")
	}
	if strings.Contains(source.HTML, ".css") {
		source.Files = map[string]string{"a.css": g.draw("import") + g.draw("rules"), "b.css": g.draw("import") + g.draw("rules")}
	}
	return source
}

type strategy map[string]any

type definition struct {
	ScopeKey string     `json:"scopeKey,omitempty"`
	Tries    []strategy `json:"tries"`
}

// trial draws queries for a page: some from the grammar, and some from the page's own elements.
func (g generator) trial(t *testing.T, name string, source browsertest.Page) trial {
	t.Helper()
	loaded := load(t, source)
	model := bridge.Page(loaded)
	definitions := map[string]definition{
		"scope": {Tries: []strategy{{"type": "css", "css": pick(g, []string{"iframe, div", "body > :has(*)", "x-card, span"})}}},
	}
	add := func(s strategy) {
		d := definition{Tries: []strategy{s}}
		if g.IntN(6) == 0 {
			d.ScopeKey = "scope"
		}
		definitions[fmt.Sprint(s["type"], len(definitions))] = d
	}
	for range 8 {
		add(strategy{"type": "css", "css": g.slip(g.draw("selector"))})
		add(strategy{"type": "xpath", "xpath": g.slip(g.draw("xpath"))})
	}
	add(strategy{"type": "id", "id": g.draw("id")})
	add(strategy{"type": "dataAttr", "key": g.draw("attribute")})
	elements := slices.Clone(model.DOM().Elements)
	g.Shuffle(len(elements), func(i, j int) { elements[i], elements[j] = elements[j], elements[i] })
	for _, n := range elements[:min(len(elements), 16)] {
		for _, s := range g.describe(model, n) {
			add(s)
		}
	}
	for _, s := range g.locators(model, elements[:min(len(elements), 8)]) {
		definitions[fmt.Sprint(s["type"], len(definitions))] = definition{Tries: []strategy{s}}
	}
	text, err := json.Marshal(definitions)
	if err != nil {
		t.Fatal(err)
	}
	return trial{name, browsertest.Request{Map: text, Page: source}, loaded}
}

// describe returns strategies that dgx-lint expects to find n by, unless n is hidden.
func (g generator) describe(model *page.Page, n *dom.Node) (found []strategy) {
	with := func(s strategy, field, text string) {
		switch words, manner := strings.Fields(text), g.IntN(4); {
		case len(words) == 0:
			return
		case manner < 2:
			s[field], s["exact"] = text, true
		case manner == 2:
			s[field], s["exact"] = strings.ToUpper(pick(g, words)), false
		default:
			s[field] = strings.ToLower(text)
		}
		found = append(found, s)
	}
	if role := model.Aria().Role(n); role != "" {
		found = append(found, strategy{"type": "role", "role": role})
		with(strategy{"type": "role", "role": role}, "name", model.Aria().Name(n))
	}
	for _, label := range model.Aria().LabelTexts(n) {
		with(strategy{"type": "label"}, "label", label)
	}
	if g.IntN(3) == 0 {
		with(strategy{"type": "text"}, "text", model.Text().Of(n))
	}
	return found
}
