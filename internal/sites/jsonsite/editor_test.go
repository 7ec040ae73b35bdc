package jsonsite

import (
	"testing"

	"github.com/dgx-lint/dgx-lint/internal/base/source"
	"github.com/dgx-lint/dgx-lint/internal/jsonfile/jsondoc"
	"github.com/dgx-lint/dgx-lint/internal/keys/predict"
	"github.com/dgx-lint/dgx-lint/schema"
)

func edited(t *testing.T, text, want string, edit func(*jsondoc.Document) source.Edit) {
	t.Helper()
	doc, err := jsondoc.Parse(&source.File{Text: text})
	if err != nil || doc.Err() != nil {
		t.Fatal(err, doc.Err())
	}
	if got, _ := doc.File.Apply([]source.Edit{edit(doc)}); got.Text != want {
		t.Errorf("got\n%q\nwant\n%q", got.Text, want)
	}
}

func TestReplaceStrategyKeepsStyleSpellingAndNotes(t *testing.T) {
	for old, want := range map[string]string{
		`{"type":"xpath","xpath":"/a"}`:                          `{"type":"dataAttr","key":"data-a","value":"b"}`,
		`{ "expression": "/a", "type": "xpath", "tags": ["x"] }`: `{ "attribute": "data-a", "value": "b", "type": "dataAttr", "tags": ["x"] }`,
		"{\r\n\t\"type\":  \"id\",\r\n\t\"id\":  \"a\"\r\n}":     "{\r\n\t\"type\":  \"dataAttr\",\r\n\t\"key\":  \"data-a\",\r\n\t\"value\":  \"b\"\r\n}",
	} {
		edited(t, `{"k":{"tries":[`+old+`]}}`, `{"k":{"tries":[`+want+`]}}`, func(d *jsondoc.Document) source.Edit {
			return newMapEditor(d, predict.Browser).replaceStrategy(d.Root.Get("k").Get("tries").Items[0], schema.Strategy{Type: schema.DataAttr, Query: "data-a", Value: new("b")})
		})
	}
}

func TestReplaceTriesKeepsTheStrategiesThatStay(t *testing.T) {
	const kept = `{ "type": "id", "id": "a", "notes": "n" }`
	edited(t, "{\"k\": {\"tries\": [\n  "+kept+"\n]}}", "{\"k\": {\"tries\": [\n  { \"type\": \"name\", \"name\": \"b\" },\n  "+kept+"\n]}}",
		func(d *jsondoc.Document) source.Edit {
			m, _ := schema.MapOf(d)
			return newMapEditor(d, predict.Browser).replaceTries(m.Lookup("k"), []schema.Strategy{{Type: schema.Name, Query: "b"}, {Type: schema.ID, Query: "a"}})
		})
}
