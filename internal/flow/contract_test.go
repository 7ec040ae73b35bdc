package flow_test

import (
	"encoding/json"
	"errors"
	"flag"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/dgx-lint/dgx-lint/internal/check"
	"github.com/dgx-lint/dgx-lint/internal/flow"
	"github.com/dgx-lint/dgx-lint/internal/jsonfile/jsondoc"
	"github.com/dgx-lint/dgx-lint/internal/live"
	"github.com/dgx-lint/dgx-lint/internal/live/browser"
	"github.com/dgx-lint/dgx-lint/internal/live/inbrowser"
	"github.com/dgx-lint/dgx-lint/internal/pages"
	"github.com/dgx-lint/dgx-lint/internal/project/config"
	"github.com/dgx-lint/dgx-lint/internal/testkit/browsertest"
	"github.com/dgx-lint/dgx-lint/internal/web/secret"
)

var (
	firstSeed    = flag.Int("seed", 1, "the seed of the first random form")
	formCount    = flag.Int("forms", 40, "how many random forms to compare")
	browserCount = flag.Int("browser-forms", 10, "how many of them to run in the browser engine too")
)

// flowCase is a flow with the files of its folder.
type flowCase struct {
	name, flow string
	files      map[string]string
}

// save writes the case to a folder, and returns the flow's file.
func (c flowCase) save(tb testing.TB) string {
	tb.Helper()
	dir := tb.TempDir()
	write := func(name, text string) {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600); err != nil {
			tb.Fatal(err)
		}
	}
	for name, text := range c.files {
		write(name, text)
	}
	write("flow.json", c.flow)
	return filepath.Join(dir, "flow.json")
}

// run reads a flow as the command does, and runs it in the session's browser, or with none, on the static engine.
func run(tb testing.TB, file string, session *live.Session) (flow.Captured, error) {
	tb.Helper()
	doc, err := jsondoc.Load(file)
	if err != nil {
		tb.Fatal(err)
	}
	f, mistakes := flow.Read(doc)
	if len(mistakes) > 0 {
		return nil, mistakes[0].Refusal(doc)
	}
	runner := &flow.Runner{Secrets: &secret.Set{}}
	if runner.Maps, err = check.FlowMaps(file, f); err != nil {
		tb.Fatal(err)
	}
	if session != nil {
		return session.RunFlow(tb.Context(), f, flow.Folder(filepath.Dir(file)), live.Settings{StepTimeout: 20_000}, runner)
	}
	if runner.Engine, err = check.NewChecker(&pages.Saved{}, &config.Finder{}).SavedSite(tb.Context(), file, f, nil); err != nil {
		tb.Fatal(err)
	}
	return runner.Run(tb.Context(), f)
}

func startBrowser(tb testing.TB) *live.Session {
	tb.Helper()
	session, err := live.Start(tb.Context(), browser.Options{Path: browsertest.Browser(tb), Args: []string{inbrowser.OnlyLoopback}})
	if err != nil {
		tb.Fatal(err)
	}
	tb.Cleanup(session.Close)
	return session
}

type playwrightAnswer struct {
	Capture json.RawMessage
	Error   *flow.Error
	Seconds float64
}

func askPlaywright(tb testing.TB, cases []flowCase) (files []string, answers []playwrightAnswer) {
	tb.Helper()
	var requests []map[string]any
	for _, c := range cases {
		files = append(files, c.save(tb))
		requests = append(requests, map[string]any{"flow": json.RawMessage(c.flow), "folder": filepath.Dir(files[len(files)-1])})
	}
	return files, browsertest.Oracle[playwrightAnswer](tb, "run", requests)
}

func (a playwrightAnswer) outcome() flow.Outcome {
	if a.Error != nil {
		return flow.OutcomeOf(nil, a.Error)
	}
	var captured flow.Captured = &flow.SubmitResult{}
	if strings.Contains(string(a.Capture), `"controls":`) {
		captured = &flow.FormSnapshot{}
	}
	return flow.OutcomeOf(captured, json.Unmarshal(a.Capture, captured))
}

// compare runs every case on Playwright and the static engine, and the first inBrowser of them on the browser engine.
func compare(t *testing.T, cases []flowCase, inBrowser int) (captures int) {
	t.Helper()
	files, answers := askPlaywright(t, cases)
	engines := map[string]*live.Session{"static": nil}
	if inBrowser > 0 {
		engines["browser"] = startBrowser(t)
	}
	for i, c := range cases {
		if answers[i].Error == nil {
			captures++
		}
		for name, session := range engines {
			if session != nil && i >= inBrowser {
				continue
			}
			captured, err := run(t, files[i], session)
			if difference := flow.Difference("Playwright", answers[i].outcome(), name, flow.OutcomeOf(captured, err)); difference != "" {
				t.Errorf("%s\n%s%v, %v\n%s\n%s", c.name, difference, answers[i].Error, err, c.flow, c.files["page.html"])
			}
		}
	}
	return captures
}

func TestFormCasesAgreeWithPlaywright(t *testing.T) {
	t.Parallel()
	var cases []flowCase
	for _, c := range formCases {
		cases = append(cases, c.flowCase())
	}
	compare(t, cases, len(cases))
}

func TestRandomFormsAgreeWithPlaywright(t *testing.T) {
	t.Parallel()
	var cases []flowCase
	for i := range *formCount {
		cases = append(cases, randomCase(*firstSeed+i))
	}
	captures := compare(t, cases, *browserCount)
	t.Logf("%d forms: %d ran to their capture, and the rest to a failed step", len(cases), captures)
	if captures < len(cases)/3 {
		t.Error("too few flows get far enough to test anything")
	}
}

func TestTheOracleFailsWithAStructuredError(t *testing.T) {
	t.Parallel()
	file := flowCase{flow: `{"initial_path": "/page.html", "steps": [{"op": "check", "label": "Terms"}]}`, files: map[string]string{"page.html": "<p>"}}.save(t)
	command := browsertest.Node(t, "oracle/main.mjs", "run", file)
	command.Env = append(command.Environ(), browser.PathVariable+"="+browsertest.Browser(t))
	output, err := command.CombinedOutput()
	var printed struct{ Error flow.Error }
	if err == nil || json.Unmarshal(output, &printed) != nil || printed.Error.Code != flow.NotFound {
		t.Errorf("got %s, %v", output, err)
	}
}

// BenchmarkAgainstPlaywright times both sides on the same random flows, from reading the flow to
// its capture. Flows with a failed step are left out, since Playwright spends a time-out on those.
func BenchmarkAgainstPlaywright(b *testing.B) {
	var cases []flowCase
	for seed := range 100 {
		c := randomCase(seed)
		if _, err := run(b, c.save(b), nil); !errors.As(err, new(*flow.Error)) {
			cases = append(cases, c)
		}
	}
	files, answers := askPlaywright(b, cases)
	theirs := 0.0
	for _, answer := range answers {
		theirs += answer.Seconds
	}
	for b.Loop() {
		for _, file := range files {
			if _, err := run(b, file, nil); err != nil {
				b.Fatal(err)
			}
		}
	}
	b.ReportMetric(theirs/(b.Elapsed()/time.Duration(b.N)).Seconds(), "x-Playwright")
	b.ReportMetric(float64(len(files)), "flows")
}
