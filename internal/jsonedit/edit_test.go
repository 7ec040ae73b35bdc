package jsonedit

import (
	"testing"

	"github.com/dgx-lint/dgx-lint/internal/jsondoc"
	"github.com/dgx-lint/dgx-lint/internal/source"
	"github.com/dgx-lint/dgx-lint/schema"
)

func edited(t *testing.T, text, want string, edit func(*jsondoc.Document) Edit) {
	t.Helper()
	doc, err := jsondoc.Parse(&source.File{Text: text})
	if err != nil || doc.Err() != nil {
		t.Fatal(err, doc.Err())
	}
	if got, _ := Apply(doc.File, []Edit{edit(doc)}); got.Text != want {
		t.Errorf("got\n%q\nwant\n%q", got.Text, want)
	}
}

func TestRemove(t *testing.T) {
	for i, want := range []string{"[\n 2,\n 3\n]", "[\n 1,\n 3\n]", "[\n 1,\n 2\n]"} {
		edited(t, "[\n 1,\n 2,\n 3\n]", want, func(d *jsondoc.Document) Edit { return Remove(d.Root.Items[i]) })
	}
	edited(t, `{ "a": 1 }`, `{}`, func(d *jsondoc.Document) Edit { return Remove(d.Root.Items[0]) })
}

func TestSetMember(t *testing.T) {
	for text, want := range map[string]string{
		`{}`:                   `{"b": [1, 2]}`,
		`{"a":0}`:              `{"a":0,"b":[1,2]}`,
		"{\r\n\t\"a\": 0\r\n}": "{\r\n\t\"a\": 0,\r\n\t\"b\": [1, 2]\r\n}",
		"{\"b\": [\n  0\n]}":   "{\"b\": [\n  1,\n  2\n]}",
	} {
		edited(t, text, want, func(d *jsondoc.Document) Edit { return SetMember(d, d.Root, "b", "[1,2]") })
	}
}

func TestReplaceStrategyKeepsStyleSpellingAndNotes(t *testing.T) {
	for old, want := range map[string]string{
		`{"type":"xpath","xpath":"/a"}`:                          `{"type":"dataAttr","key":"data-a","value":"b"}`,
		`{ "expression": "/a", "type": "xpath", "tags": ["x"] }`: `{ "attribute": "data-a", "value": "b", "type": "dataAttr", "tags": ["x"] }`,
		"{\r\n\t\"type\":  \"id\",\r\n\t\"id\":  \"a\"\r\n}":     "{\r\n\t\"type\":  \"dataAttr\",\r\n\t\"key\":  \"data-a\",\r\n\t\"value\":  \"b\"\r\n}",
	} {
		edited(t, `{"k":{"tries":[`+old+`]}}`, `{"k":{"tries":[`+want+`]}}`, func(d *jsondoc.Document) Edit {
			return ForMap(d).ReplaceStrategy(d.Root.Get("k").Get("tries").Items[0], schema.Strategy{Type: schema.DataAttr, Query: "data-a", Value: new("b")})
		})
	}
}

func TestReplaceTriesKeepsTheStrategiesThatStay(t *testing.T) {
	const kept = `{ "type": "id", "id": "a", "notes": "n" }`
	edited(t, "{\"k\": {\"tries\": [\n  "+kept+"\n]}}", "{\"k\": {\"tries\": [\n  { \"type\": \"name\", \"name\": \"b\" },\n  "+kept+"\n]}}",
		func(d *jsondoc.Document) Edit {
			m, _ := schema.MapOf(d)
			return ForMap(d).ReplaceTries(m.Lookup("k"), []schema.Strategy{{Type: schema.Name, Query: "b"}, {Type: schema.ID, Query: "a"}})
		})
}
