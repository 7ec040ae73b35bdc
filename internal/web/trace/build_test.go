package trace

import (
	"fmt"
	"strings"
	"testing"
)

func styleElement(rules string) string { return fmt.Sprintf(`["STYLE",{},%q]`, rules) }

// samplePages each end with the page of call c.
var samplePages = []struct {
	name      string
	snapshots []string
	shown     string
}{
	{"a reference to an earlier snapshot", []string{
		shows("b", "after", body(aButton)),
		shows("c", "before", body(`["P",{"id":"new"},"x"],[[1,2]]`)),
	}, "new pay"},
	{"a tree that HTML text cannot have", []string{
		shows("c", "before", body(styleElement("p > div { display: none }")+`,["P",{"id":"outer"},"x",["DIV",{"id":"inner"},"y"]]`)),
	}, "outer"},
	{"a shadow root with an adopted sheet", []string{
		shows("c", "before", body(`["B",{"id":"light"},"x"],["X-CARD",{},["template",{"__playwright_shadow_root_":"open"},`+
			`["B",{"id":"hidden"},"x"],["I",{"id":"shadow"},"y"],["template",{"__playwright_style_sheet_":"b { display: none }"}]]]`)),
	}, "light shadow"},
	{"a sheet that a script has changed", []string{
		shows("c", "before", body(`["LINK",{"rel":"stylesheet","href":"a.css"}],["B",{"id":"hidden"},"x"],`+aButton),
			`"resourceOverrides":[{"url":"https://shop.test/a.css","file":"resources/changed.css"}]`),
	}, "pay"},
	{"the state of a control", []string{
		shows("c", "before", body(styleElement(":checked { display: none }")+`,["INPUT",{"id":"on","type":"checkbox","__playwright_checked_":"true"}],`+
			`["INPUT",{"id":"off","type":"checkbox","checked":"","__playwright_checked_":"false"}]`)),
	}, "off"},
	{"a frame", []string{
		shows("c", "before", body(aButton), `"frameId":"inner","isMainFrame":false`),
		shows("c", "before", body(`["IFRAME",{"id":"frame","src":"/snapshot/inner"}]`)),
	}, "frame pay"},
	{"a frame that holds itself", []string{
		shows("c", "before", body(`["IFRAME",{"id":"frame","src":"/snapshot/top"}]`)),
	}, "frame"},
	{"what the last click left under the pointer", []string{
		before("b", "click", click),
		shows("b", "action", body(`["LI",{},"x"],["LI",{"__playwright_target__":""},"y"]`)),
		passes("b"),
		shows("c", "before", body(`["LI",{},["B",{"id":"first"},"x"]],["LI",{},["B",{"id":"second"},"y"]],`+styleElement("li:not(:hover) b { display: none }"))),
	}, "second"},
}

func TestPagesAreBuilt(t *testing.T) {
	for _, test := range samplePages {
		trace := mustRead(t, map[string]string{
			"a.trace":               lines(append([]string{before("c", "click", click)}, test.snapshots...)...),
			"resources/changed.css": "b { display: none }",
		})
		if got := shown(pageOf(t, trace.Calls[0])); got != test.shown {
			t.Errorf("%s: the page shows %q, want %q", test.name, got, test.shown)
		}
	}
}

func TestWhatATraceLacksIsNamed(t *testing.T) {
	trace := ofEvents(t, before("c", "click", click), shows("c", "before", body(`["LINK",{"rel":"stylesheet","href":"a.css"}],[[7,0]],`+aButton)))
	p := pageOf(t, trace.Calls[0])
	shown(p)
	notes := strings.Join(p.Notes(), "\n")
	if !strings.Contains(notes, "a snapshot that the trace lacks") || !strings.Contains(notes, "a.css was not read: the trace does not hold it") {
		t.Errorf("the notes are %q", notes)
	}
}

func TestReferencesCannotBlowAPageUp(t *testing.T) {
	events := []string{before("c", "click", click), shows("b", "after", `["DIV"]`)}
	for range 64 {
		events = append(events, shows("b", "after", `["DIV",{},[[1,0]],[[1,0]]]`))
	}
	trace := ofEvents(t, append(events, shows("c", "before", `[[1,0]]`))...)
	if _, err := trace.Calls[0].Moments[0].Page(); err == nil || !strings.Contains(err.Error(), "4,000,000 nodes") {
		t.Errorf("got %v", err)
	}
}

func TestARouteIsTheSameInEveryRun(t *testing.T) {
	for address, want := range map[string]string{
		"http://localhost:3107/orders/4711/items?page=2": "/orders/id/items",
		"https://shop.test/#/users/u7?tab=1":             "/users/id",
		"https://shop.test/step2.html#top":               "/step2.html",
		"about:blank":                                    "/",
	} {
		if got := (&Moment{URL: address, trace: &Trace{}}).Route(); got != want {
			t.Errorf("%s has the route %s, want %s", address, got, want)
		}
	}
}

func TestAWordIsFoundAcrossNodes(t *testing.T) {
	page := body(`["P",{"title":"Sum"},"The total comes to $",["B",{},"12"],".50 with tax and postage"]`)
	trace := mustRead(t, map[string]string{"a.trace": lines(before("c", "click", click), shows("c", "before", page))})
	for word, want := range map[string]bool{"$12.50": true, "sum": true, "total": true, "$13.50": false, "thage": false} {
		if got := len(trace.Mentioning([]string{word})) > 0; got != want {
			t.Errorf("%q: got %v, want %v", word, got, want)
		}
	}
}
