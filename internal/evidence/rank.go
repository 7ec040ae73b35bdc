package evidence

import (
	"cmp"

	"github.com/dgx-lint/dgx-lint/internal/keys/keyset"
)

// rank orders the outcomes of one key on different pages. Its fields count in their order, and less is better.
type rank struct {
	misfit      float64
	standing    standing
	doubtful    int
	winner      int
	several     int
	disagreeing int
	hidden      int
	dead        int
}

// standing is how far the search for a key got.
type standing int

const (
	asExpected standing = iota
	perhapsMissed
	searchedInVain
	frameNotSaved
	scopeMissed
	unwanted
)

func (a rank) compare(b rank) int {
	return cmp.Or(
		cmp.Compare(a.misfit, b.misfit),
		cmp.Compare(a.standing, b.standing),
		cmp.Compare(a.doubtful, b.doubtful),
		cmp.Compare(a.winner, b.winner),
		cmp.Compare(a.several, b.several),
		cmp.Compare(a.disagreeing, b.disagreeing),
		cmp.Compare(a.hidden, b.hidden),
		cmp.Compare(a.dead, b.dead),
	)
}

func rankOf(o *Outcome) rank {
	r := rank{misfit: -o.fit, standing: standingOf(o)}
	if o.Index < 0 {
		return r
	}
	r.winner = o.Index
	if o.Uncertain != "" || o.InBrowser != nil {
		r.doubtful = 1
	}
	if o.Attempts[o.Index].Count > 1 {
		r.several = 1
	}
	if o.Hidden {
		r.hidden = 1
	}
	for _, fallback := range o.Attempts[o.Index+1:] {
		if fallback.Count == 0 {
			r.dead++
		} else if !fallback.Agrees {
			r.disagreeing++
		}
	}
	return r
}

func standingOf(o *Outcome) standing {
	switch {
	case o.Index >= 0 && o.Key.Miss == keyset.Absent:
		return unwanted
	case o.Index >= 0:
		return asExpected
	case o.lacksFrame:
		return frameNotSaved
	case o.Blocked:
		return scopeMissed
	case o.Uncertain != "" || o.InBrowser != nil:
		return perhapsMissed
	}
	return searchedInVain
}
