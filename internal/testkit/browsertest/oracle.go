package browsertest

import (
	"bytes"
	"encoding/json"
	"testing"

	"github.com/dgx-lint/dgx-lint/internal/live/browser"
)

// Oracle runs a command of oracle/main.mjs on requests that share one browser, and returns an answer for each.
func Oracle[Answer, Request any](tb testing.TB, command string, requests []Request) []Answer {
	tb.Helper()
	input, err := json.Marshal(requests)
	if err != nil {
		tb.Fatal(err)
	}
	var stderr bytes.Buffer
	cmd := Node(tb, "oracle/main.mjs", command)
	cmd.Env = append(cmd.Environ(), browser.PathVariable+"="+Browser(tb))
	cmd.Stdin, cmd.Stderr = bytes.NewReader(input), &stderr
	output, err := cmd.Output()
	if err != nil {
		tb.Fatalf("the oracle failed: %v\n%s", err, &stderr)
	}
	var answers []Answer
	if err := json.Unmarshal(output, &answers); err != nil || len(answers) != len(requests) {
		tb.Fatalf("the oracle gave %d answers to %d requests: %v", len(answers), len(requests), err)
	}
	return answers
}

// Request asks the oracle to resolve a selector map on a page.
type Request struct {
	Map  json.RawMessage `json:"map"`
	Page Page            `json:"page"`
}

// Page is a file at an absolute Path, or HTML with the Files that it links to.
type Page struct {
	Path  string            `json:"path,omitempty"`
	HTML  string            `json:"html"`
	Files map[string]string `json:"files,omitempty"`
}

// Result is the oracle's answer for one key.
type Result struct {
	Key string `json:"key"`
	// Element is a path, or "" for a miss.
	Element  string    `json:"element"`
	Attempts []Attempt `json:"attempts"`
}

// Attempt is what one strategy matched; Paths holds the first 20 matches.
type Attempt struct {
	Type  string   `json:"type"`
	Count int      `json:"count"`
	Paths []string `json:"paths"`
	Error string   `json:"error"`
}
