package diagnose_test

import (
	"testing"

	"github.com/dgx-lint/dgx-lint/internal/locator/bridge"
	"github.com/dgx-lint/dgx-lint/internal/locator/compile"
	"github.com/dgx-lint/dgx-lint/internal/locator/diagnose"
	"github.com/dgx-lint/dgx-lint/schema"
	"github.com/dgx-lint/dgx-lint/snapshots"
)

func TestAMissNamesTheLinkThatFailed(t *testing.T) {
	handle, err := snapshots.Parse("page.html", []byte(`<!doctype html>
<ul><li id=a><span id=pot>Teapot</span> <button id=drop>Remove item</button><li id=b>Cup <i id=sale hidden>Sale</i></ul>
<button id=pay aria-pressed=false>Pay</button><iframe srcdoc="<button id=ok>Confirm</button>"></iframe>`))
	if err != nil {
		t.Fatal(err)
	}
	p := bridge.Page(handle)
	for text, want := range map[string][2]string{
		`locator('li').filter({ hasText: 'Teapod' }).getByRole('button')`: {
			"pot", `link 2 of 3, filter({ hasText: 'Teapod' }), keeps none of the 2 elements that reach it; the nearest text is "Teapot"`,
		},
		`locator('li').first().getByRole('button', { name: 'Remove items' })`: {
			"drop", `link 3 of 3, getByRole('button', { name: 'Remove items' }), finds nothing under the 1 element that reaches it; the nearest button is named "Remove item"`,
		},
		`locator('li').getByText('Pay')`:       {"pay", `link 2 of 2, getByText('Pay'), finds nothing under the 2 elements that reach it; it matches elsewhere on the page`},
		`locator('li').nth(2)`:                 {"b", `link 2 of 2, nth(2), is past the 2 elements that reach it`},
		`locator('i').visible()`:               {"sale", `link 2 of 2, filter({ visible: true }), keeps none of the 1 element that reaches it; none is visible; the first is hidden by the hidden attribute`},
		`locator('#pya').first()`:              {"", `link 1 of 2, locator('#pya'), finds nothing`},
		`getByRole('button', {pressed: true})`: {"drop", `the nearest button has pressed: false`},
		`getByText('Confirm')`:                 {"ok", `the match is in a frame`},
		`locator('li:has-text("Teapod")')`:     {"pot", `the nearest text is "Teapot"`},
		`frameLocator('iframe').getByText('Confirmed')`: {
			"ok", `link 3 of 3, getByText('Confirmed'), finds nothing; the nearest text is "Confirm"`,
		},
		`locator('li').filter({ has: page.getByText('Teapod') })`: {
			"pot", `link 2 of 2, filter({ has: page.getByText('Teapod') }), keeps none of the 2 elements that reach it; the nearest text is "Teapot"`,
		},
	} {
		clue := diagnose.Miss(p, p.DOM().Top().Root, compile.Strategy(&schema.Strategy{Type: schema.Playwright, Query: text}, nil))
		nearest := ""
		if clue.Nearest != nil {
			nearest = clue.Nearest.Attr("id")
		}
		if got := [2]string{nearest, clue.Reason}; got != want {
			t.Errorf("%s:\n got %q\nwant %q", text, got, want)
		}
	}
}
