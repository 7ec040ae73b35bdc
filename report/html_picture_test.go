package report_test

import (
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/dgx-lint/dgx-lint/internal/check"
	"github.com/dgx-lint/dgx-lint/internal/live/browser"
	"github.com/dgx-lint/dgx-lint/internal/pages"
	"github.com/dgx-lint/dgx-lint/internal/project/config"
	"github.com/dgx-lint/dgx-lint/internal/testkit/browsertest"
	"github.com/dgx-lint/dgx-lint/internal/testkit/tracetest"
)

const onePage = `{"live": {"redact": [".private"]}, "maps": [{"files": ["*map.json"], "pages": [{"name": "shop", "snapshot": "shop.html"}]}]}`

// inSpotlight returns the element that is in the middle of the spotlight, in whatever frame or shadow root.
const inSpotlight = `const page = await pictured(), light = one('.spotlight'), box = light.getBoundingClientRect();
	let x = light.offsetLeft + light.offsetWidth / 2, y = light.offsetTop + light.offsetHeight / 2, lit = page.elementFromPoint(x, y);
	while (lit.shadowRoot || lit.contentDocument) {
		if (lit.contentDocument) [x, y] = [x - lit.getBoundingClientRect().x, y - lit.getBoundingClientRect().y];
		lit = (lit.shadowRoot ?? lit.contentDocument).elementFromPoint(x, y);
	}
	return box.top >= 0 && box.bottom <= innerHeight ? lit.textContent : 'out of sight'`

const shopPage = `<!doctype html><link rel="stylesheet" href="shop.css"><style media="print">h1 { display: none }</style>
	<h1>Shop</h1><form><input id="append" type="hidden"><input id="style" type="hidden"><button id="pay"><b>Pay</b></button></form>
	<button dgx-mark="reached">Back</button><p style="height: 3000px"></p>
	<shop-cart><template shadowrootmode="open"><style>button { color: rgb(4, 5, 6) }</style><button>Empty cart</button></template></shop-cart>
	<iframe srcdoc="<p style='height: 900px'></p><button>Save card</button><button>Forget card</button>"></iframe>
	<div><button id="old" hidden>Old</button>Gone</div>`

const shopMap = `{"pay": {"tries": [{"type": "text", "text": "Pay"}]}, "title": {"tries": [{"type": "role", "role": "heading", "name": "Shop"}]},
	"cart": {"tries": [{"type": "role", "role": "button", "name": "Empty carts"}]}, "old": {"tries": [{"type": "id", "id": "old"}]}}`

const shopSheet = `@import "more.css"; button { outline: none !important } shop-cart:not(:defined) { visibility: hidden } shop-cart { visibility: visible !important }`

var shopSteps = []step{
	{`await go('view=pages'); await click('section a', 'shop'); return [await marked('reached'), await marked('unreached'), await marked('faulty')].join(' / ')`,
		"Shop|Pay|Pay / Back|Save card|Forget card / Empty cart|Old"},
	{`const page = await pictured(), styles = text => getComputedStyle(within(page).findLast(e => e.textContent === text));
		return [styles('Shop').color, styles('Shop').display, styles('Empty cart').color, ['Pay', 'Back', 'Empty cart'].map(text => styles(text).outlineStyle)]`,
		"rgb(1, 2, 3),block,rgb(4, 5, 6),solid,dashed,double"},
	{`return all('.legend span').map(sample => getComputedStyle(sample).outlineStyle)`, "solid,dashed,double"},
	{`return within(await pictured()).filter(e => e.matches('button') && e.tabIndex >= 0).length`, "0"},
	{`one('.beside a', 'Forget').focus(); await click('.beside a', 'Forget card');` + inSpotlight, "Forget card"},
	{`return document.activeElement.ariaCurrent + ' ' + one('[role=status]').textContent`, `true No locator reaches the button "Forget card".`},
	{`await click('.beside a', 'Back');` + inSpotlight, "Back"},
	{`await go('view=findings&rule=selector-miss'); await click('article a', 'Show it on shop');` + inSpotlight, "Empty cart"},
	{`await go('view=findings&rule=hidden-element'); await click('article a', 'Show it on shop'); await pictured();
		return one('[role=status]').textContent.includes('takes up no room') + ' ' + await marked('faulty')`, "true Old"},
	{`await go('view=keys'); await click('td code a', '<h1>');` + inSpotlight, "Shop"},
}

