package trace

import (
	"slices"
	"strings"
	"testing"
)

const (
	click    = `{"selector":"button","strict":true}`
	aButton  = `["BUTTON",{"id":"pay"},"Pay"]`
	timedOut = "Timeout 5000ms exceeded."
)

func TestEachFormatGivesTheSameCall(t *testing.T) {
	tests := []struct {
		format                     int
		phase, mark, sheet, caller string
	}{
		{format: 7, phase: `"snapshotName":"input@call@3"`, mark: "call@3", sheet: `"_sha1":"a.css"`, caller: `3`},
		{format: 8, phase: `"snapshotName":"input@call@3"`, mark: "call@3", sheet: `"_sha1":"a.css"`, caller: `3`},
		{format: 9, phase: `"phase":"action"`, sheet: `"_file":"resources/a.css"`, caller: `3`},
		{format: 10, phase: `"phase":"action"`, sheet: `"_file":"resources/a.css"`, caller: `"call@3"`},
	}
	for _, test := range tests {
		tree := body(`["LINK",{"rel":"stylesheet","href":"a.css"}],["P",{"id":"note"},"x"],["BUTTON",{"id":"pay","__playwright_target__":"` + test.mark + `"},"Pay"]`)
		trace := mustRead(t, map[string]string{
			"trace.trace": lines(opening(test.format), before("call@3", "click", click), shows("call@3", "", tree, test.phase),
				passes("call@3"), shows("call@3", "after", body(`"Thank you"`))),
			"trace.network": `{"type":"resource-snapshot","snapshot":{"request":{"url":"https://shop.test/a.css"},` +
				`"response":{"status":200,"content":{"mimeType":"text/css",` + test.sheet + `}}}}`,
			"trace.stacks":    `{"files":["/ci/cart.spec.ts"],"stacks":[[` + test.caller + `,[[0,12,7,""]]]]}`,
			"resources/a.css": "@media (max-width: 500px) { #note { display: none } }",
		})
		call := trace.Calls[0]
		view, _ := call.Moments[0].View()
		if visible, marked := shown(view.Page), ids(call.Moments[0].Marks(call, view)); visible != "pay" || marked != "pay" {
			t.Errorf("format %d: %q is shown and %q is marked", test.format, visible, marked)
		}
		if !slices.Equal(call.Stack, []Place{{File: "/ci/cart.spec.ts", Line: 12, Column: 7}}) || trace.Notes != nil {
			t.Errorf("format %d: the stack is %v, and the notes are %q", test.format, call.Stack, trace.Notes)
		}
	}
}

func TestANewerFormatIsTriedWithANote(t *testing.T) {
	trace := mustRead(t, map[string]string{"a.trace": lines(opening(newestFormat+1), before("c", "click", click), shows("c", "before", body(aButton)))})
	if len(trace.Notes) != 1 || !strings.Contains(trace.Notes[0], "format 11") || shown(pageOf(t, trace.Calls[0])) != "pay" {
		t.Errorf("the notes are %q", trace.Notes)
	}
}

func TestAKilledRunIsReadAsFarAsItGoes(t *testing.T) {
	cut := shows("c", "after", body(aButton))
	trace := ofEvents(t, before("c", "click", click), shows("c", "before", body(aButton)), cut[:len(cut)-20])
	if call := trace.Calls[0]; call.Outcome != Unfinished || shown(pageOf(t, call)) != "pay" {
		t.Errorf("the outcome is %d", call.Outcome)
	}
	if len(trace.Notes) != 1 || !strings.HasPrefix(trace.Notes[0], "1 event of the trace could not be read") {
		t.Errorf("the notes are %q", trace.Notes)
	}
}

func TestAWaitIsJudgedAtItsEnd(t *testing.T) {
	trace := ofEvents(t, before("c", "expect", `{"selector":"button","expression":"to.be.visible"}`),
		shows("c", "before", body(`"Loading"`)), passes("c"), shows("c", "after", body(aButton)))
	if got := shown(pageOf(t, trace.Calls[0])); got != "pay" {
		t.Errorf("the page shows %q", got)
	}
}

