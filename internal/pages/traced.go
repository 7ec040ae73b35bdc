package pages

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"sync"

	"github.com/dgx-lint/dgx-lint/internal/base/memo"
	"github.com/dgx-lint/dgx-lint/internal/base/parallel"
	"github.com/dgx-lint/dgx-lint/internal/live/freeze"
	"github.com/dgx-lint/dgx-lint/internal/project/config"
	"github.com/dgx-lint/dgx-lint/internal/web/trace"
)

// IsTrace reports whether a path stands for traces: it is a zip, one page in a zip, or a folder.
func IsTrace(path string) bool {
	file, _ := config.CutMoment(path)
	info, err := os.Stat(path)
	return trace.IsZip(file) || err == nil && info.IsDir()
}

// tracedPages remembers the traces that stand for pages. It is safe to use from many goroutines.
type tracedPages struct {
	read   memo.Shared[[]*trace.Moment]
	byName sync.Map
}

// spread returns a page for each moment of an entry's traces, or for the one that it names after a #.
func (t *tracedPages) spread(entry config.Page) (pages []config.Page, err error) {
	path, wanted := config.CutMoment(entry.Snapshot)
	if !entry.Given {
		if err := config.Confine(cmp.Or(entry.Root, filepath.Dir(path)), path); err != nil {
			return nil, err
		}
	}
	moments, err := t.read.Get(entry.Snapshot, func() ([]*trace.Moment, error) { return MomentsOf(entry.Snapshot) })
	for _, m := range moments {
		t.byName.Store(m.Name(), m)
		page := config.Page{Name: filepath.ToSlash(m.Name()), Snapshot: m.Name(), Route: m.Route(), Root: entry.Root, Given: entry.Given}
		if wanted != "" {
			// No key must hold in every state of a run, but it may be bound to one.
			page.Keys, page.Tags = entry.Keys, entry.Tags
		}
		pages = append(pages, page)
	}
	return pages, err
}

// SceneOf returns a page of a trace, with the secrets of the whole trace.
func SceneOf(m *trace.Moment) (freeze.Input, error) {
	p, err := m.Page()
	if err != nil {
		return freeze.Input{}, err
	}
	in := freeze.InputOf(p)
	in.Secrets = m.Trace().Secrets
	return in, nil
}

// MomentsOf returns the distinct pages of a zip or a folder, or the one that the name ends in. It returns at least one, or an error.
func MomentsOf(name string) (moments []*trace.Moment, err error) {
	path, wanted := config.CutMoment(name)
	refs, err := trace.Find(path)
	traces, failures := make([]*trace.Trace, len(refs)), make([]error, len(refs))
	parallel.Each(parallel.Cores(), len(refs), func(_, i int) { traces[i], failures[i] = refs[i].Read() })
	if err := cmp.Or(err, errors.Join(failures...)); err != nil {
		return nil, err
	}
	seen := map[uint64]bool{}
	for _, t := range traces {
		if m := t.Moment(wanted); m != nil {
			return []*trace.Moment{m}, nil
		}
		for _, m := range t.Moments {
			if wanted == "" && !seen[m.Shape] {
				seen[m.Shape], moments = true, append(moments, m)
			}
		}
	}
	if len(moments) == 0 {
		return nil, fmt.Errorf("%s: the trace holds no such page; dgx-lint resolve %s names them", name, path)
	}
	return moments, nil
}
