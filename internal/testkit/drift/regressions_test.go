package drift

import (
	"fmt"
	"math/rand/v2"
	"strings"
)

// regression is a test, and the markup with which it passes and with which it rightly fails.
type regression struct{ kind, test, sound, broken string }

// regressions fills each kind in with words and numbers, and puts it on a page among others.
func regressions(r *rand.Rand) (all []regression) {
	sees := func(locator string) string { return "await expect(page." + locator + ").toBeVisible();" }
	clicks := func(locator string) string { return "await page." + locator + ".click();" }
	add := func(kind, test, markup, sound, broken string) {
		fill := strings.NewReplacer("THING", pick(r, things), "NUMBER", fmt.Sprint(12+r.IntN(80)), "OWNER", pick(r, owners)).Replace
		around := newApp(r)
		onPage := func(part string) string {
			return "<!doctype html><header>" + around.links("header", around.sections) + "</header><main><h1>Desk</h1>" + fill(strings.ReplaceAll(markup, "¦", part)) + "</main>"
		}
		all = append(all, regression{kind: kind, test: fill(test), sound: onPage(sound), broken: onPage(broken)})
	}

	for _, c := range [][3]string{
		{"negated", "THING was ordered", "THING was not ordered"},
		{"negated by a prefix", "The THING is available", "The THING is unavailable"},
		{"failed", "Payment accepted", "Payment declined"},
		{"emptied", "Welcome back, OWNER", "&nbsp;"},
		{"undefined", "Signed in as OWNER", "Signed in as undefined"},
		{"not a number", "Total: $NUMBER.00", "Total: $NaN"},
		{"zero", "NUMBER tickets", "0 tickets"},
		{"a sign", "Balance: NUMBER", "Balance: -NUMBER"},
		{"another currency", "Fee: $NUMBER", "Fee: £NUMBER"},
		{"an invalid date", "Due on 3 May", "Due on Invalid Date"},
		{"a bare key", "Ticket closed", "ticket.closed"},
		{"an unfilled template", "Hello OWNER", "Hello {{name}}"},
		{"an object", "Owner: OWNER", "Owner: [object Object]"},
		{"another user", "Owned by OWNER", "Owned by admin"},
		{"still loading", "THING details", "Loading details"},
		{"escaped twice", "Q&A for THING", "Q&amp;amp;A for THING"},
	} {
		add(c[0], sees("getByText('"+c[1]+"')"), `<p id=result data-testid=result>¦</p>`, c[1], c[2])
	}
	add("an error page", sees("getByRole('heading', { name: 'THING report' })"), `<h2 id=title>¦</h2>`, "THING report", "500 Server Error")
	add("a missing page", "await page.getByText('THING report').waitFor();", `<h2 id=title>¦</h2>`, "THING report", "Report not found")
	add("a pattern", sees(`getByText(/\d+ results/)`), `<p id=count>¦ results</p>`, "NUMBER", "No")
	add("a name", sees("getByRole('img', { name: 'Online' })"), `<b id=light role=img aria-label=¦>●</b>`, "Online", "Offline")
	add("a placeholder", sees("getByPlaceholder('Search tickets')"), `<input name=q placeholder="¦">`, "Search tickets", "search.hint")

	add("a class", sees("locator('.banner-ok')"), `<p id=banner class="banner banner-¦">Sent</p>`, "ok", "red")
	add("a lost class", sees("locator('a.current')"), `<a id=tab href=/mine class="¦">Mine</a>`, "current", "")
	add("a class under a text", "await expect(page.locator('.done')).toHaveText('THING');", `<p id=task class=¦>THING</p>`, "done", "todo")
	add("an attribute", sees("locator('[data-phase=sent]')"), `<p id=mail data-phase=¦>Mail</p>`, "sent", "stuck")
	add("an address", sees(`locator('a[href="/bill"]')`), `<a id=bill href="¦">Bill</a>`, "/bill", "/undefined")
	add("a test id of a state", sees("getByTestId('sync-success')"), `<p id=sync data-testid=sync-¦>Sync</p>`, "success", "error")
	add("an icon", sees("getByTestId('tick')"), `<img id=mark width=9 height=9 data-testid=¦>`, "tick", "cross")

	add("unchecked", sees("getByRole('checkbox', { name: 'Notify', checked: true })"), `<label><input id=notify type=checkbox ¦>Notify</label>`, "checked", "")
	add("unchecked in CSS", sees("locator('#notify:checked')"), `<label><input id=notify type=checkbox ¦>Notify</label>`, "checked", "")
	add("disabled", sees("locator('#send:not([disabled])')"), `<button id=send ¦>Send</button>`, "", "disabled")
	add("collapsed", sees("getByRole('button', { name: 'More', expanded: true })"), `<button id=more aria-expanded=¦>More</button>`, "true", "false")
	add("unselected", sees("getByRole('tab', { name: 'Mine', selected: true })"), `<b id=mine role=tab aria-selected=¦>Mine</b>`, "true", "false")
	add("released", sees("getByRole('button', { name: 'Bold', pressed: true })"), `<button id=bold aria-pressed=¦>Bold</button>`, "true", "false")
	add("hidden", "await expect(page.getByRole('button', { name: 'Send' })).toBeEnabled();", `<button id=send ¦>Send</button>`, "", "hidden")

	const rows = `<table><tr><td>OWNER<td>¦<tr><td>zed<td>Waiting</table>`
	add("a row's state", sees("getByRole('row').filter({ hasText: 'OWNER' }).getByText('Solved')"), rows, "Solved", "Reopened")
	add("another row", sees("getByRole('row').filter({ hasText: 'OWNER' }).getByText('Solved')"), `<table><tr id=top><td>¦<td id=state>Solved</table>`, "OWNER", "nobody")
	add("out of its dialog", sees("getByRole('dialog').getByText('THING saved')"), `¦`, `<div role=dialog><p id=note>THING saved</p></div>`, `<div><p id=note>THING saved</p></div>`)
	add("the order", "await expect(page.locator('ol > li').first()).toHaveText('Alpha');", `<ol>¦</ol>`, `<li id=a>Alpha<li id=b>Beta`, `<li id=b>Beta<li id=a>Alpha`)
	add("shown twice", sees("getByText('THING added')"), `<p id=first>THING added</p>¦`, "", "<p>THING added</p>")
	add("a second alert", "await expect(page.getByRole('alert')).toHaveText('Saved');", `<p role=alert id=good>Saved</p>¦`, "", "<p role=alert>Sync failed</p>")
	add("asserted and clicked", "const go = page.getByRole('button', { name: 'Sign in' }); await expect(go).toBeVisible(); await go.click();", `<button id=go>¦</button>`, "Sign in", "Log in")

	for _, c := range [][3]string{
		{"swapped", "Save", "Delete"},
		{"turned round", "Subscribe", "Unsubscribe"},
		{"signed out", "Sign in", "Sign out"},
		{"widened", "Remove", "Remove all"},
		{"another object", "Delete comment", "Delete account"},
		{"only a draft", "Publish", "Publish later"},
		{"another price", "Pay $NUMBER", "Pay $0"},
		{"a raw caption", "Check out", "cart.button"},
	} {
		add(c[0], clicks("getByRole('button', { name: '"+c[1]+"', exact: true })"), `<button id=act data-testid=act>¦</button>`, c[1], c[2])
	}
	add("another icon", clicks("getByTestId('edit-icon')"), `<button id=act data-testid=¦-icon></button>`, "edit", "delete")
	add("another record", clicks("getByRole('row').filter({ hasText: 'OWNER' }).getByRole('button')"), `<table><tr id=top><td>¦<td><button id=act>Open</button></table>`, "OWNER", "nobody")
	return all
}
