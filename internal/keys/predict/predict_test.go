package predict

import (
	"errors"
	"strings"
	"testing"
	"time"

	"github.com/dgx-lint/dgx-lint/internal/base/budget"
	"github.com/dgx-lint/dgx-lint/internal/locator/bridge"
	"github.com/dgx-lint/dgx-lint/internal/locator/compile"
	"github.com/dgx-lint/dgx-lint/internal/locator/find"
	"github.com/dgx-lint/dgx-lint/schema"
	"github.com/dgx-lint/dgx-lint/snapshots"
)

const shop = `<!doctype html><html id=html><body id=body><form id=form>
<p id=row><label id=label for=mail>Email</label> <input id=mail name="user[mail]" type=EMAIL></p>
<button id=native>Pay  now</button> <div id=explicit role=button title=Finish hidden>Pay now</div>
<span id=caption>Card</span><i id=named role=textbox aria-labelledby="caption"></i>
<script id=script>track("checkout")</script></form>
<x-card id=host><template shadowrootmode=open><b id=inner role=button>Shadow</b></template></x-card>
<template id=template><b>Inert</b></template><a id=link href="/terms">Terms</a>`

// answer returns the ids of what a strategy finds, or "rejected", "invalid" or "costly".
func answer(t *testing.T, runtime Runtime, html, strategy string) string {
	t.Helper()
	saved, err := snapshots.Parse("shop.html", []byte(html))
	m, mapErr := schema.ParseMap("shop.json", []byte(`{"k": {"tries": [{"type": `+strategy+`}]}}`))
	if err := errors.Join(err, mapErr); err != nil {
		t.Fatal(err)
	}
	found := find.Run(bridge.Page(saved), nil, runtime.Locator(compile.Strategy(&m.Definitions[0].Tries[0], nil)))
	if _, rejected := errors.AsType[*Rejection](found.Err); rejected {
		return "rejected"
	}
	if errors.Is(found.Err, budget.ErrExceeded) {
		return "costly"
	}
	if found.Err != nil {
		return "invalid"
	}
	var ids []string
	for _, n := range found.Elements {
		ids = append(ids, n.Attr("id"))
	}
	return strings.Join(ids, " ")
}

func TestDGX(t *testing.T) {
	for strategy, want := range map[string]string{
		`"role", "role": "button"`:                                 "explicit",
		`"role", "role": "button", "name": " FINISH "`:             "explicit",
		`"role", "role": "button", "name": "Pay", "exact": false`:  "",
		`"role", "role": "button", "text": "pay"`:                  "",
		`"role", "role": "textbox", "label": "card"`:               "named",
		`"label", "label": "email"`:                                "row label",
		`"label", "label": "email", "caseSensitive": true`:         "",
		`"text", "text": "pay now"`:                                "html body form native explicit",
		`"text", "text": "pay now", "exact": true`:                 "native explicit",
		`"text", "text": "Pay  now", "normalizeWhitespace": false`: "html body form native",
		`"text", "text": "checkout"`:                               "html body form script",
		`"text", "text": "Shadow"`:                                 "",
		`"name", "name": "user[mail]"`:                             "mail",
		`"name", "name": "a\"b"`:                                   "rejected",
		`"dataAttr", "attribute": "href", "value": "/terms"`:       "link",
		`"id", "id": "mail"`:                                       "rejected",
		`"text", "text": " "`:                                      "rejected",
		`"css", "selector": "a >"`:                                 "invalid",
		`"xpath", "expression": "//label"`:                         "label",
	} {
		if got := answer(t, DGX, shop, strategy); got != want {
			t.Errorf("%s: got %q, want %q", strategy, got, want)
		}
	}
}

func TestGo(t *testing.T) {
	for strategy, want := range map[string]string{
		`"css", "css": "a:contains('Terms')"`:                "link",
		`"css", "css": ":is(a)"`:                             "rejected",
		`"css", "css": "a >"`:                                "invalid",
		`"css", "css": "[type=email]"`:                       "",
		`"css", "css": "b"`:                                  "inner template",
		`"xpath", "xpath": "//a[ends-with(@href, 'terms')]"`: "link",
		`"xpath", "xpath": "//a/@href"`:                      "link",
		`"xpath", "xpath": "//label/text()"`:                 "label",
		`"xpath", "xpath": "id('link')"`:                     "rejected",
		`"role", "role": "button", "name": "Pay now"`:        "native",
	} {
		if got := answer(t, Go, shop, strategy); got != want {
			t.Errorf("%s: got %q, want %q", strategy, got, want)
		}
	}
}

func TestALibraryThatOverrunsIsGivenUp(t *testing.T) {
	defer func(usual time.Duration) { libraryTime = usual }(libraryTime)
	libraryTime = 20 * time.Millisecond
	flat := strings.Repeat("<i></i>", 20_000)
	for _, strategy := range []string{`"css", "css": "b ~ i"`, `"xpath", "xpath": "//i[following::i[following::b]]"`} {
		if got := answer(t, Go, flat, strategy); got != "costly" {
			t.Errorf("%s: got %q", strategy, got)
		}
	}
}
