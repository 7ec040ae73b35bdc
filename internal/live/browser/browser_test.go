package browser_test

import (
	"context"
	"errors"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/dgx-lint/dgx-lint/internal/live/browser"
	"github.com/dgx-lint/dgx-lint/internal/testkit/browsertest"
	"github.com/dgx-lint/dgx-lint/internal/testkit/domtest"
	"github.com/dgx-lint/dgx-lint/internal/web/form"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// open serves pages by path, with $OTHER for the same server as another site, and opens the one at /.
func open(t *testing.T, pages map[string]string) (context.Context, *browser.Browser, *browser.Tab) {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), 2*time.Minute)
	t.Cleanup(cancel)
	b, err := browser.Start(ctx, browser.Options{Path: browsertest.Browser(t)})
	must(t, err)
	t.Cleanup(b.Close)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		other := "http://" + strings.Replace(r.Host, "127.0.0.1", "localhost", 1)
		_, _ = io.WriteString(w, "<!doctype html>"+strings.ReplaceAll(pages[r.URL.Path], "$OTHER", other))
	}))
	t.Cleanup(server.Close)
	tab, err := b.NewTab(ctx, browser.TabOptions{})
	must(t, err)
	must(t, tab.Navigate(ctx, server.URL))
	must(t, tab.Settle(ctx))
	return ctx, b, tab
}

func TestInputIsRealAndReachesACrossSiteFrame(t *testing.T) {
	ctx, _, tab := open(t, map[string]string{
		"/": `<button id="hidden" hidden></button><button id="gone">Gone</button>
			<div style="position: relative"><button id="covered">Under</button><div style="position: absolute; inset: 0"></div></div>
			<iframe style="margin-top: 2000px; border: 10px solid; padding: 20px" src="$OTHER/frame"></iframe>`,
		"/frame": `<input id="field" style="margin-top: 500px" onclick="this.title = event.isTrusted">`,
	})
	view, err := tab.Capture(ctx)
	must(t, err)
	must(t, view.Eval(ctx, domtest.ByID(t, view.Page.DOM(), "gone"), "element => element.remove()", nil))
	for id, want := range map[string]error{"hidden": browser.ErrHidden, "covered": browser.ErrCovered, "gone": browser.ErrDetached} {
		if err := view.Point(ctx, domtest.ByID(t, view.Page.DOM(), id), browser.Clicks{Count: 1}); !errors.Is(err, want) {
			t.Errorf("a click on %s gives %v", id, err)
		}
	}

	field := domtest.ByID(t, view.Page.DOM(), "field")
	must(t, view.Point(ctx, field, browser.Clicks{Count: 1}))
	must(t, tab.Type(ctx, "茶 tea!"))
	must(t, tab.Press(ctx, "Backspace"))
	later, err := tab.Until(ctx, browser.Retry{Interval: 50 * time.Millisecond, Timeout: 10 * time.Second}, func(v *browser.View) bool {
		return form.Value(domtest.ByID(t, v.Page.DOM(), "field")) == "茶 tea"
	})
	must(t, err)
	if typed := domtest.ByID(t, later.Page.DOM(), "field"); form.Value(typed) != "茶 tea" || typed.Attr("title") != "true" {
		t.Errorf("the field has %q and the title %q", form.Value(typed), typed.Attr("title"))
	}
	if err := view.Point(ctx, field, browser.Clicks{Count: 1}); !errors.Is(err, browser.ErrDetached) {
		t.Errorf("a click through an older view gives %v", err)
	}
}

func TestOnlyAPageThatNeverHadAScriptIsStatic(t *testing.T) {
	ctx, _, tab := open(t, map[string]string{
		"/":       `<p one="1">Plain <iframe srcdoc="<p>too"></iframe>`,
		"/wiped":  `<body><script>document.body.innerHTML = "<p>No script is left"</script>`,
		"/framed": `<iframe src="$OTHER/wiped"></iframe>`,
	})
	home := tab.Response().URL
	for path, want := range map[string]bool{"": true, "wiped": false, "framed": false} {
		must(t, tab.Navigate(ctx, home+path))
		must(t, tab.Settle(ctx))
		view, err := tab.Capture(ctx)
		if must(t, err); view.Static != want {
			t.Errorf("/%s has Static %v", path, view.Static)
		}
	}
}

func TestNavigateReturnsWithTheResponse(t *testing.T) {
	ctx, _, tab := open(t, nil)
	home := tab.Response().URL
	for _, path := range []string{"a", "b", "b#within", "c", "c"} {
		must(t, tab.Navigate(ctx, home+path))
		if got := tab.Response(); got.Status != http.StatusOK || got.URL != home+path[:1] {
			t.Errorf("after %s the response is %+v", path, got)
		}
	}
}

func TestACrashEndsEveryCall(t *testing.T) {
	ctx, b, tab := open(t, nil)
	// Chromium's own address for crashing a tab.
	_ = tab.Navigate(ctx, "chrome://crash")
	if _, err := tab.Until(ctx, browser.Retry{Timeout: time.Minute}, func(v *browser.View) bool { v.Static = false; return false }); err == nil ||
		!strings.Contains(err.Error(), "crashed") {
		t.Errorf("a crashed tab gives %v", err)
	}
	tab, err := b.NewTab(ctx, browser.TabOptions{})
	must(t, err)
	b.Close()
	if _, err := tab.Capture(ctx); !errors.Is(err, browser.ErrGone) {
		t.Errorf("a closed browser gives %v", err)
	}
}

func TestWithoutABrowserTheErrorSaysWhatToDo(t *testing.T) {
	t.Setenv(browser.PathVariable, "no-such-browser")
	if _, err := browser.Start(t.Context(), browser.Options{}); err == nil || !strings.Contains(err.Error(), `"no-such-browser"`) {
		t.Errorf("got %v", err)
	}
	if _, err := browser.Start(t.Context(), browser.Options{Path: "go"}); err == nil || !strings.Contains(err.Error(), "cannot start") {
		t.Errorf("a program that is no browser gives %v", err)
	}
}
