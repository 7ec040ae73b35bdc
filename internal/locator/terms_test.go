package locator_test

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/dgx-lint/dgx-lint/internal/locator"
	"github.com/dgx-lint/dgx-lint/internal/locator/call"
	"github.com/dgx-lint/dgx-lint/internal/locator/compile"
	"github.com/dgx-lint/dgx-lint/internal/locator/dialect/cypress"
	"github.com/dgx-lint/dgx-lint/internal/locator/dialect/selenium"
	"github.com/dgx-lint/dgx-lint/internal/locator/dialect/testinglibrary"
	"github.com/dgx-lint/dgx-lint/schema"
)

// describe writes a term as: link, kind, @attribute, comparison and value, {how it is written}, <tag role>, flags.
func describe(term locator.Term, fields map[string]string) string {
	comparison := []string{"*=", "=", "own=", "^=", "$=", "|=", "~="}[term.Comparison]
	if term.Regexp != nil {
		comparison = "re" + term.Regexp.Flags + "="
	} else if term.IgnoreCase {
		comparison = "i" + comparison
	}
	text := fmt.Sprint(term.Link, " ", term.Kind)
	if term.Attribute != "" {
		text += "@" + term.Attribute
	}
	text += " " + comparison + strings.ReplaceAll(term.Text.Value, call.Hole, "…")
	at := term.Text.Whole()
	if written := fields[at.Field][at.Span.Start:at.Span.End]; written != term.Text.Value {
		text += " {" + written + "}"
	}
	if element := strings.TrimSpace(term.Tag + " " + term.Role); element != "" {
		text += " <" + element + ">"
	}
	if term.Negated {
		text += " not"
	}
	if term.Alternative {
		text += " or"
	}
	return text
}

// valuesOf describes the terms that are no mere names.
func valuesOf(t *testing.T, l *locator.Locator, fields map[string]string) string {
	t.Helper()
	if l.Err != nil {
		t.Fatalf("%s: %v", fields[""], l.Err)
	}
	var all []string
	for _, term := range locator.Terms(l) {
		if !slices.Contains([]locator.TermKind{locator.TagTerm, locator.RoleTerm, locator.AttributeNameTerm}, term.Kind) {
			all = append(all, describe(term, fields))
		}
	}
	return strings.Join(all, "; ")
}

// compiled fills $x with a hole.
func compiled(t *testing.T, dialect, written string) *locator.Locator {
	t.Helper()
	text := call.InField("", written)
	if at := strings.Index(written, "$x"); at >= 0 {
		text = call.Join(text.Slice(0, at), call.Verbatim(call.Hole, text.Place(at, at+2)), text.Slice(at+2, len(written)))
	}
	switch dialect {
	case schema.CSS, schema.XPath:
		return compile.Strategy(&schema.Strategy{Type: dialect, Query: written}, nil)
	case "selector":
		return compile.PlaywrightSelector(text, compile.Options{})
	}
	calls, err := call.Parse(text)
	if err != nil {
		t.Fatalf("%s: %v", written, err)
	}
	switch dialect {
	case "cypress":
		return cypress.Compile(calls, cypress.Options{})
	case "selenium":
		return selenium.Compile(calls, selenium.JavaScript)
	case "testing-library":
		return testinglibrary.Compile(calls, testinglibrary.Options{})
	}
	return compile.Playwright(calls, compile.Options{TestIDAttribute: "data-ref"})
}

