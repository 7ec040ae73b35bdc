package check

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/dgx-lint/dgx-lint/internal/base/parallel"
	"github.com/dgx-lint/dgx-lint/internal/project/config"
	"github.com/dgx-lint/dgx-lint/internal/web/trace"
)

// IsTrace reports whether a path stands for traces: it is a zip, one page in a zip, or a folder.
func IsTrace(path string) bool {
	file, _ := config.CutMoment(path)
	info, err := os.Stat(path)
	return trace.IsZip(file) || err == nil && info.IsDir()
}

// ReadTraces reads all traces of a zip or a folder at once. Some may be read though others fail.
func ReadTraces(path string) ([]*trace.Trace, error) {
	refs, err := trace.Find(path)
	traces, failures := make([]*trace.Trace, len(refs)), make([]error, len(refs))
	parallel.Each(parallel.Cores(), len(refs), func(_, i int) { traces[i], failures[i] = refs[i].Read() })
	return slices.DeleteFunc(traces, func(t *trace.Trace) bool { return t == nil }), cmp.Or(err, errors.Join(failures...))
}

// DistinctMoments returns each state of a page once, however many traces have it.
func DistinctMoments(traces []*trace.Trace) (moments []*trace.Moment) {
	seen := map[uint64]bool{}
	for _, t := range traces {
		for _, m := range t.Moments {
			if !seen[m.Shape] {
				seen[m.Shape] = true
				moments = append(moments, m)
			}
		}
	}
	return moments
}

// tracedPages remembers the traces that stand for pages. It is safe to use from many goroutines.
type tracedPages struct {
	mutex  sync.Mutex
	traces map[string][]*trace.Trace
	byName map[string]*trace.Moment
}

// spread returns a page for each moment of an entry's traces, or for the one that it names after a #.
func (t *tracedPages) spread(entry config.Page) (pages []config.Page, err error) {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	path, wanted := config.CutMoment(entry.Snapshot)
	if !entry.Given {
		if err := config.Confine(cmp.Or(entry.Root, filepath.Dir(path)), path); err != nil {
			return nil, err
		}
	}
	if t.traces == nil {
		t.traces, t.byName = map[string][]*trace.Trace{}, map[string]*trace.Moment{}
	}
	if t.traces[path] == nil {
		read, err := ReadTraces(path)
		if err != nil {
			return nil, err
		}
		t.traces[path] = read
	}
	moments, err := momentsNamed(entry.Snapshot, t.traces[path])
	for _, m := range moments {
		t.byName[m.Name()] = m
		page := config.Page{Name: filepath.ToSlash(m.Name()), Snapshot: m.Name(), Root: entry.Root, Given: entry.Given}
		if wanted != "" {
			// No key must hold in every state of a run, but it may be bound to one.
			page.Keys, page.Tags = entry.Keys, entry.Tags
		}
		pages = append(pages, page)
	}
	return pages, err
}

// MomentsOf returns the pages of a zip or a folder, or the one that the name ends in. It returns at least one, or an error.
func MomentsOf(name string) ([]*trace.Moment, error) {
	path, _ := config.CutMoment(name)
	traces, err := ReadTraces(path)
	if err != nil {
		return nil, err
	}
	return momentsNamed(name, traces)
}

func momentsNamed(name string, traces []*trace.Trace) ([]*trace.Moment, error) {
	path, wanted := config.CutMoment(name)
	moments := DistinctMoments(traces)
	if wanted != "" {
		moments = momentOfCall(traces, wanted)
	}
	if len(moments) == 0 {
		return nil, fmt.Errorf("%s: the trace holds no such page; dgx-lint resolve %s names them", name, path)
	}
	return moments, nil
}

// momentOfCall finds the page that a name ends in, or the one that decided the call of that id.
func momentOfCall(traces []*trace.Trace, wanted string) []*trace.Moment {
	for _, t := range traces {
		moments := slices.Clone(t.Moments)
		for _, c := range t.Calls {
			if c.ID == wanted && len(c.Moments) > 0 {
				return c.Moments[:1]
			}
			moments = append(moments, c.Moments...)
		}
		if i := slices.IndexFunc(moments, func(m *trace.Moment) bool { return strings.HasSuffix(m.Name(), "#"+wanted) }); i >= 0 {
			return moments[i : i+1]
		}
	}
	return nil
}

func (t *tracedPages) moment(name string) *trace.Moment {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	return t.byName[name]
}

func (t *tracedPages) forget() {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	t.traces = nil
}
