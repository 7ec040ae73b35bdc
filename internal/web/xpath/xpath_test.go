package xpath_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/dgx-lint/dgx-lint/internal/base/budget"
	"github.com/dgx-lint/dgx-lint/internal/base/source"
	"github.com/dgx-lint/dgx-lint/internal/testkit/domtest"
	"github.com/dgx-lint/dgx-lint/internal/web/dom"
	"github.com/dgx-lint/dgx-lint/internal/web/xpath"
)

const shelves = `<!doctype html><main id=m>
<ol id=o1><li id=a class=x>Oak</li><li id=b>Elm<ol id=o2><li id=c class=x> Red  elm </li><li id=d>7</li></ol></li><li id=e class=x>😀!</li></ol>
<label id=l for=i>Age</label><!--note--><input id=i data-Max=9>
<svg id=s viewBox="0 0 1 1" xmlns="http://www.w3.org/2000/svg" xml:lang=de-AT><a id=sa xlink:href="#s"/></svg>
<x-box id=h><template shadowrootmode=open><p id=in><b id=inb></b></p></template></x-box></main>`

func selectIDs(context *dom.Node, text string, b *budget.Budget) (string, error) {
	expr, err := xpath.Parse(text)
	if err != nil {
		return "", err
	}
	found, err := expr.Select(context, b)
	ids := make([]string, len(found))
	for i, n := range found {
		ids[i] = n.Attr("id")
	}
	return strings.Join(ids, " "), err
}

func TestSelect(t *testing.T) {
	page := domtest.Parse(t, shelves)
	for _, c := range []struct{ scope, expr, want string }{
		{"", `//li[1]`, "a c"},
		{"", `//LI[last()]`, "d e"},
		{"", `(//ol/li)[last() - 1]`, "d"},
		{"", `//li[@class][2]`, "e"},
		{"", `//li[position() > 1][1]`, "b d"},
		{"", `//ol//li`, "a b c d e"},
		{"", `//ol/descendant::li[3]`, "c"},
		{"", `(//li[@id='d']/ancestor::ol)[1]`, "o1"},
		{"", `//li[@id='d']/ancestor::ol[1]`, "o2"},
		{"", `//li/following::li[1]`, "b d e"},
		{"", `//li/following::li`, "b c d e"},
		{"", `//li/preceding::li[1]`, "a c d"},
		{"", `//li[@id='d']/preceding::li`, "a c"},
		{"", `//li/preceding-sibling::li`, "a b c"},
		{"", `//li/following-sibling::*[last()]`, "d e"},
		{"", `//input | //ol | //*[@id='o2']`, "o1 o2 i"},
		{"", `//input[@id = //label/@for]`, "i"},
		{"", `//@for/following::*[1]`, "i"},
		{"", `//comment()/preceding-sibling::*[1]`, "l"},
		{"", `//li[normalize-space() = 'Red elm']`, "c"},
		{"", `//li[translate(., 'OAK', 'oak') = 'oak']`, "a"},
		{"", `//li[. > 6][. mod 2 = 1]`, "d"},
		{"", `//li[substring(., 3) = '!' and string-length() = 3]`, "e"},
		{"", `//*[@DATA-max = 9]`, "i"},
		{"", `//svg | //a | //*[@viewbox] | //*[@href] | //*[@xmlns] | //p`, ""},
		{"", `//*[name() = 'svg'][@viewBox]/*[@*[name() = 'xlink:href']][lang('DE')]`, "sa"},
		{"", `id('e  a')`, "a e"},
		{"", `//li/text() | //@id | /`, ""},
		{"", `//nothing[count(1)]`, ""},
		{"o2", `.//li`, "c d"},
		{"o2", `//li[@class]`, "a c e"},
		{"o2", `../preceding-sibling::*`, "a"},
		{"in", `b | //input`, "inb"},
		{"in", `id('inb') | id('a') | ../..`, "inb"},
	} {
		context := page.Top().Root
		if c.scope != "" {
			context = domtest.ByID(t, page, c.scope)
		}
		if got, err := selectIDs(context, c.expr, nil); err != nil || got != c.want {
			t.Errorf("%s gives %q, %v; want %q", c.expr, got, err, c.want)
		}
	}
}

