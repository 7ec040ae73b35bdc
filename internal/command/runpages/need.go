package runpages

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/dgx-lint/dgx-lint/internal/base/memo"
	"github.com/dgx-lint/dgx-lint/internal/base/words"
	"github.com/dgx-lint/dgx-lint/internal/locator"
	"github.com/dgx-lint/dgx-lint/internal/locator/find"
	"github.com/dgx-lint/dgx-lint/internal/project/bindings"
	"github.com/dgx-lint/dgx-lint/internal/run/survey"
	"github.com/dgx-lint/dgx-lint/internal/run/traced"
	"github.com/dgx-lint/dgx-lint/internal/web/page"
	"github.com/dgx-lint/dgx-lint/internal/web/trace"
)

// wish is what a locator has found, and is to find again.
type wish struct {
	locator *locator.Locator
	count   int
	// element is the traced.Identity of the first match.
	element string
	isShown bool
}

// wishOn returns what a locator finds on a page, or nil if that is nothing.
func wishOn(p *page.Page, l *locator.Locator) *wish {
	found := find.Run(p, nil, l).Elements
	if len(found) == 0 {
		return nil
	}
	return &wish{locator: l, count: len(found), element: traced.Identity(p, found[0]), isShown: p.Shows(found[0])}
}

func (w *wish) isMetOn(p *page.Page) bool {
	now := wishOn(p, w.locator)
	return now != nil && min(now.count, 2) == min(w.count, 2) && now.element == w.element && (now.isShown || !w.isShown)
}

// need is a query that found something. It needs a page of one of its routes, on which it finds that again.
type need struct {
	wish
	// page is where it did, and stems name its routes.
	page  survey.PageRef
	stems []string
	// origin is the locator in the source that spells it out, or nil, and entry has the pages of that. id is the same on each run.
	origin *survey.Origin
	entry  *bindings.Entry
	id     string
}

// needOf returns nil for a query that needs no page, or of which nothing is written in the project.
func (s *saver) needOf(q *survey.Query, sources *survey.Sources) *need {
	i := slices.IndexFunc(q.Answers, func(a survey.Answer) bool { return !a.InFrame })
	if i < 0 || q.Call.Purpose() == trace.Absence {
		return nil
	}
	first := q.Answers[i]
	n := &need{wish: wish{locator: q.Locator, count: first.Count, element: first.Element, isShown: first.IsShown}, page: first.Page, id: q.Locator.Strategy.Query}
	// The route that a call led to counts too, if that decided it.
	n.stems = []string{s.stemOf(first.Page)}
	for _, a := range q.Answers {
		n.stems = append(n.stems, s.stemOf(a.Start))
	}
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
	n.id = s.mask(n.id)
	return n
}

// stemOf returns what the names of a route's pages start with.
func (s *saver) stemOf(p survey.PageRef) string {
	const longest = 60
	route := strings.ToLower(strings.TrimSuffix(s.mask(p.Route), ".html"))
	parts := strings.FieldsFunc(route, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	return cmp.Or(strings.TrimRight(words.Shorten(strings.Join(parts, "-"), longest), "-…"), "index")
}

var furtherState = memo.Regexp(`^(-[0-9a-f]{6})?\.html$`)

func hasStem(name, stem string) bool {
	rest, starts := strings.CutPrefix(name, stem)
	return starts && furtherState().MatchString(rest)
}

func (n *need) mayBeOn(name string) bool {
	return slices.ContainsFunc(n.stems, func(stem string) bool { return hasStem(name, stem) })
}

// title names the locator by its place too, since the mask may leave little of its text.
func (n *need) title() string {
	title := words.Shorten(n.id, 100)
	if n.origin == nil {
		return title
	}
	at := n.origin.File.Text.Position(n.origin.Locator().At.Span.Start)
	return fmt.Sprintf("%s:%d:%d: %s", n.origin.File.Text.Name, at.Line, at.Column, title)
}
