package check

import (
	"context"
	"errors"
	"io/fs"
	"strings"
	"sync"

	"github.com/dgx-lint/dgx-lint/internal/base/words"
	"github.com/dgx-lint/dgx-lint/internal/evidence"
	"github.com/dgx-lint/dgx-lint/internal/keys/keyset"
	"github.com/dgx-lint/dgx-lint/internal/pages"
	"github.com/dgx-lint/dgx-lint/internal/web/page"
)

// heldPages is how many pages a file may keep open while it is checked. With more, it opens them again as it needs them.
const heldPages = 4

// gather resolves the file's keys on its pages, and tallies the outcome.
func gather(ctx context.Context, f *File) error {
	if len(f.Pages) == 0 || f.Broken {
		return nil
	}
	options := evidence.Options{Slots: f.checker.slots, Coverage: f.checker.Coverage, Resolve: f.resolve}
	// Only the pages that have more than one state are kept, and a browser holds those anyway.
	varying := make([]*pages.Reading, len(f.Pages))
	f.Evidence = evidence.Gather(f.Keys, f.openers(ctx, varying), options)
	for i, state := range f.Evidence.Pages {
		f.used(f.Pages[i], state)
		if varying[i] != nil && state.Err == nil {
			f.compareStates(i, varying[i])
		}
	}
	f.OnPages = len(f.Evidence.Judged)
	for k, outcomes := range f.Evidence.Judged {
		if winner := outcomes[0].Index; winner >= 0 {
			// A clone, since the type is a piece of the file's text, and the tally outlives that.
			f.Wins[strings.Clone(k.Locators[winner].Strategy.Type)]++
		}
	}
	return nil
}

// Resolve resolves some of the file's keys on a page.
func (f *File) Resolve(p *page.Page, keys []*keyset.Key) []*keyset.Result {
	if f.resolve != nil {
		return f.resolve(p, keys)
	}
	return f.Keys.Resolve(p, keys)
}

// Look resolves one key on every page, and describes all that it matches.
func (f *File) Look(ctx context.Context, k *keyset.Key) *evidence.Evidence {
	options := evidence.Options{Slots: f.checker.slots, Everywhere: true, Only: []*keyset.Key{k}, Resolve: f.resolve}
	return evidence.Gather(f.Keys, f.openers(ctx, make([]*pages.Reading, len(f.Pages))), options)
}

// openers notes in varying each reading that has more than its page.
func (f *File) openers(ctx context.Context, varying []*pages.Reading) []evidence.Opener {
	openers := make([]evidence.Opener, len(f.Pages))
	for i, entry := range f.Pages {
		opener := evidence.Opener{Name: entry.Name}
		opener.Open = func() (*page.Page, error) {
			reading, err := f.checker.Source.Open(ctx, entry)
			if reading.Early != nil || reading.Saved != nil || reading.Mask != nil {
				varying[i] = &reading
			}
			return reading.Page, err
		}
		if len(openers) <= heldPages {
			opener.Open = sync.OnceValues(opener.Open)
		}
		if f.binds != nil {
			opener.Binds = f.binds(entry)
		}
		if f.admits != nil {
			opener.Admits = func(k *keyset.Key) bool { return f.admits(f, entry, k) }
		}
		openers[i] = opener
	}
	return openers
}

// compareStates adds to the evidence how a page differs from its first reading and from its snapshot.
func (f *File) compareStates(index int, reading *pages.Reading) {
	if reading.Mask != nil {
		f.masks = append(f.masks, reading.Mask)
	}
	if reading.Early != nil {
		f.Evidence.CompareWithFirst(index, reading.Page, reading.Early)
	}
	if reading.Saved == nil {
		return
	}
	switch saved, err := reading.Saved(); {
	case errors.Is(err, fs.ErrNotExist):
		f.Notes = append(f.Notes, words.Error(err)+"; dgx-lint snapshot saves it")
	case err != nil:
		f.Failures = append(f.Failures, err)
	default:
		f.Evidence.CompareWithSnapshot(index, reading.Page, saved)
	}
}