func shopFiles(project string) map[string]string {
	return map[string]string{config.FileName: project, "map.json": shopMap, "shop.html": shopPage, "shop.css": shopSheet, "more.css": "h1 { color: rgb(1, 2, 3) }"}
}

func TestHTMLShowsElementsOnASavedPage(t *testing.T) {
	browsertest.Browser(t)
	use(t, reportOn(t, shopFiles(onePage)), 1280, shopSteps)
}

func TestHTMLShowsElementsOnALivePage(t *testing.T) {
	path := browsertest.Browser(t)
	server := httptest.NewServer(http.FileServer(http.Dir(".")))
	defer server.Close()
	inProject(t, shopFiles(fmt.Sprintf(`{"maps": [{"files": ["map.json"], "pages": [{"name": "shop", "url": "%s/shop.html"}]}]}`, server.URL)))
	source := &pages.Live{Saved: &pages.Saved{}, Browser: browser.Options{Path: path}, KeepsScenes: true}
	use(t, htmlOf(t, checked(t, source, check.Options{})), 1280, shopSteps)
}

func TestHTMLShowsTheStepOfAFlowThatFails(t *testing.T) {
	browsertest.Browser(t)
	use(t, reportOn(t, map[string]string{
		"shop.html":     `<button>Back</button><button disabled>Pay</button>`,
		"flow.json":     `{"initial_path": "/shop.html", "steps": [{"op": "click_button", "text": "Pay"}]}`,
		config.FileName: `{"maps": [{"files": ["flow.json"]}]}`,
	}), 1280, []step{{`await go('view=findings'); await click('article a', 'Show it on shop.html');` + inSpotlight, "Pay"}})
}

func TestHTMLShowsThePagesOfATrace(t *testing.T) {
	browsertest.Browser(t)
	const steps = `open https://shop.test/login login
		a.spec.ts:1 fill=hunter #word
		open https://shop.test/orders/17 order
		a.spec.ts:2 click #menu
		open https://shop.test/orders/18 menu
		a.spec.ts:3 click:several internal:role=menuitem
		open https://shop.test/orders/18 dialog
		a.spec.ts:4 click:timeout internal:role=button[name="Closes"s]`
	files := tracetest.Record(steps, func(name string) string {
		return map[string]string{
			"login": `<input id="word" type="password" __playwright_value_="hunter"><input id="again" __playwright_value_="hunter">
				<input id="user" __playwright_value_="ada"><input type="password" __playwright_value_="horse-battery-9">`,
			"order":  `<button id="menu">Menu</button><button>Print</button><p>Hello horse-battery-9 <span class="private">Ada Lovelace</span>`,
			"menu":   `<button id="menu">Menu</button><button>Print</button><p role="menuitem">Copy<p role="menuitem">Move`,
			"dialog": `<dialog __playwright_dialog_open_="modal"><button>Close</button></dialog>`,
		}[name]
	})
	project := map[string]string{"trace.zip": string(tracetest.Zip(files)), config.FileName: `{"live": {"redact": [".private"]}}`}
	html := reportOn(t, project, "trace.zip")
	if again := reportOn(t, project, "trace.zip"); again != html {
		t.Error("a second run gives other bytes")
	}
	use(t, html, 1280, []step{
		{leadsTo, "wins|wins|wins ×2 trace.zip:1|misses trace.zip:1"},
		{`await go('view=findings&search=/orders menuitem'); return /matches 2 elements on \/orders\/id\b/.test(texts('h3')) + ' ' + all('article').length`, "true 1"},
		{`await click('article a', '>Move<');` + inSpotlight, "Move"},
		// What another state has reached is reached in this one.
		{`return [await marked('reached'), await marked('unreached'), await marked('faulty')].join(' / ')`, "Menu / Print / Copy|Move"},
		{`one('#clear').click(); await click('.beside a', 'selector-miss'); return (await pictured()).querySelector('dialog').matches(':modal')`, "true"},
		{`await go('view=pages'); await click('section a', '/login'); return within(await pictured()).filter(e => e.matches('input')).map(e => e.value)`, ",,ada,"},
	})
}

