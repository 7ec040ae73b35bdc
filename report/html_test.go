package report_test

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"testing"

	"github.com/dgx-lint/dgx-lint/internal/check"
	"github.com/dgx-lint/dgx-lint/internal/live/browser"
	"github.com/dgx-lint/dgx-lint/internal/pages"
	"github.com/dgx-lint/dgx-lint/internal/project/config"
	"github.com/dgx-lint/dgx-lint/internal/testkit/browsertest"
	"github.com/dgx-lint/dgx-lint/report"
	"github.com/dgx-lint/dgx-lint/rules"
)

// asAUser has what the steps of a test do. Each action waits until the report has been drawn again.
const asAUser = `
	const all = selector => [...document.querySelectorAll(selector)];
	const one = (selector, text = '') => all(selector).find(e => e.textContent.includes(text));
	const texts = selector => all(selector).map(e => e.textContent).join('|');
	const after = action => new Promise(done => { addEventListener('hashchange', () => setTimeout(done), {once: true}); action(); });
	const click = (selector, text) => after(() => one(selector, text).click());
	const go = hash => after(() => { location.hash = hash; });
	const pictured = async () => {
		while (!document.querySelector('figure[aria-busy=false]')) await new Promise(requestAnimationFrame);
		return document.querySelector('iframe')?.contentDocument;
	};
	const within = root => [...root.querySelectorAll('*')].flatMap(e => [e, ...[e.shadowRoot, e.contentDocument].filter(Boolean).flatMap(within)]);
	const marked = async mark => within(await pictured()).filter(e => e.getAttribute('dgx-mark') === mark).map(e => e.textContent || e.id).join('|');
	const control = name => document.querySelector('[name=' + name + ']');
	const set = (name, value) => Object.assign(control(name), {value}).dispatchEvent(new Event('input'));`

type step struct{ script, want string }

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// use opens a report, and runs steps in it. Each is some statements, of which the last returns.
func use(t *testing.T, html string, width int, steps []step) {
	t.Helper()
	path, ctx := browsertest.Browser(t), t.Context()
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, html) }))
	defer server.Close()
	b, err := browser.Start(ctx, browser.Options{Path: path})
	must(t, err)
	defer b.Close()
	tab, err := b.NewTab(ctx, browser.TabOptions{Width: width, Height: 720})
	must(t, err)
	must(t, tab.Navigate(ctx, server.URL))
	must(t, tab.Settle(ctx))
	view, err := tab.Capture(ctx)
	must(t, err)
	for _, s := range steps {
		var got string
		must(t, view.Eval(ctx, view.Page.DOM().Elements[0], "async function() {"+asAUser+"return String(await (async () => {"+s.script+"})())}", &got))
		if got != s.want {
			t.Errorf("%s\n got %s\nwant %s", s.script, got, s.want)
		}
	}
}

func TestHTMLKeepsTextAsText(t *testing.T) {
	browsertest.Browser(t)
	use(t, written(t, "html"), 360, []step{
		{`await go('view=keys'); return all('img, td b, code b').length`, "0"},
		{`return one('tbody b').textContent.includes('</script><img src=x>')`, "true"},
		{`await go('view=findings'); return getComputedStyle(one('article')).borderLeftWidth`, "4px"},
		{`return document.documentElement.scrollWidth <= innerWidth`, "true"},
		{`return one('article', 'generated-token').querySelector('code').textContent.endsWith('>Home</a>')`, "true"},
	})
}

// inProject makes a folder with some files the working directory.
func inProject(t *testing.T, files map[string]string) {
	t.Helper()
	t.Chdir(t.TempDir())
	for name, text := range files {
		must(t, os.WriteFile(name, []byte(text), 0o666))
	}
}

func checked(t *testing.T, source pages.Source, o check.Options) *check.Result {
	t.Helper()
	checker := check.NewChecker(source, &config.Finder{})
	checker.Coverage = true
	result, err := checker.Run(t.Context(), o)
	must(t, err)
	return result
}