// The strings are those that Chromium gives.
func TestValues(t *testing.T) {
	root := domtest.Parse(t, shelves).Top().Root
	for expr, want := range map[string]string{
		`1 div 3`: "0.333333", `1234567`: "1.23457e+6", `0.00001`: "0.00001", `0.0000001234`: "1.23400e-7",
		`-0`: "0", `-1 div 0`: "-Infinity", `number('1e3')`: "NaN", `number(' -1. ')`: "-1", `5 mod -2`: "1",
		`round(2.5)`: "3", `round(-2.5)`: "-2", `--1`: "1", `1 + 2 * 3`: "7", `$x`: "", `sum(1)`: "0", `name(1)`: "",
		`substring('12345', 1.5, 2.6)`: "234", `substring('12345', -42, 1 div 0)`: "12345", `substring('12345', 0 div 0)`: "",
		`substring-after('ab', '')`: "ab", `substring-before('a=b', '=')`: "a", `translate('aba', 'aa', 'xy')`: "xbx",
		`translate('a😀', 'a', 'b')`: "b😀", `//none = false()`: "true", `'a' < 'b'`: "false", `//li != //li`: "true",
	} {
		test := fmt.Sprintf("//main[string(%s) = %s]", expr, xpath.Quote(want))
		if got, err := selectIDs(root, test, nil); err != nil || got != "m" {
			t.Errorf("%s is not %q (%v)", expr, want, err)
		}
	}
}

func TestErrors(t *testing.T) {
	root := domtest.Parse(t, shelves).Top().Root
	for _, c := range []struct {
		expr          string
		offset        int
		message, hint string
	}{
		{` `, 0, "empty", ""},
		{`//a[@x]]`, 7, `found "]"`, ""},
		{`//a[@x`, 6, `ends where "]"`, ""},
		{`//nav/`, 6, "a step", ""},
		{`//a[@x=="1"]`, 7, `found "="`, "single ="},
		{`//a[.='it's']`, 10, `found "s"`, "no escapes"},
		{`//a[.='x]`, 6, "never closed", ""},
		{`nav a.link`, 4, `found "a.link"`, "CSS"},
		{`ul > li`, 0, "gives a boolean", "CSS"},
		{`xpath=//a`, 0, "gives a boolean", "Playwright"},
		{`//a[ends-with(@x, 'y')]`, 4, "no function ends-with()", "XPath 2.0"},
		{`//a[startsWith(@x, 'y')]`, 4, "no function", "starts-with()"},
		{`//a[contains(@x)]`, 4, "takes 2 arguments, not 1", ""},
		{`//svg:path`, 2, "no namespace", "name()"},
		{`//a/sibling::b`, 4, "no axis", ""},
		{`//a/..[1]`, 6, `found "["`, "parent::*"},
		{`count(//li)`, 0, "gives a number", ""},
		{`//li[count('x')]`, 11, "where a node set should be", ""},
		{strings.Repeat("(", 200) + "a", 129, "limit of 128", ""},
		{strings.Repeat("/a", 40_000), 0, "limit of 64 KB", ""},
	} {
		_, err := selectIDs(root, c.expr, nil)
		var got *source.SyntaxError
		if !errors.As(err, &got) || got.Offset != c.offset || !strings.Contains(got.Message, c.message) || !strings.Contains(got.Hint, c.hint) {
			t.Errorf("%.40s gives %#v", c.expr, err)
		}
	}
}

