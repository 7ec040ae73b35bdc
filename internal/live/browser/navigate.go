package browser

import (
	"context"
	"errors"
	"fmt"
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/go-rod/rod/lib/proto"

	"github.com/dgx-lint/dgx-lint/internal/web/secret"
)

// Navigate goes to an address, and returns once Response has the server's answer.
// An HTTP error is no error here.
func (t *Tab) Navigate(ctx context.Context, address string) error {
	navigation, err := proto.PageNavigate{URL: address}.Call(t.session(ctx, t.top.session))
	switch {
	case errors.Is(ctx.Err(), context.DeadlineExceeded):
		return fmt.Errorf("the server sent no page: %w", context.Cause(ctx))
	case err != nil:
		return err
	case navigation.ErrorText != "" && navigation.ErrorText != "net::ERR_HTTP_RESPONSE_CODE_FAILURE":
		return NetworkError(navigation.ErrorText)
	}
	// The event with the status comes after the answer. A move within the document has no loader, and no such event.
	for navigation.LoaderID != "" && strings.HasPrefix(Origin(address), "http") && !t.hasResponseOf(navigation.LoaderID) {
		if err := Sleep(ctx, time.Millisecond); err != nil {
			return fmt.Errorf("the page did not begin to load: %w", err)
		}
	}
	return nil
}

func (t *Tab) hasResponseOf(loader proto.NetworkLoaderID) bool {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	return t.traffic.answered[string(loader)]
}

// NetworkError is Chromium's name for why it has no document, such as net::ERR_CONNECTION_REFUSED.
type NetworkError string

func (e NetworkError) Error() string {
	switch name := strings.TrimPrefix(string(e), "net::ERR_"); {
	case name == "CONNECTION_REFUSED":
		return "the connection was refused; is the server running?"
	case name == "NAME_NOT_RESOLVED":
		return "the host's name was not found"
	case name == "UNSAFE_PORT":
		return "browsers refuse to use that port"
	case name == "TOO_MANY_REDIRECTS":
		return "the server redirects in a loop"
	case name == "INVALID_AUTH_CREDENTIALS":
		return "the server asks for a user name and password; send an Authorization header"
	case name == "ABORTED":
		return "the server sent a download or no content, not a page"
	case strings.HasPrefix(name, "CERT_"):
		return "the browser does not trust the certificate (" + string(e) + "); for a test server, pass --browser-arg=--ignore-certificate-errors"
	}
	return "the page did not load (" + string(e) + ")"
}

// Response returns the answer that the top document came in.
func (t *Tab) Response() Response {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	return t.traffic.document
}

// Origin returns the scheme, host and port of an address, as a browser compares them.
func Origin(address string) string {
	parsed, err := url.Parse(address)
	if err != nil {
		return ""
	}
	usualPort := ":80"
	if parsed.Scheme == "https" {
		usualPort = ":443"
	}
	return parsed.Scheme + "://" + strings.TrimSuffix(strings.ToLower(parsed.Host), usualPort)
}

const (
	// quietTime is how long a page with scripts must stand still to count as settled.
	quietTime = 200 * time.Millisecond
	// patience is how long images, fonts and frames may hold a page up: an advert never stands still.
	patience     = 5 * time.Second
	pollInterval = 25 * time.Millisecond
)

// ErrUnsettled is wrapped by the error of a page that was still busy at the deadline.
var ErrUnsettled = errors.New("the page did not settle")

