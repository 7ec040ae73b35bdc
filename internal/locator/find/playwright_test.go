package find_test

import (
	"encoding/json"
	"errors"
	"os"
	"strings"
	"testing"

	"github.com/dgx-lint/dgx-lint/internal/base/budget"
	"github.com/dgx-lint/dgx-lint/internal/locator"
	"github.com/dgx-lint/dgx-lint/internal/locator/bridge"
	"github.com/dgx-lint/dgx-lint/internal/locator/compile"
	"github.com/dgx-lint/dgx-lint/internal/locator/find"
	"github.com/dgx-lint/dgx-lint/internal/locator/spell"
	"github.com/dgx-lint/dgx-lint/internal/web/page"
	"github.com/dgx-lint/dgx-lint/schema"
	"github.com/dgx-lint/dgx-lint/snapshots"
)

func parsePage(t *testing.T, markup string) *page.Page {
	t.Helper()
	p, err := snapshots.Parse("page.html", []byte(markup))
	if err != nil {
		t.Fatal(err)
	}
	return bridge.Page(p)
}

func expression(text string) *locator.Locator {
	return compile.Strategy(&schema.Strategy{Type: schema.Playwright, Query: text}, nil)
}

func idsOf(found find.Found) string {
	if found.Err != nil {
		return "error: " + found.Err.Error()
	}
	var ids []string
	for _, n := range found.Elements {
		ids = append(ids, n.Attr("id"))
	}
	return strings.Join(ids, " ")
}

// The contract tests hold the same file to Playwright.
func TestPlaywrightLocators(t *testing.T) {
	markup, err := os.ReadFile("testdata/shop.html")
	if err != nil {
		t.Fatal(err)
	}
	data, err := os.ReadFile("testdata/shop.locators.json")
	if err != nil {
		t.Fatal(err)
	}
	var cases map[string]string
	if err := json.Unmarshal(data, &cases); err != nil {
		t.Fatal(err)
	}
	p := parsePage(t, string(markup))
	for text, want := range cases {
		l := expression(text)
		if found := find.Run(p, nil, l); idsOf(found) != want || found.Uncertain != "" {
			t.Errorf("%s: got %q %s, want %q", text, idsOf(found), found.Uncertain, want)
		}
		// Which attribute getByTestId reads is a setting, and no part of the calls.
		respelled := spell.Links(l.Links).String()
		if got := idsOf(find.Run(p, nil, expression(respelled))); got != want && !strings.Contains(text, "data-test") {
			t.Errorf("%s, written back as %s: got %q, want %q", text, respelled, got, want)
		}
	}
}

func TestWhatThePageCannotTellIsUncertain(t *testing.T) {
	p := parsePage(t, `<!doctype html><p id=a>Pay</p><p id=b style="padding: 1px"></p><b>x</b><iframe src="https://pay.example/"></iframe>`)
	for text, reason := range map[string]string{
		`locator('p').visible()`:                     `only layout can tell whether <p id="b"> is visible`,
		`locator('p').visible().first()`:             "",
		`locator('p:near(b)')`:                       ":near() needs layout, which only a live page has",
		`locator('p:near(i)')`:                       "",
		`frameLocator('iframe').getByText('Pay')`:    `the page does not hold the document of <iframe src="https://pay.example/">`,
		`getByText(/\p{Emoji}/u)`:                    `the property "Emoji" in a regular expression is not supported`,
		`locator('aria-ref=e2')`:                     "the engine aria-ref needs a running Playwright",
		`locator('p').filter({ hasText: 'nothing'})`: "",
	} {
		if found := find.Run(p, nil, expression(text)); found.Uncertain != reason || found.Err != nil {
			t.Errorf("%s: got %q and %v, want %q", text, found.Uncertain, found.Err, reason)
		}
	}
}

func TestAPatternFindsALetterWhoseLowerCaseIsASCII(t *testing.T) {
	p := parsePage(t, `<!doctype html><p id=a>İstanbul</p>`)
	if got := idsOf(find.Run(p, nil, expression(`getByText(/İstanbul/)`))); got != "a" {
		t.Errorf("got %q", got)
	}
}

func TestVisibilityThatDependsOnAContainerIsUncertain(t *testing.T) {
	p := parsePage(t, `<!doctype html><style>main { container-type: inline-size } @container (width < 30em) { b { display: none } }</style>
		<main><b>Pay</b><i>Cancel</i></main>`)
	if found := find.Run(p, nil, expression(`locator('b:visible')`)); !strings.Contains(found.Uncertain, "@container") {
		t.Errorf("got %q", found.Uncertain)
	}
	if found := find.Run(p, nil, expression(`locator('i:visible')`)); found.Uncertain != "" || len(found.Elements) != 1 {
		t.Errorf("got %d elements, and %q", len(found.Elements), found.Uncertain)
	}
}

func TestLayoutSelectorsPutTheNearestFirst(t *testing.T) {
	boxes := map[string]page.Box{
		"label": {X: 100, Y: 100, Width: 50, Height: 20}, "far": {X: 400, Y: 100, Width: 50, Height: 20},
		"close": {X: 160, Y: 100, Width: 50, Height: 20}, "under": {X: 100, Y: 130, Width: 50, Height: 20},
	}
	p := parsePage(t, `<b id=label>Name</b><input id=far><input id=close><input id=under>`).With(func(parts *page.Parts) {
		for _, n := range parts.DOM.Elements {
			parts.Boxes = append(parts.Boxes, boxes[n.Attr("id")])
		}
	})
	for selector, want := range map[string]string{
		"input:right-of(b)": "close far", "input:right-of(b, 20)": "close", "input:below(b)": "under", "input:above(b)": "",
		"input:near(b)": "close under", "b:left-of(#far)": "label",
	} {
		if got := idsOf(find.Run(p, nil, expression("locator('"+selector+"')"))); got != want {
			t.Errorf("%s: got %q, want %q", selector, got, want)
		}
	}
}

func TestCostlyLocatorsEndAndWideListsAreNotCostly(t *testing.T) {
	p := parsePage(t, "<p>"+strings.Repeat("a", 50)+"!</p><ul>"+strings.Repeat("<li><b>x</b></li>", 20_000))
	if err := find.Run(p, nil, expression(`getByText(/^(a+)+$/)`)).Err; !errors.Is(err, budget.ErrExceeded) {
		t.Errorf("got %v, want the budget to be exceeded", err)
	}
	for text, count := range map[string]int{
		`locator('li:has(> b)')`: 20_000, `locator('li:has(+ li)')`: 19_999, `locator('p ~ li')`: 0,
		`locator('li').filter({ has: page.getByText('x') }).locator('> b')`: 20_000,
	} {
		if found := find.Run(p, nil, expression(text)); len(found.Elements) != count || found.Err != nil {
			t.Errorf("%s: got %d and %v, want %d", text, len(found.Elements), found.Err, count)
		}
	}
}
