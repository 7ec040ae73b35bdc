package repair

import (
	"slices"
	"testing"

	"github.com/dgx-lint/dgx-lint/internal/locator/bridge"
	"github.com/dgx-lint/dgx-lint/internal/locator/compile"
	"github.com/dgx-lint/dgx-lint/internal/locator/find"
	"github.com/dgx-lint/dgx-lint/schema"
	"github.com/dgx-lint/dgx-lint/snapshots"
)

func TestAProposalChangesOneLinkAndKeepsItsKind(t *testing.T) {
	loaded, err := snapshots.Parse("cart.html", []byte(`<!doctype html>
		<ul><li>Teapot <button class=meant>Delete</button><li>Cup <button>Delete</button></ul>
		<form aria-label=Discount><input placeholder="Your code" name=code></form>
		<footer><button data-testid=place-order>Order</button></footer>`))
	if err != nil {
		t.Fatal(err)
	}
	p := bridge.Page(loaded)
	tests := []struct{ old, target, want string }{
		{
			`getByRole('listitem').filter({ hasText: 'Teapot' }).getByRole('button', { name: 'Remove' })`, ".meant",
			`getByRole('listitem').filter({ hasText: 'Teapot' }).getByRole('button', { name: 'Delete' })`,
		},
		{`getByRole('form', { name: 'Coupon' }).getByRole('textbox')`, "input", `getByRole('form', { name: 'Discount' }).getByRole('textbox')`},
		{`getByPlaceholder('Coupon')`, "input", `getByPlaceholder('Your code')`},
		{`locator('footer').getByTestId('checkout')`, "footer button", `locator('footer').getByTestId('place-order')`},
	}
	for _, test := range tests {
		targets, _ := find.All(p, nil, &schema.Strategy{Type: schema.CSS, Query: test.target})
		old := compile.Strategy(&schema.Strategy{Type: schema.Playwright, Query: test.old}, nil)
		found := slices.Collect(Proposer{Target: Target{Page: p, Element: targets[0]}, Old: old}.Changes())
		if len(found) == 0 {
			t.Errorf("%s gets no proposal", test.old)
		} else if got := found[0].Strategy.Query; got != test.want {
			t.Errorf("%s becomes %s, want %s", test.old, got, test.want)
		}
	}
}
