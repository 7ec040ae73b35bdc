package runpages

import (
	"slices"

	"github.com/dgx-lint/dgx-lint/internal/live/freeze"
	"github.com/dgx-lint/dgx-lint/internal/locator/bridge"
	"github.com/dgx-lint/dgx-lint/internal/web/dom"
	"github.com/dgx-lint/dgx-lint/internal/web/page"
	"github.com/dgx-lint/dgx-lint/internal/web/snapfile"
	"github.com/dgx-lint/dgx-lint/internal/web/style"
	"github.com/dgx-lint/dgx-lint/internal/web/trace"
)

// freeze makes a candidate's snapshot, once. It is lean, unless some locator needs what that leaves out.
func (s *saver) freeze(c *candidate) error {
	if c.snapshot != nil {
		return nil
	}
	moment, err := c.page.Moment()
	if err != nil {
		return err
	}
	view, err := moment.View()
	if err != nil {
		return err
	}
	in := s.input
	in.Page, in.Sheets = view.Page, decidingSheets(view)
	c.notes = view.Page.Notes()
	in.Viewport = snapfile.Header{Width: max(moment.Width, 1), Height: max(moment.Height, 1), Format: snapfile.Traced}
	var frozen *freeze.Snapshot
	fails := func(w *wish) bool { return !w.isMetOn(bridge.Page(frozen.Page)) }
	for _, in.Lean = range []bool{true, false} {
		if frozen, err = freeze.Freeze(in); err != nil {
			return err
		}
		if !slices.ContainsFunc(c.wishes, fails) {
			break
		}
	}
	c.snapshot = s.store(frozen.Page.Name(), frozen.Data, frozen.Page)
	return nil
}

// decidingSheets asks a page all that a check or a repair can ask of its styles, and keeps the rules that gave the answers.
func decidingSheets(view *trace.View) map[*dom.Tree][]style.Sheet {
	styles := style.NewTrimmer(view.Page.DOM(), view.Page.Styling())
	p := view.Page.With(func(parts *page.Parts) { parts.Styles = styles })
	for _, n := range p.DOM().Elements {
		for _, pseudo := range []style.Pseudo{style.Before, style.After, style.DetailsContent} {
			styles.OfPseudo(n, pseudo)
		}
		if p.Visible(n); p.Aria().Rendered(n) {
			p.IsTransparent(n)
			styles.SetsPointer(n)
		}
	}
	sheets := map[*dom.Tree][]style.Sheet{}
	for _, tree := range p.DOM().Trees {
		sheets[tree] = styles.Sheets(tree)
	}
	return sheets
}
