package schema_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/dgx-lint/dgx-lint/schema"
)

func ExampleParseMap() {
	m, err := schema.ParseMap("shop.json", []byte(`{
  "pay": {"tries": [{"type": "role", "role": "button", "name": "Pay now"}, {"type": "css", "selector": "#pay"}]}
}`))
	if err != nil {
		panic(err)
	}
	for _, s := range m.Lookup("pay").Tries {
		line, column := s.Position()
		fmt.Printf("%d:%d %s\n", line, column, s)
	}
	// Output:
	// 2:21 role=button "Pay now"
	// 2:76 css=#pay
}

func TestBothSpellingsReadAlike(t *testing.T) {
	m, err := schema.ParseMap("m", []byte(`{"$schema": "x", "k": {"tries": [
		{"type": "dataAttr", "attribute": "data-a", "value": "<b>"}, {"expression": "//a", "type": "xpath"},
		{"type": "testId", "testId": "a", "attribute": "data-cy"}, {"type": "text", "text": "a", "caseSensitive": false}]}}`))
	if err != nil || len(m.Definitions) != 1 {
		t.Fatal(m, err)
	}
	for i, want := range []string{
		`{"type":"dataAttr","key":"data-a","value":"<b>"}`, `{"type":"xpath","xpath":"//a"}`,
		`{"type":"testId","testId":"a","attribute":"data-cy"}`, `{"type":"text","text":"a","caseSensitive":false}`,
	} {
		if got, _ := m.Lookup("k").Tries[i].MarshalJSON(); string(got) != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestUnusableStrategiesKeepTheirPlace(t *testing.T) {
	m, err := schema.ParseMap("m", []byte(`{"k": {"tries": [1, {}, {"type": "x"}, {"type": "id"}, {"type": "role", "role": "a", "name": 1}]}}`))
	if err != nil || len(m.Lookup("k").Tries) != 5 {
		t.Fatal(m, err)
	}
	for i, s := range m.Lookup("k").Tries {
		if s.Err == nil {
			t.Errorf("strategy %d has no error", i)
		}
	}
}

func TestEachMistakeIsOneSentence(t *testing.T) {
	try := func(strategy string) string { return `{"k":{"tries":[` + strategy + `]}}` }
	for text, want := range map[string]string{
		`[]`:                          `1:1: the selector map must be an object, not an array`,
		`{"a/b ~%é": "#pay"}`:         `1:13: the definition must be an object, not the string "#pay"`,
		`{"": {"tries": []}}`:         `1:16: "tries" must not be empty`,
		`{"k": {}}`:                   `1:2: the definition needs "tries"`,
		`{"k": {"trys": []}}`:         `1:8: the definition needs "tries", but has "trys"; did you mean "tries"?`,
		try(`{"css":"a"}`):            `1:16: the strategy needs "type"`,
		try(`{"type":1}`):             `1:24: "type" must be a string, not the number 1`,
		try(`{"type":"css"}`):         `1:16: the css strategy needs "css" or "selector"`,
		try(`{"type":"id","id":""}`):  `1:34: "id" must not be empty`,
		try(`{"type":"id","ID":"a"}`): `1:29: the id strategy needs "id", but has "ID"; did you mean "id"?`,

		try(`{"type":"XPath","xpath":"a"}`):                  `1:24: "type" must be "role", "text", "label", "dataAttr", "testId", "id", "name", "css", "xpath" or "playwright", not "XPath"; did you mean "xpath"?`,
		try(`{"type":"css","css":"a","selector":"a"}`):       `1:40: the css strategy takes only one of "css" and "selector"`,
		try(`{"type":"id","id":"a","stabilityScore":1e999}`): `1:55: "stabilityScore" must be from 0 to 1, not 1e999`,
		try(`{"type":"id","id":"a","tags":[null]}`):          `1:46: each item of "tags" must be a string, not null`,
		try(`{"type":"text","text":"a","exatc":true}`):       `1:42: the text strategy has no field "exatc"; did you mean "exact"?`,
	} {
		if err := schema.Validate("map", "m", []byte(text)); err == nil || err.Error() != "m:"+want {
			t.Errorf("%s\n got %v\nwant m:%s", text, err, want)
		}
	}
}

func TestEverySchemaCompiles(t *testing.T) {
	for _, kind := range schema.Kinds() {
		if !json.Valid([]byte(schema.JSONSchema(kind))) || schema.Validate(kind, "f", []byte("1")) == nil {
			t.Errorf("the schema of %s is not JSON, or accepts a number", kind)
		}
	}
}

func TestLimitsAreNamed(t *testing.T) {
	for limit, size := range map[string]struct{ keys, strategies int }{
		"200,000 keys": {200_001, 1}, "10,000 strategies or tags": {1, 10_001},
	} {
		var text strings.Builder
		for i := range size.keys {
			fmt.Fprintf(&text, `,"%d":{"tries":[0%s]}`, i, strings.Repeat(",0", size.strategies-1))
		}
		if _, err := schema.ParseMap("m", []byte("{"+text.String()[1:]+"}")); err == nil || !strings.Contains(err.Error(), limit) {
			t.Errorf("%s: got %v", limit, err)
		}
	}
}
