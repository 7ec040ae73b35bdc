// Package runpages saves the fewest pages of a run on which its locators find what they found in it.
package runpages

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
	"github.com/dgx-lint/dgx-lint/internal/run/survey"
)

// choice is a page, and the needs that it meets, in the order of their ids.
type choice struct {
	page  survey.PageRef
	needs []*need
	name  string
}

// choose is greedy: it takes the page that meets most needs, and repeats that for the needs that are left.
func choose(needs []*need) ([]*choice, error) {
	slices.SortStableFunc(needs, func(a, b *need) int { return cmp.Compare(a.id, b.id) })
	var candidates []*choice
	for _, n := range needs {
		isSame := func(c *choice) bool {
			return c.page.ViewShape == n.answer.Page.ViewShape && c.page.Route == n.answer.Page.Route
		}
		if !slices.ContainsFunc(candidates, isSame) {
			candidates = append(candidates, &choice{page: n.answer.Page})
		}
	}
	// In the order of their traces, so that each of those is read once.
	inOrder := slices.SortedFunc(slices.Values(candidates), func(a, b *choice) int { return cmp.Compare(a.page.Name, b.page.Name) })
	failures := make([]error, len(candidates))
	parallel.Each(parallel.Cores(), len(inOrder), func(_, i int) {
		c := inOrder[i]
		p, err := c.page.Open()
		if failures[i] = err; err == nil {
			c.needs = slices.DeleteFunc(slices.Clone(needs), func(n *need) bool { return !n.mayBeOn(c.page.Route) || !n.isMetOn(p) })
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
			chosen = append(chosen, &choice{page: best.page, needs: slices.Clone(best.needs)})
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
		route := strings.ToLower(strings.TrimSuffix(mask(c.page.Route), ".html"))
		parts := strings.FieldsFunc(route, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
		stem := cmp.Or(strings.TrimRight(words.Shorten(strings.Join(parts, "-"), longest), "-…"), "index")
		c.name = stem + ".html"
		for salt := ""; taken[c.name]; salt += "." {
			c.name = fmt.Sprintf("%s-%.3x.html", stem, sha256.Sum256([]byte(mask(c.needs[0].id)+salt)))
		}
		taken[c.name] = true
	}
}