func htmlOf(t *testing.T, result *check.Result) string {
	t.Helper()
	var html strings.Builder
	must(t, report.Write(&html, "html", &result.Report, report.Style{}))
	return html.String()
}

// reportOn checks a project of saved pages, and some of its traces.
func reportOn(t *testing.T, files map[string]string, traces ...string) string {
	t.Helper()
	inProject(t, files)
	return htmlOf(t, checked(t, &pages.Saved{}, check.Options{Traces: traces}))
}

// projectReport has a long map with a warning for each key, a short one with an error, a flow, a baseline and a page that is missing.
func projectReport(t *testing.T) string {
	t.Helper()
	var rows, keys []string
	for i := range 120 {
		rows = append(rows, fmt.Sprintf(`<p id="ember%d">Row</p>`, 100+i))
		keys = append(keys, fmt.Sprintf(`"row_%d": {"tries": [{"type": "id", "id": "ember%d"}]}`, i, 100+i))
	}
	inProject(t, map[string]string{
		config.FileName: `{"baseline": "accepted.json", "maps": [
			{"files": ["long.json"], "pages": [{"name": "list", "snapshot": "list.html"}, {"name": "lost", "snapshot": "lost.html"}]},
			{"files": ["short.json"], "pages": [{"name": "checkout", "snapshot": "pay.html"}, {"name": "list", "snapshot": "list.html"}]},
			{"files": ["flow.json"]}]}`,
		"list.html": strings.Join(rows, "") + `<a href="/">Home</a>`,
		"pay.html":  `<button><span>Back</span></button><button class="primary">Pay</button><a href="/help">Help</a><a href="/x" hidden>Menu</a>`,
		"long.json": "{" + strings.Join(keys, ",") + "}",
		"short.json": `{"back": {"tries": [{"type": "text", "text": "Back"}, {"type": "css", "css": ".primary"}, {"type": "css", "css": "a:eq(1)"}]},
			"old": {"tries": [{"type": "id", "id": "gone"}]}, "home": {"tries": [{"type": "role", "role": "link", "name": "Home"}]}}`,
		"flow.json": `{"initial_path": "/pay.html", "steps": [{"op": "click_button", "text": "Pay"}]}`,
	})
	result := checked(t, &pages.Saved{}, check.Options{})
	for _, f := range result.Findings {
		if f.Key == "old" {
			must(t, os.WriteFile("accepted.json", fmt.Appendf(nil, `{"version": 1, "accepted": [{"file": "short.json", "id": %q}]}`, f.ID), 0o666))
		}
	}
	must(t, result.ApplyBaselines(""))
	return htmlOf(t, result)
}

