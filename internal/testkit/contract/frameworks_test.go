package contract

import (
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/dgx-lint/dgx-lint/internal/base/jstext"
	"github.com/dgx-lint/dgx-lint/internal/base/source"
	"github.com/dgx-lint/dgx-lint/internal/extract"
	"github.com/dgx-lint/dgx-lint/internal/locator/bridge"
	"github.com/dgx-lint/dgx-lint/internal/locator/call"
	"github.com/dgx-lint/dgx-lint/internal/locator/find"
	"github.com/dgx-lint/dgx-lint/internal/testkit/browsertest"
	"github.com/dgx-lint/dgx-lint/internal/web/aria"
	"github.com/dgx-lint/dgx-lint/internal/web/page"
)

type frameworkRequest struct {
	Framework string           `json:"framework"`
	Page      browsertest.Page `json:"page"`
	Queries   []string         `json:"queries"`
}

// TestFrameworksAgree has each framework run lines of test code, which dgx-lint only reads. They are those written
// for one page, and more that are drawn from it and from the pages of -on.
func TestFrameworksAgree(t *testing.T) {
	paths, _ := filepath.Glob(*saved)
	paths = append([]string{"testdata/frameworks/shop.html"}, paths...)
	for _, framework := range []string{"cypress", "testing-library", "selenium", "webdriverio", "puppeteer"} {
		t.Run(framework, func(t *testing.T) {
			needsDriver := framework == "selenium" || framework == "webdriverio"
			if _, err := exec.LookPath("chromedriver"); err != nil && needsDriver && os.Getenv("CI") == "" {
				t.Skip("chromedriver is not on PATH")
			}
			if _, err := os.Stat("../../../node_modules/webdriverio"); err != nil && os.Getenv("CI") == "" {
				t.Skip("run npm ci")
			}
			var requests []frameworkRequest
			var pages []*page.Page
			for _, path := range paths {
				absolute, _ := filepath.Abs(path)
				p := bridge.Page(load(t, browsertest.Page{Path: absolute}))
				queries := drawQueries(framework, p)
				if len(queries) == 0 {
					continue
				}
				pages = append(pages, p)
				requests = append(requests, frameworkRequest{Framework: framework, Page: browsertest.Page{Path: absolute}, Queries: queries})
			}
			written, err := os.ReadFile("testdata/frameworks/" + framework + ".txt")
			if err != nil {
				t.Fatal(err)
			}
			requests[0].Queries = append(requests[0].Queries, strings.Split(strings.TrimSpace(string(written)), "\n")...)
			var n tally
			for i, reply := range browsertest.Oracle[struct{ Answers [][]int }](t, "framework", requests) {
				for j, want := range reply.Answers {
					n.compareQuery(t, pages[i], framework, requests[i].Queries[j], want)
				}
			}
			t.Logf("%d queries, %d with a match, %d different", n.queries, n.matching, n.different)
		})
	}
}

// compareQuery takes nil for a query that the framework rejects.
func (n *tally) compareQuery(t *testing.T, p *page.Page, framework, query string, want []int) {
	t.Helper()
	text := source.Decode("query.js", []byte("// "+framework+"\n"+query))
	if framework == "rod" {
		text = source.Decode("query.go", []byte("package query\nvar _ = "+query))
	}
	locators := extract.Read([]extract.Input{{Text: text}}, nil)[0].Locators
	if len(locators) == 0 {
		t.Fatalf("no locator in %s", query)
	}
	found := find.Run(p, nil, locators[0].Compiled)
	if found.Uncertain != "" && !locators[0].Compiled.Partial {
		return
	}
	var got []int
	for _, element := range found.Elements {
		got = append(got, slices.Index(p.DOM().Top().Elements, element))
	}
	// Testing Library lists labelled elements in an order of its own.
	if strings.Contains(query, "ByLabelText") {
		slices.Sort(want)
	}
	n.queries++
	if len(want) > 0 {
		n.matching++
	}
	if (found.Err != nil) != (want == nil) || !slices.Equal(got, want) {
		n.different++
		t.Errorf("%s: %s\ngot %v (%v), want %v", filepath.Base(p.Name()), query, got[:min(len(got), 12)], found.Err, want[:min(len(want), 12)])
	}
}

func drawQueries(framework string, p *page.Page) (queries []string) {
	const draws = 12
	random := rand.New(rand.NewPCG(uint64(*firstSeed), 0))
	add := func(format, text string) {
		if text != "" && len(text) < 200 {
			queries = append(queries, fmt.Sprintf(format, call.Quote(text)))
		}
	}
	elements := p.DOM().Top().ByTag("body")[0].Descendants()
	links := p.DOM().Top().ByTag("a")
	for range min(draws, len(elements)) {
		n := elements[random.IntN(len(elements))]
		text := jstext.Normalize(n.TextContent())
		switch framework {
		case "cypress":
			add("cy.get(%s)", n.Parent.Name+" > "+n.Name+":eq(1)")
			add("cy.get(%s).first().parents().children(':not(:first)')", n.Name)
			if word, _, _ := strings.Cut(text, " "); !strings.ContainsAny(word, `"\`) {
				add("cy.get(%s)", n.Name+`:contains("`+word+`"):last`)
			}
		case "testing-library":
			add("screen.queryAllByText(%s)", text)
			add("screen.queryAllByLabelText(%s)", p.Aria().Name(n))
			add("screen.queryAllByRole('"+p.Aria().Role(n)+"', { name: %s })", p.Aria().Name(n))
		case "puppeteer":
			add("page.$$('text/' + %s)", text)
			add("page.$$('"+n.Name+" ::-p-xpath(.//' + %s + ')')", n.Name)
		case "webdriverio":
			if text != "" && !strings.Contains(text, `"`) {
				add("browser.$$(%s)", n.Name+"="+text)
				add("browser.$$(%s)", n.Name+"*="+text)
			}
		default:
			add("driver.findElements(By.className(%s))", strings.TrimSpace(n.Attr("class")))
			if len(links) > 0 {
				add("driver.findElements(By.linkText(%s))", jstext.Normalize(links[random.IntN(len(links))].TextContent()))
			}
		}
	}
	if framework == "testing-library" {
		for _, role := range aria.Roles() {
			add("screen.queryAllByRole(%s)", role)
		}
	}
	return queries
}
