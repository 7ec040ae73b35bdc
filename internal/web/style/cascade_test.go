package style_test

import (
	"fmt"
	"io/fs"
	"strings"
	"sync"
	"testing"

	"github.com/dgx-lint/dgx-lint/internal/testkit/domtest"
	"github.com/dgx-lint/dgx-lint/internal/web/dom"
	"github.com/dgx-lint/dgx-lint/internal/web/style"
)

func cascade(tb testing.TB, markup string, files map[string]string) (*dom.Forest, *style.Cascade) {
	tb.Helper()
	page := domtest.Parse(tb, "<!doctype html>"+markup)
	page.Top().URL = "file:///site/index.html"
	return page, style.NewCascade(page, style.Options{Load: func(url string) (string, error) {
		if text, ok := files[strings.TrimPrefix(url, "file:///site/")]; ok {
			return text, nil
		}
		return "", fs.ErrNotExist
	}})
}

func expectDisplay(t *testing.T, markup, want string) {
	t.Helper()
	page, styles := cascade(t, markup, nil)
	if got := styles.Of(domtest.ByID(t, page, "x")).Display; got != want {
		t.Errorf("%.200s: got %q, want %q", markup, got, want)
	}
}

func TestSheets(t *testing.T) {
	for sheet, want := range map[string]string{
		"#x{display:flex} b{display:none}":                                          "flex",
		"#x{display:flex} b{display:none!important}":                                "none",
		"b{display:flex;display:-ms-grid} b,:nonsense{display:none}":                "flex",
		"b{DISPLAY: Inline Flow-Root}":                                              "inline-block",
		"b:unknown{@scope{b{display:none}}}":                                        "inline",
		"b:unknown{@layer y{}} @layer x{b{display:none}} @layer y{b{display:flex}}": "flex",
		"b{float:left}":                             "block",
		"p{display:flex}":                           "block",
		"p{display:table} b{all:inherit}":           "table",
		"b{background:url(};x:'}';display:none}":    "inline",
		"b{background:url(a;});x:'}';display:none}": "none",
		"@media (min-width:80em){b{display:grid}} @media print{b{display:none}}":      "grid",
		"@media (width>1280px),(x:y){b{display:none}}":                                "inline",
		"@media not all and (width<calc(2*600px)){b{display:none}}":                   "none",
		"@supports (gap:0) and (not (-moz-appearance:none)){b{display:none}}":         "none",
		"@supports (display:x) or selector(:x){b{display:none}}":                      "inline",
		"@container (width>0){b{display:none}}":                                       "inline",
		"@layer a,b;@layer b{b{display:grid}}@layer a{#x{display:none}}":              "grid",
		"@layer a{b{display:grid!important}} #x{display:none!important}":              "grid",
		"@layer a{b{display:grid}} b{display:none} #x{display:revert-layer}":          "grid",
		"p{color:red;b:first-child{display:grid}}":                                    "grid",
		"b{.a &{@media screen{display:grid}}}":                                        "grid",
		"@scope(p){b{display:grid}} @scope(body){b{display:none}}":                    "grid",
		"@scope(body) to (p){b{display:none}}":                                        "inline",
		"p{--d:grid} b{display:var(--d)}":                                             "grid",
		"b{display:grid;display:var(--unset)}":                                        "inline",
		"b{--a:var(--b,none);--b:var(--a,none);display:var(--a,flex)}":                "flex",
		"@property --d{syntax:'*';inherits:false}p{--d:none}b{display:var(--d,flex)}": "flex",
		"@namespace url(http://www.w3.org/2000/svg);b{display:none}":                  "inline",
	} {
		expectDisplay(t, "<style>"+sheet+"</style><p class=a><b id=x></b></p>", want)
	}
}

func TestMarkup(t *testing.T) {
	const host = `<x-a id=%s><template shadowrootmode=open><style>%s</style><i id=%s part=p></i><slot></slot></template><b id=%s></b></x-a>`
	for markup, want := range map[string]string{
		`<p id=x hidden>`: "none",
		`<style>*{display:flex}</style><p id=x hidden>`:                                               "flex",
		`<input id=x type=hidden style="display:block!important">`:                                    "none",
		`<style>#x{display:none}</style><p id=x style="display:revert">`:                              "block",
		`<button id=x style="display:inline">`:                                                        "inline-block",
		`<img id=x style="display:contents">`:                                                         "none",
		`<svg><g id=x display=none>`:                                                                  "none",
		`<style media=print>p{display:none}</style><p id=x>`:                                          "block",
		`<style title=a></style><style title=b>p{display:none}</style><p id=x>`:                       "block",
		`<p><template shadowrootmode=open></template><b id=x>`:                                        "",
		fmt.Sprintf(host, "x", ":host{display:grid}", "", ""):                                         "grid",
		fmt.Sprintf(host, "", "::slotted(b){display:grid} b{display:none}", "", "x"):                  "grid",
		"<style>*{display:flex}</style>" + fmt.Sprintf(host, "x", ":host{display:none}", "", ""):      "flex",
		"<style>::part(p){display:grid}</style>" + fmt.Sprintf(host, "", "#x{display:none}", "x", ""): "grid",
	} {
		expectDisplay(t, markup, want)
	}
}

