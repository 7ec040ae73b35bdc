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
)

// asAUser has what the steps of a test do. Each action waits until the report has been drawn again.
const asAUser = `
	const all = selector => [...document.querySelectorAll(selector)];
	const one = (selector, text = '') => all(selector).find(e => e.textContent.includes(text));
	const texts = selector => all(selector).map(e => e.textContent).join('|');
	const after = action => new Promise(done => { addEventListener('hashchange', () => setTimeout(done), {once: true}); action(); });
	const click = (selector, text) => after(() => one(selector, text).click());
	const go = hash => after(() => { location.hash = hash; });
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

// projectReport has a long map with a warning for each key, a short one with an error, a flow, a baseline and a page that is missing.
func projectReport(t *testing.T) string {
	t.Helper()
	t.Chdir(t.TempDir())
	var rows, keys []string
	for i := range 120 {
		rows = append(rows, fmt.Sprintf(`<p id="ember%d">Row</p>`, 100+i))
		keys = append(keys, fmt.Sprintf(`"row_%d": {"tries": [{"type": "id", "id": "ember%d"}]}`, i, 100+i))
	}
	for name, text := range map[string]string{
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
	} {
		must(t, os.WriteFile(name, []byte(text), 0o666))
	}
	checker := check.NewChecker(&pages.Saved{}, &config.Finder{})
	checker.Coverage = true
	result, err := checker.Run(t.Context(), check.Options{})
	must(t, err)
	for _, f := range result.Findings {
		if f.Key == "old" {
			must(t, os.WriteFile("accepted.json", fmt.Appendf(nil, `{"version": 1, "accepted": [{"file": "short.json", "id": %q}]}`, f.ID), 0o666))
		}
	}
	must(t, result.ApplyBaselines(""))
	var html strings.Builder
	must(t, report.Write(&html, "html", &result.Report, report.Style{}))
	return html.String()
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
		{`await go('view=pages'); return one('summary', 'checkout').textContent + ' ' + texts('li code')`,
			`checkout: 2 of 3 visible controls are reached by no locator <button class="primary">Pay</button>|<a href="/help">Help</a>`},
		{`return one('main p', 'list:').textContent`, "list: 0 of 1 visible controls are reached by no locator"},
	})
}

func TestHTMLKeepsKeysAndPagesInViewOnAPhone(t *testing.T) {
	browsertest.Browser(t)
	use(t, projectReport(t), 390, []step{
		{`await go('view=keys&file=long.json'); const grid = one('.grid'); grid.scrollTo(500, 500);
			const gap = (e, side) => Math.round(e.getBoundingClientRect()[side] - grid.getBoundingClientRect()[side]);
			return [grid.scrollLeft > 0, grid.scrollTop, gap(one('tbody th'), 'left'), gap(one('thead th', 'list'), 'top')]`, "true,500,1,1"},
		{`return document.documentElement.scrollWidth <= innerWidth`, "true"},
	})
}
