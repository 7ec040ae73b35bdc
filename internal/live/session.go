// Package live opens pages in a browser: it logs in, waits until a page is
// ready, makes sure that it is the page that was asked for, and reads or saves it.
package live

import (
	"context"
	"errors"
	"fmt"
	"net/url"
	"sync"
	"time"

	"github.com/dgx-lint/dgx-lint/internal/live/browser"
	"github.com/dgx-lint/dgx-lint/internal/web/secret"
)

// Session is one browser that serves every page of a run. It is safe to use from many goroutines.
type Session struct {
	options browser.Options

	mutex   sync.Mutex
	browser *browser.Browser
	// logins has a *signedIn for the place of each login.
	logins sync.Map
}

// Start starts the browser. The caller must close the session.
func Start(ctx context.Context, options browser.Options) (*Session, error) {
	s := &Session{options: options}
	_, err := s.running(ctx)
	return s, err
}

// running returns the browser, or a new one if a page has brought it down.
func (s *Session) running(ctx context.Context) (b *browser.Browser, err error) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.browser != nil && s.browser.Gone() {
		s.browser.Close()
		s.browser = nil
	}
	if s.browser == nil {
		s.browser, err = browser.Start(ctx, s.options)
	}
	return s.browser, err
}

// Close ends the browser.
func (s *Session) Close() {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.browser != nil {
		s.browser.Close()
	}
}

// Visit opens a page, and calls use once it is ready. The page is closed when that returns.
func (s *Session) Visit(ctx context.Context, target Target, use func(*Visit) error) error {
	v := &Visit{target: target}
	err := s.visit(ctx, v, use)
	if err == nil {
		return nil
	}
	return &visitError{v.secrets.Masker()(target.Name() + ": " + err.Error()), err}
}

// visitError has no credential in its message.
type visitError struct {
	message string
	cause   error
}

func (e *visitError) Error() string { return e.message }
func (e *visitError) Unwrap() error { return e.cause }

// openTab checks a visit's settings and gives it a tab, which the caller must close.
func (s *Session) openTab(ctx context.Context, v *Visit, timeout time.Duration) error {
	options, err := v.prepare()
	if err != nil {
		return err
	}
	if err := s.share(ctx, v, &options.Login); err != nil {
		return err
	}
	b, err := s.running(ctx)
	if err != nil {
		return err
	}
	return limit(ctx, timeout, func(ctx context.Context) (err error) {
		v.tab, err = b.NewTab(ctx, options)
		return err
	})
}

func (s *Session) visit(ctx context.Context, v *Visit, use func(*Visit) error) error {
	err := s.openTab(ctx, v, time.Minute)
	if err != nil {
		return err
	}
	defer v.tab.Close()
	if err = v.arrive(ctx); err == nil {
		err = use(v)
	}
	if notes := v.tab.Notes(); err != nil && len(notes) > 0 {
		return fmt.Errorf("%w; %s", err, notes[0])
	}
	return err
}

// prepare checks the target's settings, so that a mistake in them costs no time.
func (v *Visit) prepare() (options browser.TabOptions, err error) {
	t := &v.target
	// An address is no secret as a whole.
	if v.address, err = new(secret.Set).Expand(t.URL); err != nil {
		return options, err
	}
	parsed, err := url.Parse(v.address)
	if err != nil || parsed.Host == "" || parsed.Scheme != "http" && parsed.Scheme != "https" {
		return options, errors.New("the address must start with http:// or https://; a saved file goes with --snapshot")
	}
	password, _ := parsed.User.Password()
	v.secrets.Add(password)
	if v.wanted, err = t.condition(); err != nil {
		return options, err
	}
	if v.redact, err = parseSelectors("redact", t.Redact); err != nil {
		return options, err
	}
	options = browser.TabOptions{Width: t.Viewport.Width, Height: t.Viewport.Height, Locale: t.Locale, AcceptDialogs: t.Dialogs == "accept", Timeout: t.timeout()}
	options.Login, err = t.login(v.address, &v.secrets)
	return options, err
}
