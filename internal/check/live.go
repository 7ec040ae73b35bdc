package check

import (
	"context"
	"errors"
	"io/fs"
	"slices"

	"github.com/dgx-lint/dgx-lint/internal/base/source"
	"github.com/dgx-lint/dgx-lint/internal/base/words"
	"github.com/dgx-lint/dgx-lint/internal/jsonfile/jsondoc"
	"github.com/dgx-lint/dgx-lint/internal/live"
	"github.com/dgx-lint/dgx-lint/internal/live/browser"
	"github.com/dgx-lint/dgx-lint/internal/locator/bridge"
	"github.com/dgx-lint/dgx-lint/internal/project/config"
	"github.com/dgx-lint/dgx-lint/snapshots"
)

// Live is the Source that reads each page with an address from a browser, and the others from
// their snapshots. It visits a page once, for all the files that are checked against it.
type Live struct {
	Saved   Source
	Browser browser.Options
	// Flags override the configuration's settings.
	Flags live.Settings
	// Screenshots is the folder for pictures of findings, or "".
	Screenshots string
	// Progress, if it is set, is called from any goroutine as each page is done.
	Progress func(done, total int)

	visits []*visit
	byPage map[pageIdentity]*visit
}

type pageIdentity struct {
	node *jsondoc.Value
	url  string
}

// visit is one live page, with who waits for it and what came of it.
type visit struct {
	target  live.Target
	readers []reader

	// first is the page before any retry; nil if there was none.
	first, last *snapshots.Page
	pictures    map[pictureKey][]byte
	err         error
}

// reader is a file that is checked against a live page.
type reader struct {
	text *source.File
	page config.Page
	// complete reports whether a page has all that the file expects there.
	complete func(*snapshots.Page) bool
}

// Has reports whether the page has an address or a snapshot.
func (l *Live) Has(page config.Page) bool { return page.URL != "" || l.Saved.Has(page) }

// Open returns a page that Checker.Visit has read.
func (l *Live) Open(ctx context.Context, page config.Page) (*snapshots.Page, error) {
	if v := l.visitOf(page); v != nil {
		return v.last, v.err
	}
	return l.Saved.Open(ctx, page)
}

func (l *Live) visitOf(page config.Page) *visit { return l.byPage[pageIdentity{page.Node, page.URL}] }

// Visit reads the live pages of one file, if the source is Live. With keys, it waits for those alone.
func (c *Checker) Visit(ctx context.Context, name string, data []byte, keys []string) error {
	l, ok := c.Source.(*Live)
	if !ok {
		return nil
	}
	return c.visit(ctx, l, []*source.File{source.Decode(name, data)}, keys)
}

func (c *Checker) visit(ctx context.Context, l *Live, files []*source.File, keys []string) error {
	l.visits, l.byPage = nil, map[pageIdentity]*visit{}
	for _, text := range files {
		if err := c.expect(l, text, keys); err != nil {
			return err
		}
	}
	if len(l.visits) == 0 {
		return errNoAddress
	}
	return live.Each(ctx, l.Browser, len(l.visits), l.Progress, func(ctx context.Context, session *live.Session, i int) {
		v := l.visits[i]
		v.err = session.Visit(ctx, v.target, func(open *live.Visit) error {
			if err := v.look(ctx, open); err != nil || l.Screenshots == "" {
				return err
			}
			return c.photograph(ctx, v, open)
		})
	})
}

var errNoAddress = errors.New(`there is no live page to check: give a map's page a "url" in ` + config.FileName + ", or pass --url")

// expect notes what a file needs of its live pages. A file that cannot be read is left for the check to report.
func (c *Checker) expect(l *Live, text *source.File, keys []string) error {
	project, pages, err := c.PagesOf(text.Name)
	if err != nil {
		return nil //nolint:nilerr // the check of that file fails with it, and the other files go on
	}
	needs := needsOf(text, keys)
	needs.tiers = project.Tiers()
	for _, page := range pages {
		if page.URL == "" {
			continue
		}
		v := l.visitOf(page)
		if v == nil {
			v = &visit{}
			if v.target, err = live.TargetOf(project, page, l.Flags); err != nil {
				return err
			}
			l.visits, l.byPage[pageIdentity{page.Node, page.URL}] = append(l.visits, v), v
		}
		v.readers = append(v.readers, reader{text, page, needs.on(page, pages)})
		if needs.selectors != nil {
			v.target.Maps = append(v.target.Maps, needs.selectors)
		}
	}
	return nil
}

func (v *visit) look(ctx context.Context, open *live.Visit) (err error) {
	var first *snapshots.Page
	v.last, err = open.Look(ctx, func(page *snapshots.Page) bool {
		if first == nil {
			first = page
		} else {
			v.first = first
		}
		return !slices.ContainsFunc(v.readers, func(r reader) bool { return !r.complete(page) })
	})
	return err
}

// visitTargets is Visit for the files of a run.
func (c *Checker) visitTargets(ctx context.Context, targets []target, o Options) error {
	l, ok := c.Source.(*Live)
	if !ok {
		return nil
	}
	var files []*source.File
	for _, t := range targets {
		data, err := read(t, o.Buffer)
		if err != nil {
			continue
		}
		text := source.Decode(t.path, data)
		if doc, err := jsondoc.Parse(text); err == nil && kindOf(doc, t.named).name != "" {
			files = append(files, text)
		}
	}
	// With nothing to check, the run has a better message.
	if err := c.visit(ctx, l, files, nil); !errors.Is(err, errNoAddress) || len(files) > 0 && !o.Changed {
		return err
	}
	return nil
}

// compareLive adds to a map's evidence how its live pages differ from their first readings and their snapshots.
func (f *File) compareLive(ctx context.Context) {
	l, ok := f.checker.Source.(*Live)
	if !ok {
		return
	}
	e := f.Input.Evidence
	for i, page := range f.Pages {
		v := l.visitOf(page)
		if v == nil || e.Pages[i].Err != nil {
			continue
		}
		if v.first != nil {
			e.CompareWithFirst(i, v.last, v.first)
		}
		if !l.Saved.Has(page) {
			continue
		}
		switch saved, err := l.Saved.Open(ctx, page); {
		case errors.Is(err, fs.ErrNotExist):
			f.Notes = append(f.Notes, words.Error(err)+"; dgx-lint snapshot saves it")
		case err != nil:
			f.Failures = append(f.Failures, err)
		default:
			e.CompareWithSnapshot(i, v.last, saved)
		}
	}
}

// maskLive takes out of the findings any credential that a live page has shown.
func (f *File) maskLive() {
	l, ok := f.checker.Source.(*Live)
	if !ok {
		return
	}
	for _, page := range f.Pages {
		v := l.visitOf(page)
		if v == nil || v.last == nil {
			continue
		}
		mask := bridge.Page(v.last).Mask
		for i := range f.Findings {
			f.Findings[i].Message, f.Findings[i].Help = mask(f.Findings[i].Message), mask(f.Findings[i].Help)
		}
	}
}
