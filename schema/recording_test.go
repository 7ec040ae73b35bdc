package schema_test

import (
	"strings"
	"testing"

	"github.com/dgx-lint/dgx-lint/schema"
)

func TestEveryShapeOfRecordingReadsAlike(t *testing.T) {
	const bundle = `{"tag": "A", "css": "x y", "dataAttrs": {"data-testid": "t"}, "iframeChain": [1], "later": true}`
	for _, text := range []string{
		`{"name": "r", "recorded_steps": [{"event": "open"}, {"event": "click", "bundle": ` + bundle + `}]}`,
		`[{"event": "open", "bundle": null}, {"bundle": ` + bundle + `}]`,
		`[{}, ` + bundle + `]`,
	} {
		r, err := schema.ParseRecording("r.json", []byte(text))
		if err != nil {
			t.Fatal(err)
		}
		b := r.Steps[1].Bundle
		if r.Steps[0].Bundle != nil || b.Tag != "a" || len(b.Classes) != 2 || b.DataAttrs["testid"] != "t" || b.IframeChain[0] != 1 || string(b.JSON()) != bundle {
			t.Errorf("%s: got %+v", text, b)
		}
	}
}

func TestAFieldOfTheWrongTypeIsRefused(t *testing.T) {
	for text, want := range map[string]string{
		`[{"tag": "a", "iframeChain": ["1"]}]`:        "r.json:1:31: ",
		`{"recorded_steps": [{"bundle": {"id": 1}}]}`: "r.json:1:39: ",
		`{"steps": []}`: "recorded_steps",
	} {
		if _, err := schema.ParseRecording("r.json", []byte(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v", text, err)
		}
	}
}
