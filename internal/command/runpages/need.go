package runpages

import (
	"fmt"
	"slices"

	"github.com/dgx-lint/dgx-lint/internal/base/words"
	"github.com/dgx-lint/dgx-lint/internal/locator/find"
	"github.com/dgx-lint/dgx-lint/internal/run/survey"
	"github.com/dgx-lint/dgx-lint/internal/run/traced"
	"github.com/dgx-lint/dgx-lint/internal/web/page"
	"github.com/dgx-lint/dgx-lint/internal/web/trace"
)

// need is a query that found something. It needs a page of one of its routes, on which it finds that again.
type need struct {
	*survey.Query
	answer survey.Answer
	// origin is the locator in the source that spells it out, or nil. id is the same on each run.
	origin *survey.Origin
	id     string
}

// needOf returns nil for a query that needs no page, or of which nothing is written in the project.
func needOf(q *survey.Query, sources *survey.Sources) *need {
	i := slices.IndexFunc(q.Answers, func(a survey.Answer) bool { return !a.InFrame })
	if i < 0 || q.Call.Purpose() == trace.Absence {
		return nil
	}
	n := &need{Query: q, answer: q.Answers[i], id: q.Locator.Strategy.Query}
	switch origin := sources.Find(q.Locator, q.Locator.LastSearch(), q.Call.Stack); {
	case origin == nil && survey.IsMadeByLibrary(&q.Call):
		return nil
	case origin == nil:
	case origin.Whole:
		n.origin = origin
	default:
		// Its text in the source has no value that changes from run to run.
		n.id = origin.Locator().String()
	}
	return n
}

// mayBeOn also takes the route that a call led to, if that decided it.
func (n *need) mayBeOn(route string) bool {
	return n.answer.Page.Route == route || slices.ContainsFunc(n.Answers, func(a survey.Answer) bool { return a.Start.Route == route })
}

func (n *need) isMetOn(p *page.Page) bool {
	found := find.Run(p, nil, n.Locator).Elements
	if min(len(found), 2) != min(n.answer.Count, 2) {
		return false
	}
	return traced.Identity(p, found[0]) == n.answer.Element && (!n.answer.IsShown || p.Shows(found[0]))
}

// title names the locator by its place too, since the mask may leave little of its text.
func (n *need) title(mask func(string) string) string {
	title := words.Shorten(mask(n.Locator.Strategy.Query), 100)
	if n.origin == nil {
		return title
	}
	at := n.origin.File.Text.Position(n.origin.Locator().At.Span.Start)
	return fmt.Sprintf("%s:%d:%d: %s", n.origin.File.Text.Name, at.Line, at.Column, title)
}
