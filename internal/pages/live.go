package pages

import (
	"context"
	"errors"
	"iter"
	"slices"

	"github.com/dgx-lint/dgx-lint/internal/jsonfile/jsondoc"
	"github.com/dgx-lint/dgx-lint/internal/live"
	"github.com/dgx-lint/dgx-lint/internal/live/browser"
	"github.com/dgx-lint/dgx-lint/internal/live/freeze"
	"github.com/dgx-lint/dgx-lint/internal/locator/bridge"
	"github.com/dgx-lint/dgx-lint/internal/project/config"
	"github.com/dgx-lint/dgx-lint/internal/web/page"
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
	// KeepsScenes also reads the style sheets of each page, which Scene needs.
	KeepsScenes bool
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
	first, last *page.Page
	pictures    map[pictureKey][]byte
	err         error
	scene       freeze.Input
	// sceneErr costs the page its picture, and not its check.
	sceneErr error
}

// reader is a file, with its entry for a live page.
type reader struct {
	Reader
	entry config.Page
}

// Pages returns an entry with an address as it is.
func (l *Live) Pages(entry config.Page) ([]config.Page, error) {
	if entry.URL != "" {
		return []config.Page{entry}, nil
	}
	return l.Saved.Pages(entry)
}

// Offline returns the source of the snapshots.
func (l *Live) Offline() Source { return l.Saved }

// Open returns a page that Prepare has read.
func (l *Live) Open(ctx context.Context, entry config.Page) (Reading, error) {
	v := l.visitOf(entry)
	if v == nil {
		return l.Saved.Open(ctx, entry)
	}
	if v.err != nil {
		return Reading{}, v.err
	}
	reading := Reading{Page: v.last, Early: v.first, Mask: v.last.Mask}
	if entry.Snapshot != "" {
		reading.Saved = func() (*page.Page, error) {
			saved, err := l.Saved.Open(ctx, entry)
			return saved.Page, err
		}
	}
	return reading, nil
}

// Scene returns a page that Prepare has read, with its style sheets.
func (l *Live) Scene(ctx context.Context, entry config.Page) (freeze.Input, error) {
	if v := l.visitOf(entry); v != nil {
		return v.scene, v.sceneErr
	}
	return l.Saved.Scene(ctx, entry)
}

func (l *Live) visitOf(entry config.Page) *visit {
	return l.byPage[pageIdentity{entry.Node, entry.URL}]
}

// Prepare visits the files' live pages, and gives each the time to show what they look for.
func (l *Live) Prepare(ctx context.Context, files iter.Seq[Reader]) error {
	l.visits, l.byPage = nil, map[pageIdentity]*visit{}
	anyFile := false
	for f := range files {
		anyFile = true
		if err := l.expect(f); err != nil {
			return err
		}
	}
	// With nothing to check, the run has a better message.
	if !anyFile {
		return nil
	}
	if len(l.visits) == 0 {
		return ErrNoAddress
	}
	return live.Each(ctx, l.Browser, len(l.visits), l.Progress, func(ctx context.Context, session *live.Session, i int) {
		v := l.visits[i]
		v.err = session.Visit(ctx, v.target, func(open *live.Visit) error {
			if err := v.look(ctx, open); err != nil {
				return err
			}
			if l.KeepsScenes {
				v.scene, v.sceneErr = open.Scene(ctx)
			}
			if l.Screenshots == "" {
				return nil
			}
			return v.photograph(ctx, open)
		})
	})
}

// ErrNoAddress is the error of a live check whose files have only saved pages.
var ErrNoAddress = errors.New(`there is no live page to check: give a map's page a "url" in ` + config.FileName + ", or pass --url")

// expect notes what a file needs of its live pages.
func (l *Live) expect(f Reader) (err error) {
	for _, entry := range f.Pages {
		if entry.URL == "" {
			continue
		}
		v := l.visitOf(entry)
		if v == nil {
			v = &visit{sceneErr: errors.New("its style sheets were not read")}
			if v.target, err = live.TargetOf(f.Config, entry, l.Flags); err != nil {
				return err
			}
			l.visits = append(l.visits, v)
			l.byPage[pageIdentity{entry.Node, entry.URL}] = v
		}
		v.readers = append(v.readers, reader{Reader: f, entry: entry})
		if f.Map != nil {
			v.target.Maps = append(v.target.Maps, f.Map)
		}
	}
	return nil
}

func (v *visit) look(ctx context.Context, open *live.Visit) error {
	var first *page.Page
	last, err := open.Look(ctx, func(shown *snapshots.Page) bool {
		p := bridge.Page(shown)
		if first == nil {
			first = p
		} else {
			v.first = first
		}
		return !slices.ContainsFunc(v.readers, func(r reader) bool { return !r.IsComplete(r.entry, p) })
	})
	v.last = bridge.Page(last)
	return err
}