func TestHTMLMasksSecretsInPictures(t *testing.T) {
	browsertest.Browser(t)
	files := tracetest.Record("open https://shop.test/a a\na.spec.ts:1 click p", func(string) string { return `<p>Hello horse-battery-9 <b class="private">Ada</b>` })
	others := tracetest.Record("open https://shop.test/b b\na.spec.ts:2 click input", func(string) string { return `<input type="password" value="horse-battery-9">` })
	traces := map[string]string{"a.zip": string(tracetest.Zip(files)), "b.zip": string(tracetest.Zip(others)), config.FileName: `{"live": {"redact": [".private"]}}`}
	const shown = `await go('view=page&picture=0'); const page = await pictured();`
	use(t, reportOn(t, traces, "a.zip", "b.zip"), 1280, []step{{shown + `return page.body.textContent`, "Hello REDACTED REDACTED"}})

	use(t, reportOn(t, map[string]string{
		config.FileName: onePage, "map.json": `{"title": {"tries": [{"type": "css", "css": "h1"}]}}`,
		"shop.html": `<style>h1::after { content: "horse-battery-9" }</style><h1 title="horse-battery-9">horse-battery-9</h1>
			<input type="password" value="horse-battery-9"><input type="hidden" value="tiny"><p class="private">Ada</p>`,
	}), 1280, []step{
		{shown + `return page.body.outerHTML.match(/horse|tiny|Ada/) + ' ' + getComputedStyle(page.querySelector('h1'), '::after').content`, `null "REDACTED"`},
	})
}

// hostilePage names HOST in every way that could make a browser go there. The escaped addresses are left to the policy.
const hostilePage = `<!doctype html><html manifest="HOST"><head><base href="HOST/"><meta http-equiv="refresh" content="0;url=HOST">
	<link rel="preconnect" href="HOST"><link rel="dns-prefetch" href="HOST"><link rel="prefetch" href="HOST"><link rel="icon" href="HOST">
	<link rel="preload" as="image" imagesrcset="HOST"><link rel="stylesheet" href="HOST"><script src="HOST"></script>
	<script>top.document.title = 'ran'</script><script type="speculationrules">{"prefetch": [{"urls": ["HOST"]}]}</script>
	<style>@import url(HOST); @font-face { font-family: f; src: u\72l(HOST/font) } h1 { font-family: f; background: u\72l(HOST/escaped) }
		p { background: image-set("HOST/set" 1x); cursor: url(HOST), auto }</style></head>
	<body onload="top.document.title = 'ran'" background="HOST"><h1>Shop</h1><p style="list-style: url(HOST); border-image: u\72l(HOST)">Text
	<img src="HOST" srcset="HOST 2x" onerror="top.document.title = 'ran'"><picture><source srcset="HOST"><img></picture>
	<video src="HOST" poster="HOST" autoplay><track src="HOST" default></video><object data="HOST"></object><embed src="HOST">
	<iframe src="HOST"></iframe><iframe sandbox="allow-scripts" srcdoc="<script>top.document.title = 'ran'</script><img src=HOST><a href=HOST>In</a>"></iframe>
	<a href="HOST" ping="HOST" target="_top">Away</a><a href="javascript:top.document.title = 'ran'">Run</a>
	<map name="m"><area href="HOST"></map><input type="image" src="HOST"><input autofocus onfocus="top.document.title = 'ran'">
	<form action="HOST" method="post"><button formaction="HOST" onclick="top.document.title = 'ran'">Send</button></form>
	<svg><script>top.document.title = 'ran'</script><image href="HOST"/><use xlink:href="HOST#a"/><a xlink:href="HOST"><set attributeName="href" to="HOST"/></a></svg>
	<x:link rel="preconnect" href="HOST"></x:link><x:meta http-equiv="refresh" content="0;url=HOST"></x:meta><x:script>top.document.title = 'ran'</x:script>
	<noscript><img src="HOST"></noscript><p "=1 =2><a@b>Odd</a@b>`

