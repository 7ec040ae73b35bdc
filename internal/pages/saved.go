package pages

import (
	"cmp"
	"context"
	"fmt"
	"iter"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"github.com/dgx-lint/dgx-lint/internal/live/freeze"
	"github.com/dgx-lint/dgx-lint/internal/locator/bridge"
	"github.com/dgx-lint/dgx-lint/internal/project/config"
	"github.com/dgx-lint/dgx-lint/internal/web/trace"
	"github.com/dgx-lint/dgx-lint/rules"
	"github.com/dgx-lint/dgx-lint/snapshots"
)

// SharedBudget is the Saved.Budget of one run: enough for maps to share the pages that they have in common.
const SharedBudget = 1 << 20

// Saved is the Source of saved pages. It keeps the most recently used ones parsed while their files do not change.
type Saved struct {
	// Budget is the bytes of HTML to keep. A parsed page takes up to forty times its size.
	Budget int64

	mutex sync.Mutex
	// recent ends with the most recently used.
	recent []*savedPage
	traces tracedPages
}

type savedPage struct {
	savedFile
	load func() (*snapshots.Page, error)
}

type savedFile struct {
	path, root string
	size       int64
	modified   time.Time
}

// Pages returns the entry if it has a snapshot, or for a trace, each distinct page in it.
func (s *Saved) Pages(entry config.Page) ([]config.Page, error) {
	if entry.Snapshot == "" {
		return nil, nil
	}
	if IsTrace(entry.Snapshot) {
		return s.traces.spread(entry)
	}
	return []config.Page{entry}, nil
}

// Prepare has nothing to do, since a saved page is the same for every file.
func (s *Saved) Prepare(context.Context, iter.Seq[Reader]) error { return nil }

// Illustrate adds nothing, since findings point into the saved files.
func (s *Saved) Illustrate([]rules.Finding) error { return nil }

// Offline returns the source itself.
func (s *Saved) Offline() Source { return s }

// Open reads a page's snapshot.
func (s *Saved) Open(_ context.Context, entry config.Page) (Reading, error) {
	if ref, isTraced := s.traces.byName.Load(entry.Snapshot); isTraced {
		p, err := ref.(*trace.Moment).Page()
		return Reading{Page: p}, err
	}
	loaded, err := s.load(entry)
	return Reading{Page: bridge.Page(loaded)}, err
}

// Scene reads a page's snapshot with its style sheets.
func (s *Saved) Scene(_ context.Context, entry config.Page) (freeze.Input, error) {
	if ref, isTraced := s.traces.byName.Load(entry.Snapshot); isTraced {
		return SceneOf(ref.(*trace.Moment))
	}
	loaded, err := s.load(entry)
	if err != nil {
		return freeze.Input{}, err
	}
	return freeze.InputOf(bridge.Page(loaded)), nil
}

func (s *Saved) load(page config.Page) (*snapshots.Page, error) {
	info, err := os.Stat(page.Snapshot)
	if err != nil {
		return nil, err
	}
	if !page.Given {
		if !info.Mode().IsRegular() {
			return nil, fmt.Errorf("%s: not a regular file", page.Snapshot)
		}
		if err := config.Confine(cmp.Or(page.Root, filepath.Dir(page.Snapshot)), page.Snapshot); err != nil {
			return nil, err
		}
	}
	return s.use(savedFile{page.Snapshot, page.Root, info.Size(), info.ModTime()}).load()
}

func (s *Saved) use(file savedFile) *savedPage {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	page := &savedPage{file, sync.OnceValues(func() (*snapshots.Page, error) {
		return snapshots.Load(file.path, snapshots.Options{Root: file.root})
	})}
	if i := slices.IndexFunc(s.recent, func(p *savedPage) bool { return p.path == file.path }); i >= 0 {
		if s.recent[i].savedFile == file {
			page = s.recent[i]
		}
		s.recent = slices.Delete(s.recent, i, i+1)
	}
	keepFrom, total := len(s.recent), file.size
	for keepFrom > 0 && total+s.recent[keepFrom-1].size <= s.Budget {
		keepFrom--
		total += s.recent[keepFrom].size
	}
	s.recent = append(slices.Delete(s.recent, 0, keepFrom), page)
	return page
}

// Forget drops every page, as is due when a style sheet or a frame may have changed.
func (s *Saved) Forget() {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.recent = nil
	s.traces.read.Clear()
}
