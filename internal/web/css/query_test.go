package css_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/dgx-lint/dgx-lint/internal/base/budget"
	"github.com/dgx-lint/dgx-lint/internal/testkit/domtest"
	"github.com/dgx-lint/dgx-lint/internal/web/css"
	"github.com/dgx-lint/dgx-lint/internal/web/dom"
)

func query(tb testing.TB, root *dom.Node, text string, b *budget.Budget) ([]*dom.Node, error) {
	tb.Helper()
	selector, err := css.Parse(text)
	if err != nil {
		tb.Fatalf("%s: %v", text, err)
	}
	return selector.QueryAll(root, b)
}

func expectIDs(t *testing.T, root *dom.Node, cases map[string]string) {
	t.Helper()
	for text, want := range cases {
		found, _ := query(t, root, text, nil)
		var ids []string
		for _, n := range found {
			ids = append(ids, n.Attr("id"))
		}
		if got := strings.Join(ids, " "); got != want {
			t.Errorf("%s: got %q, want %q", text, got, want)
		}
	}
}

const sample = `<main id=main lang=en-GB><ul id=list>
	<li id=a class="on Big"><a id=link href=/x rel=NoFollow> </a><li id=b data-k="x y" dir=auto>שלום<li id=c class=on lang=fr></ul>
	<svg id=svg xmlns=x viewBox="0 0 1 1"><linearGradient id=fill /><use id=use xlink:href=#fill /></svg>
	<x-card id=card class=wide><template shadowrootmode=open><p id=inner><b id=deep></b></p></template></x-card></main>`

func TestQueryAll(t *testing.T) {
	page := domtest.Parse(t, "<!doctype html>"+sample)
	expectIDs(t, page.Top().Root, map[string]string{
		"#c, LI.on": "a c", ".big, #A": "", "ul > * + li": "b c", "#a ~ .on": "c", "main a": "link",
		"[rel=nofollow]": "link", "[data-k='X Y']": "", "[data-k='X Y' i]": "b", "[data-k~=y]": "b", "[data-k*=' ']": "b",
		"[href^='']": "", "[lang|=en]": "main", "[href]": "link", "[*|href]": "link use", `[data-k="x y"`: "b",
		"lineargradient": "fill", "[viewbox]": "svg", "|li": "", "[xmlns]": "", "[*|xmlns]": "svg",
		"li:has(> a)": "a", "li:has(+ .on)": "b", "li:has(ul a)": "", "li:not(:has(~ li))": "c", ":is(#b, :nonsense)": "b",
		"li:nth-child(odd)": "a c", "li:nth-last-child(-n+2)": "b c", ":nth-child(2 of .on)": "c", ":nth-last-child(2 of .on)": "a",
		"li:empty, a:empty": "c", ":link": "link", ":not(:defined)": "card", "li:lang(en)": "a b", ":dir(rtl)": "b",
		"li::before": "", "li:hover": "", "p": "",
	})
	expectIDs(t, domtest.ByID(t, page, "list"), map[string]string{":scope > .on": "a c", "& a": "link", "main #b": "b", ":scope": ""})
	expectIDs(t, domtest.ByID(t, page, "card").Shadow.Root, map[string]string{
		":host > *": "inner", ":host(.wide) b": "deep", ":host-context(main) > p": "inner", "x-card p": "", ":host(.narrow) p": "",
	})
}

func TestQuirksModeIgnoresTheCaseOfIDsAndClasses(t *testing.T) {
	expectIDs(t, domtest.Parse(t, sample).Top().Root, map[string]string{".bIG": "a", "#LIST > #B": "b", "[id=B]": ""})
}

const many = 5000

func TestNarrowingKeepsEachMatchOnce(t *testing.T) {
	page := domtest.Parse(t, `<div class=a><b id=x></b><div class=a><b id=y></b></div></div><b id=z></b>`+strings.Repeat("<p><b></b>", 100))
	expectIDs(t, page.Top().Root, map[string]string{".a b": "x y", ".a > .a > b": "y", ".a + b": "z", ".a > b + * b": "y"})
}

func flatList(tb testing.TB) *dom.Forest {
	return domtest.Parse(tb, strings.Repeat("<li class=a>", many))
}

// The budget here is a few steps for each element and compound, which quadratic work would exceed many times over.
func TestWorkIsLinear(t *testing.T) {
	flat := flatList(t)
	deep := domtest.Parse(t, strings.Repeat(strings.Repeat("<div>", 500)+strings.Repeat("</div>", 500), many/500))
	for _, c := range []struct {
		page *dom.Forest
		text string
		want int
	}{
		{flat, ".b ~ li", 0},
		{flat, ".b ~ li ~ li ~ li", 0},
		{flat, "li:has(~ .b)", 0},
		{flat, "li:has(~ :last-child)", many - 1},
		{flat, "li:nth-last-child(2n of .a)", many / 2},
		{flat, "body:has(> .b) li", 0},
		{flat, "body:has(:checked) > li", 0},
		{deep, "p div div div", 0},
		{deep, ":is(:is(:is(p div) div) div) div", 0},
		{deep, "div:has(div div :checked)", 0},
		{deep, ":has(:not(div, body, head)) div", 0},
	} {
		found, err := query(t, c.page.Top().Root, c.text, budget.Of(40*many))
		if err != nil || len(found) != c.want {
			t.Errorf("%s: got %d matches and %v, want %d", c.text, len(found), err, c.want)
		}
	}
}

func TestCostlySelectorEnds(t *testing.T) {
	page := flatList(t)
	_, err := query(t, page.Top().Root, strings.Repeat("* ~ ", 15_000)+"*", budget.ForNodes(page.NodeCount))
	if !errors.Is(err, budget.ErrExceeded) {
		t.Errorf("got %v, want the budget's error", err)
	}
}

func BenchmarkFlatList(b *testing.B) {
	page := flatList(b)
	for _, text := range []string{"li.a", "li:nth-child(n)", ".b ~ li", "li:has(~ .b)"} {
		b.Run(text, func(b *testing.B) {
			for b.Loop() {
				_, _ = query(b, page.Top().Root, text, nil)
			}
		})
	}
}

func TestAPathOfChildrenInALongList(t *testing.T) {
	rows := strings.Repeat("<li><a></a>", 40)
	page := domtest.Parse(t, "<!doctype html><ul id=list><li><a id=first></a>"+rows+"<li id=row><a id=last></a><ul><li><a id=inner></a></ul></ul>")
	expectIDs(t, page.Top().Root, map[string]string{
		"body > ul > li:first-child > a":  "first",
		"body > ul > li > a[id]":          "first last",
		"body.other > ul > li > a":        "",
		"#list > :last-child > * > * > a": "inner",
	})
	expectIDs(t, domtest.ByID(t, page, "row"), map[string]string{"body > ul > li > a": "last"})
}
