package predict

import (
	"cmp"
	"errors"

	"github.com/dgx-lint/dgx-lint/internal/base/source"
	"github.com/dgx-lint/dgx-lint/internal/locator"
	"github.com/dgx-lint/dgx-lint/internal/locator/call"
	"github.com/dgx-lint/dgx-lint/internal/locator/dialect"
	"github.com/dgx-lint/dgx-lint/internal/web/dom"
	"github.com/dgx-lint/dgx-lint/schema"
)

// ScraperLink returns the link of a call in Go code whose selector goes to cascadia, or with isXPath to htmlquery.
func ScraperLink(b *dialect.Builder, method *call.Call, isXPath bool) locator.Link {
	text, kind, inBrowser := b.Text(method.Arg(0)), schema.CSS, dialect.NewBuilder(locator.Browser, "")
	parse := inBrowser.CSS
	if isXPath {
		kind, parse = schema.XPath, inBrowser.XPath
	}
	// The rules read what a browser makes of it, which is nothing if only the library takes it.
	link := parse(text)
	search, err := compileGo(&locator.Locator{Strategy: &schema.Strategy{Type: kind, Query: text.Value}})
	if rejection, isRejected := errors.AsType[*Rejection](err); isRejected {
		own := &source.SyntaxError{Message: "the library " + rejection.Reason, Hint: rejection.Help}
		return b.Fail(kind, text, cmp.Or(inBrowser.Result.Err, error(own)))
	}
	return dialect.Foreign(link, method, func(r *dialect.Run, reached []*dom.Node) []*dom.Node {
		return r.Union(reached, func(root *dom.Node) []*dom.Node {
			found, err := search(root, r.Budget)
			if err != nil {
				r.Uncertain = "the library gave no answer: " + err.Error()
			}
			return found
		})
	})
}
