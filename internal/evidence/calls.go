package evidence

import (
	"runtime"

	"github.com/dgx-lint/dgx-lint/internal/keys/keyset"
	"github.com/dgx-lint/dgx-lint/internal/web/page"
)

// Observe returns the outcome of a call on its page. Only with examine are its elements described, and a miss explained.
func Observe(p *page.Page, r *keyset.Result, examine bool) *Outcome {
	o := unstyledOutcomeOf(p, r)
	o.Page, o.Bound = p.Name(), true
	if examine {
		newExaminer(p).examine(o)
	}
	return o
}

// Observed is what the calls of a run show of one key.
type Observed struct {
	Key *keyset.Key
	// Outcome may be nil.
	Outcome *Outcome
	Present bool
	// Pages are those on which a replacement is verified.
	Pages []Opener
}

// OfCalls returns the evidence of keys that have been observed.
func OfCalls(set *keyset.Set, observed []Observed) *Evidence {
	e := &Evidence{
		Judged: map[*keyset.Key][]*Outcome{}, Present: map[*keyset.Key]bool{}, usedOn: map[*keyset.Key][]int{},
		keys: set.Keys, resolve: set.Resolve, slots: make(chan struct{}, runtime.GOMAXPROCS(0)),
	}
	for _, seen := range observed {
		e.Present[seen.Key] = seen.Present
		if seen.Outcome == nil {
			continue
		}
		o := *seen.Outcome
		o.Key, o.pageIndex = seen.Key, len(e.openers)
		e.Judged[seen.Key] = []*Outcome{&o}
		e.usedOn[seen.Key] = []int{}
		for _, opener := range seen.Pages {
			e.usedOn[seen.Key] = append(e.usedOn[seen.Key], len(e.openers))
			e.openers, e.Pages = append(e.openers, opener), append(e.Pages, PageState{Name: opener.Name})
		}
	}
	return e
}
