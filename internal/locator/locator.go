// Package locator is the one model of a way to find elements, wherever it is
// written. The packages below it compile, run, judge and explain one locator on one page.
package locator

import (
	"github.com/dgx-lint/dgx-lint/internal/locator/call"
	"github.com/dgx-lint/dgx-lint/internal/web/css"
	"github.com/dgx-lint/dgx-lint/internal/web/xpath"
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
	// Partial is set if a part cannot be known. The other parts are judged, but it is never run.
	Partial bool
}

func (l *Locator) String() string { return l.Strategy.String() }

// Dialect decides default matching, shadow piercing and strictness.
type Dialect uint8

// The dialects.
const (
	// Browser is that of a map's own strategies: CSS and XPath as the DOM's methods match them.
	Browser Dialect = iota
	// Playwright's CSS enters open shadow roots.
	Playwright
)

// Kind is what a link does with the elements that reach it.
type Kind uint8

// The kinds of link.
const (
	// Find searches under each of them.
	Find Kind = iota
	// And keeps those that another locator matches too.
	And
)

// Link is one step of a chain.
type Link struct {
	Kind Kind
	// Search is what a Find link looks for. Query is its required field, and Value that of a dataAttr.
	Search       *schema.Strategy
	Query, Value call.Text
	// CSS or XPath is the parsed Query of a search of that type.
	CSS   *css.Selector
	XPath *xpath.Expr
	// Other is the locator of an And link.
	Other *Locator
}
