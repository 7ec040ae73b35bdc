package trace

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/dgx-lint/dgx-lint/internal/testkit/tracetest"
)

func outcomesOf(trace *Trace) (outcomes []Outcome) {
	for _, call := range trace.Calls {
		outcomes = append(outcomes, call.Outcome)
	}
	return outcomes
}

func ranBy(format int, runnerEvents ...string) string {
	return lines(append([]string{fmt.Sprintf(`{"type":"context-options","version":%d,"origin":"testRunner"}`, format)}, runnerEvents...)...)
}

func stepFails(id, message string) string {
	return lines(fmt.Sprintf(`{"type":"before","callId":%q}`, id), fails(id, message))
}

func testFails(message string) string { return fmt.Sprintf(`{"type":"error","message":%q}`, message) }

func TestTheRunnerSaysWhetherAFailureCounts(t *testing.T) {
	const clickFailed, cleanup = "TimeoutError: locator.click: " + timedOut, `{"type":"before","callId":"z","title":"Worker Cleanup"}`
	const marked = `{"type":"context-options","version":10,"origin":"testRunner","annotations":[{"type":"fail"}]}`
	ofClick := stepFails("c", clickFailed)
	for name, test := range map[string]struct {
		runner string
		want   Outcome
	}{
		"thrown":                        {ranBy(10, ofClick, testFails(clickFailed)), Failed},
		"caught":                        {ranBy(10, ofClick), Tolerated},
		"thrown in other words":         {ranBy(10, ofClick, testFails("Error: no way to pay")), Failed},
		"caught before another failure": {ranBy(10, ofClick, stepFails("d", "Error: 1 is not 2"), testFails("Error: 1 is not 2")), Tolerated},
		"meant to fail":                 {lines(marked, ofClick, testFails(clickFailed)), Tolerated},
		"meant to fail, but too slow":   {lines(marked, ofClick, testFails("Test timeout of 9ms exceeded.")), Failed},
		"meant to fail in format 8":     {ranBy(8, ofClick, testFails(clickFailed)), Tolerated},
		"thrown in format 8":            {ranBy(8, ofClick, testFails(clickFailed), cleanup), Failed},
	} {
		browser := lines(opening(newestFormat), before("c", "click", click), shows("c", "before", body(aButton)), fails("c", timedOut))
		if got := mustRead(t, map[string]string{"0-trace.trace": browser, "test.trace": test.runner}).Calls[0].Outcome; got != test.want {
			t.Errorf("%s: the outcome is %d, want %d", name, got, test.want)
		}
	}
}

func TestWithoutARunnerAFailureCountsUnlessItsTestGoesOn(t *testing.T) {
	const files = `["/ci/pages.py","/ci/test_pay.py","/ci/venv/lib/python3.12/site-packages/_pytest/python.py","/ci/venv/bin/pytest"]`
	for function, want := range map[string][]Outcome{"test_pay": {Tolerated}, "sign_out": {Failed}} {
		stack := `[[0,4,0,"open"],[1,9,0,%q],[2,1,0,"run"],[3,1,0,"<module>"]]`
		trace := mustRead(t, map[string]string{
			"trace.trace": lines(opening(newestFormat), before("c", "click", click), shows("c", "before", body(aButton)), fails("c", timedOut),
				before("d", "goto", `{"url":"/"}`), passes("d")),
			"trace.stacks": fmt.Sprintf(`{"files":%s,"stacks":[["c",`+stack+`],["d",`+stack+`]]}`, files, "test_pay", function),
		})
		if got := outcomesOf(trace); !slices.Equal(got, want) {
			t.Errorf("with the next call in %s, the outcomes are %v", function, got)
		}
	}
}

func TestEachFormatSaysWhyAnExpectFailed(t *testing.T) {
	const strict = "Error: strict mode violation: locator('a') resolved to 2 elements:"
	const printed = "Error: expect(locator).toBeVisible() failed\n\nLocator: locator('a')\n" + strict + "\n\nCall log:\n"
	withResult := func(result string) string {
		return `{"type":"after","callId":"c","error":{"message":"Expect failed"},"result":` + result + `}`
	}
	for _, test := range []struct {
		end, runner string
		want        Range
	}{
		{end: fails("c", strict), want: Range{2, -1}},
		{end: withResult(`{"errorMessage":"` + strict + `"}`), want: Range{2, -1}},
		{end: withResult(`{"timedOut":true}`), want: Range{}},
		{end: fails("c", unexplained), runner: ranBy(10, stepFails("c", printed), testFails(printed)), want: Range{2, -1}},
		{end: fails("c", unexplained), want: Range{0, -1}},
	} {
		browser := lines(opening(newestFormat), before("c", "expect", `{"selector":"a","expression":"to.be.visible"}`), shows("c", "before", body(aButton)), test.end)
		if call := mustRead(t, map[string]string{"0-trace.trace": browser, "test.trace": test.runner}).Calls[0]; call.Found != test.want {
			t.Errorf("after %s, Playwright is taken to have found %v", test.end, call.Found)
		}
	}
}

func TestACallThatWasCutOffIsJudgedOnTheLastPage(t *testing.T) {
	trace := ofEvents(t, shows("b", "after", body(aButton)), before("c", "click", click))
	if got := shown(pageOf(t, trace.Calls[0])); got != "pay" {
		t.Errorf("the page shows %q", got)
	}
}

func TestADamagedEntryIsNamed(t *testing.T) {
	t.Chdir(t.TempDir())
	sheet := `{"type":"resource-snapshot","snapshot":{"response":{"status":200,"content":{"mimeType":"text/css","_file":"resources/a.css"}}}}`
	whole := map[string]string{"a.trace": sampleEvents(), "a.network": sheet, "a.stacks": "{}", "resources/a.css": "p { color: red }"}
	blob := map[string]string{"resources/1.zip": string(sampleZip())}
	for _, files := range []map[string]string{whole, blob} {
		for name := range files {
			data := tracetest.Zip(files)
			// The checksum stands 30 bytes before the name in the zip's directory.
			data[bytes.LastIndex(data, []byte(name))-30] ^= 1
			save(t, "trace.zip", data)
			refs, err := Find("trace.zip")
			if err == nil {
				_, err = refs[0].Read()
			}
			if err == nil || !strings.Contains(err.Error(), name) {
				t.Errorf("with %s damaged, the error is %v", name, err)
			}
		}
	}
}
