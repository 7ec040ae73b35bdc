package jsonedit

import (
	"testing"

	"github.com/dgx-lint/dgx-lint/internal/base/source"
	"github.com/dgx-lint/dgx-lint/internal/jsonfile/jsondoc"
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

func TestRemove(t *testing.T) {
	for i, want := range []string{"[\n 2,\n 3\n]", "[\n 1,\n 3\n]", "[\n 1,\n 2\n]"} {
		edited(t, "[\n 1,\n 2,\n 3\n]", want, func(d *jsondoc.Document) source.Edit { return Remove(d.Root.Items[i]) })
	}
	edited(t, `{ "a": 1 }`, `{}`, func(d *jsondoc.Document) source.Edit { return Remove(d.Root.Items[0]) })
}

func TestSetMember(t *testing.T) {
	for text, want := range map[string]string{
		`{}`:                   `{"b": [1, 2]}`,
		`{"a":0}`:              `{"a":0,"b":[1,2]}`,
		"{\r\n\t\"a\": 0\r\n}": "{\r\n\t\"a\": 0,\r\n\t\"b\": [1, 2]\r\n}",
		"{\"b\": [\n  0\n]}":   "{\"b\": [\n  1,\n  2\n]}",
	} {
		edited(t, text, want, func(d *jsondoc.Document) source.Edit { return SetMember(d, d.Root, "b", "[1,2]") })
	}
}
