package page_test

import (
	"strings"
	"testing"

	"github.com/dgx-lint/dgx-lint/internal/testkit/domtest"
	"github.com/dgx-lint/dgx-lint/internal/web/dom"
	"github.com/dgx-lint/dgx-lint/internal/web/page"
	"github.com/dgx-lint/dgx-lint/internal/web/style"
)

func parse(t *testing.T, markup string) (*page.Page, *dom.Node) {
	t.Helper()
	forest := domtest.Parse(t, "<!doctype html>"+markup)
	return page.New(page.Parts{DOM: forest, Styles: style.NewCascade(forest, style.Options{})}), domtest.ByID(t, forest, "x")
}

func TestDoubtNamesWhatDecidesTheAnswer(t *testing.T) {
	const vanish = "@keyframes vanish { from { opacity: 1 } to { visibility: hidden } }"
	for sheet, want := range map[string]string{
		"@container (width > 9em) { #x { display: none } }":                                                    "@container",
		"#x { display: none; @container (width > 9em) { display: block } }":                                    "@container",
		"@container (width > 9em) { #x { display: none } } @container (width > 20em) { #x { display: flex } }": "@container",
		"@container style(--a: 1) { form { --b: none } } #x { --c: var(--b); display: var(--c, block) }":       "@container",
		"@container (width > 9em) { #x::after { content: ' now' } }":                                           "@container",
		"#x { display: if(style(--a: 1): none; else: block) }":                                                 "if()",
		"form { animation: vanish 1s forwards }" + vanish:                                                      "animation",
		":root { --out: vanish 1s both } #x { animation: var(--out) }" + vanish:                                "animation",
		"form:not(:focus-within) #x { display: none }":                                                         "autofocus",
		"@container (width > 9em) { input { display: none } } #x { animation-name: vanish }" + vanish:          "on an animation,",

		"@container (width > 9em) { input, .absent { display: none } }":                               "",
		"@container (width > 9em) { #x { display: flex } }":                                           "",
		"#x { display: none !important } @container (width > 9em) { #x { display: flex } }":           "",
		"#x { animation: appear 1s } @keyframes appear { from { visibility: hidden } to { top: 0 } }": "",
		"input:focus { display: flex }" + vanish:                                                      "",
	} {
		p, x := parse(t, "<style>"+sheet+"</style><form><input autofocus><button id=x>Pay</button></form>")
		got := p.Doubt(func(other *page.Page) bool { return other.Aria().Name(x) != p.Aria().Name(x) })
		if !strings.Contains(got, want) || want == "" && got != "" {
			t.Errorf("%s: got %q, want %q", sheet, got, want)
		}
	}
}

func TestRulesThatMatchNothingCostNoReading(t *testing.T) {
	p, _ := parse(t, "<style>@container (width > 9em) { .absent { display: none } p { --unused: none } }</style><p id=x>")
	if reason := p.Doubt(func(*page.Page) bool { return true }); reason != "" {
		t.Errorf("got %q", reason)
	}
}

func TestHasBoxIsSureOnlyOfWhatIsKnown(t *testing.T) {
	for _, c := range []struct {
		markup    string
		state     dom.State
		measured  bool
		has, sure bool
	}{
		{markup: "<p id=x>", has: true},
		{markup: "<p hidden><b id=x>", sure: true},
		{markup: "<p id=x>", measured: true, has: true, sure: true},
		{markup: "<p id=x><b>", state: dom.Sizeless, measured: true, sure: true},
		{markup: "<p id=x style=display:contents><b>", state: dom.Sizeless, measured: true, has: true, sure: true},
	} {
		p, x := parse(t, c.markup)
		x.State = c.state
		p = p.With(func(parts *page.Parts) { parts.Measured = c.measured })
		if has, sure := p.HasBox(x); has != c.has || sure != c.sure || p.Shows(x) != c.has {
			t.Errorf("%+v: got %t, %t", c, has, sure)
		}
	}
}

func TestSignsOfAnUnfinishedPage(t *testing.T) {
	for markup, want := range map[string]string{
		`<div hidden id="S:0"></div>`:                                          "streamed segment",
		`<style data-styled="active"></style>`:                                 "CSS-in-JS",
		`<style data-emotion="a"></style><style data-emotion>p{top:0}</style>`: "",
		`<div hidden id="Sale"></div><style></style>`:                          "",
	} {
		got := strings.Join(page.Unfinished(domtest.Parse(t, markup).Top()), "")
		if !strings.Contains(got, want) || want == "" && got != "" {
			t.Errorf("%s: got %q", markup, got)
		}
	}
}