func TestPseudoElementsAndInheritance(t *testing.T) {
	page, styles := cascade(t, `<style>details{visibility:hidden;--s:"\21"} b:before{content:"a" attr(title) var(--s) counter(n) / "b"}</style>
		<details id=d><b id=x title='"'></b></details>`, nil)
	b := domtest.ByID(t, page, "x")
	if got := styles.OfPseudo(b, style.Before); got.Content != `"a\"!" counter(n) / "b"` || got.Visibility != "hidden" {
		t.Errorf("::before is %+v", got)
	}
	if got := styles.OfPseudo(b, style.After).Content; got != "none" {
		t.Errorf("::after has the content %s", got)
	}
	if got := styles.OfPseudo(domtest.ByID(t, page, "d"), style.DetailsContent).ContentVisibility; got != "hidden" {
		t.Errorf("the body of a closed details is %s", got)
	}
}

func TestImports(t *testing.T) {
	page, styles := cascade(t, `<link rel=stylesheet href=css/a.css><link rel=stylesheet href=print.css media=print><b id=x>`, map[string]string{
		"css/a.css": `@import "b.css" layer(base); @import url(../gone.css); b{display:grid} @import "late.css";`,
		"css/b.css": `@import "a.css"; #x{display:none;visibility:hidden}`,
	})
	if got := styles.Of(domtest.ByID(t, page, "x")); got.Display != "grid" || got.Visibility != "hidden" {
		t.Errorf("got %+v", got)
	}
	if unread := styles.Unread(); len(unread) != 1 || unread[0].Href != "../gone.css" {
		t.Errorf("the unread sheets are %v", unread)
	}
}

func TestGivenSheetsReplaceTheMarkup(t *testing.T) {
	page := domtest.Parse(t, `<style>#x{display:none}</style><b id=x>`)
	styles := style.NewCascade(page, style.Options{Sheets: func(*dom.Tree) []style.Sheet {
		return []style.Sheet{{Text: "@scope{b{display:grid}}"}, {Text: "#x{display:flex}", Media: "print"}}
	}})
	if got := styles.Of(domtest.ByID(t, page, "x")).Display; got != "grid" {
		t.Errorf("got %s", got)
	}
}

func TestImportsThatMultiplyEnd(t *testing.T) {
	files := map[string]string{"60.css": ""}
	for i := range 60 {
		files[fmt.Sprint(i, ".css")] = strings.Repeat(fmt.Sprintf(`@import "%d.css";`, i+1), 2)
	}
	_, styles := cascade(t, `<link rel=stylesheet href=0.css>`, files)
	if unread := styles.Unread(); len(unread) == 0 || !strings.Contains(unread[0].Err.Error(), "limit") {
		t.Errorf("the unread sheets are %v", unread)
	}
}

func TestVariablesThatMultiplyEnd(t *testing.T) {
	var sheet strings.Builder
	for i := range 100 {
		fmt.Fprintf(&sheet, "--v%d:var(--v%d) var(--v%[2]d);", i, i+1)
	}
	expectDisplay(t, "<style>b{"+sheet.String()+"--v100:x;display:var(--v0,grid)}</style><b id=x>", "grid")
}

func TestConcurrentUse(t *testing.T) {
	page, styles := cascade(t, "<style>p{--d:grid} b{display:var(--d)}</style>"+strings.Repeat("<p><b></b>", 200), nil)
	var readers sync.WaitGroup
	for range 4 {
		readers.Go(func() {
			for _, n := range page.Top().ByTag("b") {
				if got := styles.Of(n).Display; got != "grid" {
					t.Errorf("got %s", got)
				}
			}
		})
	}
	readers.Wait()
}

func FuzzSheet(f *testing.F) {
	for _, seed := range []string{
		`@import url(a) layer(x.y) supports(a:b) screen and (1px<width<=calc(2em*3)); @namespace a "b";`,
		`p{--a:var(--b,{c});display:var(--a)!important;&>b::before{content:"a" attr(b,'c') counters(d,".")/"e"}}`,
		`@layer a{@scope(p) to (b){@supports not (selector(a)){:scope{all:revert-layer}}}}`,
		`@property --a{syntax:"*";inherits:false;initial-value:x}:host,::slotted(*),x-a::part(p){float:left}`,
	} {
		f.Add(seed)
	}
	page := domtest.Parse(f, `<p><b title=a></b></p><x-a><template shadowrootmode=open><i part=p></i><slot></slot></template><b></b></x-a>`)
	f.Fuzz(func(t *testing.T, sheet string) {
		styles := style.NewCascade(page, style.Options{
			Load:   func(string) (string, error) { return "b{display:none}", nil },
			Sheets: func(*dom.Tree) []style.Sheet { return []style.Sheet{{Text: sheet}} },
		})
		for _, n := range page.Elements {
			got := styles.OfPseudo(n, style.Before)
			if got.Display == "" || got.Content == "" || got.Visibility != "visible" && got.Visibility != "hidden" && got.Visibility != "collapse" {
				t.Fatalf("%s::before has the style %+v", n.Path(), got)
			}
		}
	})
}

func TestStateOfALivePage(t *testing.T) {
	page, styles := cascade(t, `<style>x-a:not(:defined){display:none}</style><b id=b popover></b><x-a id=a></x-a>`, nil)
	popover, custom := domtest.ByID(t, page, "b"), domtest.ByID(t, page, "a")
	popover.State, custom.State = dom.PopoverOpen, dom.Defined
	if styles.Of(popover).Display != "block" || styles.Of(custom).Display != "inline" {
		t.Errorf("got %+v and %+v", styles.Of(popover), styles.Of(custom))
	}
}
