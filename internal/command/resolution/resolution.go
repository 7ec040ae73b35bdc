// Package resolution is the output of the resolve command. Its results hold no page, so pages can go once they are resolved.
package resolution

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	"github.com/dgx-lint/dgx-lint/internal/base/words"
	"github.com/dgx-lint/dgx-lint/internal/keys/keyset"
	"github.com/dgx-lint/dgx-lint/internal/locator"
	"github.com/dgx-lint/dgx-lint/internal/locator/bridge"
	"github.com/dgx-lint/dgx-lint/internal/locator/diagnose"
	"github.com/dgx-lint/dgx-lint/internal/web/dom"
	"github.com/dgx-lint/dgx-lint/internal/web/page"
	"github.com/dgx-lint/dgx-lint/resolve"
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
	// MayMiss is set for a key whose miss is no fault.
	MayMiss bool `json:"-"`
}

// Attempt is what one strategy matched.
type Attempt struct {
	Type  string   `json:"type"`
	Count int      `json:"count"`
	Paths []string `json:"paths"`
	Error string   `json:"error,omitempty"`
	// Uncertain says why a browser might answer otherwise.
	Uncertain string `json:"uncertain,omitempty"`
	// Label names the strategy in the text format.
	Label string `json:"-"`
	// Break says where a chain lost its last element, in the text format.
	Break string `json:"-"`
}

// Of converts a key's result. It sets Shown only if asked, since places take a second pass over the page.
func Of(r *keyset.Result, on *page.Page, show bool) Result {
	out := Result{Key: r.Key.Name, Duration: milliseconds(r.Duration), Attempts: make([]Attempt, len(r.Attempts))}
	for i, a := range r.Attempts {
		l := r.Key.Locators[i]
		out.Attempts[i] = attemptOf(l.Strategy.Type, l.String(), a)
		if show && a.Count == 0 && a.Err == nil && len(l.Links) > 1 && !errors.Is(r.Err, keyset.ErrScope) {
			out.Attempts[i].Break = breakOf(on, r.Scope, l)
		}
	}
	out.conclude(r.Index, r.Err)
	out.MayMiss = r.Key.MayMiss()
	if show && r.Element != nil {
		out.Shown = on.Show(r.Element)
	}
	return out
}

func breakOf(on *page.Page, scope *dom.Node, l *locator.Locator) string {
	root, err := keyset.Root(on, scope)
	if err != nil {
		return ""
	}
	return diagnose.Miss(on, root, l).Reason
}

// OfReplay is Of for a step of a recording.
func OfReplay(r *resolve.Replay, key string, on *page.Page, show bool) Result {
	out := Result{Key: key, Duration: milliseconds(r.Duration), Attempts: make([]Attempt, len(r.Attempts))}
	for i, a := range r.Attempts {
		out.Attempts[i] = attemptOf(a.Tier, a.Tier, keyset.Attempt{Count: a.Count, Matches: bridge.Nodes(a.Matches), Err: a.Err})
	}
	out.conclude(r.Index, r.Err)
	out.Confidence, out.Reasons = r.Confidence, r.Reasons
	if show && r.Element != nil {
		out.Shown = on.Show(bridge.Node(r.Element))
	}
	return out
}

func milliseconds(d time.Duration) float64 { return float64(d.Microseconds()) / 1000 }

func attemptOf(kind, label string, a keyset.Attempt) Attempt {
	out := Attempt{Type: kind, Label: label, Count: a.Count, Paths: make([]string, len(a.Matches)), Uncertain: a.Uncertain}
	for i, n := range a.Matches {
		out.Paths[i] = n.Path()
	}
	if a.Err != nil {
		out.Error = a.Err.Error()
	}
	return out
}

// conclude sets the fields of a hit or of a miss, once the attempts are there.
func (r *Result) conclude(index int, err error) {
	if index < 0 {
		r.Error, r.AttemptedStrategies = err.Error(), make([]string, len(r.Attempts))
		for i, a := range r.Attempts {
			r.AttemptedStrategies[i] = a.Label
		}
		return
	}
	winner := r.Attempts[index]
	r.Element, r.Strategy, r.Index, r.Confidence = &winner.Paths[0], &winner.Type, &index, 1
}

// AnyMiss reports whether some key that needs an element found one on none of the pages.
func AnyMiss(results []Result) bool {
	found := make(map[string]bool, len(results))
	for _, r := range results {
		found[r.Key] = found[r.Key] || r.Element != nil || r.MayMiss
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
			if a.Uncertain != "" {
				fmt.Fprintf(out, "     uncertain: %s\n", words.Inert(a.Uncertain))
			}
		}
	}
	return out.Flush()
}

func (a Attempt) outcome(index int, r Result) string {
	matches := words.Count(a.Count, "element")
	switch {
	case a.Error != "":
		return "error: " + a.Error
	case a.Break != "":
		return "no match: " + a.Break
	case a.Count == 0:
		return "no match"
	case r.Index != nil && *r.Index == index:
		return matches + ", wins"
	case r.Element != nil && a.Paths[0] == *r.Element:
		return matches + ", agrees"
	}
	return matches + ", lands on " + a.Paths[0]
}

// Mask takes credentials out of the texts that repeat a locator.
func (r *Result) Mask(mask func(string) string) {
	for i := range r.Attempts {
		a := &r.Attempts[i]
		a.Label, a.Error, a.Uncertain = mask(a.Label), mask(a.Error), mask(a.Uncertain)
	}
	r.Error = mask(r.Error)
	for i, label := range r.AttemptedStrategies {
		r.AttemptedStrategies[i] = mask(label)
	}
}
