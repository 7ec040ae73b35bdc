package report_test

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/dgx-lint/dgx-lint/internal/check"
	"github.com/dgx-lint/dgx-lint/internal/pages"
	"github.com/dgx-lint/dgx-lint/internal/project/config"
	"github.com/dgx-lint/dgx-lint/internal/testkit/browsertest"
	"github.com/dgx-lint/dgx-lint/report"
)

func TestHTMLListsUnreachedControls(t *testing.T) {
	browsertest.Browser(t)
	t.Chdir(t.TempDir())
	var rows strings.Builder
	for i := range 250 {
		fmt.Fprintf(&rows, `<tr><td>Item %d <td><button>Remove</button>`, i)
	}
	must(t, os.WriteFile("shop.html", []byte(`<h1>Shop</h1>
		<section><h2>Billing</h2><button id="billing">Save</button></section>
		<section><header><h2>Shipping</h2></header><p><button id="shipping">Save</button></section>
		<form aria-label="Gifts"><button id="gifts">Save</button></form>
		<a href="/help">Help</a><table aria-label="Cart">`+rows.String()), 0o666))
	must(t, os.WriteFile("shop.spec.ts", []byte(`import { test } from '@playwright/test';
		test('saves', async ({ page }) => {
			await page.locator('#billing').click();
			for (const name of await names()) await page.getByRole('link', { name }).click();
		});
		test.skip('ships', ({ page }) => page.locator('#shipping').click());`), 0o666))
	must(t, os.WriteFile(config.FileName, []byte(`{"sources": [{"files": ["*.ts"], "pages": [{"name": "shop", "snapshot": "shop.html"}]}]}`), 0o666))
	checker := check.NewChecker(&pages.Saved{}, &config.Finder{})
	checker.Coverage = true
	result, err := checker.Run(t.Context(), check.Options{})
	must(t, err)
	var html strings.Builder
	must(t, report.Write(&html, "html", &result.Report, report.Style{}))

	const titles = `all('li').map(item => item.firstChild.textContent)`
	use(t, html.String(), 1280, []step{
		{`await go('view=pages'); return one('summary').textContent`, "shop: 253 of 254 visible controls are reached by no locator"},
		{`return one('main .note').textContent.match(/\d+/)`, "1"},
		{`return ` + titles + `.slice(0, 3)`, `button "Save" under "Shipping",button "Save" under "Gifts",link "Help"`},
		{`while (one('li button')) one('li button').click(); return all('li').length`, "253"},
		{`set('search', 'remove 249'); return one('details').open + ' ' + ` + titles, `true button "Remove" in the row "Item 249 Remove" under "Cart"`},
	})
}
