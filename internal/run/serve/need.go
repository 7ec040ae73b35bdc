package serve

import (
	"cmp"
	"errors"
	"slices"

	"github.com/dgx-lint/dgx-lint/internal/base/parallel"
	"github.com/dgx-lint/dgx-lint/internal/locator"
	"github.com/dgx-lint/dgx-lint/internal/locator/find"
	"github.com/dgx-lint/dgx-lint/internal/run/survey"
	"github.com/dgx-lint/dgx-lint/internal/run/traced"
	"github.com/dgx-lint/dgx-lint/internal/web/page"
	"github.com/dgx-lint/dgx-lint/internal/web/trace"
)

// need is a selector at one place of the tests. It needs a page of one of its routes, on which it finds what it found in the run.
type need struct {
	locator *locator.Locator
	// first is its first call.
	first  *trace.Call
	routes []string
	// origin is the locator in the source that spells it out, or nil. id is the same on each run.
	origin *survey.Origin
	id     string
	// inLibrary is set if nothing of it is written in the project.
	inLibrary bool
	*answer
}

// answer is what a call found, and on which page.
type answer struct {
	moment  *trace.Moment
	count   int
	element string
	shown   bool
}

func (n *need) isMetOn(p *page.Page) bool {
	found := find.Run(p, nil, n.locator).Elements
	if len(found) != n.count && (len(found) < 2 || n.count < 2) {
		return false
	}
	return traced.Identity(p, found[0]) == n.element && (!n.shown || p.Shows(found[0]))
}

// needsOf returns the needs of the calls that passed, still without answers, and the need of each call.
func needsOf(traces []*trace.Trace) (needs []*need, byCall map[*trace.Call]*need) {
	known, byCall := map[survey.UseID]*need{}, map[*trace.Call]*need{}
	for _, t := range traces {
		judge := traced.NewJudge(t)
		for _, c := range t.Calls {
			if c.Outcome != trace.Passed || len(c.Moments) == 0 || c.Purpose() == trace.Absence {
				continue
			}
			n := known[survey.IDOf(c)]
			if n == nil {
				n = &need{locator: judge.Locator(c), first: c}
				known[survey.IDOf(c)], needs = n, append(needs, n)
			}
			if route := c.Moments[0].Route(); !slices.Contains(n.routes, route) {
				n.routes = append(n.routes, route)
			}
			byCall[c] = n
		}
	}
	return needs, byCall
}

// place finds the need's locator in the source. Its text there has no value that changes from run to run.
func (n *need) place(sources *survey.Sources) {
	n.id = n.locator.Strategy.Query
	switch origin := sources.Find(n.locator, n.locator.LastSearch(), n.first.Stack); {
	case origin == nil:
		n.inLibrary = survey.IsMadeByLibrary(n.first)
	case origin.Whole:
		n.origin = origin
	default:
		n.id = origin.Locator().String()
	}
}

// answerNeeds gives each need the answer of its first call that found something.
func answerNeeds(traces []*trace.Trace, byCall map[*trace.Call]*need) error {
	ofTrace, failures := make([]map[*need]*answer, len(traces)), make([]error, len(traces))
	parallel.Each(parallel.Cores(), len(traces), func(_, i int) { ofTrace[i], failures[i] = answersIn(traces[i], byCall) })
	for _, answers := range ofTrace {
		for n, found := range answers {
			n.answer = cmp.Or(n.answer, found)
		}
	}
	return errors.Join(failures...)
}

func answersIn(t *trace.Trace, byCall map[*trace.Call]*need) (map[*need]*answer, error) {
	judge, answers := traced.NewJudge(t), map[*need]*answer{}
	for _, c := range t.Calls {
		n := byCall[c]
		if n == nil || n.inLibrary || answers[n] != nil {
			continue
		}
		v, err := judge.Verdict(c)
		if err != nil {
			return nil, err
		}
		if len(v.Elements) > 0 && v.Uncertain == "" && v.Root.Tree.Host == nil {
			first := v.Elements[0]
			answers[n] = &answer{moment: v.Moment, count: len(v.Elements), element: traced.Identity(v.Page, first), shown: v.Page.Shows(first)}
		}
	}
	return answers, nil
}