// Settle waits until the page has loaded, has no request under way, and has stopped
// adding and removing elements. Changes of text and attributes, as of a clock, do not count.
func (t *Tab) Settle(ctx context.Context) error {
	started := time.Now()
	var last []pulse
	lastChange, busy := started, "it does not respond"
	for {
		onlyVital := time.Since(started) > patienceOf(ctx, started)
		now, err := t.pulses(ctx, onlyVital)
		waiting := t.waitingFor(onlyVital)
		switch {
		case ctx.Err() != nil:
		case isRefusal(err):
			lastChange, busy = time.Now(), "it keeps navigating"
		case err != nil:
			return err
		case waiting != "":
			lastChange, busy = time.Now(), "it is still waiting for "+DisplayURL(waiting)
		case slices.ContainsFunc(now, func(p pulse) bool { return p.Loading }):
			lastChange, busy = time.Now(), "it is still loading"
		case !slices.ContainsFunc(now, func(p pulse) bool { return p.Scripted }):
			return nil
		case !slices.Equal(now, last):
			lastChange, busy = time.Now(), "it keeps adding and removing elements"
		case time.Since(lastChange) >= quietTime:
			return nil
		}
		last = now
		if Sleep(ctx, pollInterval) != nil {
			if errors.Is(ctx.Err(), context.Canceled) {
				return context.Cause(ctx)
			}
			return fmt.Errorf("%w (%s): %w", ErrUnsettled, busy, context.Cause(ctx))
		}
	}
}

func patienceOf(ctx context.Context, started time.Time) time.Duration {
	if deadline, ok := ctx.Deadline(); ok {
		return min(patience, deadline.Sub(started)/2)
	}
	return patience
}

func (t *Tab) waitingFor(onlyVital bool) string {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	return t.traffic.waitingFor(onlyVital)
}

// pulse is the answer of js/pulse.js for one frame.
type pulse struct {
	// Outline is a hash of the names of the elements.
	Outline           int64
	Loading, Scripted bool
}

func (t *Tab) pulses(ctx context.Context, onlyTop bool) ([]pulse, error) {
	frames := []frame{t.top}
	if !onlyTop {
		frames = t.frames(ctx)
	}
	pulses := make([]pulse, len(frames))
	for i, f := range frames {
		frameCtx, cancel := limitFrame(ctx, f != t.top)
		w, err := t.enter(frameCtx, f)
		if err == nil {
			err = w.call(frameCtx, pulseScript, &pulses[i], byValue(onlyTop))
		}
		if cancel(); err != nil && f == t.top {
			return nil, err
		}
		pulses[i].Loading = pulses[i].Loading || err != nil
	}
	return pulses, nil
}

// limitFrame keeps a frame that hangs, or goes away in the middle of a call, from using up the page's time.
func limitFrame(ctx context.Context, isInner bool) (context.Context, context.CancelFunc) {
	if !isInner {
		return ctx, func() {}
	}
	return context.WithTimeout(ctx, patienceOf(ctx, time.Now()))
}

// frames lists the tab's frames, the top one first.
func (t *Tab) frames(ctx context.Context) []frame {
	roots := []frame{t.top}
	t.mutex.Lock()
	for id, session := range t.remote {
		roots = append(roots, frame{id, session})
	}
	t.mutex.Unlock()
	slices.SortFunc(roots[1:], func(a, b frame) int { return strings.Compare(string(a.id), string(b.id)) })
	frames := slices.Clone(roots)
	for _, root := range roots {
		frameCtx, cancel := limitFrame(ctx, root != t.top)
		if answer, err := (proto.PageGetFrameTree{}).Call(t.session(frameCtx, root.session)); err == nil {
			for queue := answer.FrameTree.ChildFrames; len(queue) > 0; queue = append(queue[1:], queue[0].ChildFrames...) {
				frames = append(frames, t.child(root, queue[0].Frame.ID))
			}
		}
		cancel()
	}
	return frames
}

// Sleep waits for d, or returns why ctx ended.
func Sleep(ctx context.Context, d time.Duration) error {
	select {
	case <-time.After(d):
	case <-ctx.Done():
	}
	return context.Cause(ctx)
}

// DisplayURL returns an address without its user, password and query, any of which may be a credential.
func DisplayURL(address string) string {
	parsed, err := url.Parse(address)
	if err != nil {
		return "an invalid address"
	}
	shown := url.URL{Scheme: parsed.Scheme, Host: parsed.Host, Path: parsed.Path}
	if route, _, _ := strings.Cut(parsed.Fragment, "?"); strings.HasPrefix(route, "/") {
		shown.Fragment = route
	}
	return secret.Address(shown.String())
}
