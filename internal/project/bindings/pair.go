package bindings

import (
	"slices"
	"strings"

	"github.com/dgx-lint/dgx-lint/internal/base/guess"
)

// pairing matches the locators that a file has now with recorded ones.
type pairing struct {
	recorded, now []Entry
	// partner has, for each of now, the index of its recorded one, or -1.
	partner []int
	taken   []bool
}

// pair knows an edited locator by its name, by a slip of the keys, or by standing between the same neighbours as one that is gone.
func pair(recorded, now []Entry) *pairing {
	p := &pairing{recorded: recorded, now: now, partner: slices.Repeat([]int{-1}, len(now)), taken: make([]bool, len(recorded))}
	text := func(e Entry) string { return e.Locator }
	p.byIdentity(text)
	p.byIdentity(func(e Entry) string { return e.Declared })
	p.byTest(func(old, e Entry) bool { return isSlip(old.Locator, e.Locator) && p.isUnanimous(old.Locator) })
	p.byGaps()
	p.byIdentity(text)
	p.byTest(func(old, e Entry) bool { return old.Locator == e.Locator && p.isUnanimous(old.Locator) })
	return p
}

// byIdentity pairs in order. A text that stands twice may be for two pages, so it must still stand as often.
func (p *pairing) byIdentity(identity func(Entry) string) {
	before, after := map[string][]int{}, map[string][]int{}
	for i, e := range p.recorded {
		if !p.taken[i] {
			before[identity(e)] = append(before[identity(e)], i)
		}
	}
	for _, i := range p.unpaired() {
		after[identity(p.now[i])] = append(after[identity(p.now[i])], i)
	}
	for name, places := range after {
		for n := 0; name != "" && len(places) == len(before[name]) && n < len(places); n++ {
			p.join(places[n], before[name][n])
		}
	}
}

// mostCompared bounds the work on a file in which thousands of locators have changed.
const mostCompared = 1 << 20

func (p *pairing) byTest(isSame func(old, e Entry) bool) {
	unpaired := p.unpaired()
	for _, i := range unpaired[:min(len(unpaired), mostCompared/(len(p.recorded)+1))] {
		for j, old := range p.recorded {
			if p.partner[i] < 0 && !p.taken[j] && isSame(old, p.now[i]) {
				p.join(i, j)
			}
		}
	}
}

// byGaps pairs, one by one, a run of unpaired locators with the run of the same length that lay between the same neighbours.
func (p *pairing) byGaps() {
	for start := 0; start < len(p.partner); start++ {
		end := start
		for end < len(p.partner) && p.partner[end] < 0 {
			end++
		}
		from, to := 0, len(p.taken)
		if start > 0 {
			from = p.partner[start-1] + 1
		}
		if end < len(p.partner) {
			to = p.partner[end]
		}
		if to-from == end-start && !slices.Contains(p.taken[from:to], true) {
			for i := range end - start {
				p.join(start+i, from+i)
			}
		}
		start = end
	}
}

func (p *pairing) join(now, recorded int) { p.partner[now], p.taken[recorded] = recorded, true }

func (p *pairing) unpaired() (indexes []int) {
	for i, partner := range p.partner {
		if partner < 0 {
			indexes = append(indexes, i)
		}
	}
	return indexes
}

// left returns the recorded locators that have no partner.
func (p *pairing) left() (entries []Entry) {
	for i, e := range p.recorded {
		if !p.taken[i] {
			entries = append(entries, e)
		}
	}
	return entries
}

// isUnanimous reports whether all recorded locators of a text had the same pages.
func (p *pairing) isUnanimous(locator string) bool {
	first := p.recorded[slices.IndexFunc(p.recorded, func(e Entry) bool { return e.Locator == locator })]
	return !slices.ContainsFunc(p.recorded, func(e Entry) bool { return e.Locator == locator && !slices.Equal(e.Pages, first.Pages) })
}

// isSlip reports whether two locators differ in one string, by as little as a typing mistake.
func isSlip(a, b string) bool {
	first, second := strings.Split(a, "'"), strings.Split(b, "'")
	differences := 0
	for i := 0; i < len(first) && len(first) == len(second); i++ {
		if first[i] == second[i] {
			continue
		}
		if guess.Closest(first[i], second[i:i+1]) == "" {
			return false
		}
		differences++
	}
	return differences == 1
}