func TestHTMLLeadsToEachFinding(t *testing.T) {
	browsertest.Browser(t)
	use(t, projectReport(t), 1280, []step{
		// It opens on the worst file, and its counts are those of the header.
		{`return texts('.tally:first-child tbody :is(th, td)')`, "short.json|1|1||long.json||120|"},
		{`return one('header p').textContent.includes('124 keys') + ' ' + texts('nav a')`, "true Summary|Findings (122)|Keys (124)|Pages (3)"},
		{`await click('.tally a', 'short.json'); return control('file').value + ' ' + texts('.origin b')`, "short.json error|warning"},
		// Back undoes a filter in the controls and in the list alike.
		{`set('level', 'error'); return all('article').length + ' ' + location.hash.includes('level=error')`, "1 true"},
		{`await after(() => history.back()); return all('article').length + ' [' + control('level').value + ']'`, "2 []"},
		// A label leads to its own finding, also one that the filter hides.
		{`await go('view=keys&level=error'); await click('th a', 'error'); return one('.named .origin a').textContent`, "invalid-css"},
		{`await go('view=keys&level=error'); await click('td a', '#2 differs'); return document.activeElement.querySelector('.origin a').textContent`, "ambiguous-key"},
		{`return /finding=[0-9a-f]{32}/.test(location.hash) + ' ' + control('level').value`, "true error"},
		{`await go('view=findings&from=100'); const id = all('article').at(-1).id; await go('finding=' + id);
			const top = one('.named').getBoundingClientRect().top;
			return (one('.named').id === id) + ' ' + (top >= one('#bar').getBoundingClientRect().bottom && top < innerHeight)`, "true true"},
		{`await go('finding=0'); return one('main .aside').textContent.includes('not in this report')`, "true"},
		// Only a screenful is drawn, and a filter starts at its top.
		{`await go('view=findings'); await click('.pager a', 'Next'); return all('article').length + ' ' + one('.pager').firstChild.data`, "50 51 to 100 of 122 findings"},
		{`scrollTo(0, 3000); set('search', 'row_1'); return scrollY + ' ' + one('.pager').firstChild.data`, "0 1 to 31 of 31 findings"},
		{`await go('view=keys'); set('search', 'checkout'); return texts('tbody b')`, "back|old"},
		{`set('search', 'HOME short'); return texts('tbody b')`, "home"},
		{`set('search', 'nowhere'); return one('main').textContent`, "No keys pass the filters. Clear them"},
		// What is accepted or unread says so.
		{`set('search', 'old'); return texts('tbody th .label') + ' ' + all('td.judged, td a').length`, "in the baseline: selector-miss 0"},
		{`set('search', 'row_119'); return texts('thead th') + ' ' + one('td:last-child').textContent`, "Key|list|lost not read"},
		// A control is unreached if no file reaches it, or its caption.
		{`await go('view=pages'); const entry = one('section', 'checkout'); return entry.childNodes[0].textContent + entry.childNodes[1].data + ' ' + texts('li code')`,
			`checkout: 2 of 3 visible controls are reached by no locator <button class="primary">Pay</button>|<a href="/help">Help</a>`},
		{`return one('section', 'list:').textContent`, "list: 0 of 1 visible controls are reached by no locator"},
	})
}

func TestHTMLKeepsItsPlaceAndObeysItsFilters(t *testing.T) {
	browsertest.Browser(t)
	use(t, projectReport(t), 1280, []step{
		// The first Tab must come to the button that skips to the filters.
		{`return document.activeElement.localName`, "body"},
		{`await go('view=keys&file=long.json'); const label = all('th a')[40];
			label.focus(); one('.grid').scrollTop = 1500; scrollTo(0, 90);
			await after(() => label.click()); await after(() => history.back());
			return [one('.grid').scrollTop, scrollY, document.activeElement === all('th a')[40]]`, "1500,90,true"},
		{`await after(() => history.forward()); return document.activeElement.className`, "warning named"},
		{`await go('view=pages'); one('summary').click(); await click('li a', 'Help'); await after(() => history.back());
			return one('details').open`, "true"},
		{`await go('view=summary'); return texts('dt, dd') + ' ' + one('#clear').hidden`, "id| 98% (120)|text| 1% (1)|role| 1% (1) true"},
		{`set('file', 'short.json'); return texts('dt, dd')`, "text| 50% (1)|role| 50% (1)"},
		{`set('level', 'error'); set('search', 'back'); set('rule', 'invalid-css'); return texts('dt, dd')`, "text| 100% (1)"},
		{`one('#clear').click(); return location.hash + ' ' + all('search [name]').map(c => c.value) + ' ' + document.activeElement.name`, "#view=summary ,,, search"},
		{`one('main').focus(); dispatchEvent(new KeyboardEvent('keydown', {key: '/'})); return document.activeElement.name`, "search"},
		{`one('main').focus(); one('body > :first-child', 'Skip to the filters').click(); return document.activeElement.name`, "search"},
	})
}

