package contract

import (
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/dgx-lint/dgx-lint/internal/testkit/browsertest"
)

var (
	update = flag.Bool("update", false, "record Playwright's answers for the fixtures")
	saved  = flag.String("on", "../../../examples/*/*/*.html", "a pattern of saved pages to draw random queries for")
)

func absoluteGlob(t *testing.T, pattern string) []string {
	t.Helper()
	pattern, err := filepath.Abs(pattern)
	paths, _ := filepath.Glob(pattern)
	if err != nil || len(paths) == 0 {
		t.Fatalf("no page matches %s", pattern)
	}
	return paths
}

func fixtures(t *testing.T) (trials []trial) {
	t.Helper()
	for _, path := range absoluteGlob(t, "testdata/pages/*.html") {
		name, source := strings.TrimSuffix(path, ".html"), browsertest.Page{Path: path}
		selectors, err := os.ReadFile(name + ".map.json")
		if err != nil {
			t.Fatal(err)
		}
		trials = append(trials, trial{name, browsertest.Request{Map: selectors, Page: source}, load(t, source)})
	}
	return trials
}

func TestFixtures(t *testing.T) { new(tally).compare(t, fixtures(t)) }

// This needs no browser: NAME.answers.json holds what Playwright said.
func TestRecordedAnswers(t *testing.T) {
	for _, tr := range fixtures(t) {
		path := tr.name + ".answers.json"
		if *update {
			record(t, tr, path)
		}
		var recorded []browsertest.Result
		if text, err := os.ReadFile(path); err != nil || json.Unmarshal(text, &recorded) != nil || len(recorded) == 0 {
			t.Fatalf("%s is missing or broken: run with -update", path)
		}
		if differences := new(tally).queryDifferences(t, tr, recorded); differences != nil {
			t.Errorf("%s\n%s", tr.name, strings.Join(differences, "\n"))
		}
	}
}

func record(t *testing.T, tr trial, path string) {
	t.Helper()
	var lines []string
	for _, result := range browsertest.Oracle[answer](t, "resolve", []browsertest.Request{tr.request})[0].Results {
		line, _ := json.Marshal(result)
		lines = append(lines, string(line))
	}
	write(t, path, "[\n"+strings.Join(lines, ",\n")+"\n]\n")
}

func TestRandomQueriesOnSavedPages(t *testing.T) {
	browsertest.Browser(t)
	g := readGrammar(t).seeded(*firstSeed)
	var trials []trial
	for _, path := range absoluteGlob(t, *saved) {
		trials = append(trials, g.trial(t, fmt.Sprint("-seed ", *firstSeed), browsertest.Page{Path: path}))
	}
	var total tally
	total.compare(t, trials)
	t.Logf("%d pages, %d queries, %d with matches, %d different", len(trials), total.queries, total.matching, total.different)
}

func TestDifferencesAreNoticed(t *testing.T) {
	source := browsertest.Page{HTML: "<p hidden>"}
	tr := trial{"sample", browsertest.Request{Map: []byte(`{"k": {"tries": [{"type": "css", "css": "p"}]}}`)}, load(t, source)}
	for _, wrong := range []browsertest.Attempt{{}, {Count: 1, Paths: []string{"/html[1]"}}, {Error: "SyntaxError"}} {
		if new(tally).queryDifferences(t, tr, []browsertest.Result{{Key: "k", Attempts: []browsertest.Attempt{wrong}}}) == nil {
			t.Errorf("%+v passes for the right answer", wrong)
		}
	}
	if styleDifferences(tr.page, make([]string, 4)) == nil {
		t.Error("empty styles pass for the right ones")
	}
}

func TestOracleFailsWithAStructuredError(t *testing.T) {
	var stderr strings.Builder
	cmd := browsertest.Node(t, "oracle/main.mjs", "resolve")
	cmd.Stdin, cmd.Stderr = strings.NewReader("{"), &stderr
	output, err := cmd.Output()
	var failure struct{ Error struct{ Code string } }
	if err == nil || len(output) > 0 || json.Unmarshal([]byte(stderr.String()), &failure) != nil || failure.Error.Code != "invalid_input" {
		t.Errorf("got %v, %q and %q", err, output, stderr.String())
	}
}
