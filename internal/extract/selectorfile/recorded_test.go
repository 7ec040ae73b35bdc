package selectorfile

import (
	"fmt"
	"strings"
	"testing"

	"github.com/dgx-lint/dgx-lint/internal/base/source"
)

// expectations lists what each key of a file expects.
func expectations(t *testing.T, name, text string) string {
	t.Helper()
	file, err := Read(source.Decode(name, []byte(text)))
	if err != nil {
		t.Fatal(err)
	}
	var all []string
	for _, key := range file.Keys {
		line := key.Expect.String()
		if line == "many" && key.Expect.MayMiss() {
			line += " or none"
		}
		switch try := key.Tries[0]; {
		case try.Err != nil:
			line = "invalid"
		case try.Partial:
			line = "not run"
		}
		all = append(all, line)
	}
	return strings.Join(all, ", ")
}

func TestCommandsOfSeleniumIDE(t *testing.T) {
	for commands, want := range map[string]string{
		"click id=a; type name=a; check link=a; select linkText=a; submit partialLinkText=a": "first, first, first, first, first",
		"click css=a; click xpath=//a; click //a; click class=a":                             "first, first, first, first",
		"storeAttribute //a[@id]@href; storeAttribute css=a@href":                            "first, first",
		"assertElementNotPresent id=a; waitForElementNotVisible id=a":                        "many or none, many or none",
		"storeElementCount css=a; storeXpathCount xpath=//a":                                 "many or none, many or none",
		"assertNotText id=a; waitForElementNotEditable id=a":                                 "first, first",
		"click tag=a; click ID=a; click css=":                                                "invalid, invalid, invalid",
		"click a; click dom=a; click identifier=a; click ${a}; click id=${a}":                "not run",
		"assertTitle id=a; storeJson id=a; echo //a; open //a; run id=a; //click id=a":       "",
		"pluginCommand id=a; pluginCommand other=a":                                          "first",
		"if true; click id=a; else -; click id=a; end -; click id=a":                         "optional, optional, first",
		"selectFrame id=f; click id=a; selectFrame relative=parent; click id=a":              "first, not run, first",
		"selectFrame index=0; selectFrame index=0; selectFrame relative=parent; click id=a":  "not run",
		"selectFrame index=0; selectFrame index=0; selectFrame relative=top; click id=a":     "first",
		"selectFrame index=0; open /; click id=a":                                            "first",
	} {
		var written []string
		for command := range strings.SplitSeq(commands, "; ") {
			name, target, _ := strings.Cut(command, " ")
			written = append(written, fmt.Sprintf(`{"command": %q, "target": %q}`, name, target))
		}
		if got := expectations(t, "a.side", `{"tests": [{"commands": [`+strings.Join(written, ",")+`]}]}`); got != want {
			t.Errorf("%s:\n got %s\nwant %s", commands, got, want)
		}
	}
}

func TestStepsOfRecorder(t *testing.T) {
	for step, want := range map[string]string{
		`"click"`:                            "one",
		`"doubleClick"`:                      "one",
		`"hover"`:                            "one",
		`"change"`:                           "one",
		`"scroll"`:                           "one",
		`"click", "frame": [0]`:              "not run",
		`"waitForElement"`:                   "many",
		`"waitForElement", "count": 2`:       "many",
		`"waitForElement", "visible": true`:  "many",
		`"waitForElement", "visible": false`: "many or none",
		`"waitForElement", "count": 0`:       "many or none",
		`"waitForElement", "operator": "<="`: "many or none",
	} {
		if got := expectations(t, "a.json", `{"title": "", "steps": [{"selectors": ["a"], "type": `+step+`}]}`); got != want {
			t.Errorf("%s: got %s, want %s", step, got, want)
		}
	}
}
