package eval

import (
	"slices"
	"strings"

	"github.com/dgx-lint/dgx-lint/internal/extract/language"
	"github.com/dgx-lint/dgx-lint/internal/keys/predict"
	"github.com/dgx-lint/dgx-lint/internal/locator"
	"github.com/dgx-lint/dgx-lint/internal/locator/call"
	"github.com/dgx-lint/dgx-lint/internal/locator/dialect"
	"github.com/dgx-lint/dgx-lint/internal/locator/spell"
	"github.com/dgx-lint/dgx-lint/internal/web/dom"
	"github.com/dgx-lint/dgx-lint/schema"
)

// scraper is the dialect of goquery, colly and htmlquery.
const scraper locator.Dialect = "go"

var scraperEntry = &Framework{
	dialect:    scraper,
	hints:      scrapers,
	isUsedIn:   func(file clues) bool { return file.Language == language.Go && file.has(scrapers...) },
	startTypes: []string{"Document"},
	untraced:   (*Evaluator).untracedScraper,
	call:       (*Evaluator).scraperCall,
	hasLists:   true,
	Compile: func(calls call.Chain, _ Settings) *locator.Locator {
		return dialect.Searches(scraper, calls, func(b *dialect.Builder, method *call.Call) []locator.Link {
			return []locator.Link{predict.ScraperLink(b, method, method.Name == "xpath")}
		})
	},
	Spell: func(calls call.Chain, s *schema.Strategy, n *dom.Node) []call.Chain {
		if method := calls[len(calls)-1].Name; method != "xpath" {
			return dialect.Spelling(method, spell.CSS(s))
		}
		return dialect.Spelling("xpath", dialect.XPathOf(s, n))
	},
}

var (
	scrapers = []string{"PuerkitoBio/goquery", "gocolly/colly", "antchfx/htmlquery"}
	// A scraper goes on in silence where it finds nothing, so none of these allows a miss.
	scraperMethods = vocabulary{first: []string{"childAttr"}, each: []string{"find", "onHTML", "forEach", "childText", "childTexts", "childAttrs", "xpath"}}
)

func (e *Evaluator) scraperCall(c *chain, name string, x expression) value {
	switch given := e.constantOf(x.with(x.Item(0))); {
	case name == "first" && c.hasSearch():
		return c.item(call.Value{Kind: call.Number})
	case name == "eq" && c.hasSearch():
		return c.item(given)
	case given.Kind != call.String:
		return nil
	}
	return scraperMethods.call(e, c, name, x)
}

func (e *Evaluator) untracedScraper(x expression) value {
	name, receiver := methodName(x), subjectName(x.Receiver())
	switch {
	case receiver == "" || !e.mayUse(x, scraper):
	case receiver == "htmlquery" && len(x.Items) == 2 && slices.Contains([]string{"find", "findOne", "query", "queryAll"}, name):
		return scraperMethods.search(e, startIf(strings.HasPrefix(subjectName(x.Items[0]), "doc"), scraper), "xpath", x, x.Items[1])
	case name == "find", name == "onHTML":
		return e.scraperCall(startIf(name == "onHTML" || strings.HasPrefix(receiver, "doc"), scraper), name, x)
	// colly's elements of XML have the other methods too, and take XPath.
	case scraperMethods.isSearch(name) && !strings.Contains(x.frame.file.Source.Text, "XMLElement"):
		return e.scraperCall(untraced(scraper), name, x)
	}
	return nil
}
