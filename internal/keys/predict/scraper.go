package predict

import (
	"context"
	"fmt"
	"time"

	"github.com/andybalholm/cascadia"
	"github.com/antchfx/htmlquery"
	"github.com/antchfx/xpath"
	"golang.org/x/net/html"

	"github.com/dgx-lint/dgx-lint/internal/base/budget"
	"github.com/dgx-lint/dgx-lint/internal/locator"
	"github.com/dgx-lint/dgx-lint/internal/web/dom"
	"github.com/dgx-lint/dgx-lint/schema"
)

// libraryTime stands in for a query's budget, since the libraries do not count their work.
var libraryTime = 5 * time.Second

// libraryQuery searches below a node of the parser. It should give up once the context is done.
type libraryQuery func(ctx context.Context, root *html.Node) []*html.Node

// compileGo returns no search for the types that the libraries have no word for, which keep a browser's answers.
func compileGo(l *locator.Locator) (searchFunc, error) {
	switch s := l.Strategy; s.Type {
	case schema.CSS:
		selector, err := cascadia.ParseGroup(s.Query)
		if err != nil {
			return nil, &Rejection{Reason: "cannot parse the selector: " + err.Error(), Help: "cascadia lacks newer selectors such as :is() and :scope; goquery then matches nothing"}
		}
		return inLibrary(func(ctx context.Context, root *html.Node) []*html.Node { return matchEach(ctx, selector, root) }), nil
	case schema.XPath:
		if _, err := xpath.Compile(s.Query); err != nil {
			return nil, &Rejection{Reason: "cannot parse the expression: " + err.Error()}
		}
		return inLibrary(func(ctx context.Context, root *html.Node) []*html.Node { return selectEach(ctx, s.Query, root) }), nil
	}
	return nil, nil
}

func matchEach(ctx context.Context, selector cascadia.Matcher, root *html.Node) (found []*html.Node) {
	for n := range root.Descendants() {
		if ctx.Err() != nil {
			break
		}
		if selector.Match(n) {
			found = append(found, n)
		}
	}
	return found
}

// selectEach compiles anew, since a compiled expression serves one goroutine. For an attribute it returns the element.
func selectEach(ctx context.Context, expression string, root *html.Node) (found []*html.Node) {
	nodes := xpath.MustCompile(expression).Select(&stoppable{htmlquery.CreateXPathNavigator(root), ctx})
	for nodes.MoveNext() {
		found = append(found, nodes.Current().(*stoppable).Current())
	}
	return found
}

// stoppable is htmlquery's navigator with a way out: every loop of the engine copies it.
type stoppable struct {
	*htmlquery.NodeNavigator
	ctx context.Context
}

func (s *stoppable) Copy() xpath.NodeNavigator {
	if err := s.ctx.Err(); err != nil {
		panic(err)
	}
	return &stoppable{s.NodeNavigator.Copy().(*htmlquery.NodeNavigator), s.ctx}
}

func (s *stoppable) MoveTo(other xpath.NodeNavigator) bool {
	return s.NodeNavigator.MoveTo(other.(*stoppable).NodeNavigator)
}

// inLibrary runs a query on the tree that a scraper has. One that overruns is left behind, since cascadia cannot be stopped within a match.
func inLibrary(query libraryQuery) searchFunc {
	type answer struct {
		found   []*html.Node
		failure error
	}
	return func(root *dom.Node, _ *budget.Budget) ([]*dom.Node, error) {
		tree := scrapedTreeOf(root.Tree.Document)
		ctx, cancel := context.WithTimeout(context.Background(), libraryTime)
		defer cancel()
		answers := make(chan answer, 1)
		go func() {
			var a answer
			defer func() {
				if cause := recover(); cause != nil {
					a.failure = &Rejection{Reason: fmt.Sprint("panics: ", cause)}
				}
				answers <- a
			}()
			a.found = query(ctx, tree.copies[root])
		}()
		select {
		case a := <-answers:
			if ctx.Err() == nil {
				return tree.elementsOf(a.found), a.failure
			}
		case <-ctx.Done():
		}
		return nil, budget.ErrExceeded
	}
}
