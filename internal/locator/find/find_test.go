package find_test

import (
	"strings"
	"testing"

	"github.com/dgx-lint/dgx-lint/internal/locator/bridge"
	"github.com/dgx-lint/dgx-lint/internal/locator/find"
	"github.com/dgx-lint/dgx-lint/schema"
	"github.com/dgx-lint/dgx-lint/snapshots"
)

const markup = `<!doctype html><title>Pay</title>
<x-box id=box><template shadowrootmode=open><button id=inner data-testid=pay>Pay</button></template></x-box>
<button id=pay data-testid=pay name=go>Pay  <b id=now>now</b></button>
<button id=street aria-label="Straße">ΟΔΟΣ</button><button id=unseen hidden>Pay</button>
<label>E-mail <input id=mail data-qa></label><input id=send type=submit value="Send it"><script>"Pay"</script>`

func TestStrategies(t *testing.T) {
	page, err := snapshots.Parse("page.html", []byte(markup))
	if err != nil {
		t.Fatal(err)
	}
	for strategy, want := range map[string]string{
		`"type":"role","role":"button","name":"pay"`:                      "inner",
		`"type":"role","role":"button","name":"pay","exact":true`:         "",
		`"type":"role","role":"BUTTON","name":"pay","exact":false`:        "pay inner",
		`"type":"role","role":"button","name":"strasse","exact":false`:    "street",
		`"type":"role","role":"button","text":"NOW"`:                      "pay",
		`"type":"role","role":"button","label":"straße"`:                  "street",
		`"type":"text","text":"pay"`:                                      "pay unseen inner",
		`"type":"text","text":"now"`:                                      "now",
		`"type":"text","text":"Pay now","exact":true`:                     "pay",
		`"type":"text","text":"pay","caseSensitive":true`:                 "",
		`"type":"text","text":"Pay now","normalizeWhitespace":false`:      "",
		`"type":"text","text":"Pay  now","normalizeWhitespace":false`:     "pay",
		`"type":"text","text":"οδος"`:                                     "street",
		`"type":"text","text":"send"`:                                     "send",
		`"type":"label","label":"e-MAIL"`:                                 "mail",
		`"type":"label","label":"mail"`:                                   "",
		`"type":"label","label":"MAIL","exact":false`:                     "mail",
		`"type":"label","label":"e-mail","caseSensitive":true`:            "",
		`"type":"testId","testId":"pay"`:                                  "pay",
		`"type":"testId","testId":"","attribute":"data-qa"`:               "mail",
		`"type":"dataAttr","key":"DATA-QA"`:                               "mail",
		`"type":"name","name":"go"`:                                       "pay",
		`"type":"id","id":"inner"`:                                        "",
		`"type":"css","css":"button:has(> b)"`:                            "pay",
		`"type":"xpath","xpath":"(//button)[last()]/following::input[1]"`: "mail",
	} {
		m, err := schema.ParseMap("map.json", []byte(`{"k":{"tries":[{`+strategy+`}]}}`))
		if err != nil {
			t.Fatal(err)
		}
		found, err := find.All(bridge.Page(page), nil, &m.Definitions[0].Tries[0])
		var ids []string
		for _, n := range found {
			ids = append(ids, n.Attr("id"))
		}
		if got := strings.Join(ids, " "); got != want || err != nil {
			t.Errorf("%s: got %q, %v; want %q", strategy, got, err, want)
		}
	}
}
