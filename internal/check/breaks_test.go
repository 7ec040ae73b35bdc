package check

import (
	"fmt"
	"maps"
	"strings"
	"testing"

	"github.com/dgx-lint/dgx-lint/internal/pages"
	"github.com/dgx-lint/dgx-lint/internal/project/config"
	"github.com/dgx-lint/dgx-lint/internal/testkit/gittest"
)

// breakCase is an application before and after a change, and a test. In after, "" deletes a file.
type breakCase struct {
	before, after files
	// test is the body of e2e/a.spec.ts, unless before has tests of its own.
	test string
	// want has the level of each finding, and after an arrow what its fix writes.
	want string
}

type files = map[string]string

func (c breakCase) run(t *testing.T) string {
	t.Helper()
	dir := t.TempDir()
	if c.test != "" {
		gittest.Write(t, dir, files{"e2e/a.spec.ts": "import { expect, test } from '@playwright/test';\ntest('a', async ({ page }) => {\n" + c.test + "\n});\n"})
	}
	gittest.Commit(t, dir, c.before)
	gittest.Write(t, dir, c.after)
	result, err := NewChecker(&pages.Saved{}, &config.Finder{}).Run(t.Context(), Options{Paths: []string{dir}})
	if err != nil || result.Failures != nil {
		t.Fatal(err, result)
	}
	var got []string
	for _, f := range result.Findings {
		if f.Rule == "broken-by-change" && f.Fix != nil {
			got = append(got, f.Severity.String()+" → "+f.Fix.Text)
		} else if f.Rule == "broken-by-change" {
			got = append(got, f.Severity.String())
		}
	}
	return strings.Join(got, "; ")
}

func runBreakCases(t *testing.T, cases map[string]breakCase) {
	t.Helper()
	for name, c := range cases {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			if got := c.run(t); got != c.want {
				t.Errorf("got %q, want %q", got, c.want)
			}
		})
	}
}

// reworded is a change of one file from the first of two texts to the second, where it has a ¦.
func reworded(name, text, old, now, test, want string) breakCase {
	return breakCase{files{name: strings.ReplaceAll(text, "¦", old)}, files{name: strings.ReplaceAll(text, "¦", now)}, test, want}
}

const clicksCoupon = "await page.getByRole('button', { name: 'Apply coupon' }).click();"

func TestARewordingIsSeenInEveryKindOfSource(t *testing.T) {
	cases := map[string]breakCase{}
	for name, text := range (files{
		"Cart.jsx":        "const re = /'/; export const Cart = () => <p>It's {n > 1 && <button type='submit'>\n¦\n</button>}</p>",
		"Cart.tsx":        "const same = <T,>(x: T) => x; export const Cart = () => <Button<Props> label={busy ? 'Wait' : '¦'} />",
		"Cart.vue":        "<template><button @click=\"n > 1 && go('x')\">¦</button></template><script>export default {}</script>",
		"Cart.svelte":     "{#if a < b}<button on:click={() => go()}>¦</button>{/if}",
		"cart.ts":         "@Component({ template: `<button (click)=\"go()\" [disabled]=\"a > b\">¦</button>` }) class Cart {}",
		"cart.html":       "@if (a < b) { <button>¦</button> }",
		"django.html":     "{% if a < b %}<button>{% trans '¦' %}</button>{% endif %}",
		"cart.tmpl":       "{{if .Open}}<button aria-label=\"¦\">{{icon \"x\"}}</button>{{end}}",
		"cart.blade.php":  "@if ($cart->open) <button>@lang('¦')</button> @endif",
		"cart.html.erb":   "<%= button_tag \"¦\" if a < b %>",
		"Cart.cshtml":     "@model Cart\n<button asp-page=\"@Model.Page\">¦</button>",
		"forms.py":        "class Cart(Form):\n    \"\"\"It's the cart.\"\"\"\n    submit = Submit(_('¦'))\n",
		"cart.go":         "package cart\n\nvar quote, label = '\"', \"¦\"\n",
		"buttons.yaml":    "cart:\n  label: ¦\n",
		"entities.html":   "<button>\n  ¦&nbsp;</button>",
		"with space.html": "\xEF\xBB\xBF<button>\r\n¦\r\n</button>",
	}) {
		cases[name] = reworded("src/"+name, text, "Apply coupon", "Use coupon", clicksCoupon, "error → Use coupon")
	}
	runBreakCases(t, cases)
}