func TestHTMLLetsAHostilePageDoNothing(t *testing.T) {
	browsertest.Browser(t)
	var connections atomic.Int32
	server := httptest.NewUnstartedServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, "reached") }))
	server.Config.ConnState = func(net.Conn, http.ConnState) { connections.Add(1) }
	server.Start()
	defer server.Close()
	use(t, reportOn(t, map[string]string{
		config.FileName: onePage, "map.json": `{"title": {"tries": [{"type": "css", "css": "h1"}]}}`,
		"shop.html": strings.ReplaceAll(hostilePage, "HOST", server.URL),
	}), 1280, []step{
		{`await go('view=page&picture=0'); return await marked('reached')`, "Shop"},
		{`return within(await pictured()).filter(e => e.matches('script, link, meta, base, embed, set')).length`, "0"},
		{`const attributes = within(await pictured()).flatMap(e => [...e.attributes]);
			return attributes.filter(a => a.name.startsWith('on') || !['style', 'content'].includes(a.name) && a.value.includes('127.0.0.1')).map(a => a.name)`, ""},
		{`return within(document).filter(e => e.localName === 'iframe').map(e => e.getAttribute('sandbox'))`, "allow-same-origin,allow-same-origin,allow-same-origin"},
		{`const page = await pictured(), address = location.href;
			for (const e of within(page)) for (const type of ['pointerover', 'pointerdown', 'mousedown', 'click']) e.dispatchEvent(new MouseEvent(type, {bubbles: true, cancelable: true}));
			page.querySelector('form').submit();
			await new Promise(done => setTimeout(done, 500));
			return [document.title, location.href === address, await pictured() === page]`, "dgx-lint report,true,true"},
	})
	if n := connections.Load(); n > 0 {
		t.Errorf("the page's server has seen %d events of connections", n)
	}
}

func TestHTMLSaysWhichPagesAreLeftOut(t *testing.T) {
	browsertest.Browser(t)
	use(t, reportOn(t, map[string]string{
		config.FileName: onePage, "map.json": `{"title": {"tries": [{"type": "css", "css": "h1"}]}}`,
		"shop.html": "<h1>Shop</h1><button>Pay</button>" + strings.Repeat("<br>", 50_000),
	}), 1280, []step{
		{`await go('view=pages'); return one('section').textContent.includes('Its picture is left out: it has 50005 elements')`, "true"},
		{`await click('li a', 'Pay'); return await pictured() + ' ' + one('figure .warning').textContent.includes('left out of the report')`, "undefined true"},
	})
}

func TestHTMLCountsACauseInEachOfItsFiles(t *testing.T) {
	browsertest.Browser(t)
	project := map[string]string{}
	for _, name := range []string{"a", "b"} {
		steps := "open https://shop.test/ shop\n" + name + `.spec.ts:2 click:timeout internal:role=button[name="Pay now"i]`
		project[name+".zip"] = string(tracetest.Zip(tracetest.Record(steps, func(string) string { return `<button>Pay soon</button>` })))
		project[name+".spec.ts"] = "import { test } from '@playwright/test';\n" +
			"test('pays', ({ page }) => page.getByRole('button', { name: 'Pay now' }).click());"
	}
	use(t, reportOn(t, project, "a.zip", "b.zip"), 1280, []step{
		{`await go('view=summary'); return all('.tally tbody tr').map(row => row.textContent)`, "a.spec.ts1,b.spec.ts1,selector-miss2"},
		{`await go('view=findings'); return all('article').length`, "1"},
		{`await go('view=findings&file=b.spec.ts'); return all('article').length`, "1"},
	})
}
