package rules

import (
	"cmp"
	"errors"

	"github.com/dgx-lint/dgx-lint/internal/keys/predict"
	"github.com/dgx-lint/dgx-lint/internal/keys/site"
	"github.com/dgx-lint/dgx-lint/internal/locator"
	"github.com/dgx-lint/dgx-lint/internal/locator/call"
	"github.com/dgx-lint/dgx-lint/internal/web/css"
	"github.com/dgx-lint/dgx-lint/schema"
)

var runtimeRejects = &Rule{
	ID:       "runtime-rejects",
	Severity: Error,
	Doc: Doc{
		Summary: "The map's runtime would not load it, or not run a strategy.",
		Why: "Only a map with a [`runtime`](../runtimes.md) other than `browser` gets this. The `dgx` loader refuses a whole map\n" +
			"for one strategy in another spelling, out of its order, or of a type that it lacks. Under `go`, cascadia and\n" +
			"htmlquery cannot parse some of what a browser can.",
		Page:   `<button id="pay" data-testid="pay">Pay now</button>`,
		Config: `{ "maps": [{ "files": ["shop.json"], "runtime": "dgx" }] }`,
		Bad: `{
  "pay": { "tries": [
    { "type": "css", "selector": "button" },
    { "type": "testId", "testId": "pay" }
  ] }
}`,
		Good: `{
  "pay": { "tries": [
    { "type": "testId", "testId": "pay" },
    { "type": "css", "selector": "button" }
  ] }
}`,
		Fix: "A field is renamed, `$schema` is removed, and an `id` strategy becomes its selector. With `--unsafe-fixes`, the strategies\n" +
			"are sorted, unless they find different elements.",
	},
	kinds: site.Map,
	check: func(p *pass) {
		for t := range p.tries() {
			rejection := p.rejectionOf(t)
			if rejection == nil {
				continue
			}
			f := p.reportPart(t, call.Place{Field: rejection.Field}, "cannot run %s: the %s runtime %s", t, p.File.Keys.Runtime, rejection.Reason)
			f.Help = rejection.Help
			if t.Type == schema.ID && t.isLiteral() && t.Query != "" {
				// Unlike #id, this keeps to the id's case on a page in quirks mode.
				selector := &schema.Strategy{Type: schema.CSS, Query: "[id=" + css.Quote(t.Query) + "]"}
				f.offer("Change to "+selector.String(), Safe, t.key.site.Replace(t.index, locator.Change{Locator: &locator.Locator{Strategy: selector}}))
			}
		}
	},
}

// rejectionOf also knows what a runtime fails on only once it runs.
func (p *pass) rejectionOf(t *try) *predict.Rejection {
	err := t.Analysis.Err
	for _, o := range p.judged(t.key) {
		err = cmp.Or(err, o.Attempts[t.index].Err)
	}
	rejection, _ := errors.AsType[*predict.Rejection](err)
	return rejection
}
