package resolve_test

import (
	"strings"
	"testing"

	"github.com/dgx-lint/dgx-lint/resolve"
	"github.com/dgx-lint/dgx-lint/schema"
	"github.com/dgx-lint/dgx-lint/snapshots"
)

func TestShippedTiers(t *testing.T) {
	page, err := snapshots.Parse("page.html", []byte(`<style>.faded { opacity: 0 }</style>
		<input name=q hidden title=first><input name=q class=faded title=second><input name=q title=third>
		<b id=bare title=bare></b><b id=paired class=main title=paired></b>
		<i aria-label=Find title=labelled></i><i aria-labelledby=caption title=referred></i>
		<a title=short>Pay</a><a title=long><div>now</div>pay <span hidden>me later on</span></a><u data-cy=go data-json='"x"' title=data></u>
		<div hidden><p title=inside></p></div>
		<iframe srcdoc="<s title=one></s>"></iframe><iframe name=pay srcdoc="<s title=two></s>"></iframe><s title=top></s>
		<iframe id=rich srcdoc="<p><em></em></p><div contenteditable=true title=editor></div>"></iframe>`))
	if err != nil {
		t.Fatal(err)
	}
	for bundle, want := range map[string]string{
		`"name": "q"`:                                                           "name third",
		`"id": "bare"`:                                                          "",
		`"id": "paired", "className": "main"`:                                   "weakId paired",
		`"id": "paired", "className": "main x"`:                                 "",
		`"aria": "Find"`:                                                        "",
		`"aria": "caption"`:                                                     "aria referred",
		`"tag": "a", "visibleText": "Pay NOW"`:                                  "fuzzyText long",
		`"tag": "a", "visibleText": "Payment"`:                                  "",
		`"dataAttrs": {"data-x": "1", "data-cy": "go"}`:                         "dataAttr data",
		`"dataAttrs": {"data-json": "\"x\"", "data-cy": "go"}`:                  "",
		`"xpath": "/html/body/div/p"`:                                           "xpath inside",
		`"xpath": "/html/body/p/em", "iframeChain": [{"id": "rich"}]`:           "xpath editor",
		`"xpath": "/html/body/s", "iframeChain": [{"name": "pay", "index": 0}]`: "xpath two",
		`"xpath": "/html/body/s", "iframeChain": [{"id": "gone", "index": 0}]`:  "xpath one",
		`"xpath": "/html/body/s", "iframeChain": [{"id": "gone", "index": -1}]`: "xpath top",
	} {
		recording, err := schema.ParseRecording("steps.json", []byte(`[{"bundle": {`+bundle+`}}]`))
		if err != nil {
			t.Fatal(err)
		}
		got := ""
		if hit := resolve.NewReplayer(page, resolve.ShippedTiers()).FirstHit(recording.Steps[0].Bundle); hit.Element != nil {
			_, title, _ := strings.Cut(hit.Element.String(), `title="`)
			title, _, _ = strings.Cut(title, `"`)
			got = hit.Attempts[hit.Index].Tier + " " + title
		}
		if got != want {
			t.Errorf("%s: got %q, want %q", bundle, got, want)
		}
	}
}
