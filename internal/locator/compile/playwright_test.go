package compile_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/dgx-lint/dgx-lint/internal/base/source"
	"github.com/dgx-lint/dgx-lint/internal/locator"
	"github.com/dgx-lint/dgx-lint/internal/locator/bridge"
	"github.com/dgx-lint/dgx-lint/internal/locator/brittle"
	"github.com/dgx-lint/dgx-lint/internal/locator/call"
	"github.com/dgx-lint/dgx-lint/internal/locator/compile"
	"github.com/dgx-lint/dgx-lint/internal/locator/diagnose"
	"github.com/dgx-lint/dgx-lint/internal/locator/find"
	"github.com/dgx-lint/dgx-lint/internal/locator/spell"
	"github.com/dgx-lint/dgx-lint/schema"
	"github.com/dgx-lint/dgx-lint/snapshots"
)

func compiled(text string, isSelector bool) *locator.Locator {
	return compile.Strategy(&schema.Strategy{Type: schema.Playwright, Query: text, IsSelector: isSelector}, nil)
}

// faultOf returns the error of a locator, and where it points in the strategy's text.
func faultOf(t *testing.T, l *locator.Locator) (*source.SyntaxError, int) {
	t.Helper()
	fault, ok := errors.AsType[*source.SyntaxError](l.Err)
	if !ok {
		t.Fatalf("%s: got %v, want a syntax error", l, l.Err)
	}
	return fault, l.ErrAt.Place(fault.Offset, fault.Offset+1).Span.Start
}

func TestErrorsPointAtTheCharacter(t *testing.T) {
	// The fault is right after the |.
	for _, c := range []struct {
		text, language, says string
		isSelector           bool
	}{
		{text: `getByRole('row').|click()`, says: "leave out click()"},
		{text: `locator('li').|eq(0)`, says: "write nth(…)"},
		{text: `|cy.get('li')`, says: "this is Cypress"},
		{text: `|findByLabelText('Mail')`, says: `did you mean "getByLabel"?`},
		{text: `|get_by_role("row")`, says: `did you mean "getByRole"?`},
		{text: `getByRole('row', |name='x')`, says: "{ name: … }"},
		{text: `getByText(|title)`, says: `"params"`},
		{text: "getByText(`a|${b}`)", says: `"params"`},
		{text: `getByText(|process.exit())`, says: "not a call"},
		{text: `getByText(|'a)`, says: "not closed"},
		{text: `getByText('a')|]`, says: `expected "." or the end`},
		{text: `getByText(/a|(b/)`, says: "group is not closed"},
		{text: `getByText(|4)`, says: "a string or a regular expression"},
		{text: `getByRole('link', { checked: |true })`, says: `has no option "checked"`},
		{text: `|first()`, says: "cannot come first"},
		{text: `locator('li').filter(|'.a')`, says: "Cypress's"},
		{text: `|#cart li`, says: `under "selector"`},
		{text: `locator('[a=\'b\'] li|:contains(x)')`, language: "css", says: `:has-text("…")`},
		{text: `locator('li').|filter({ has: page.frameLocator('iframe').locator('b') })`, says: "cannot enter a frame"},
		{text: `ul >> li|:eq(0)`, isSelector: true, language: "css", says: ".nth(…)"},
		{text: `li:has-text(|Save)`, isSelector: true, language: "css", says: "put the text in quotes"},
		{text: `a[href="x"|`, isSelector: true, language: "css", says: `expected "]"`},
		{text: `|/html/body`, isSelector: true, language: "css", says: "xpath="},
		{text: `ul >> |`, isSelector: true, language: "css", says: "empty"},
		{text: `a|::before`, isSelector: true, says: "no pseudo-elements"},
		{text: `ul >> //a[@id=|]`, isSelector: true, language: "xpath", says: "an expression should be"},
		{text: `ul >> |txt=Save`, isSelector: true, says: `did you mean "text"?`},
		{text: `role=button|[naem="a"]`, isSelector: true, says: `did you mean "name"?`},
		{text: `role=button[name=Pay |now]`, isSelector: true, says: "put the value in quotes"},
		{text: `|*css=ul >> li >> nth=0`, isSelector: true, says: "cannot be combined with nth"},
		{text: `ul >> internal:has="a[b=\"c\"]|:eq(1)"`, isSelector: true, language: "css", says: "jQuery's"},
		{text: `|getByRole('row')`, isSelector: true, language: "css", says: `under "locator"`},
	} {
		l := compiled(strings.Replace(c.text, "|", "", 1), c.isSelector)
		fault, at := faultOf(t, l)
		if said := fault.Message + "; " + fault.Hint; at != strings.Index(c.text, "|") || l.ErrIn != c.language || !strings.Contains(said, c.says) {
			t.Errorf("%s: got %q in %q at %d", c.text, said, l.ErrIn, at)
		}
	}
}