func TestTermsOfEachDialect(t *testing.T) {
	for dialect, cases := range map[string][][2]string{
		"css": {
			{`form#pay > BUTTON.wide`, `0 id@id =pay <form>; 0 class@class ~=wide <button>`},
			{`[data-cy="a b"][role=tab]`, `0 test id@data-cy =a b <tab>`},
			{`[title^='Se' i][href$=".pdf"][type=submit]`, `0 attribute@title i^=Se; 0 attribute@href $=.pdf; 0 attribute@type i=submit`},
			{`[name=name]`, `0 attribute@name =name`},
			{`#a\:b[alt="\41 \"x"]`, `0 id@id =a:b {a\:b}; 0 attribute@alt =A"x {\41 \"x}`},
			{`[alt="open`, `0 attribute@alt =open`},
			{`a.x, b.y`, `0 class@class ~=x <a> or; 0 class@class ~=y <b> or`},
			{`li:not(.done):has(.tag):is(.a, .b)`, `0 class@class ~=done <li> not; 0 class@class ~=tag; 0 class@class ~=a <li> or; 0 class@class ~=b <li> or`},
			{`.x:not(a):is(b, i)`, `0 class@class ~=x`},
			{`input:focus`, `0 pseudo-class i=focus {:focus} <input>`},
		},
		"xpath": {
			{`//form[@id="pay"]//button[normalize-space()='Pay']`, `0 id@id =pay <form>; 0 text =Pay <button>`},
			{`//*['Go'=text() and @role='tab']`, `0 text own=Go <tab>`},
			{`//a[contains(., 'More')][starts-with(@href, '/x')]`, `0 text *=More <a>; 0 attribute@href ^=/x <a>`},
			{`//tr[td='Tea'][.//text()='1']`, `0 text =Tea <td>; 0 text own=1`},
			{`//p[contains(concat(' ', normalize-space(@class), ' '), ' open ')]`, `0 class@class ~=open <p>`},
			{`//p[contains(translate(., 'AB', 'ab'), 'ab')]`, `0 text i*=ab <p>`},
			{`//p[translate(@id, '01', '') = 'row'][contains('a b', @id)]`, ``},
			{`//p[substring(@id, 3) = 'end']`, `0 id@id *=end <p>`},
			{`//p[not(@class='a b')][@lang!='en']`, `0 class@class =a b <p> not; 0 attribute@lang =en <p> not`},
			{`//p[.='a' or .='b' or .='c']`, `0 text =a <p> or; 0 text =b <p> or; 0 text =c <p> or`},
			{`//a[.='x'] | //*[self::b or self::i][.='y']`, `0 text =x <a> or; 0 text =y or`},
			{`//p[count(a[@rel='x']) = 0]`, `0 attribute@rel =x <a> or`},
			{`(//*[local-name()='svg'][@data-testid='icon'])[2]`, `0 test id@data-testid =icon <svg>`},
			{`id('main')/p`, `0 id@id =main`},
		},
		"selector": {
			{`text=Log in >> nth=0 >> text="It\"s"`, `0 text i*=Log in; 2 text own=It"s {It\"s}`},
			{`text=/^a+$/i`, `0 text rei=^a+$`},
			{`button:has-text("Pay $x now"):text-is('b')`, `0 text i*=Pay … now {Pay $x now} <button>; 0 text own=b <button>`},
			{`p:near(:text("Name"))`, `0 text i*=Name`},
			{`role=button[name="Pay"] >> id=x >> data-test=y`, `0 name =Pay <button>; 1 id@id =x; 2 test id@data-test =y`},
			{`li >> internal:has-not="[alt=\"a\"]"`, `1 attribute@alt =a not`},
			{`li:nth-child($x) #row`, `0 pseudo-class i=nth-child {:nth-child($x)} <li>; 0 id@id =row`},
		},
		"playwright": {
			{`getByRole('button', { name: 'It\'s', description: /x/ })`, `0 name i*=It's {It\'s} <button>; 0 description re=x <button>`},
			{`getByLabel('Mail', { exact: true }).getByAltText('Logo')`, `0 label =Mail; 1 attribute@alt i*=Logo`},
			{`getByTestId('row-$x')`, `0 test id@data-ref =row-… {row-$x}`},
			{`getByRole('row').filter({ hasNotText: 'Tea', has: getByTitle('Edit') })`, `1 text i*=Tea not; 2 attribute@title i*=Edit`},
			{`getByText('a').or(getByText('b')).getByText('c')`, `0 text i*=a or; 1 text i*=b or; 2 text i*=c`},
		},
		"cypress": {
			{`get('[data-cy=1a]').contains('Save')`, `0 test id@data-cy =1a; 1 text *=Save`},
			{`contains('form button', 'save', { matchCase: false })`, `0 text i*=save <button>`},
			{`get('td:contains(Green tea)').not('.sold').find('[name!=q]')`, `0 text *=Green tea <td>; 1 class@class ~=sold not; 2 attribute@name =q not`},
			{`get('li').findByText('Tea')`, `1 text =Tea`},
		},
		"selenium": {
			{`id('a').name('b').className('c 1d')`, `0 id@id =a; 1 attribute@name =b; 2 class@class ~=c; 2 class@class ~=1d`},
			{`partialLinkText('More')`, `0 text *=More <a>`},
			{`linkText('a').or(css('#b'))`, `0 text =a <a> or; 1 id@id =b or`},
		},
		"testing-library": {
			{`getByRole('tab', { name: 'One', description: 'Two' })`, `0 name =One <tab>; 0 description =Two <tab>`},
			{`getByRole('widgetish', { name: /x/ })`, `0 name re=x <widgetish>`},
			{`getByText('a', { exact: false, selector: 'p.b' })`, `0 text i*=a <p>; 0 class@class ~=b <p>`},
			{`getByTestId('a').getByPlaceholderText('b').getByDisplayValue('c')`, `0 test id@data-testid =a; 1 attribute@placeholder =b; 2 value =c`},
		},
	} {
		for _, c := range cases {
			if got := valuesOf(t, compiled(t, dialect, c[0]), map[string]string{"": c[0]}); got != c[1] {
				t.Errorf("%s %s:\n got %s\nwant %s", dialect, c[0], got, c[1])
			}
		}
	}
}