func TestWalkGivesSpans(t *testing.T) {
	expr, err := xpath.Parse(`(//a[@x = "1"])[2] | /b`)
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	xpath.Walk(expr.Root, func(n xpath.Node) bool {
		got = append(got, expr.Text[n.Span().Start:n.Span().End])
		return true
	})
	want := `(//a[@x = "1"])[2] | /b;(//a[@x = "1"])[2];(//a[@x = "1"]);//a[@x = "1"];@x = "1";@x;"1";2;/b`
	if strings.Join(got, ";") != want {
		t.Errorf("got %q", got)
	}
}

func flatList(tb testing.TB, rows int) *dom.Forest {
	var markup strings.Builder
	for i := range rows {
		fmt.Fprintf(&markup, `<li><label for=f%d>Row</label><input id=f%d></li>`, i, i)
	}
	return domtest.Parse(tb, "<!doctype html><ul>"+markup.String())
}

var flatQueries = []string{
	`//*[@id='f7']`, `//li[last()]`, `//label | //input`, `//label/following::input[1]`, `//label/following::input`,
	`//input/preceding::*[2]`, `//li/preceding-sibling::li`, `//li[following-sibling::li[1]/input]`,
	`//li[count(preceding-sibling::li) = 5]`, `//input[@id = //label/@for]`, `//li[../li[2]]`,
	`//li[preceding::input]`, `//*[count(//*) > 1]`, `//li/following-sibling::li[position() < 3]`,
}

func TestWorkIsLinearOnFlatLists(t *testing.T) {
	page := flatList(t, 3000)
	for _, query := range flatQueries {
		if got, err := selectIDs(page.Top().Root, query, budget.Of(int64(20*page.NodeCount))); err != nil {
			t.Errorf("%s: %v after %.20q", query, err, got)
		}
	}
}

func TestBudgetStopsCostlyQueries(t *testing.T) {
	root := flatList(t, 3000).Top().Root
	for _, query := range []string{`//*[following::*[position() mod 2 = 0][preceding::*[position() = string-length()]]]`, `//li[. = ..]`} {
		if _, err := selectIDs(root, query, budget.Of(200_000)); !errors.Is(err, budget.ErrExceeded) {
			t.Errorf("%s gives %v", query, err)
		}
	}
}

func BenchmarkFlatList(b *testing.B) {
	root := flatList(b, 3000).Top().Root
	for _, query := range flatQueries {
		expr, _ := xpath.Parse(query)
		b.Run(query, func(b *testing.B) {
			for b.Loop() {
				if _, err := expr.Select(root, nil); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

func FuzzSelect(f *testing.F) {
	for _, seed := range append([]string{`(//@*/.. | id('a'))[translate(., 'a"', "'") != substring(name(), -1, 2)]//self::node()`}, flatQueries...) {
		f.Add(seed)
	}
	page := domtest.Parse(f, shelves)
	f.Fuzz(func(t *testing.T, text string) {
		expr, err := xpath.Parse(text)
		var syntax *source.SyntaxError
		if err != nil {
			if !errors.As(err, &syntax) || syntax.Offset > len(text) {
				t.Fatalf("bad error %#v", err)
			}
			return
		}
		for _, context := range []string{"b", "in"} {
			found, _ := expr.Select(domtest.ByID(t, page, context), budget.Of(100_000))
			for i := 1; i < len(found); i++ {
				if found[i-1].ID >= found[i].ID {
					t.Fatalf("%s comes before %s", found[i-1].Path(), found[i].Path())
				}
			}
		}
	})
}

func TestQuote(t *testing.T) {
	for _, text := range []string{"", "plain", "it's", `say "x"`, `'both' "kinds"'`} {
		root := domtest.Parse(t, "<p id=p>"+text+"</p>").Top().Root
		if got, err := selectIDs(root, "//p[. = "+xpath.Quote(text)+"]", nil); got != "p" {
			t.Errorf("%s does not match %q: %v", xpath.Quote(text), text, err)
		}
	}
}