func TestParamsGoIntoParsedStrings(t *testing.T) {
	s := &schema.Strategy{Type: schema.Playwright, Query: `getByText('{what} {other}').filter({ hasText: /^{what}$/ })`}
	got := spell.Links(compile.Strategy(s, map[string]string{"what": `Bo's (2)`}).Links).String()
	if want := `getByText("Bo's (2) {other}").filter({ hasText: /^Bo's \(2\)$/ })`; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestHolesLeaveTheRestToBeJudged(t *testing.T) {
	for selector, flaws := range map[string]int{
		"#ember123 >> li:nth-child(?)": 1, "#ember? .css-1x2y3z4": 1, "? >> #ember123": 1, "a[?": 0, "role=?[level=?]": 0, "//a[@id=?": 0,
	} {
		argument := call.Value{Kind: call.String, Text: call.InField("", strings.ReplaceAll(selector, "?", call.Hole))}
		l := compile.Playwright(call.Chain{{}, {Name: "locator", Args: []call.Value{argument}}}, compile.Options{})
		if analysis := brittle.Analyze(l); !l.Partial || !analysis.Valid || len(analysis.Flaws) != flaws {
			t.Errorf("%s: got %+v, want %d flaws", selector, analysis, flaws)
		}
	}
}

func TestAnExpressionAndItsSelectorAreSpelledAlike(t *testing.T) {
	const text = `getByRole('row', { name: /it's/i, selected: true }).filter({ has: page.getByLabel('a "b"', { exact: true }) }).last()`
	const selector = `internal:role=row[selected=true][name=/it\'s/i] >> internal:has="internal:label=\"a \\\"b\\\"\"s" >> nth=-1`
	for _, l := range []*locator.Locator{compiled(text, false), compiled(selector, true)} {
		if got := spell.Links(l.Links).String(); got != text {
			t.Errorf("%s is spelled %s", l, got)
		}
	}
}

func FuzzExpression(f *testing.F) {
	f.Add(`page.getByRole('row', { name: /a\/[/]/i, level: 2 }).filter({ has: page.locator("b\u{41}") }).nth(-1)`)
	f.Add("frameLocator('iframe').getByText(new RegExp(`a`, 'i')).within(locator('p')).or(getByTestId('x')) // b")
	fuzz(f, false)
}

func FuzzSelector(f *testing.F) {
	f.Add(`*css=ul > li:has(> b:text-is("a")):near(p, 5) >> text=/a/i >> internal:has="role=row[name^='a' i][level=2]"`)
	f.Add(`iframe >> internal:control=enter-frame >> :nth-match(:not(b), 2) >> //a[1] >> nth=0 >> internal:attr=[a="b"s]`)
	fuzz(f, true)
}

func fuzz(f *testing.F, isSelector bool) {
	handle, err := snapshots.Parse("page.html", []byte(`<ul><li><b>a</b></ul><p><template shadowrootmode=open><a>a</a></template></p><iframe srcdoc="<b>"></iframe>`))
	if err != nil {
		f.Fatal(err)
	}
	p := bridge.Page(handle)
	f.Fuzz(func(t *testing.T, text string) {
		l := compiled(text, isSelector)
		if l.Err != nil {
			if _, at := faultOf(t, l); at < 0 || at > len(text) {
				t.Fatalf("the error is at %d", at)
			}
			return
		}
		spell.Links(l.Links)
		if found := find.Run(p, nil, l); brittle.Analyze(l).Valid && found.Err == nil && len(found.Elements) == 0 {
			diagnose.Miss(p, p.DOM().Top().Root, l)
		}
	})
}
