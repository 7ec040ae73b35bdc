package selectorfile

import (
	"strings"
	"testing"

	"github.com/dgx-lint/dgx-lint/internal/base/source"
)

var samples = []struct{ name, text, want string }{
	{"a.json", `{"shop": {"pay": "#pay", "rows": ["tr.row", "//tr"]}, "home": "https://a.test", "n": 1}`, "shop.pay css=#pay; shop.rows css=tr.row xpath=//tr"},
	{"a.json", `{"a": {"strategy": "class", "selectorData": "x", "note": "y"}, "b": {"by": "LINK_TEXT", "value": "Help"}}`, "a className=x; b linkText=Help"},
	{"a.json", `[{"name": "pay", "type": "id", "value": "pay"}]`, "pay id=pay"},
	{"a.json", `{"a": "text=Pay", "b": "li:contains(Tea)", "c": "h1::text", "d": "#row-{id}"}`, "a playwright=text=Pay; b css=li:contains(Tea); c css=h1; d css=#row-{id}"},
	{"a.json", `{"a": "spotlight", "b": "/home/me/profile", "c": "return document.body", "d": "#ff00aa", "user_name": "input"}`, "user_name css=input; ?a"},
	{"a.yaml", "pay: [css, '#pay']\nhelp: {xpath: //a, id: help}\n---\nbase: &b '.x'\ncopy: *b\n", "pay css=#pay; help.xpath xpath=//a; help.id id=help; base css=.x"},
	{"a.properties", "# c\npay_XPATH = //a[\\\n  1]\nuser_NAME: user\nhelp=link=Help me\nmail id:mail\n", "pay_XPATH xpath=//a[1]; user_NAME name=user; help linkText=Help me; mail id=mail"},
	{"a.properties", "a=link=Caf\xe9", "a linkText=Café"},
	{"a.side", `{"tests": [{"name": "t", "commands": [{"command": "open", "target": "//a.test"}, {"command": "click", "target": "css=#pay"}, {"command": "//click", "target": "id=a"}]}]}`, "t.2 css=#pay"},
	{"a.json", `{"title": "t", "steps": [{"type": "navigate"}, {"type": "click", "selectors": [["aria/Pay"], ["x-a", "#b"], "xpath///a"]}]}`, "steps.1 recorder=aria/Pay recorder=x-a >>>> #b recorder=xpath///a"},
}

func TestRead(t *testing.T) {
	for _, c := range samples {
		file, err := Read(source.Decode(c.name, []byte(c.text)))
		if err != nil {
			t.Fatalf("%s: %v", c.text, err)
		}
		var got []string
		for _, key := range file.Keys {
			line := key.Name
			for _, try := range key.Tries {
				line += " " + try.Strategy.Type + "=" + try.Strategy.Query
				if try.Err != nil {
					t.Errorf("%s: %v", line, try.Err)
				}
			}
			got = append(got, line)
		}
		for _, unclear := range file.Unclear {
			got = append(got, "?"+unclear.Key)
		}
		if joined := strings.Join(got, "; "); joined != c.want {
			t.Errorf("%s:\n got %s\nwant %s", c.text, joined, c.want)
		}
	}
}

func TestAPartKnowsWhereItIsWritten(t *testing.T) {
	for name, text := range map[string]string{
		"a.json":       `{"é": "[a=\"\u00e9\"] .mark"}`,
		"a.yaml":       "é: {b: '[a=''x''] .mark'}",
		"b.yaml":       "a: >-\n  div\n  .mark\n",
		"a.properties": "a\\ b = #caf\\u00e9 \\\n   .mark",
	} {
		file, err := Read(source.Decode(name, []byte(text)))
		if err != nil {
			t.Fatal(err)
		}
		query := file.Keys[0].Tries[0].Links[0].Query
		span := query.Place(strings.Index(query.Value, ".mark"), len(query.Value)).Span
		if got := text[span.Start:span.End]; got != ".mark" {
			t.Errorf("%s: the class is at %q", text, got)
		}
	}
}

func FuzzRead(f *testing.F) {
	for _, c := range samples {
		f.Add(c.text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		for _, name := range []string{"a.json", "a.yaml", "a.properties"} {
			file, err := Read(source.Decode(name, []byte(text)))
			if err != nil {
				continue
			}
			for _, key := range file.Keys {
				if span := key.Tries[0].At; span.Start > span.End || span.End > len(file.Text.Text) {
					t.Fatalf("%s: %s has the span %v", name, key.Name, span)
				}
			}
		}
	})
}