func TestWhatAnOutcomeSaysOfTheMatches(t *testing.T) {
	tests := []struct {
		method, params, end string
		want                Range
	}{
		{"click", click, passes("c"), Range{1, 1}},
		{"click", `{"selector":"button"}`, passes("c"), Range{1, -1}},
		{"click", click, fails("c", timedOut), Range{0, 0}},
		{"click", click, `{"type":"log","callId":"c","message":"  locator resolved to <button>"}` + "\n" + fails("c", timedOut), Range{0, -1}},
		{"click", click, fails("c", "strict mode violation: resolved to 2 elements"), Range{2, -1}},
		{"queryCount", `{"selector":"li"}`, `{"type":"after","callId":"c","result":{"value":3}}`, Range{3, 3}},
		{"expect", `{"selector":"li","expression":"to.have.count","expectedNumber":2}`, passes("c"), Range{2, 2}},
		{"expect", `{"selector":"li","expression":"to.be.hidden"}`, passes("c"), Range{0, 1}},
	}
	for _, test := range tests {
		trace := ofEvents(t, before("c", test.method, test.params), shows("c", "before", body(aButton)), test.end)
		if got := trace.Calls[0].Found; got != test.want {
			t.Errorf("%s %s, then %s: got %v, want %v", test.method, test.params, test.end, got, test.want)
		}
	}
}

func TestOnlyTheFailureThatEndedTheTestCounts(t *testing.T) {
	trace := mustRead(t, map[string]string{
		"0-trace.trace": lines(opening(newestFormat), before("caught", "click", click), shows("caught", "before", body(aButton)),
			fails("caught", timedOut), before("fatal", "hover", click), fails("fatal", timedOut)),
		"test.trace": lines(`{"type":"context-options","version":10,"origin":"testRunner"}`,
			`{"type":"before","callId":"caught"}`, fails("caught", "TimeoutError: locator.click: "+timedOut),
			`{"type":"before","callId":"fatal"}`, fails("fatal", "TimeoutError: locator.hover: "+timedOut),
			`{"type":"error","message":"locator.hover: `+timedOut+`"}`),
	})
	if caught, fatal := trace.Calls[0].Outcome, trace.Calls[1].Outcome; caught != Tolerated || fatal != Failed {
		t.Errorf("the outcomes are %d and %d", caught, fatal)
	}
}

func TestSecretsAreGatheredFromEverySource(t *testing.T) {
	trace := mustRead(t, map[string]string{
		"a.trace": lines(
			`{"type":"context-options","version":10,"options":{"httpCredentials":{"password":"basic-Secret-1"},`+
				`"storageState":{"origins":[{"localStorage":[{"name":"token","value":"stored-Secret-2"}]}]}}}`,
			before("c", "fill", `{"selector":"internal:label=\"Password\"i","value":"typed-Secret-3"}`),
			shows("c", "after", body(`["INPUT",{"type":"password","__playwright_value_":"field-Secret-4"}]`)),
			before("d", "fill", `{"selector":"#search","value":"green teapots"}`)),
		"a.network": `{"type":"resource-snapshot","snapshot":{"request":{"headers":[{"name":"Authorization","value":"Bearer header-Secret-5"}],` +
			`"cookies":[{"name":"session","value":"cookie-Secret-6"}]}}}`,
	})
	masked := trace.Secrets.Masker()("basic-Secret-1 stored-Secret-2 typed-Secret-3 field-Secret-4 header-Secret-5 cookie-Secret-6 green teapots")
	if strings.Contains(masked, "Secret") || !strings.HasSuffix(masked, "green teapots") {
		t.Errorf("got %s", masked)
	}
}

func FuzzRead(f *testing.F) {
	for _, events := range samplePages {
		f.Add(lines(append([]string{before("c", "click", click)}, events.snapshots...)...), `{"files":["a.ts"],"stacks":[["c",[[0,1,2]]]]}`)
	}
	f.Fuzz(func(t *testing.T, events, stacks string) {
		trace, err := readFiles(map[string]string{"a.trace": events, "a.network": events, "a.stacks": stacks})
		if err != nil {
			return
		}
		for _, call := range trace.Calls {
			for _, m := range call.Moments {
				view, err := m.View()
				if err != nil {
					continue
				}
				shown(view.Page)
				m.Marks(call, view)
				if !strings.HasPrefix(m.Route(), "/") {
					t.Errorf("the route is %q", m.Route())
				}
			}
		}
	})
}
