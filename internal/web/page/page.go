// Package page is the one page model, saved or live: a tree, its styles, and
// the indexes that are built over them on first use. A Page is read-only and
// safe to share between goroutines.
package page

import (
	"sync"

	"github.com/dgx-lint/dgx-lint/internal/web/aria"
	"github.com/dgx-lint/dgx-lint/internal/web/dom"
	"github.com/dgx-lint/dgx-lint/internal/web/extent"
	"github.com/dgx-lint/dgx-lint/internal/web/pagetext"
	"github.com/dgx-lint/dgx-lint/internal/web/secret"
	"github.com/dgx-lint/dgx-lint/internal/web/snapfile"
	"github.com/dgx-lint/dgx-lint/internal/web/style"
)

// Parts is what a Page is made of.
type Parts struct {
	// Name is the file or address that the page came from.
	Name   string
	DOM    *dom.Forest
	Styles style.Styles
	// Styling gives the style sheets and the viewport of a page that is not live.
	Styling style.Options
	// Restyle gives the styles of a rebuilt copy of DOM; it is nil unless the page is saved.
	Restyle func(*dom.Forest) style.Styles
	// Files has the text that each saved document was parsed from, by the root of its dom.Source.
	Files Files
	// Boxes is indexed by dom.Node.ID; it is nil unless the page is live.
	Boxes []Box
	// Measured says that a browser has marked the elements that are dom.Sizeless.
	Measured bool
	// Traced says that the page comes from a Playwright trace, which leaves some things out.
	Traced bool
	// Format is that of the snapshot, or 0 for a page that dgx-lint did not save.
	Format int
	// Mask hides the credentials that a live page was opened with; it may be nil.
	Mask func(string) string
	// Notes says what could not be read; it may be nil.
	Notes func() []string
	// Linked gives the files that a saved page asks for; it may be nil.
	Linked func() []string
}

// Page is a page with its indexes.
type Page struct {
	parts    Parts
	aria     *aria.Semantics
	text     *pagetext.Forms
	extents  *extent.Estimator
	elements func() []Element
	masker   func() func(string) string

	readingsMutex sync.Mutex
	readingsOf    map[style.Doubt][]*Page
}

// New makes a page of its parts.
func New(parts Parts) *Page {
	p := &Page{parts: parts, aria: aria.New(parts.DOM, parts.Styles), text: pagetext.New(parts.DOM)}
	p.masker = sync.OnceValue(func() func(string) string { return secret.OnPage(parts.DOM, secret.Set{}).Masker() })
	p.extents = extent.New(parts.Styles, p.aria)
	p.readingsOf = map[style.Doubt][]*Page{}
	p.elements = sync.OnceValue(func() []Element {
		elements := make([]Element, len(parts.DOM.Elements))
		for i, n := range parts.DOM.Elements {
			elements[i] = Element{page: p, node: n}
		}
		return elements
	})
	return p
}

// Name returns the file or address that the page came from.
func (p *Page) Name() string { return p.parts.Name }

// DOM returns the page's trees.
func (p *Page) DOM() *dom.Forest { return p.parts.DOM }

// Styles returns the computed styles.
func (p *Page) Styles() style.Styles { return p.parts.Styles }

// Styling returns what the styles are computed from, unless the page is live.
func (p *Page) Styling() style.Options { return p.parts.Styling }

// Aria returns the roles, names and labels.
func (p *Page) Aria() *aria.Semantics { return p.aria }

// Text returns the text of the elements.
func (p *Page) Text() *pagetext.Forms { return p.text }

// Linked returns the absolute paths of the style sheets and frames that the page asks for, also of those that are not there.
func (p *Page) Linked() []string {
	if p.parts.Linked == nil {
		return nil
	}
	return p.parts.Linked()
}

// IsTraced reports whether the page comes from a Playwright trace.
func (p *Page) IsTraced() bool { return p.parts.Traced }

// IsRedacted reports whether the page is a snapshot, without its scripts and secrets.
func (p *Page) IsRedacted() bool { return p.parts.Format != 0 }

// IsLean reports whether the page was saved from a trace, without what only draws it.
func (p *Page) IsLean() bool { return p.parts.Format == snapfile.Traced }

// Notes says what could not be read, so that answers may differ from a browser's.
func (p *Page) Notes() []string {
	if p.parts.Notes == nil {
		return nil
	}
	return p.parts.Notes()
}

// Mask returns text from the page as a report may show it. Mask before shortening, which could cut a credential in two.
func (p *Page) Mask(text string) string {
	if p.parts.Mask != nil {
		text = p.parts.Mask(text)
	}
	return p.masker()(text)
}

// With returns the same tree and styles as a page with other parts, which change sets.
func (p *Page) With(change func(*Parts)) *Page {
	parts := p.parts
	change(&parts)
	return New(parts)
}
