package report_test

import (
	"io"
	"net/http"
	"net/http/httptest"
	"testing"

	"github.com/dgx-lint/dgx-lint/internal/live/browser"
	"github.com/dgx-lint/dgx-lint/internal/testkit/browsertest"
)

func TestHTMLInABrowser(t *testing.T) {
	path, html := browsertest.Browser(t), written(t, "html")
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, html) }))
	defer server.Close()
	must := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	ctx := t.Context()
	b, err := browser.Start(ctx, browser.Options{Path: path})
	must(err)
	defer b.Close()
	tab, err := b.NewTab(ctx, browser.TabOptions{Width: 360, Height: 720})
	must(err)
	must(tab.Navigate(ctx, server.URL))
	must(tab.Settle(ctx))
	view, err := tab.Capture(ctx)
	must(err)

	const helpers = `const count = s => [...document.querySelectorAll(s)].filter(e => e.checkVisibility()).length;
		const set = (id, value) => {
			Object.assign(document.getElementById(id), {value}).dispatchEvent(new Event('input', {bubbles: true}));
			return count('article') + ' ' + count('tbody tr');
		};`
	for _, step := range []struct{ expression, want string }{
		{`document.querySelectorAll('img, td b, code b').length`, "0"},
		{`document.querySelector('tbody b').textContent.includes('</script><img src=x>')`, "true"},
		{`getComputedStyle(document.querySelector('article')).borderLeftWidth`, "4px"},
		{`document.documentElement.scrollWidth <= innerWidth`, "true"},
		{`document.querySelector('.judged').innerText.startsWith('#1 wins ×2')`, "true"},
		{`document.querySelector('#finding-1 code').textContent.endsWith('>Home</a>')`, "true"},
		{`set('level', '3')`, "1 1"},
		{`set('level', '0')`, "4 3"},
		{`set('text', 'EMBER')`, "1 1"},
		{`set('rule', 'selector-miss')`, "0 0"},
	} {
		var got string
		must(view.Eval(ctx, view.Page.DOM().Elements[0], "function() {"+helpers+"return String("+step.expression+")}", &got))
		if got != step.want {
			t.Errorf("%s is %s, want %s", step.expression, got, step.want)
		}
	}
}