func TestMessagesAreFollowedIntoCatalogues(t *testing.T) {
	const cart = "export const Cart = () => <button>{t('cart.apply')}</button>"
	cases := map[string]breakCase{}
	for name, text := range (files{
		"i18n/en.json":                     `{"cart": {"apply": "¦"}}`,
		"locales/en/cart.json":             `{"apply": "¦"}`,
		"config/locales/en.yml":            "en:\n  cart:\n    apply: ¦\n",
		"i18n/en.toml":                     "[cart]\napply = \"¦\"\n",
		"locale/en/LC_MESSAGES/django.po":  "msgid \"cart.apply\"\nmsgstr \"\"\n\"¦\"\n",
		"resources/messages_en.properties": "cart.apply = ¦\n",
	}) {
		c := reworded(name, text, "Apply coupon", "Use coupon", clicksCoupon, "error → Use coupon")
		c.before["Cart.jsx"], c.before["i18n/de.json"] = cart, `{"cart": {"apply": "Apply coupon"}}`
		c.before["i18n/en/other.json"] = `{"a": "B"}`
		cases[name] = c
	}
	const both = `{"cart": {"apply": "Apply coupon", "use": "Use coupon"}}`
	const natural = "export const Cart = () => <button>{t('Apply coupon')}</button>"
	maps.Copy(cases, map[string]breakCase{
		"no code uses it any more": {
			files{"Cart.jsx": cart, "i18n/en.json": both}, files{"Cart.jsx": strings.Replace(cart, ".apply", ".use", 1) + "; apply()"}, clicksCoupon, "error → Use coupon",
		},
		"its key is put together now": {
			files{"Cart.jsx": cart, "i18n/en.json": both}, files{"Cart.jsx": strings.Replace(cart, "'cart.apply'", "`cart.${action}`", 1)}, clicksCoupon, "",
		},
		"it survives only as a key": {
			files{"Cart.jsx": natural, "i18n/en.json": `{"Apply coupon": "Apply coupon"}`}, files{"i18n/en.json": `{"Apply coupon": "Use coupon"}`}, clicksCoupon, "error → Use coupon",
		},
		"it falls back to its key": {
			files{"Cart.jsx": natural, "i18n/en.json": `{"Apply coupon": "Apply coupon", "a": "B"}`}, files{"i18n/en.json": `{"a": "B"}`}, clicksCoupon, "",
		},
		"a text becomes a message": {
			files{"Cart.jsx": "export const Cart = () => <button>Apply coupon</button>"}, files{"Cart.jsx": cart, "i18n/en.json": both}, clicksCoupon, "",
		},
		"an unused message is tidied away": {
			files{"Cart.jsx": "export const Cart = () => <Coupons />", "i18n/en.json": both}, files{"i18n/en.json": `{}`}, clicksCoupon, "",
		},
		"another language changes": {
			files{"Cart.jsx": cart, "i18n/en.json": both, "i18n/de.json": both}, files{"i18n/de.json": `{"cart": {"apply": "Einlösen"}}`}, clicksCoupon, "",
		},
	})
	runBreakCases(t, cases)
}

