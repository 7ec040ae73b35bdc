// Package predict answers a map's strategies as the program that will run the
// map does, where that is not a browser.
package predict

import (
	"errors"

	"github.com/dgx-lint/dgx-lint/internal/base/budget"
	"github.com/dgx-lint/dgx-lint/internal/locator"
	"github.com/dgx-lint/dgx-lint/internal/locator/brittle"
	"github.com/dgx-lint/dgx-lint/internal/locator/call"
	"github.com/dgx-lint/dgx-lint/internal/web/dom"
	"github.com/dgx-lint/dgx-lint/internal/web/page"
)

// Runtime names who will run a map. The zero value is Browser.
type Runtime string

// The runtimes.
const (
	Browser Runtime = "browser"
	// DGX is the resolver that ships with the map format.
	DGX Runtime = "dgx"
	// Go is scrapers on goquery, colly and htmlquery.
	Go Runtime = "go"
)

// Names returns the name of every runtime.
func Names() []string { return []string{string(Browser), string(DGX), string(Go)} }

// IsBrowser reports whether the runtime gives a browser's answers.
func (r Runtime) IsBrowser() bool { return r == "" || r == Browser }

// Rejection is the error of a strategy that a runtime would not load or run.
type Rejection struct {
	// Reason continues from the runtime's name, as in "has no strategy of type id".
	Reason, Help string
	// Field is the field at fault, or "" for the required one.
	Field string
}

func (r *Rejection) Error() string { return "the runtime " + r.Reason }

// searchFunc finds elements in one tree, from its root or under one of its elements.
type searchFunc func(root *dom.Node, b *budget.Budget) ([]*dom.Node, error)

// Locator returns a locator that answers as the runtime does. It may be the browser's.
func (r Runtime) Locator(inBrowser *locator.Locator) *locator.Locator {
	if r.IsBrowser() || inBrowser.Strategy.Err != nil {
		return inBrowser
	}
	compile := compileDGX
	if r == Go {
		compile = compileGo
	}
	search, err := compile(inBrowser)
	validInBrowser := brittle.Analyze(inBrowser).Valid
	_, isRejected := errors.AsType[*Rejection](err)
	switch {
	// What neither can run is left to the rules on invalid strategies, which point at the character.
	case search == nil && (!isRejected || !validInBrowser):
		return inBrowser
	case err != nil:
		return &locator.Locator{Strategy: inBrowser.Strategy, Err: err, InBrowser: inBrowser}
	}
	link := locator.Link{Query: call.InField("", inBrowser.Strategy.Query)}
	if validInBrowser {
		link = inBrowser.Links[0]
	}
	link.Kind, link.Step = locator.Foreign, step{text: inBrowser.String(), search: search}
	return &locator.Locator{Strategy: inBrowser.Strategy, Links: []locator.Link{link}, InBrowser: inBrowser}
}

type step struct {
	text   string
	search searchFunc
}

func (s step) String() string { return s.text }

// Run takes a frame's document for the frame, since neither runtime enters one.
func (s step) Run(_ *page.Page, reached []*dom.Node, b *budget.Budget) ([]*dom.Node, string, error) {
	root := reached[0]
	if root.Kind == dom.Document && root.Tree.Host != nil {
		root = root.Tree.Host
	}
	found, err := s.search(root, b)
	return found, "", err
}
