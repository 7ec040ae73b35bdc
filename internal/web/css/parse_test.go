package css_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/dgx-lint/dgx-lint/internal/base/budget"
	"github.com/dgx-lint/dgx-lint/internal/base/source"
	"github.com/dgx-lint/dgx-lint/internal/testkit/domtest"
	"github.com/dgx-lint/dgx-lint/internal/web/css"
)

func syntaxError(t *testing.T, text string) *source.SyntaxError {
	t.Helper()
	_, err := css.Parse(text)
	syntax, ok := errors.AsType[*source.SyntaxError](err)
	if !ok {
		t.Fatalf("%.40s: got %v, want a syntax error", text, err)
	}
	return syntax
}

func TestErrorsPointAtTheMistake(t *testing.T) {
	// ‸ marks the offset.
	for _, c := range []struct{ marked, message, hint string }{
		{"‸", "is empty", ""},
		{"a,‸", "expected a selector, found the end", ""},
		{"é > ‸> b", `found ">"`, ""},
		{"li‸:eq(0)", `unknown pseudo-class ":eq()"`, "jQuery"},
		{"a‸:contains(x)", ":contains()", `"text" strategy`},
		{"a‸:visible", ":visible", `"role" strategy`},
		{`a‸:has-text("x")`, ":has-text()", "Playwright"},
		{"a >‸> b", "expected a selector", "scopeKey"},
		{"a >‸>> b", "expected a selector", "shadow root"},
		{"text‸=Save", `found "="`, `type "text"`},
		{"‸//a[@b]", "expected a selector", "XPath"},
		{"‸> li", "expected a selector", ":scope"},
		{"[a‸!=b]", "operator", ":not("},
		{"[‸@id=a]", "attribute name", "XPath"},
		{"[a=‸1]", "quoted value", "in quotes"},
		{"[a=b ‸s]", "s flag", "leave it out"},
		{"‸#1a", "cannot start like a number", `#\31 a`},
		{"a.b.md‸:flex", ":flex", `.md\:flex`},
		{".w-1‸/2", `found "/"`, `.w-1\/2`},
		{"‸#:r1:", "expected a selector", `#\:r1\:`},
		{"a‸::hover", "pseudo-element", "one colon"},
		{":has(a‸:has(b))", "cannot be nested", ":has(a b)"},
		{"::before ‸a", "nothing can follow", ""},
		{"::before‸:hover", "cannot follow", ""},
		{":not(‸::after)", "not allowed here", ""},
		{":nth-child(‸first)", "a position", ""},
		{":lang(‸'en')", "a name", "quotes"},
		{"‸svg|a", "not declared", "*|"},
		{"a‸)", `found ")"`, "closes nothing"},
	} {
		err := syntaxError(t, strings.Replace(c.marked, "‸", "", 1))
		if err.Offset != strings.Index(c.marked, "‸") || !strings.Contains(err.Message, c.message) || !strings.Contains(err.Hint, c.hint) {
			t.Errorf("%s: got %+v, want %q and the hint %q", c.marked, *err, c.message, c.hint)
		}
	}
}

func TestLimits(t *testing.T) {
	for text, limit := range map[string]string{
		strings.Repeat("a", css.MaxLength+1):            "64 KB",
		strings.Repeat(":not(", css.MaxDepth+1) + "a":   "128 levels",
		strings.Repeat(":is(b,", css.MaxDepth+1) + "a)": "128 levels",
	} {
		if err := syntaxError(t, text); !strings.Contains(err.Message, limit) {
			t.Errorf("got %q, want the limit of %s", err.Message, limit)
		}
	}
	if _, err := css.Parse(strings.Repeat(":not(", css.MaxDepth) + "a"); err != nil {
		t.Errorf("at the limit: %v", err)
	}
}

func TestSimplesKeepTheirPlaces(t *testing.T) {
	const text = `UL#\31 > .b:not([C^="d" i]):nth-child(-2n+3)`
	selector, err := css.Parse(text)
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for s := range selector.Simples() {
		got = append(got, fmt.Sprintf("%s→%s%s%s,%d,%d", text[s.Start:s.End], s.Name, s.Operator, s.Value, s.A, s.B))
	}
	want := `UL→ul,0,0|#\31 →1,0,0|.b→b,0,0|:not([C^="d" i])→not,0,0|[C^="d" i]→c^=d,0,0|:nth-child(-2n+3)→nth-child,-2,3`
	if strings.Join(got, "|") != want {
		t.Errorf("got  %s\nwant %s", strings.Join(got, "|"), want)
	}
}

func TestSpecificity(t *testing.T) {
	for text, want := range map[string]css.Specificity{
		"*": 0, "a b": 2, ".a[b]:hover": 0x300, "#a::before": 0x10001, ":is(#a, b)": 0x10000, ":where(#a) b": 1,
		":nth-child(1 of .a)": 0x200, "::slotted(.a)": 0x101, strings.Repeat(".a", 300): 0xff00,
	} {
		if selector, err := css.Parse(text); err != nil || selector.List[0].Specificity != want {
			t.Errorf("%.20s: want %#x (%v)", text, want, err)
		}
	}
}

func FuzzSelector(f *testing.F) {
	for _, seed := range []string{
		`a#b.c[d="e" i] > f + g ~ h, *|i`, `:is(a, :x):not(b):has(> c ~ d):nth-last-child(2n - 1 of .e)`,
		`:host(.a) ::slotted(b)::before`, `#\31 23 /* c */ &:lang(en):dir(rtl)`, `input:invalid:in-range`, "[a='\\\n'",
	} {
		f.Add(seed)
	}
	page := domtest.Parse(f, `<a id=b class=c d=e><b></b><b><input required></b></a><p><template shadowrootmode=open><i></i></template>`)
	f.Fuzz(func(t *testing.T, text string) {
		selector, err := css.Parse(text)
		if syntax, ok := errors.AsType[*source.SyntaxError](err); ok {
			if syntax.Offset < 0 || syntax.Offset > len(text) {
				t.Fatalf("the offset %d is outside the text", syntax.Offset)
			}
			return
		}
		for _, tree := range page.Trees {
			found, err := selector.QueryAll(tree.Root, budget.Of(1e6))
			matching := 0
			for _, n := range tree.Elements {
				if ok, _ := selector.Matches(n, tree.Root, budget.Of(1e6)); ok {
					matching++
				}
			}
			if err == nil && matching != len(found) {
				t.Fatalf("the indexes find %d elements, but %d match", len(found), matching)
			}
		}
	})
}

func FuzzEscapeAndQuote(f *testing.F) {
	for _, seed := range []string{"a", "-", "-1", "1a", ":r1:", "a b\n\"\\", "é😀", "\x7f"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if text == "" || len(text) > 1000 || !utf8.ValidString(text) || strings.Contains(text, "\x00") {
			return
		}
		selector, err := css.Parse("#" + css.Escape(text) + "[a=" + css.Quote(text) + "]")
		if err != nil {
			t.Fatal(err)
		}
		if simples := selector.List[0].Subject().Simples; simples[0].Name != text || simples[1].Value != text {
			t.Fatalf("got %q and %q back", simples[0].Name, simples[1].Value)
		}
	})
}
