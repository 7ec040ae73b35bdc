// Package domtest builds pages for the tests of the engines.
package domtest

import (
	"testing"

	"github.com/dgx-lint/dgx-lint/internal/web/dom"
	"github.com/dgx-lint/dgx-lint/internal/web/htmlparse"
)

// Parse builds the page of markup, which needs a doctype to stay out of quirks mode.
func Parse(tb testing.TB, markup string) *dom.Forest {
	tb.Helper()
	src, err := htmlparse.Parse(markup)
	if err != nil {
		tb.Fatal(err)
	}
	return dom.Build(src)
}

// ByID returns the first element with that id in any tree of the page.
func ByID(tb testing.TB, page *dom.Forest, id string) *dom.Node {
	tb.Helper()
	for _, tree := range page.Trees {
		if n := tree.ElementByID(id); n != nil {
			return n
		}
	}
	tb.Fatalf("no element has the id %q", id)
	return nil
}
