package similar

import (
	"cmp"
	"math"
	"slices"
	"sync"

	"github.com/dgx-lint/dgx-lint/internal/web/dom"
	"github.com/dgx-lint/dgx-lint/internal/web/page"
)

// Answer says where an element is now.
type Answer struct {
	// Element is nil for an element that is gone.
	Element *dom.Node
	// Confidence is that of Element, from 0.5 to 1 when it is clear of every rival; 0 for an element that is gone.
	Confidence float64
	Reasons    []string
}

// Matcher pairs the elements of two versions of a page, one to one. It serves one goroutine.
//
// Pairs form best first, among all elements and not only those asked about. So
// a look-alike is not taken for a lost element while it has an old self of its own.
type Matcher struct {
	old, now *Index
	// options has the pairs that each element could be in, the best first.
	options map[*profile][]pair
	partner map[*profile]pair
}

type pair struct {
	old, now *profile
	evidence float64
}

func (p pair) other(f *profile) *profile {
	if f == p.old {
		return p.now
	}
	return p.old
}

// better orders pairs by evidence and then by position, so that no two tie.
func better(a, b pair) int {
	return cmp.Or(cmp.Compare(b.evidence, a.evidence), cmp.Compare(a.old.node.ID, b.old.node.ID), cmp.Compare(a.now.node.ID, b.now.node.ID))
}

// NewMatcher prepares to find elements of the page old on the page now.
func NewMatcher(old, now *page.Page) *Matcher {
	m := &Matcher{options: map[*profile][]pair{}, partner: map[*profile]pair{}}
	var both sync.WaitGroup
	both.Go(func() { m.old = NewIndex(old) })
	m.now = NewIndex(now)
	both.Wait()
	return m
}

// Find returns what became of an element of the old page.
func (m *Matcher) Find(n *dom.Node) Answer {
	f := &m.old.profiles[n.ID]
	m.settle(f)
	won, ok := m.partner[f]
	if !ok {
		if options := m.optionsOf(f); len(options) > 0 {
			return Answer{Reasons: []string{"each element like it is a better match for another old element"}}
		}
		return Answer{Reasons: append([]string{"no element is enough like it"}, m.successorOf(f)...)}
	}
	t := m.weigh(f, won.now, true)
	lead := won.evidence - m.runnerUp(won)
	return Answer{Element: won.now.node, Confidence: confidence(won.evidence-enoughToMatch, lead), Reasons: t.reasons()}
}

// successorOf names a new element at the lost one's path. Whether that is a rewording or another action, only a person can tell.
func (m *Matcher) successorOf(f *profile) []string {
	for _, id := range m.now.routes.byPath[f.place.path] {
		if n := m.now.profiles[id].node; !m.IsClaimed(n) {
			return []string{"in its place is " + m.now.page.Excerpt(n)}
		}
	}
	return nil
}

// runnerUp returns the evidence for the best other element that no old one has a claim to.
func (m *Matcher) runnerUp(won pair) float64 {
	const mostRivals = 4
	options := m.optionsOf(won.old)
	for _, rival := range options[:min(len(options), mostRivals)] {
		m.settle(rival.now)
		if m.partner[rival.now].old == nil {
			return rival.evidence
		}
	}
	return math.Inf(-1)
}

// settle follows best choices from f until two elements choose each other, and pairs
// them, until f has a partner or no option. Each link is better than the last, so it ends.
func (m *Matcher) settle(f *profile) {
	type link struct {
		element *profile
		via     pair
	}
	for chain := []link{{element: f}}; len(chain) > 0; {
		last := chain[len(chain)-1]
		best, ok := m.bestFree(last.element)
		_, taken := m.partner[last.element]
		switch {
		case taken, !ok && last.via.old == nil:
			chain = chain[:len(chain)-1]
		case ok && (last.via.old == nil || better(best, last.via) < 0):
			chain = append(chain, link{best.other(last.element), best})
		default:
			if _, lost := m.partner[last.via.other(last.element)]; !lost {
				m.partner[last.via.old], m.partner[last.via.now] = last.via, last.via
			}
			chain = chain[:len(chain)-1]
		}
	}
}

func (m *Matcher) bestFree(f *profile) (pair, bool) {
	if _, taken := m.partner[f]; taken {
		return pair{}, false
	}
	for _, option := range m.optionsOf(f) {
		if _, taken := m.partner[option.other(f)]; !taken {
			return option, true
		}
	}
	return pair{}, false
}

func (m *Matcher) optionsOf(f *profile) []pair {
	options, known := m.options[f]
	if known {
		return options
	}
	home, away := m.old, m.now
	isOld := int(f.node.ID) < len(m.old.profiles) && f == &m.old.profiles[f.node.ID]
	if !isOld {
		home, away = away, home
	}
	for _, candidate := range away.candidates(home.placed(f)) {
		option := pair{old: f, now: candidate}
		if !isOld {
			option = pair{old: candidate, now: f}
		}
		option.evidence = m.weigh(option.old, option.now, false).total
		if option.evidence >= enoughToMatch {
			options = append(options, option)
		}
	}
	slices.SortFunc(options, better)
	m.options[f] = options
	return options
}

func (m *Matcher) weigh(old, now *profile, explain bool) tally {
	t := tally{from: m.old, to: m.now, explain: explain}
	t.own(old, now)
	if t.total+mostFromPlace >= enoughToMatch {
		t.surroundings(m.old.placed(old).place, m.now.placed(now).place, old.link.whole != 0)
	}
	return t
}

// confidence grows with the evidence beyond what is enough, and with the lead over the runner-up.
func confidence(surplus, lead float64) float64 {
	logistic := func(x float64) float64 { return 1 / (1 + math.Exp(-x)) }
	return math.Floor(100*logistic(surplusSlope*surplus)*logistic(leadSlope*lead)) / 100
}

// IsClaimed reports whether an element of the new page is the match of some old one.
func (m *Matcher) IsClaimed(n *dom.Node) bool {
	f := &m.now.profiles[n.ID]
	m.settle(f)
	return m.partner[f].old != nil
}