func TestWhatRemovesNoFact(t *testing.T) {
	const cart = "export const Cart = () => <form><button data-testid='cart-apply'>Apply coupon</button></form>"
	const test = clicksCoupon + "\nawait page.getByTestId('cart-apply').click();"
	cases := map[string]breakCase{}
	for name, after := range map[string]files{
		"reformatted":           {"Cart.jsx": strings.ReplaceAll(cart, "Apply coupon", "\n  Apply\n  coupon\n")},
		"renamed":               {"Cart.jsx": "", "Basket.jsx": cart},
		"extracted":             {"Cart.jsx": "export const Cart = () => <form><Apply /></form>", "Apply.jsx": cart},
		"passed as props":       {"Cart.jsx": "export const Cart = () => <Submit testId='cart-apply' label='Apply coupon' />"},
		"made constants":        {"Cart.jsx": "const [ID, LABEL] = ['cart-apply', 'Apply coupon']; export const Cart = () => <button data-testid={ID}>{LABEL}</button>"},
		"made templates":        {"Cart.jsx": "export const Cart = () => <button data-testid={`cart-${action}`}>Apply {kind}</button>"},
		"put together":          {"Cart.jsx": "export const Cart = () => <button data-testid={id('cart', 'apply')}>Apply <b>coupon</b></button>"},
		"cut short in an edit":  {"Cart.jsx": "export const Cart = () => <form><butt"},
		"binary":                {"Cart.jsx": "GIF\x00\x01"},
		"oversized":             {"Cart.jsx": strings.Repeat("// filler\n", 500_000)},
		"another file is added": {"Help.jsx": "export const Help = () => <a>Help</a>"},
	} {
		cases[name] = breakCase{files{"Cart.jsx": cart}, after, test, ""}
	}
	cases["markup is cut short"] = breakCase{files{"Cart.vue": "<button title='a'>Apply coupon</button>"}, files{"Cart.vue": "<button title='a"}, clicksCoupon, ""}
	cases["a comment goes"] = reworded("Cart.jsx", "// ¦\nexport const Cart = () => <Coupons />", "Apply coupon", "", clicksCoupon, "")
	cases["a story changes"] = reworded("Cart.stories.jsx", "export const A = () => <button>¦</button>", "Apply coupon", "Go", clicksCoupon, "")
	cases["a hole may be empty"] = reworded("Cart.jsx", "export const A = () => <button>Apply ¦coupon</button>", "", "{tip} ", clicksCoupon, "")
	cases["an error had the words"] = reworded("cart.go", `package a; var e = errors.New("could not ¦ for this order today")`, "Apply coupon", "redeem", clicksCoupon, "")
	cases["a name that the test makes up"] = reworded("Cart.jsx", "export const A = () => <b>¦</b>", "team-one", "Jam", "await page.getByText(`team-${Date.now()}`).click();", "")
	cases["a library adds the star"] = reworded("Cart.jsx", "export const A = () => <Field label='Team name' hint={`¦ ${x}`} />", "Team", "Crew", "await page.getByLabel('Team name*').click();", "")
	cases["a fixture has the data"] = breakCase{
		files{"demo.yaml": "title: Apply coupon\n", "tests/shop.yaml": "title: Apply coupon\n"}, files{"demo.yaml": "title: Use coupon\n"}, clicksCoupon, "",
	}
	cases["the test types it"] = reworded("Cart.jsx", "export const A = () => <b>¦</b>", "Green tea", "Jam",
		"await page.getByLabel('Name').fill('Green tea'); await page.getByText('Green tea').click();", "")
	runBreakCases(t, cases)
}

func TestWhatIsNoFactKeepsNoTerm(t *testing.T) {
	cases := map[string]breakCase{}
	for name, other := range map[string]files{
		"a comment":     {"Other.jsx": "// Apply coupon\nexport const A = () => <p>{/* Apply coupon */}</p>", "b.html": "<!-- Apply coupon -->"},
		"a story":       {"Cart.stories.jsx": "export const A = () => <button>Apply coupon</button>"},
		"a document":    {"docs/cart.html": "<button>Apply coupon</button>"},
		"a page object": {"src/objects.ts": "import { Page } from '@playwright/test'; export const names = ['Apply coupon']"},
		"a build":       {"dist/cart.js": "h('button', 'Apply coupon')"},
	} {
		c := reworded("Cart.jsx", "export const A = () => <button>¦</button>", "Apply coupon", "Use coupon", clicksCoupon, "error → Use coupon")
		maps.Copy(c.before, other)
		cases[name] = c
	}
	runBreakCases(t, cases)
}

