// Package serve chooses the fewest pages of a run on which its locators find what they found in it.
package serve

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
	"github.com/dgx-lint/dgx-lint/internal/web/trace"
)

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
	type view struct {
		shape uint64
		route string
	}
	seen, byRoute := map[view]bool{}, map[string][]*need{}
	for _, n := range needs {
		// The call may have led to the page that decided it.
		own := view{shape: n.moment.ViewShape, route: n.moment.Route()}
		for _, route := range n.routes {
			if route != own.route {
				byRoute[route] = append(byRoute[route], n)
			}
		}
		byRoute[own.route] = append(byRoute[own.route], n)
		if !seen[own] {
			seen[own] = true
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
