// Package cover chooses the fewest pages of a run on which its locators find what they found in it.
package cover

import (
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/dgx-lint/dgx-lint/internal/base/parallel"
	"github.com/dgx-lint/dgx-lint/internal/base/words"
	"github.com/dgx-lint/dgx-lint/internal/check/calls"
	"github.com/dgx-lint/dgx-lint/internal/locator"
	"github.com/dgx-lint/dgx-lint/internal/locator/find"
	"github.com/dgx-lint/dgx-lint/internal/locator/traced"
	"github.com/dgx-lint/dgx-lint/internal/web/page"
	"github.com/dgx-lint/dgx-lint/internal/web/trace"
)

// need is a locator that found something on one route, and so needs a page of it.
type need struct {
	locator *locator.Locator
	route   string
	// count and element are what it found.
	count   int
	element string
	// moment is the page on which it did.
	moment *trace.Moment
	stacks [][]trace.Place
	// origins are the locators in the source that spell it out. id is the same on each run.
	origins []*calls.Origin
	id      string
}

func (n *need) isMetOn(p *page.Page) bool {
	found := find.Run(p, nil, n.locator).Elements
	return (len(found) == n.count || len(found) > 1 && n.count > 1) && traced.Identity(p, found[0]) == n.element
}

// needsOf returns what the calls that passed have found.
func needsOf(traces []*trace.Trace) ([]*need, error) {
	ofTrace, failures := make([][]*need, len(traces)), make([]error, len(traces))
	parallel.Each(parallel.Cores(), len(traces), func(_, i int) { ofTrace[i], failures[i] = needsIn(traces[i]) })
	var needs []*need
	known := map[[2]string]*need{}
	for _, n := range slices.Concat(ofTrace...) {
		id := [2]string{n.locator.Strategy.Query, n.route}
		if earlier := known[id]; earlier != nil {
			earlier.stacks = append(earlier.stacks, n.stacks...)
		} else {
			known[id], needs = n, append(needs, n)
		}
	}
	return needs, errors.Join(failures...)
}

func needsIn(t *trace.Trace) (needs []*need, err error) {
	judge, known := traced.NewJudge(t), map[[2]string]*need{}
	for _, c := range t.Calls {
		if c.Outcome != trace.Passed || len(c.Moments) == 0 || c.Purpose() == trace.Absence {
			continue
		}
		id := [2]string{c.Selector, c.Moments[0].Route()}
		if earlier := known[id]; earlier != nil {
			earlier.stacks = append(earlier.stacks, c.Stack)
			continue
		}
		v, err := judge.Verdict(c)
		if err != nil {
			return nil, err
		}
		if len(v.Elements) > 0 && v.Uncertain == "" && v.Root.Tree.Host == nil {
			known[id] = &need{
				locator: judge.Locator(c), route: v.Moment.Route(), moment: v.Moment, stacks: [][]trace.Place{c.Stack},
				count: len(v.Elements), element: traced.Identity(v.Page, v.Elements[0]),
			}
			needs = append(needs, known[id])
		}
	}
	return needs, nil
}

// place finds the need's locator in the source. Its text there has no value that changes from run to run.
func (n *need) place(sources *calls.Sources) {
	n.id = n.locator.Strategy.Query
	for _, stack := range n.stacks {
		origin := sources.Find(n.locator, n.locator.LastSearch(), stack)
		switch {
		case origin == nil:
		case origin.Whole:
			n.origins = append(n.origins, origin)
		case n.origins == nil:
			n.id = origin.Locator().String()
		}
	}
	if n.origins != nil {
		n.id = n.locator.Strategy.Query
	}
}

// choice is a page, and the needs that it meets, in the order of their ids.
type choice struct {
	moment *trace.Moment
	needs  []*need
	name   string
}

// choose takes, again and again, the page that meets most of the needs that are left.
func choose(needs []*need) ([]*choice, error) {
	slices.SortStableFunc(needs, func(a, b *need) int { return cmp.Compare(a.id, b.id) })
	var candidates []*choice
	seen, byRoute := map[uint64]bool{}, map[string][]*need{}
	for _, n := range needs {
		byRoute[n.route] = append(byRoute[n.route], n)
		if !seen[n.moment.ViewShape] || n.moment.Route() != n.route {
			seen[n.moment.ViewShape] = true
			candidates = append(candidates, &choice{moment: n.moment})
		}
	}
	failures := make([]error, len(candidates))
	parallel.Each(parallel.Cores(), len(candidates), func(_, i int) {
		c := candidates[i]
		p, err := c.moment.Page()
		if failures[i] = err; err == nil {
			c.needs = slices.DeleteFunc(slices.Clone(byRoute[c.moment.Route()]), func(n *need) bool { return !n.isMetOn(p) })
		}
	})
	var chosen []*choice
	for len(candidates) > 0 {
		best := slices.MinFunc(candidates, func(a, b *choice) int {
			return cmp.Or(cmp.Compare(len(b.needs), len(a.needs)), slices.CompareFunc(a.needs, b.needs, func(x, y *need) int { return cmp.Compare(x.id, y.id) }))
		})
		met := map[*need]bool{}
		for _, n := range best.needs {
			met[n] = true
		}
		if len(met) > 0 {
			chosen = append(chosen, &choice{moment: best.moment, needs: slices.Clone(best.needs)})
		}
		candidates = slices.DeleteFunc(candidates, func(c *choice) bool {
			c.needs = slices.DeleteFunc(c.needs, func(n *need) bool { return met[n] })
			return len(c.needs) == 0
		})
	}
	return chosen, errors.Join(failures...)
}

// name calls the first page of a route after it. The others add a hash of the first locator that only they meet.
func name(chosen []*choice, mask func(string) string) {
	const longest = 60
	taken := map[string]bool{}
	for _, c := range chosen {
		route := strings.ToLower(strings.TrimSuffix(mask(c.moment.Route()), ".html"))
		parts := strings.FieldsFunc(route, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
		stem := cmp.Or(strings.TrimRight(words.Shorten(strings.Join(parts, "-"), longest), "-…"), "index")
		c.name = stem + ".html"
		for salt := ""; taken[c.name]; salt += "." {
			c.name = fmt.Sprintf("%s-%.3x.html", stem, sha256.Sum256([]byte(mask(c.needs[0].id)+salt)))
		}
		taken[c.name] = true
	}
}
