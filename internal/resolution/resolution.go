// Package resolution is the output of the resolve command. Its results hold no page, so pages can go once they are resolved.
package resolution

import (
	"bufio"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/dgx-lint/dgx-lint/internal/base/words"
	"github.com/dgx-lint/dgx-lint/internal/web/page"
	"github.com/dgx-lint/dgx-lint/resolve"
	"github.com/dgx-lint/dgx-lint/snapshots"
)

const version = 1

// Result is one key on one page. Element, Strategy and Index are nil on a miss.
type Result struct {
	Key        string  `json:"key"`
	Page       string  `json:"page"`
	Element    *string `json:"element"`
	Strategy   *string `json:"strategy"`
	Index      *int    `json:"index"`
	Confidence float64 `json:"confidence"`
	// Duration is in milliseconds.
	Duration            float64   `json:"duration"`
	Attempts            []Attempt `json:"attempts"`
	Error               string    `json:"error,omitempty"`
	AttemptedStrategies []string  `json:"attemptedStrategies,omitzero"`
	// Reasons is the evidence behind a vote.
	Reasons []string `json:"reasons,omitempty"`
	// Shown is the element's place and markup, for the text format.
	Shown string `json:"-"`
}

// Attempt is what one strategy matched.
type Attempt struct {
	Type  string   `json:"type"`
	Count int      `json:"count"`
	Paths []string `json:"paths"`
	Error string   `json:"error,omitempty"`
	// Label names the strategy in the text format.
	Label string `json:"-"`
}

// Of converts a key's result. It sets Shown only if asked, since places take a second pass over the page.
func Of(r *resolve.Result, page string, show bool) Result {
	out := Result{Key: r.Key, Page: page, Duration: float64(r.Duration.Microseconds()) / 1000, Attempts: make([]Attempt, len(r.Attempts))}
	for i, a := range r.Attempts {
		out.Attempts[i] = Attempt{Type: a.Strategy.Type, Count: a.Count, Paths: Paths(a.Matches), Label: a.Strategy.String()}
		if a.Err != nil {
			out.Attempts[i].Error = a.Err.Error()
		}
	}
	out.conclude(r.Element, r.Index, r.Err, show)
	return out
}

// conclude sets the fields of a hit or of a miss, once the attempts are there.
func (r *Result) conclude(element *snapshots.Element, index int, err error, show bool) {
	if element == nil {
		r.Error, r.AttemptedStrategies = err.Error(), make([]string, len(r.Attempts))
		for i, a := range r.Attempts {
			r.AttemptedStrategies[i] = a.Label
		}
		return
	}
	winner := r.Attempts[index]
	r.Element, r.Strategy, r.Index, r.Confidence = &winner.Paths[0], &winner.Type, &index, 1
	if show {
		model := (*page.Element)(element)
		r.Shown = model.Page().Show(model.Node())
	}
}

// Paths returns the path of each element.
func Paths(elements []*snapshots.Element) []string {
	paths := make([]string, len(elements))
	for i, e := range elements {
		paths[i] = e.Path()
	}
	return paths
}

// AnyMiss reports whether some key found an element on none of the pages.
func AnyMiss(results []Result) bool {
	found := make(map[string]bool, len(results))
	for _, r := range results {
		found[r.Key] = found[r.Key] || r.Element != nil
	}
	return slices.ContainsFunc(results, func(r Result) bool { return !found[r.Key] })
}

// WriteJSON writes the results as one JSON object.
func WriteJSON(w io.Writer, results []Result) error {
	return words.WriteJSON(w, struct {
		Version int      `json:"version"`
		Results []Result `json:"results"`
	}{version, append([]Result{}, results...)})
}

// WriteText writes each key with its element, and a line for each strategy.
func WriteText(w io.Writer, results []Result) error {
	out := bufio.NewWriter(w)
	for _, r := range results {
		key := words.Inert(words.Quote(r.Key) + " on " + r.Page)
		if r.Element == nil {
			fmt.Fprintf(out, "%s: miss: %s\n", key, words.Inert(r.Error))
		} else {
			fmt.Fprintf(out, "%s: %s\n  at %s\n", key, words.Inert(*r.Element), words.Inert(r.Shown))
		}
		if r.Element != nil && r.Confidence < 1 {
			fmt.Fprintf(out, "  %s\n", strings.Join(append([]string{fmt.Sprintf("confidence %.2f", r.Confidence)}, r.Reasons...), ", "))
		}
		for i, a := range r.Attempts {
			fmt.Fprintf(out, "  %d. %s\n", i+1, words.Inert(a.Label+": "+a.outcome(i, r)))
		}
	}
	return out.Flush()
}

func (a Attempt) outcome(index int, r Result) string {
	matches := words.Count(a.Count, "element")
	switch {
	case a.Error != "":
		return "error: " + a.Error
	case a.Count == 0:
		return "no match"
	case r.Index != nil && *r.Index == index:
		return matches + ", wins"
	case r.Element != nil && a.Paths[0] == *r.Element:
		return matches + ", agrees"
	}
	return matches + ", lands on " + a.Paths[0]
}
