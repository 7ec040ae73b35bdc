package live

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/dgx-lint/dgx-lint/internal/live/browser"
	"github.com/dgx-lint/dgx-lint/internal/live/freeze"
	"github.com/dgx-lint/dgx-lint/internal/locator/bridge"
	"github.com/dgx-lint/dgx-lint/internal/web/css"
	"github.com/dgx-lint/dgx-lint/internal/web/dom"
	"github.com/dgx-lint/dgx-lint/internal/web/page"
	"github.com/dgx-lint/dgx-lint/internal/web/secret"
	"github.com/dgx-lint/dgx-lint/internal/web/snapfile"
	"github.com/dgx-lint/dgx-lint/snapshots"
)

// Visit is an open page.
type Visit struct {
	target  Target
	address string
	wanted  *condition
	redact  []*css.Selector
	secrets secret.Set

	tab  *browser.Tab
	view *browser.View
}

// within runs one stage of the visit under the time-out.
func (v *Visit) within(ctx context.Context, stage func(context.Context) error) error {
	return limit(ctx, v.target.timeout(), stage)
}

func limit(ctx context.Context, timeout time.Duration, stage func(context.Context) error) error {
	ctx, cancel := context.WithTimeoutCause(ctx, timeout, timeoutError(timeout))
	defer cancel()
	return stage(ctx)
}

type timeoutError time.Duration

func (e timeoutError) Error() string { return "gave up after " + time.Duration(e).String() }

func (timeoutError) Is(target error) bool { return target == context.DeadlineExceeded }

func (v *Visit) arrive(ctx context.Context) error {
	err := v.within(ctx, func(ctx context.Context) error {
		if err := v.tab.Navigate(ctx, v.address); err != nil {
			return err
		}
		if err := v.checkResponse(); err != nil {
			return err
		}
		return v.settle(ctx)
	})
	if err == nil && v.target.steps != nil {
		if err = v.target.steps(ctx, v); err == nil {
			err = v.within(ctx, v.settle)
		}
	}
	if err != nil || v.wanted == nil {
		return err
	}
	return v.await(ctx)
}

// settle insists on a quiet page, unless the user has said what to wait for.
func (v *Visit) settle(ctx context.Context) error {
	if v.wanted != nil {
		return v.pause(ctx)
	}
	err := v.tab.Settle(ctx)
	if errors.Is(err, browser.ErrUnsettled) {
		return fmt.Errorf("%w; say when it is ready with --wait-for or waitFor", err)
	} else if err != nil {
		return err
	}
	return v.checkResponse()
}

// pause gives a page a moment to settle, and goes on if it does not.
func (v *Visit) pause(ctx context.Context) error {
	if err := limit(ctx, time.Second, v.tab.Settle); err != nil && !errors.Is(err, browser.ErrUnsettled) {
		return err
	}
	return v.checkResponse()
}

func (v *Visit) await(ctx context.Context) error {
	retry, met := browser.Retry{Interval: v.target.retry().Interval, Timeout: v.target.timeout()}, false
	err := v.until(ctx, retry, func(view *browser.View) bool {
		met = v.wanted.holds(view.Page)
		return met || v.wasSentToLogin(view) && hasLoginForm(view.Page)
	})
	switch {
	case err != nil:
		return err
	case met:
		return v.pause(ctx)
	case v.view.Static:
		return fmt.Errorf("%s is not shown, and the page has no script that could show it", v.wanted.name)
	}
	return fmt.Errorf("%s was not shown within %s", v.wanted.name, retry.Timeout)
}

// until captures the page until done accepts it, and makes sure that it still is the right page.
func (v *Visit) until(ctx context.Context, retry browser.Retry, done func(*browser.View) bool) error {
	err := limit(ctx, retry.Timeout+v.target.timeout(), func(ctx context.Context) (err error) {
		v.view, err = v.tab.Until(ctx, retry, done)
		return err
	})
	if errors.Is(err, context.DeadlineExceeded) {
		return fmt.Errorf("the page could not be read: %w", err)
	} else if err != nil {
		return err
	}
	v.secrets = *secret.OnPage(v.view.Page.DOM(), v.secrets)
	if err := v.checkResponse(); err != nil {
		return err
	}
	return v.checkLogin(v.view)
}

// Look reads the page again and again, for the time that late elements are given, until complete
// accepts it. It returns the last reading. One wait serves all the keys that complete looks for.
func (v *Visit) Look(ctx context.Context, complete func(*snapshots.Page) bool) (*snapshots.Page, error) {
	err := v.until(ctx, v.target.retry(), func(view *browser.View) bool { return view.Static || complete(bridge.Handle(view.Page)) })
	if err != nil {
		return nil, err
	}
	return v.present(), nil
}

// present returns the last reading under the target's name, with the visit's notes, and with its secrets masked in excerpts.
func (v *Visit) present() *snapshots.Page {
	notes := v.notes()
	return bridge.Handle(v.view.Page.With(func(parts *page.Parts) {
		parts.Name, parts.Mask, parts.Notes = v.target.Name(), v.secrets.Masker(), func() []string { return notes }
	}))
}

// notes says what happened on the way that may explain a result: a redirect, a dialog.
func (v *Visit) notes() []string {
	notes := v.tab.Notes()
	if v.view != nil && v.target.steps == nil && hasMoved(v.address, v.view.URL) {
		notes = append(notes, "the page redirected to "+browser.DisplayURL(v.view.URL))
	}
	mask := v.secrets.Masker()
	for i, note := range notes {
		notes[i] = mask(note)
	}
	return notes
}

// Screenshot returns a PNG picture of the last reading's elements, outlined and numbered.
func (v *Visit) Screenshot(ctx context.Context, elements []*dom.Node) (picture []byte, err error) {
	err = v.within(ctx, func(ctx context.Context) error {
		picture, err = v.view.Screenshot(ctx, elements, v.secrets.Holders(v.view.Page.DOM()))
		return err
	})
	return picture, err
}

// Linger returns the page after waiting as long as Look could, so that it has every element that a live check finds.
func (v *Visit) Linger(ctx context.Context) (*snapshots.Page, error) {
	once := func() error { return v.until(ctx, browser.Retry{}, func(*browser.View) bool { return true }) }
	if err := once(); err != nil {
		return nil, err
	}
	if v.view.Static {
		return v.present(), nil
	}
	if err := browser.Sleep(ctx, v.target.retry().Timeout); err != nil {
		return nil, err
	}
	if err := v.pause(ctx); err != nil {
		return nil, err
	}
	if err := once(); err != nil {
		return nil, err
	}
	return v.present(), nil
}

// freeze makes a snapshot of the last reading.
func (v *Visit) freeze(ctx context.Context) (*freeze.Snapshot, error) {
	in, err := v.Scene(ctx)
	if err != nil {
		return nil, err
	}
	return freeze.Freeze(in)
}

// Scene returns the last reading with its style sheets and its secrets.
func (v *Visit) Scene(ctx context.Context) (freeze.Input, error) {
	in := freeze.Input{Page: v.view.Page, Redact: v.redact, Viewport: snapfile.Header{Format: snapfile.Live}}
	in.Viewport.Width, in.Viewport.Height = v.tab.Viewport()
	err := v.within(ctx, func(ctx context.Context) error {
		cookies, err := v.tab.Cookies(ctx)
		if err != nil {
			return err
		}
		for _, cookie := range cookies {
			v.secrets.AddNamed(cookie.Name, cookie.Value)
		}
		in.Sheets, err = v.view.Sheets(ctx)
		return err
	})
	in.Secrets = v.secrets
	return in, err
}