func TestEachTermIsComparedAsItsFrameworkDoes(t *testing.T) {
	const button = "export const A = () => <button>¦</button>"
	attribute := func(name string) string { return "export const A = () => <input " + name + `="¦" />` }
	inFile := func(name, test, want string) breakCase {
		c := reworded("A.jsx", button, "Log in", "Log in now", "", want)
		c.before[name] = test
		return c
	}
	runBreakCases(t, map[string]breakCase{
		"a part still matches":  reworded("A.jsx", button, "Log in", "Log in now", "await page.getByText('log in').click();", ""),
		"an exact text":         reworded("A.jsx", button, "Log in", "Log in now", "await page.getByText('Log in', { exact: true }).click();", "error → Log in now"),
		"a pattern that holds":  reworded("A.jsx", button, "Log in", "Log in now", "await page.getByText(/^Log in/).click();", ""),
		"a pattern":             reworded("A.jsx", button, "Log in", "Log in now", "await page.getByText(/Log in$/).click();", "error"),
		"an apostrophe":         reworded("A.jsx", button, "Log in", "Let's go", "await page.getByText('Log in').click();", `error → "Let's go"`),
		"a negation":            reworded("A.jsx", button, "Log in", "Enter", "await page.locator('a').filter({ hasNotText: 'Log in' }).click();", ""),
		"absence":               reworded("A.jsx", button, "Log in", "Enter", "await expect(page.getByText('Log in')).toHaveCount(0);", "warning → Enter"),
		"a test id":             reworded("A.jsx", attribute("data-testid"), "mail", "email", "await page.getByTestId('mail').click();", "error → email"),
		"a test id with a hole": reworded("A.jsx", "export const A = () => <a data-testid={`¦-${id}`} />", "order-row", "line", "await page.getByTestId(`order-row-${id}`).click();", "error"),
		"an id":                 reworded("A.jsx", attribute("id"), "mail", "email", "await page.locator('form #mail').click();", "error → email"),
		"a class":               reworded("A.jsx", attribute("className"), "wide mail", "wide email", "await page.locator('.wide.mail').click();", "error → email"),
		"a placeholder":         reworded("A.jsx", attribute("placeholder"), "Your mail", "Address", "await page.getByPlaceholder('Your mail').click();", "error → Address"),
		"a custom element":      reworded("a.html", "<main><¦></¦></main>", "shop-cart", "shop-basket", "await page.locator('shop-cart').click();", "error → shop-basket"),
		"Testing Library":       inFile("a.test.js", "import { screen } from '@testing-library/dom'\nscreen.getByText('Log in')", "error → Log in now"),
		"Cypress":               inFile("a.cy.js", "it('a', () => cy.contains('Log in').click())", ""),
		"Selenium":              inFile("test_a.py", "from selenium import webdriver\ndriver.find_element(By.XPATH, \"//button[text()='Log in']\")", "error → Log in now"),
		"a file of selectors": {
			files{"A.jsx": strings.Replace(attribute("id"), "¦", "mail", 1), "dgx-lint.json": `{"maps": [{"files": ["s.yaml"]}]}`, "s.yaml": "mail: '#mail'\n"},
			files{"A.jsx": strings.Replace(attribute("id"), "¦", "email", 1)}, "", "error → email",
		},
		"all strategies of a key": inFile("a.json", `{"in": {"tries": [{"type": "text", "text": "Log in", "exact": true}]}}`, `error → "Log in now"`),
		"the first strategy":      inFile("a.json", `{"in": {"tries": [{"type": "text", "text": "Log in", "exact": true}, {"type": "css", "css": "button"}]}}`, `warning → "Log in now"`),
		"only a fallback":         inFile("a.json", `{"in": {"tries": [{"type": "css", "css": "button"}, {"type": "text", "text": "Log in", "exact": true}]}}`, ""),
	})
}

func TestACommonWordIsToldByItsNeighbours(t *testing.T) {
	form := func(first, second, button string) string {
		return fmt.Sprintf("export const Form = () => <form><label>%s <input /></label><label>%s <input /></label>%s</form>", first, second, button)
	}
	const save = "<button>Save</button>"
	before := files{"One.jsx": form("Street", "Postal code", save), "Two.jsx": form("Card number", "Expiry", save), "Submit.jsx": "export const Submit = () => " + save}
	fills := func(first, second string) string {
		return fmt.Sprintf("await page.getByLabel('%s').fill('a');\nawait page.getByLabel('%s').fill('b');\nawait page.getByRole('button', { name: 'Save' }).click();", first, second)
	}
	after := files{"One.jsx": form("Street", "Postal code", "<button>Update</button>")}
	runBreakCases(t, map[string]breakCase{
		"its own form":       {before, after, fills("Street", "Postal code"), "warning → Update"},
		"the other form":     {before, after, fills("Card number", "Expiry"), ""},
		"nothing tells":      {before, after, "await page.getByRole('button', { name: 'Save' }).click();", ""},
		"a shared component": {before, files{"One.jsx": form("Street", "Postal code", "<Submit />")}, fills("Street", "Postal code"), ""},
	})
}
