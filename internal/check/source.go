package check

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"github.com/dgx-lint/dgx-lint/internal/project/config"
	"github.com/dgx-lint/dgx-lint/snapshots"
)

// Source opens pages. It must be safe to use from many goroutines.
type Source interface {
	// Has reports whether the source can open a page at all, as saved files cannot one with only an address.
	Has(page config.Page) bool
	// Open may be called several times for a page. Its error names the page.
	Open(ctx context.Context, page config.Page) (*snapshots.Page, error)
}

// SharedBudget is the Saved.Budget of one run: enough for maps to share the pages that they have in common.
const SharedBudget = 1 << 20

// Saved is the Source of saved pages. It keeps the most recently used ones parsed while their files do not change.
type Saved struct {
	// Budget is the bytes of HTML to keep. A parsed page takes up to forty times its size.
	Budget int64

	mutex sync.Mutex
	// recent ends with the most recently used.
	recent []*savedPage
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

// Has reports whether the page has a snapshot.
func (s *Saved) Has(page config.Page) bool { return page.Snapshot != "" }

// Open reads a page's snapshot.
func (s *Saved) Open(_ context.Context, page config.Page) (*snapshots.Page, error) {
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
}
