// Package locator is the one model of a way to find elements, wherever it is
// written. The packages below it compile, run, judge and explain one locator on one page.
package locator

import (
	"iter"

	"github.com/dgx-lint/dgx-lint/internal/locator/call"
	"github.com/dgx-lint/dgx-lint/schema"
)

// Locator is a compiled chain of links. It never changes, and serves any number of pages.
type Locator struct {
	// Strategy is the locator as a map writes it, with its parameters filled in. It names the locator in messages.
	Strategy *schema.Strategy
	Dialect  Dialect
	Links    []Link
	// Err says why the locator cannot run, and ErrAt where the text that its offset counts in is written.
	Err   error
	ErrAt call.Text
	// ErrIn is schema.CSS or schema.XPath if Err is a fault in that language, and otherwise "".
	ErrIn string
	// Partial is set if a part cannot be known. The other parts are judged, but it is never run.
	Partial bool
	// Unsupported says why, if that part is not a hole but something that only the framework can run.
	Unsupported string
	// Ignored has the options that the framework does not know, and passes over.
	Ignored []IgnoredOption
	// InBrowser is set where the locator predicts another runtime: it is the same strategy as a browser runs it.
	InBrowser *Locator
	// TestIDAttribute is the one that the project has chosen, or "".
	TestIDAttribute string
	Notation        *Notation
}

func (l *Locator) String() string { return l.Strategy.String() }

// Dialect is the framework whose rules a locator follows. It decides default matching, shadow piercing and strictness.
type Dialect string

// The dialects that several packages name. Each of the others is in its package under dialect.
const (
	// Browser is that of a map's own strategies: CSS and XPath as the DOM's methods match them.
	Browser Dialect = ""
	// Playwright's CSS enters open shadow roots.
	Playwright Dialect = "playwright"
	// The others have links of their own, which the package of each name makes.
	Cypress        Dialect = "cypress"
	Selenium       Dialect = "selenium"
	TestingLibrary Dialect = "testing-library"
	// Recorder is that of the selectors in an export of DevTools' Recorder.
	Recorder Dialect = "recorder"
)

// IgnoredOption is an option that has no effect.
type IgnoredOption struct {
	Method, Name string
	// Known are the options that the method has.
	Known []string
	At    call.Place
}

// walk yields every link, and after each those of the locator inside it.
func (l *Locator) walk(yield func(*Link) bool) bool {
	for i := range l.Links {
		if link := &l.Links[i]; !yield(link) || link.Other != nil && !link.Other.walk(yield) {
			return false
		}
	}
	return true
}

// Searches yields every link that has a Search, nested ones too.
func (l *Locator) Searches() iter.Seq[*Link] {
	return func(yield func(*Link) bool) {
		l.walk(func(link *Link) bool { return link.Search == nil || yield(link) })
	}
}

// Prefix returns the locator of the first n links.
func (l *Locator) Prefix(n int) *Locator {
	prefix := *l
	prefix.Links = l.Links[:n:n]
	return &prefix
}

// LastSearch returns the index of the last Find link, or 0.
func (l *Locator) LastSearch() (index int) {
	for i, link := range l.Links {
		if link.Kind == Find {
			index = i
		}
	}
	return index
}
