// Package pages opens the pages that files are checked against: saved, live or from a trace.
package pages

import (
	"context"
	"iter"

	"github.com/dgx-lint/dgx-lint/internal/keys/keyset"
	"github.com/dgx-lint/dgx-lint/internal/live/freeze"
	"github.com/dgx-lint/dgx-lint/internal/project/config"
	"github.com/dgx-lint/dgx-lint/internal/web/page"
	"github.com/dgx-lint/dgx-lint/rules"
)

// Source gives pages as trees, wherever they come from. It must be safe to use from many goroutines.
type Source interface {
	// Pages returns the pages that an entry stands for: one, many, or none if the source cannot open it.
	Pages(entry config.Page) ([]config.Page, error)
	// Prepare is shown the files of a run before any page is opened. They are read only if it asks for them.
	Prepare(ctx context.Context, files iter.Seq[Reader]) error
	// Open may be called several times for a page. Its error names the page.
	Open(ctx context.Context, entry config.Page) (Reading, error)
	// Scene returns what the picture of an opened page is drawn from.
	Scene(ctx context.Context, entry config.Page) (freeze.Input, error)
	// Illustrate adds to the findings that stand what only the source can show of them.
	Illustrate(findings []rules.Finding) error
	// Offline returns the part of the source that needs no browser.
	Offline() Source
}

// Reading is an opened page. All but Page may be nil.
type Reading struct {
	Page *page.Page
	// Early is the page as it was before any retry.
	Early *page.Page
	// Saved opens the snapshot that is meant to stand for the page.
	Saved func() (*page.Page, error)
	// Mask hides the credentials that the page was opened with.
	Mask func(string) string
}

// Reader is a file that is checked against some pages.
type Reader struct {
	Config *config.Config
	Pages  []config.Page
	// Map is nil unless the file is one.
	Map *keyset.Set
	// IsComplete reports whether one of its pages has all that the file looks for there.
	IsComplete func(config.Page, *page.Page) bool
	// Findings checks the file against one of its pages alone.
	Findings func(context.Context, config.Page) []rules.Finding
}
