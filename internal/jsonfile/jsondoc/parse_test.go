package jsondoc

import (
	"encoding/json"
	"reflect"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/dgx-lint/dgx-lint/internal/base/source"
)

func parse(t testing.TB, text string) *Document {
	t.Helper()
	doc, err := Parse(source.Decode("f", []byte(text)))
	if err != nil {
		t.Fatal(err)
	}
	return doc
}

func TestMistakes(t *testing.T) {
	for text, want := range map[string]string{
		"":                          "f:1:1: the file is empty",
		"{\n  // why\n}":            "f:2:3: JSON does not allow comments",
		`{"a": [1,]}`:               "f:1:9: JSON does not allow a trailing comma",
		"{\"a\": 1\r\n \"b\": 2}":   "f:2:2: a comma is missing",
		`{"a": "[x="y"]"}`:          `f:1:12: expected "," or "}", but found "y"; inside a string`,
		`{"a": "md\:flex"}`:         "f:1:10: this backslash starts no JSON escape",
		"{\"a\": \"b\n}":            "f:1:7: the string is not closed",
		`{a: 1}`:                    `f:1:2: expected a name in double quotes, but found "a"`,
		`{'a': 1}`:                  "f:1:2: JSON strings take double quotes",
		`{"é😀": True}`:              `f:1:8: expected a value, but found "True"`,
		"{\"a\": [\n1}":             `f:2:2: expected "]" to close the "[" of line 1, but found "}"`,
		`{"a": 1`:                   `f:1:8: expected "}" to close the "{" of line 1, but the file ends`,
		`{} {}`:                     "f:1:4: expected the end of the file",
		"{\"a\": \"caf\xe9\"}":      "f:1:11: the byte 0xE9 is not UTF-8",
		"{\n<<<<<<< HEAD\n}":        "f:2:1: the file has an unresolved merge conflict",
		"version https://git-lfs.x": "f:1:1: the file is a Git LFS pointer",
	} {
		if err := parse(t, text).Err(); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", text, err, want)
		}
	}
}

func TestHalfTypedTextKeepsItsTree(t *testing.T) {
	text := "{\"a\": {\"scopeKey\": \"fo\n\"tries\": [{\"type\": }]},\n\"b\": {}"
	root := parse(t, text).Root
	if got := root.At(strings.Index(text, "fo") + 2); got.Pointer() != "/a/scopeKey" || got.Text != "fo" {
		t.Errorf("the cursor is in %s, %q", got.Pointer(), got.Text)
	}
	if root.Get("b") == nil {
		t.Error("the member after the mistakes is lost")
	}
}

func TestLastDuplicateCounts(t *testing.T) {
	for _, padding := range []string{"", `"b":0,"c":0,"d":0,"e":0,"f":0,"g":0,"h":0,"i":0,"j":0,"k":0,"l":0,"m":0,"n":0,"o":0,`} {
		doc := parse(t, `{"a": 1, `+padding+`"\u0061": 2}`)
		if len(doc.Duplicates) != 1 || !doc.Duplicates[0].Earlier.Overridden || doc.Root.Get("a").Text != "2" {
			t.Errorf("duplicates %v, a = %s", doc.Duplicates, doc.Root.Get("a").Text)
		}
	}
}

func TestInside(t *testing.T) {
	doc := parse(t, `["a\"\ud83d\ude00é-here-"]`)
	v := doc.Root.Items[0]
	at := strings.Index(v.Text, "here")
	if span := doc.Inside(v, at, at+4); doc.File.Text[span.Start:span.End] != "here" {
		t.Errorf("got %q", doc.File.Text[span.Start:span.End])
	}
}

func TestNestingLimit(t *testing.T) {
	parse(t, strings.Repeat("[", 128)+strings.Repeat("]", 128))
	_, err := Parse(source.Decode("f", []byte(strings.Repeat("[", 1e6))))
	if err == nil || !strings.Contains(err.Error(), "128 levels") {
		t.Errorf("got %v", err)
	}
}

// FuzzParse holds the reader to encoding/json, and each span to the text of its value.
func FuzzParse(f *testing.F) {
	for _, seed := range []string{`{"a":[1,-2.5e3,true,null,"\u00e9\n\ud800"],"a":{}}`, "{/**/'a' 1,,]", `["\`, "[1,\r\n]"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		doc, err := Parse(source.Decode("f", []byte(text)))
		if err != nil {
			return
		}
		text = doc.File.Text
		for _, m := range doc.Mistakes {
			if m.Span.Start > m.Span.End || m.Span.End > len(text) {
				t.Fatalf("%s is at %v", m.Message, m.Span)
			}
		}
		if valid := json.Valid([]byte(text)) && utf8.ValidString(text); valid != (doc.Err() == nil) {
			t.Fatalf("valid is %v, but the error is %v", valid, doc.Err())
		}
		checkValue(t, doc, doc.Root)
	})
}

func checkValue(t *testing.T, doc *Document, v *Value) {
	var want any
	if raw := doc.Raw(v); doc.Err() == nil && json.Unmarshal([]byte(raw), &want) == nil && !reflect.DeepEqual(v.Plain(), want) {
		t.Fatalf("%s is read as %v", raw, v.Plain())
	}
	if v.Kind == String {
		var again string
		if span := doc.Inside(v, 0, len(v.Text)); span.End > v.Span().End {
			t.Fatalf("the inside of %s is %v", doc.Raw(v), span)
		}
		if err := json.Unmarshal([]byte(Quote(v.Text)), &again); err != nil || doc.Err() == nil && again != v.Text {
			t.Fatalf("%q is quoted as %s", v.Text, Quote(v.Text))
		}
	}
	for _, item := range v.Items {
		checkValue(t, doc, item)
	}
}
