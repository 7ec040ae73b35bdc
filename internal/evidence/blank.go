package evidence

import (
	"errors"
	"fmt"

	"github.com/dgx-lint/dgx-lint/internal/web/page"
)

// The errors of a live page and of a saved one that their scripts have not drawn.
var (
	ErrBlank = errors.New("the application drew nothing into its root; if it is slow, say what to wait for with --wait-for or waitFor")
	errShell = errors.New("the page is an application shell with an empty root; save it after its scripts have run, as dgx-lint snapshot does")
)

// RefuseBlank returns an error for a page that its scripts have not drawn, on which a miss says nothing of a locator.
func RefuseBlank(p *page.Page) error {
	switch {
	case !p.IsShell():
		return nil
	case p.IsLive():
		return fmt.Errorf("%s: %w", p.Name(), ErrBlank)
	}
	return fmt.Errorf("%s: %w", p.Name(), errShell)
}
