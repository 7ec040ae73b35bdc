package keyset

import (
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/dgx-lint/dgx-lint/internal/locator/find"
	"github.com/dgx-lint/dgx-lint/internal/web/dom"
	"github.com/dgx-lint/dgx-lint/schema"
)

// ErrScope is wrapped by the error of a key that had nowhere to search.
var ErrScope = errors.New("the scope did not resolve")

// ErrNoMatch is the error of a key that was searched in vain.
var ErrNoMatch = errors.New("no strategy matches")

// KeptMatches is how many of an attempt's matches are kept.
const KeptMatches = 20

// Result is how one key fares on one page.
type Result struct {
	Key *Key
	// Scope is the element that the search started from; nil for the whole page or a missed scope.
	Scope *dom.Node
	// Element is the first match of the first locator that has one, and Index that locator's; nil and -1 on a miss.
	Element *dom.Node
	Index   int
	// Attempts has an entry for every locator, also those after the winner.
	Attempts []Attempt
	// Err says why Element is nil.
	Err      error
	Duration time.Duration
	// ScopeUncertain says why a browser might search another scope, or is "".
	ScopeUncertain string

	// Doubt is set where other evidence speaks against Element, or on a miss, says what was meant.
	Doubt *Doubt
	// InBrowser is set where the key's runtime and a browser differ.
	InBrowser *Difference
	// Fit says how surely this is the key's page, where more than the attempts tells that.
	Fit float64
	// Refusal says why a step cannot act on Element, or is "".
	Refusal string
}

// Doubt is a reason, and the element that it points to, which may be nil.
type Doubt struct {
	Reason  string
	Element *dom.Node
}

// Attempt is what one locator matched.
type Attempt struct {
	Count int
	// Matches has the first KeptMatches of the Count elements.
	Matches []*dom.Node
	// Err is set if the locator is invalid or exceeded its work budget.
	Err error
	// Uncertain says why a browser might answer otherwise, or is "".
	Uncertain string
	// Excused is set where it is no news that the locator misses or lands elsewhere.
	Excused bool
}

// AttemptOf sums up what a locator found.
func AttemptOf(found find.Found) Attempt {
	kept := found.Elements[:min(len(found.Elements), KeptMatches)]
	return Attempt{Count: len(found.Elements), Matches: kept, Err: found.Err, Uncertain: found.Uncertain}
}

// NewResult returns the result that the attempts of a key's locators make.
func NewResult(k *Key, scope *dom.Node, attempts []Attempt) *Result {
	r := &Result{Key: k, Scope: scope, Index: -1, Attempts: attempts, Err: ErrNoMatch}
	for i, a := range attempts {
		if a.Count > 0 {
			r.Element, r.Index, r.Err = a.Matches[0], i, nil
			break
		}
	}
	return r
}

// Uncertain says why a browser might give the key another element, or is "".
func (r *Result) Uncertain() string {
	for i, a := range r.Attempts {
		if a.Uncertain != "" {
			return a.Uncertain
		}
		if i == r.Index {
			break
		}
	}
	return r.ScopeUncertain
}

// LogLine returns the line that the runtime logs for a key: winner is the position of the strategy that found it, or -1.
func LogLine(key string, tried []*schema.Strategy, winner int) string {
	if winner >= 0 {
		whole, _ := tried[winner].MarshalJSON() // It cannot fail.
		_, afterType, _ := strings.Cut(string(whole), ",")
		return HitLine(key, tried[winner].Type, "{"+afterType)
	}
	names := make([]string, len(tried))
	for i, s := range tried {
		names[i] = s.String()
	}
	return MissLine(key, names)
}

// HitLine is the runtime's log line for a key that was found. The parameters are JSON.
func HitLine(key, by, parameters string) string {
	return fmt.Sprintf("[DGX] Resolved key %q using %s with params: %s", key, by, parameters)
}

// MissLine is the runtime's log line for a key that was not.
func MissLine(key string, tried []string) string {
	return fmt.Sprintf("[DGX] Selector Miss: Failed to resolve key %q. Attempted strategies: [%s]", key, strings.Join(tried, ", "))
}

// LogLine returns the line that the runtime logs for this result.
func (r *Result) LogLine() string {
	tried := make([]*schema.Strategy, len(r.Key.Locators))
	for i, l := range r.Key.Locators {
		tried[i] = l.Strategy
	}
	return LogLine(r.Key.Name, tried, r.Index)
}
