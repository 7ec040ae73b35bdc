package resolve_test

import (
	"errors"
	"fmt"
	"log"
	"strings"
	"testing"

	"github.com/dgx-lint/dgx-lint/resolve"
	"github.com/dgx-lint/dgx-lint/schema"
	"github.com/dgx-lint/dgx-lint/snapshots"
)

// byQA is a tier for a team whose elements carry data-qa.
type byQA struct{}

func (byQA) Name() string        { return "qa" }
func (byQA) Confidence() float64 { return 0.95 }

func (byQA) Find(search *resolve.Search) ([]*snapshots.Element, error) {
	value, recorded := search.Bundle.DataAttrs["qa"]
	if !recorded {
		return nil, nil
	}
	return search.Find(&schema.Strategy{Type: schema.DataAttr, Query: "data-qa", Value: &value})
}

func ExampleTier() {
	page, err := snapshots.Parse("cart.html", []byte(`<button>Cancel</button> <button data-qa="pay">Pay</button>`))
	if err != nil {
		log.Fatal(err)
	}
	recording, err := schema.ParseRecording("checkout.json", []byte(`[{"tag": "button", "xpath": "/html/body/button", "dataAttrs": {"qa": "pay"}}]`))
	if err != nil {
		log.Fatal(err)
	}
	tiers := append([]resolve.Tier{byQA{}}, resolve.DefaultTiers()...)
	replay := resolve.NewReplayer(page, tiers).FirstHit(recording.Steps[0].Bundle)
	fmt.Println(replay.Element, replay.Attempts[replay.Index].Tier, replay.Confidence)
	// Output: <button data-qa="pay">Pay</button> qa 0.95
}

func bundle(t *testing.T, fields string) *schema.Bundle {
	t.Helper()
	recording, err := schema.ParseRecording("r.json", []byte(`{"recorded_steps": [{"event": "click", "bundle": {`+fields+`}}]}`))
	if err != nil {
		t.Fatal(err)
	}
	return recording.Steps[0].Bundle
}

func TestTheFirstTierWithAMatchWins(t *testing.T) {
	replayer := resolve.NewReplayer(parsePage(t, `<input id=a name=x><input id=a name=y aria-label=Town placeholder=Paris>
		<button data-testid=pay>注文を確定する</button><button>إرسال الطلب</button>`), nil)
	for fields, want := range map[string]string{
		`"xpath": "/html/body/input[2]", "id": "a"`:     "xpath 1 input[2]",
		`"xpath": "/html/body/p", "id": "a"`:            "id 0.9 input[1]",
		`"xpath": "///", "id": "a", "name": "y"`:        "id 0.9 input[2]",
		`"id": "a", "name": "z", "aria": "Town"`:        "aria 0.75 input[2]",
		`"id": null, "name": "x"`:                       "name 0.8 input[1]",
		`"placeholder": "Paris"`:                        "placeholder 0.7 input[2]",
		`"dataAttrs": {"data-testid": "pay"}`:           "dataAttr 0.65 button[1]",
		`"tag": "BUTTON", "text": "注文を確定"`:              "fuzzyText 0.4 button[1]",
		`"tag": "button", "text": "إرسال طلب"`:          "fuzzyText 0.4 button[2]",
		`"tag": "a", "text": "注文を確定する"`:                 "",
		`"tag": "button", "text": "注文の履歴", "extra": {}`: "",
	} {
		replay, got := replayer.FirstHit(bundle(t, fields)), ""
		if replay.Element != nil {
			got = fmt.Sprint(replay.Attempts[replay.Index].Tier, " ", replay.Confidence, " ", strings.TrimPrefix(replay.Element.Path(), "/html[1]/body[1]/"))
		}
		if got != want || (replay.Err == nil) != (want != "") || len(replay.Attempts) != 7 {
			t.Errorf("%s: got %q, want %q; %+v", fields, got, want, replay)
		}
	}
}

func TestTiersCanBeChanged(t *testing.T) {
	page, recorded := parsePage(t, `<button>Pay now</button>`), bundle(t, `"tag": "button", "text": "Pay later"`)
	if replay := resolve.NewReplayer(page, nil).FirstHit(recorded); replay.Element != nil {
		t.Errorf("the default threshold gives %+v", replay)
	}
	if replay := resolve.NewReplayer(page, []resolve.Tier{resolve.WithConfidence(resolve.FuzzyText(0.2), 0.1)}).FirstHit(recorded); replay.Confidence != 0.1 {
		t.Errorf("a lower threshold gives %+v", replay)
	}
}

func TestAMissingFrameOrHostIsNamed(t *testing.T) {
	replayer := resolve.NewReplayer(parsePage(t, `<p id=a></p><iframe srcdoc="<p id=a>"></iframe><iframe src="https://pay.example/"></iframe>`), nil)
	for fields, want := range map[string]string{
		`"iframeChain": [0, 0]`:             "iframeChain[1] asks for frame 0, counted from 0, of a document with 0 frames",
		`"iframeChain": [1]`:                "iframeChain[0] is /html[1]/body[1]/iframe[2], but the page does not hold",
		`"shadowHosts": ["/html/body/x-a"]`: `shadowHosts[0], "/html/body/x-a", matches nothing`,
		`"shadowHosts": ["/html/body/p"]`:   "has no shadow root",
	} {
		recorded := bundle(t, `"id": "a", `+fields)
		for _, replay := range []*resolve.Replay{replayer.FirstHit(recorded), replayer.Vote(recorded)} {
			if replay.Element != nil || !errors.Is(replay.Err, resolve.ErrScope) || !strings.Contains(replay.Err.Error(), want) {
				t.Errorf("%s: got %v", fields, replay.Err)
			}
		}
	}
}