func TestHTMLPacksALargeReport(t *testing.T) {
	browsertest.Browser(t)
	large := &report.Report{}
	for i := range 5000 {
		large.Findings = append(large.Findings, rules.Finding{Severity: rules.Error, Fingerprint: fmt.Sprint(i), Message: fmt.Sprint(strings.Repeat("é<", 30), i)})
	}
	html := htmlOf(t, &check.Result{Report: *large})
	if len(html) > 500<<10 {
		t.Errorf("the report has %d bytes", len(html))
	}
	use(t, html, 1280, []step{
		{`while (!one('nav a')) await new Promise(requestAnimationFrame); await go('finding=4999'); return one('.named h3').textContent.slice(-8)`, "é<é<4999"},
	})
}

// leadsTo has, for each cell's label, the place of the finding that it opens.
const leadsTo = `const places = [];
	await go('view=keys');
	for (const [text, hash] of all('td .label').map(label => [label.textContent, label.hash])) {
		if (hash) await go('view=summary').then(() => go(hash));
		places.push(text.slice(3) + (hash ? ' ' + one('.named .place').textContent.replace(/:\d+$/, '') : ''));
	}
	return places.join('|')`

func TestHTMLLeadsFromEachUseToItsOwnFinding(t *testing.T) {
	browsertest.Browser(t)
	use(t, reportOn(t, map[string]string{
		config.FileName: `{"sources": [{"files": ["*.spec.ts"], "pages": [{"name": "shop", "snapshot": "shop.html", "keys": ["*"]}]}]}`,
		"shop.html":     `<button>Remove</button><button>Remove</button>`,
		"names.ts":      `export const BAD = 'div[';`,
		"a.spec.ts": `import { test, expect } from '@playwright/test'; import { BAD } from './names';
			test('removes', async ({ page }) => {
				await page.locator('#gone').click();
				await page.locator('#gone').hover();
				await expect(page.getByText('Remove')).toHaveCount(2);
				await page.getByText('Remove').click();
				await page.locator(BAD).click();
				await page.locator(BAD).hover();
			});`,
	}), 1280, []step{
		{leadsTo, "misses a.spec.ts:3|misses a.spec.ts:4|wins ×2|wins ×2 a.spec.ts:6|invalid names.ts:1|invalid names.ts:1"},
		{`await go('view=keys&file=names.ts'); return texts('th .place')`, "line 7 |line 8 "},
	})
}

func TestHTMLLeadsFromABlockedKeyToItsScope(t *testing.T) {
	browsertest.Browser(t)
	use(t, reportOn(t, map[string]string{
		config.FileName: `{"maps": [{"files": ["map.json"], "pages": [{"name": "shop", "snapshot": "shop.html"}]}]}`,
		"shop.html":     `<button>Pay</button>`,
		"map.json": `{"pay": {"scopeKey": "cart", "tries": [{"type": "text", "text": "Pay"}]},
			"cart": {"tries": [{"type": "id", "id": "cart"}]}}`,
	}), 1280, []step{{leadsTo, "blocked map.json:2|misses map.json:2"}})
}

func TestHTMLKeepsKeysAndPagesInViewOnAPhone(t *testing.T) {
	browsertest.Browser(t)
	use(t, projectReport(t), 390, []step{
		{`await go('view=keys&file=long.json'); const grid = one('.grid'); grid.scrollTo(500, 500);
			const gap = (e, side) => Math.round(e.getBoundingClientRect()[side] - grid.getBoundingClientRect()[side]);
			return [grid.scrollLeft > 0, grid.scrollTop, gap(one('tbody th'), 'left'), gap(one('thead th', 'list'), 'top')]`, "true,500,1,1"},
		{`return document.documentElement.scrollWidth <= innerWidth`, "true"},
		{`await go('view=page&picture=0'); await pictured(); return document.documentElement.scrollWidth <= innerWidth`, "true"},
	})
}
