package main

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/dgx-lint/dgx-lint/internal/testkit/browsertest"
)

// Each project of the suite is named after its mode of tracing.
var traceModes = []string{"on", "on-first-retry", "on-all-retries", "retain-on-failure", "retain-on-first-failure", "retain-on-failure-and-retries"}

var placesOfTraces = []string{"test-results", "playwright-report", "blob-report"}

func TestARunThatPlaywrightPassesGivesNoFinding(t *testing.T) {
	suite := browsertest.NewSuite(t, "outcomes")
	s := &testSite{T: t, dir: suite.Dir}
	if passed, output := suite.Play(t, "green"); !passed {
		t.Fatalf("the suite fails:\n%s", output)
	}
	for _, traces := range placesOfTraces {
		s.findings(0, "", "check", "--trace", "$DIR/"+traces, "--fail-on", "note")
	}
	for _, mode := range traceModes {
		if err := os.Mkdir(filepath.Join(s.dir, mode), 0o755); err != nil {
			t.Fatal(err)
		}
		s.write(mode+"/.last-run.json", s.read("test-results/.last-run.json"))
		for _, attempt := range []string{"green-a-known-bug-" + mode, "green-flaky-" + mode, "green-flaky-" + mode + "-retry1"} {
			if err := os.Rename(filepath.Join(s.dir, "test-results", attempt), filepath.Join(s.dir, mode, attempt)); err != nil && !os.IsNotExist(err) {
				t.Fatal(err)
			}
		}
		_, stderr := s.findings(0, "", "check", "--trace", "$DIR/"+mode, "--fail-on", "note")
		s.lacks(stderr, "kept no trace")
	}
	_, stderr := s.expect(0, "check", "--trace", "$DIR/test-results")
	s.has(stderr, "the run passed and kept no trace")
	// An upload may leave out the hidden file.
	if err := os.Remove(filepath.Join(s.dir, "on", ".last-run.json")); err != nil {
		t.Fatal(err)
	}
	s.findings(0, "", "check", "--trace", "$DIR/on")
}

func TestEachFailedLocatorGivesOneErrorAtItsLine(t *testing.T) {
	suite := browsertest.NewSuite(t, "outcomes")
	s := &testSite{T: t, dir: suite.Dir}
	if passed, output := suite.Play(t, "--project=on"); passed {
		t.Fatalf("the suite passes:\n%s", output)
	}
	var want []string
	for i, line := range strings.Split(s.read("e2e/red.spec.ts"), "\n") {
		if code, rule, isMarked := strings.Cut(line, " // "); isMarked && strings.TrimSpace(code) != "" {
			want = append(want, fmt.Sprint("red.spec.ts:", i+1, " ", rule))
		}
	}
	anError := regexp.MustCompile(`(?m)([^/\\\s]+:\d+):\d+: error: .*\[(.+)\]$`)
	for _, traces := range placesOfTraces {
		stdout, _ := s.expect(1, "check", "--trace", "$DIR/"+traces)
		var got []string
		for _, match := range anError.FindAllStringSubmatch(stdout, -1) {
			got = append(got, match[1]+" "+match[2])
		}
		if !slices.Equal(got, want) {
			t.Errorf("%s: want %q, got\n%s", traces, want, stdout)
		}
		s.has(stdout, `expected "Bulbs", but found "Seeds"`, "expected 3, but found 2", "matches 2 frames")
	}
}