func TestTermsOfAMap(t *testing.T) {
	for want, s := range map[string]schema.Strategy{
		`0 name i=Row 7 {Row {n}} <row>; 0 text i*=Tea <row>`: {Type: schema.Role, Query: "row", Name: new("Row {n}"), Text: new("Tea")},
		`0 text =Tea`:              {Type: schema.Text, Query: "Tea", Exact: new(true)},
		`0 text *=Tea`:             {Type: schema.Text, Query: "Tea", CaseSensitive: new(true)},
		`0 label i*=Mail`:          {Type: schema.Label, Query: "Mail", Exact: new(false)},
		`0 test id@data-ref =a`:    {Type: schema.TestID, Query: "a", Attribute: new("data-ref")},
		`0 test id@data-qa =a`:     {Type: schema.DataAttr, Query: "data-QA", Value: new("a")},
		`0 attribute@data-sku =a1`: {Type: schema.DataAttr, Query: "data-sku", Value: new("a1")},
	} {
		fields := map[string]string{"": s.Query}
		for name, value := range map[string]*string{"name": s.Name, "text": s.Text, "value": s.Value} {
			fields[name] = *cmp.Or(value, new(""))
		}
		if got := valuesOf(t, compile.Strategy(&s, map[string]string{"n": "7"}), fields); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestNamesAreTermsToo(t *testing.T) {
	for _, c := range [][3]string{
		{"css", `sl-button[DISABLED]`, `0 tag i=sl-button <sl-button>; 0 attribute name@disabled i=DISABLED <sl-button>`},
		{"xpath", `//child::my-tab[1]/@open`, `0 tag i=my-tab <my-tab>; 0 attribute name@open i=open <my-tab>`},
		{"playwright", `getByRole('tab')`, `0 role i=tab <tab>`},
	} {
		var got []string
		for _, term := range locator.Terms(compiled(t, c[0], c[1])) {
			got = append(got, describe(term, map[string]string{"": c[1]}))
		}
		if strings.Join(got, "; ") != c[2] {
			t.Errorf("%s: got %q, want %s", c[1], got, c[2])
		}
	}
}
