package flow

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/dgx-lint/dgx-lint/internal/web/dom"
	"github.com/dgx-lint/dgx-lint/internal/web/page"
)

// point runs a step of the mouse. A disabled control can be hovered, as it often is for its tooltip.
func (r *Runner) point(ctx context.Context, s *Step) error {
	gesture := s.Op
	if gesture == ClickButton {
		gesture = Click
	}
	if gesture != Hover {
		r.submission = nil
	}
	return r.on(ctx, s.Target, func(p *page.Page, n *dom.Node) error {
		if gesture != Hover {
			return r.click(ctx, p, n, gesture)
		}
		if !isVisible(p, n) {
			return refuseHidden(p, n)
		}
		_, err := r.Engine.Point(ctx, n, Hover)
		return err
	})
}

func (r *Runner) click(ctx context.Context, p *page.Page, n *dom.Node, gesture string) error {
	if err := checkUsable(p, n); err != nil {
		return err
	}
	submitted, err := r.Engine.Point(ctx, n, gesture)
	if submitted != nil {
		r.submission = submitted
	}
	return err
}

func (r *Runner) press(ctx context.Context, s *Step) error {
	r.submission = nil
	return r.attempt(ctx, func(p *page.Page) (err error) {
		var n *dom.Node
		if s.Target != (Target{}) {
			if n, err = r.locate(p, s.Target); err != nil {
				return err
			}
			if err := checkUsable(p, n); err != nil {
				return err
			}
		}
		r.submission, err = r.Engine.Press(ctx, n, s.Chord)
		return err
	})
}

// waitFor takes several matches: one that is there or visible will do, and none may be if it waits for the opposite.
func (r *Runner) waitFor(ctx context.Context, s *Step) error {
	wantsNone := s.State == "hidden" || s.State == "detached"
	return r.attempt(ctx, func(p *page.Page) error {
		n, err := r.locate(p, s.Target)
		matches := []*dom.Node{n}
		failed, isFailure := errors.AsType[*Error](err)
		switch {
		case isFailure && failed.Code == NotFound && wantsNone:
			return nil
		case isFailure && failed.Code == Ambiguous && !failed.inScope:
			matches = failed.Candidates
		case err != nil:
			return err
		}
		counted := slices.DeleteFunc(slices.Clone(matches), func(n *dom.Node) bool {
			return (s.State == "visible" || s.State == "hidden") && !isVisible(p, n)
		})
		switch {
		case wantsNone && len(counted) > 0:
			return Fail(NotActionable, fmt.Sprintf("the element does not become %s", s.State), counted...)
		case !wantsNone && len(counted) == 0:
			return refuseHidden(p, matches[0])
		}
		return nil
	})
}
