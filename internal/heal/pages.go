package heal

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"hash/maphash"
	"os"
	"path/filepath"
	"slices"
	"sync"

	"github.com/dgx-lint/dgx-lint/internal/base/parallel"
	"github.com/dgx-lint/dgx-lint/internal/evidence"
	"github.com/dgx-lint/dgx-lint/internal/keys/keyset"
	"github.com/dgx-lint/dgx-lint/internal/locator/bridge"
	"github.com/dgx-lint/dgx-lint/internal/pages"
	"github.com/dgx-lint/dgx-lint/internal/project/config"
	"github.com/dgx-lint/dgx-lint/internal/run/survey"
	"github.com/dgx-lint/dgx-lint/internal/web/dom"
	"github.com/dgx-lint/dgx-lint/internal/web/page"
	"github.com/dgx-lint/dgx-lint/snapshots"
)

// version is the application's pages before or after a change.
type version struct {
	path  string
	run   *survey.Run
	pages []*state
	// byShape has the pages of the traces.
	byShape map[uint64]*state
}

// state is one page of a version.
type state struct {
	version *version
	// file is a saved page's path within its folder. A page of a trace has a route in its place.
	file, route string
	open        func() (*page.Page, error)

	err error
	// features are the sorted hashes of its elements, and counts has what each subject matches there.
	features []uint64
	counts   []count
}

func readVersion(ctx context.Context, path, root string, options survey.Options) (*version, error) {
	v := &version{path: path, byShape: map[uint64]*state{}}
	files, folder := []string{path}, filepath.Dir(path)
	info, err := os.Stat(path)
	if err == nil && info.IsDir() {
		files, err = config.PagesIn(path)
		folder = path
	}
	if err != nil {
		return nil, err
	}
	for _, file := range slices.DeleteFunc(slices.Clone(files), pages.IsTrace) {
		s := &state{version: v, file: config.Relative(folder, file), open: func() (*page.Page, error) { return openSaved(file, root) }}
		if len(files) == 1 {
			s.open = sync.OnceValues(s.open) // It may be a pipe, which can be read only once.
		}
		v.pages = append(v.pages, s)
	}
	if v.run, err = survey.Of(ctx, slices.DeleteFunc(files, func(file string) bool { return !pages.IsTrace(file) }), options); err != nil {
		return nil, err
	}
	for _, ref := range v.run.States {
		v.byShape[ref.Shape] = &state{version: v, route: ref.Route, open: ref.Open}
		v.pages = append(v.pages, v.byShape[ref.Shape])
	}
	if err := errors.Join(v.run.Failures...); err != nil || len(v.pages) > 0 {
		return v, err
	}
	return nil, fmt.Errorf("%s holds no saved page and no trace", path)
}

func openSaved(file, root string) (*page.Page, error) {
	loaded, err := snapshots.Load(file, snapshots.Options{Root: root})
	if err != nil {
		return nil, err
	}
	return bridge.Page(loaded), evidence.RefuseBlank(bridge.Page(loaded))
}

func (v *version) failures() (err error) {
	for _, s := range v.pages {
		err = errors.Join(err, s.err)
	}
	return err
}

func (s *state) describe() {
	p, err := s.open()
	if s.err = err; err == nil {
		s.features = featuresOf(p)
	}
}

var seed = maphash.MakeSeed()

// featuresOf describes each element in several small ways, so that a new class or a new text changes only a part.
func featuresOf(p *page.Page) (features []uint64) {
	add := func(parts ...string) {
		features = append(features, maphash.Comparable(seed, [3]string(append(parts, "", "")[:3])))
	}
	for _, n := range p.DOM().Elements {
		add(n.Name, cmp.Or(n.ParentOrHost(), n).Name, n.Attr("role"))
		for _, a := range n.Attrs {
			add(n.Name, a.Key, a.Val)
		}
		for child := n.FirstChild; child != nil; child = child.Next {
			if child.Kind == dom.Text {
				add(child.Data())
			}
		}
	}
	slices.Sort(features)
	return slices.Clip(slices.Compact(features))
}

// likeness is the Jaccard index of two pages' features.
func likeness(a, b []uint64) float64 {
	shared := 0
	for i, j := 0, 0; i < len(a) && j < len(b); {
		order := cmp.Compare(a[i], b[j])
		if order == 0 {
			shared++
		}
		if order <= 0 {
			i++
		}
		if order >= 0 {
			j++
		}
	}
	return float64(shared) / float64(max(len(a)+len(b)-shared, 1))
}

// pair is a new page, and the old one that it most likely was.
type pair struct {
	old, now *state
	likeness float64
	// isAlone is set for two saved pages that are each all of their version.
	isAlone bool
}

// leastLikeness keeps a page that is new altogether from being paired.
const leastLikeness = 0.2

// pairPages starts from the new pages, since a run that failed has not reached all that the old one did.
// The pairs that are most alike come first.
func pairPages(old, now *version) (pairs []pair) {
	if len(old.pages) == 1 && len(now.pages) == 1 {
		return []pair{{old: old.pages[0], now: now.pages[0], isAlone: now.pages[0].file != ""}}
	}
	all := slices.Concat(old.pages, now.pages)
	parallel.Each(parallel.Cores(), len(all), func(_, i int) { all[i].describe() })
	for _, n := range now.pages {
		namesakes := slices.DeleteFunc(slices.Clone(old.pages), func(o *state) bool { return o.file != n.file || o.route != n.route })
		candidates, best := namesakes, pair{now: n, likeness: -1}
		if len(namesakes) == 0 {
			candidates = old.pages
		}
		for _, o := range candidates {
			if alike := likeness(o.features, n.features); alike > best.likeness {
				best.old, best.likeness = o, alike
			}
		}
		isNamed := len(namesakes) > 0 && n.file != ""
		if isNamed || best.likeness >= leastLikeness {
			pairs = append(pairs, best)
		}
	}
	slices.SortStableFunc(pairs, func(a, b pair) int { return cmp.Compare(b.likeness, a.likeness) })
	return pairs
}

// hasFailedWith reports whether the version's run came as far as a locator, and failed there.
func (v *version) hasFailedWith(k *keyset.Key) bool {
	return slices.ContainsFunc(v.run.Queries, func(q *survey.Query) bool {
		return v.run.Fails(q.Call.Selector) && q.Locator.Strategy.Query == k.Locators[0].Strategy.Query
	})
}
