package report_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/dgx-lint/dgx-lint/internal/project/config"
	"github.com/dgx-lint/dgx-lint/internal/testkit/browsertest"
)

func TestHTMLListsUnreachedControls(t *testing.T) {
	browsertest.Browser(t)
	var rows strings.Builder
	for i := range 250 {
		fmt.Fprintf(&rows, `<tr><td>Item %d <td><button>Remove</button>`, i)
	}
	html := reportOn(t, map[string]string{
		"shop.html": `<h1>Shop</h1>
		<section><h2>Billing</h2><button id="billing">Save</button></section>
		<section><header><h2>Shipping <b hidden>Sort</b></h2></header><p><button id="shipping">Save</button></section>
		<form aria-label="Gifts"><button id="gifts">Save</button></form>
		<a href="/help">Help</a><footer><a href="/terms">Terms</a></footer>
		<div><p><b>Tea</b><i>2 kg</i><button>Add</button></p> <p>Jam <button>Add</button></p></div><span tabindex="0" onclick="more()">More</span>
		<table aria-label="Cart">` + rows.String(),
		"shop.spec.ts": `import { test } from '@playwright/test';
		test('saves', async ({ page }) => {
			await page.locator('#billing').click();
			for (const name of await names()) await page.getByRole('link', { name }).click();
		});
		test.skip('ships', ({ page }) => page.locator('#shipping').click());`,
		config.FileName: `{"sources": [{"files": ["*.ts"], "pages": [{"name": "shop", "snapshot": "shop.html"}]}]}`,
	})

	const titles = `all('li').map(item => item.firstChild.textContent)`
	use(t, html, 1280, []step{
		{`await go('view=pages'); return one('section').childNodes[1].data`, ": 257 of 258 visible controls are reached by no locator"},
		{`return one('main .note').textContent.match(/\d+/)`, "1"},
		{`return ` + titles + `.slice(0, 7)`, `button "Save" under "Shipping",button "Save" under "Gifts",link "Help",link "Terms" in the footer,` +
			`button "Add" among "Tea 2 kg Add",button "Add" among "Jam Add",span "More"`},
		{`while (one('li button')) one('li button').click(); return all('li').length`, "257"},
		{`set('search', 'remove 249'); return one('details').open + ' ' + ` + titles, `true button "Remove" in the row "Item 249 Remove" under "Cart"`},
	})
}

func TestHTMLTellsApartControlsBesideTheSameValue(t *testing.T) {
	browsertest.Browser(t)
	html := reportOn(t, map[string]string{
		config.FileName: onePage, "map.json": `{"title": {"tries": [{"type": "css", "css": "h1"}]}}`,
		"shop.html": `<h1>Shop</h1><div>Mail <p>off <button>Edit</button></div><div>Sound <p>off <button>Edit</button></div>`,
	})
	use(t, html, 1280, []step{
		{`await go('view=pages'); return all('li').map(item => item.firstChild.textContent)`,
			`button "Edit" among "Mail off Edit",button "Edit" among "Sound off Edit"`},
	})
}
