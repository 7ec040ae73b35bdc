package diagnose_test

import (
	"strings"
	"testing"

	"github.com/dgx-lint/dgx-lint/internal/locator/bridge"
	"github.com/dgx-lint/dgx-lint/internal/locator/compile"
	"github.com/dgx-lint/dgx-lint/internal/locator/diagnose"
	"github.com/dgx-lint/dgx-lint/schema"
	"github.com/dgx-lint/dgx-lint/snapshots"
)

func TestAMissNamesItsTrueCause(t *testing.T) {
	button := func(name string) schema.Strategy {
		return schema.Strategy{Type: schema.Role, Query: "button", Name: &name}
	}
	xpath := func(query string) schema.Strategy { return schema.Strategy{Type: schema.XPath, Query: query} }
	css := func(query string) schema.Strategy { return schema.Strategy{Type: schema.CSS, Query: query} }
	for _, c := range []struct {
		markup   string
		strategy schema.Strategy
		want     string
	}{
		{`<b></b><x-a id=scope><template shadowrootmode=open><b></b></template></x-a>`, css("b"), "in a shadow root"},
		{`<b></b><p id=scope>`, css("b"), "outside the scope"},

		{`<style>.menu  > p { display: none }</style><div class=menu><p><button>Pay`, button("Pay"), `by display: none in the rule ".menu > p"`},
		{`<p style="visibility: hidden"><button>Pay`, button("Pay"), "by visibility: hidden in a style attribute"},
		{`<p hidden aria-hidden=true><button>Pay`, button("Pay"), "by the hidden attribute"},
		{`<p aria-hidden=true><button>Pay`, button("Pay"), "by aria-hidden"},
		{`<details><summary>More</summary><button>Pay`, button("Pay"), "by a closed <details>"},
		{`<dialog><button>Pay`, button("Pay"), "by a closed <dialog>"},
		{`<p><template shadowrootmode=open></template><button>Pay`, button("Pay"), "no slot"},
		{`<canvas><button>Pay`, button("Pay"), "inside <canvas>"},
		{`<button aria-label=Pay style="display: contents"></button>`, button("Pay"), "by having no size"},
		{`<div hidden id="S:1"><button>Pay`, button("Pay"), "streamed segment"},

		{"<button>Cafe\u0301", button("Café"), "the page has U+0301 (a combining mark), and the locator has U+00E9"},
		{"<button>\u200ePay", button("Pay"), "the page has U+200E (a direction mark)"},
		{"<button>\u041e\u041a</button><button>Oh", button("OK"), "(Cyrillic"},
		{"<p>9:00\u202fAM", xpath("//p[contains(., '9:00 AM')]"), "U+202F (a special space)"},
		{"<p title='a\u00a0b'>", css("[title='a b']"), "U+00A0"},

		{`<button><svg></svg>`, xpath("//button/svg"), "the SVG namespace, where a plain name does not match; write *[local-name()='svg']"},
		{`<a href=/>`, xpath("//a/@href"), "selects an attribute"},
		{`<p>Hi`, xpath("//p/text()"), "selects text"},

		{`<a href="/a?token=abcdefg">`, css(`[href="/a?token=abcdefh"]`), `"/a?token=REDACTED"`},
	} {
		handle, err := snapshots.Parse("page.html", []byte("<!doctype html>"+c.markup))
		if err != nil {
			t.Fatal(err)
		}
		p := bridge.Page(handle)
		root := p.DOM().Top().Root
		if scope := p.DOM().Top().ElementByID("scope"); scope != nil {
			root = scope
		}
		clue := diagnose.Miss(p, root, compile.Strategy(&c.strategy, nil))
		if got := clue.Reason + "; " + clue.Help; !strings.Contains(got, c.want) {
			t.Errorf("%s:\n got %q\nwant %q", c.markup, got, c.want)
		}
	}
}
