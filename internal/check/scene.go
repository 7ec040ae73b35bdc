package check

import (
	"context"
	"slices"

	"github.com/dgx-lint/dgx-lint/internal/base/memo"
	"github.com/dgx-lint/dgx-lint/internal/evidence"
	"github.com/dgx-lint/dgx-lint/internal/evidence/grid"
	"github.com/dgx-lint/dgx-lint/internal/live"
	"github.com/dgx-lint/dgx-lint/internal/live/freeze"
	"github.com/dgx-lint/dgx-lint/internal/project/config"
	"github.com/dgx-lint/dgx-lint/internal/web/css"
	"github.com/dgx-lint/dgx-lint/internal/web/secret"
)

// scene is what a view is drawn from.
type scene struct {
	open func(context.Context) (freeze.Input, error)
	// projects are those that check the page. What any of them redacts is left out.
	projects []*config.Config
}

func (s scene) redactions() (all []*css.Selector, err error) {
	for _, project := range s.projects {
		selectors, err := live.Redactions(project, nil)
		if err != nil {
			return nil, err
		}
		all = append(all, selectors...)
	}
	return all, nil
}

// input opens the page, with all that must be left out of it.
func (s scene) input(ctx context.Context) (freeze.Input, error) {
	in, err := s.open(ctx)
	if err != nil {
		return in, err
	}
	selectors, err := s.redactions()
	in.Redact = slices.Concat(in.Redact, selectors)
	return in, err
}

// censor returns what redacts a text about the page. Where that cannot be worked out, it leaves nothing.
func (s scene) censor(ctx context.Context) func(string) string {
	if selectors, err := s.redactions(); err == nil && len(selectors) == 0 {
		return func(text string) string { return text }
	}
	if in, err := s.input(ctx); err == nil {
		if censor, err := freeze.Censor(in, evidence.TitleWording); err == nil {
			return censor
		}
	}
	return func(string) string { return secret.Mask }
}

// redactCoverage takes out of the lists of controls and the cells what the pictures leave out.
func redactCoverage(ctx context.Context, coverage *grid.Coverage, scenes map[string]scene) {
	var censors map[string]func(string) string
	redact := func(view string, text *string) {
		if *text != "" {
			*text = memo.Get(&censors, view, func() func(string) string { return scenes[view].censor(ctx) })(*text)
		}
	}
	for _, visit := range coverage.Pages {
		for i, control := range visit.Unreached {
			redact(control.View, &visit.Unreached[i].Title)
			redact(control.View, &visit.Unreached[i].Markup)
		}
	}
	for _, g := range coverage.Grids {
		for _, row := range g.Rows {
			for i, cell := range row.Cells {
				redact(cell.View, &row.Cells[i].Markup)
			}
		}
	}
}
