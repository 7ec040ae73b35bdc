package form_test

import (
	"strings"
	"testing"

	"github.com/dgx-lint/dgx-lint/internal/testkit/domtest"
	"github.com/dgx-lint/dgx-lint/internal/web/dom"
	"github.com/dgx-lint/dgx-lint/internal/web/form"
)

func TestValue(t *testing.T) {
	for markup, want := range map[string]string{
		"<input id=x type=NONSENSE value=' a\nb'>":                          " ab",
		"<input id=x type=email multiple value=' a@b , c@d'>":               "a@b,c@d",
		"<input id=x type=number value=1,5>":                                "",
		"<input id=x type=range>":                                           "50",
		"<input id=x type=range min=0 max=1 step=0.1 value=0.26>":           "0.3",
		"<input id=x type=range max=0.3 step=0.3 value=150>":                "0.3",
		"<input id=x type=color value=#AbC>":                                "#aabbcc",
		"<input id=x type=date value=2023-02-29>":                           "",
		"<input id=x type=week value=2020-W53>":                             "2020-W53",
		"<input id=x type=datetime-local value='2024-03-01 12:30:00'>":      "2024-03-01T12:30",
		"<input id=x type=checkbox>":                                        "on",
		"<input id=x type=file value=a>":                                    "",
		"<textarea id=x>\na\r\nb</textarea>":                                "a\nb",
		"<select id=x><option disabled>a<option> b  c </select>":            "b c",
		"<select id=x><option selected>a<option selected value=2></select>": "2",
		"<select id=x size=2><option>a</select>":                            "",
	} {
		if got := form.Value(domtest.ByID(t, domtest.Parse(t, markup), "x")); got != want {
			t.Errorf("%s: got %q, want %q", markup, got, want)
		}
	}
}

// In each markup, the state holds for exactly the elements of the class y.
func TestStates(t *testing.T) {
	outOfRange := func(n *dom.Node) bool { _, out := form.Range(n); return out }
	for _, c := range []struct {
		state  func(*dom.Node) bool
		markup string
	}{
		{form.Checked, `<input type=radio name=a checked><input type=radio name=a checked class=y><form><input type=radio name=a checked class=y>`},
		{form.Checked, `<table><form><tr><td><input type=radio name=a checked class=y></table></form><input type=radio name=a checked class=y>`},
		{form.Checked, `<select><optgroup disabled><option></optgroup><option class=y><option></select><input checked>`},
		{form.Indeterminate, `<input type=radio name=a class=y><input type=radio name=b><input type=radio name=b checked><progress class=y>`},
		{form.Default, `<form id=f><button type=button></button><button class=y></button><button></button></form><button></button>`},
		{form.Disabled, `<fieldset disabled class=y><legend><input></legend><legend><input class=y></legend><a></a><select class=y><option class=y>`},
		{form.Editable, `<input class=y><input readonly><input type=checkbox><p contenteditable class=y><b class=y></b><i contenteditable=false>`},
		{form.Required, `<input required class=y><input type=range required><select required class=y>`},
		{form.PlaceholderShown, `<input placeholder=a class=y><input placeholder=a value=b><input type=date placeholder=a>`},
		{form.Invalid, `<form id=f class=y></form><fieldset class=y><input required form=f class=y></fieldset><input required disabled>`},
		{form.Invalid, `<input type=email value=a class=y><input type=url value=http:// class=y><input type=url value=a:b><input type=email value=a@bücher.example><input maxlength=1 value=ab>`},
		{form.Invalid, `<input pattern=[a-z]+ value=1 class=y><input pattern=[a-z-]+ value=1><input type=number min=0 step=0.1 value=0.3><input type=number min=0 value=0.5 class=y>`},
		{form.Invalid, `<select required class=y><option value="">a</select><select required><option>a</select>`},
		{outOfRange, `<input type=date max=2020-01-01 value=2020-01-02 class=y><input type=time min=22:00 max=02:00 value=23:00>`},
	} {
		for _, n := range domtest.Parse(t, "<!doctype html>"+c.markup).Elements {
			if want := n.Attr("class") == "y"; c.state(n) != want {
				t.Errorf("%s: want %v for %s", c.markup, want, strings.TrimPrefix(n.Path(), "/html[1]/body[1]"))
			}
		}
	}
}

func TestLiveStateBeatsMarkup(t *testing.T) {
	page := domtest.Parse(t, `<input id=text value=a maxlength=2><input id=box type=checkbox checked><select id=list><option id=a>a<option id=b>b`)
	text, box := domtest.ByID(t, page, "text"), domtest.ByID(t, page, "box")
	text.Control, box.Control = &dom.Control{Value: new("long")}, &dom.Control{Indeterminate: true}
	domtest.ByID(t, page, "b").Control = &dom.Control{Checked: true}
	if form.Value(text) != "long" || !form.Invalid(text) {
		t.Error("the typed value is not used, or not checked against maxlength")
	}
	if form.Checked(box) || !form.Indeterminate(box) {
		t.Error("the checkbox follows its markup")
	}
	if got := form.Value(domtest.ByID(t, page, "list")); got != "b" {
		t.Errorf("the select has the value %q", got)
	}
}
