package browser

import (
	"context"
	"errors"
	"fmt"
	"io"
	"sync"
	"time"

	"github.com/go-rod/rod/lib/cdp"
	"github.com/go-rod/rod/lib/proto"
	"github.com/go-rod/rod/lib/utils"
)

// Options says which browser to use.
type Options struct {
	// Path is the program to start; Find supplies it if it is empty.
	Path string
	// Args are further flags for that program.
	Args []string
	// URL is the DevTools address of a browser that is running already, to use in its place.
	URL string
}

// ErrGone is wrapped by the error of any call on a browser that has exited.
var ErrGone = errors.New("the browser exited or closed its connection")

// Browser is a running browser. Its tabs may be used side by side.
type Browser struct {
	client *cdp.Client
	link   link
	// alive ends with the connection.
	alive context.Context
	end   context.CancelCauseFunc
	// tabs has the *Tab of each session.
	tabs sync.Map
}

// link carries the protocol's messages. Closing it ends a browser that we started.
type link interface {
	cdp.WebSocketable
	io.Closer
}

// Start starts a browser, or connects to one. The caller must close it.
func Start(ctx context.Context, options Options) (*Browser, error) {
	ctx, cancel := context.WithTimeoutCause(ctx, startTimeout, errors.New("it gave no answer in "+startTimeout.String()))
	defer cancel()
	if options.URL != "" {
		return connect(ctx, options.URL)
	}
	return launch(ctx, options)
}

// open uses rod's client alone. rod's own browser and page types would enable
// domains, emulate a device and keep events that nothing here needs.
func open(ctx context.Context, l link) (*Browser, error) {
	alive, end := context.WithCancelCause(context.Background())
	b := &Browser{client: cdp.New().Logger(utils.LoggerQuiet).Start(l), link: l, alive: alive, end: end}
	go func() {
		for event := range b.client.Event() {
			if tab, ok := b.tabs.Load(proto.TargetSessionID(event.SessionID)); ok {
				tab.(*Tab).handle(event)
			} else if event.SessionID == "" && event.Method == "Target.attachedToTarget" {
				on(event, b.attached)
			}
		}
		end(ErrGone)
	}()
	if err := b.session(ctx).send(popupWatch()); err != nil {
		b.Close()
		return nil, err
	}
	return b, nil
}

// Gone reports whether the browser has exited or closed its connection.
func (b *Browser) Gone() bool { return b.alive.Err() != nil }

// Close ends the browser and deletes its profile, or disconnects from one that was running already.
func (b *Browser) Close() {
	b.end(ErrGone)
	_ = b.link.Close()
}

// session is where rod's typed requests are sent: the browser, a tab, or a frame in a process of its own.
type session struct {
	browser *Browser
	id      proto.TargetSessionID
	ctx     context.Context
	// alive ends when no answer can come any more.
	alive context.Context
	// timeout bounds a call whose context has no deadline.
	timeout time.Duration
}

const defaultTimeout = 30 * time.Second

func (b *Browser) session(ctx context.Context) session {
	return session{browser: b, ctx: ctx, alive: b.alive, timeout: defaultTimeout}
}

// Call implements proto.Client.
func (s session) Call(_ context.Context, _, method string, params any) ([]byte, error) {
	ctx, cancel := context.WithCancelCause(s.ctx)
	defer cancel(nil)
	defer context.AfterFunc(s.alive, func() { cancel(context.Cause(s.alive)) })()
	if _, hasDeadline := ctx.Deadline(); !hasDeadline {
		timer := time.AfterFunc(s.timeout, func() { cancel(fmt.Errorf("the page did not respond within %v", s.timeout)) })
		defer timer.Stop()
	}
	answer, err := s.browser.client.Call(ctx, string(s.id), method, params)
	if err == nil {
		return answer, nil
	}
	if ctx.Err() != nil {
		return nil, context.Cause(ctx)
	}
	if refusal, ok := errors.AsType[*cdp.Error](err); ok {
		return nil, &protocolError{method, refusal.Message}
	}
	s.browser.end(ErrGone)
	return nil, ErrGone
}

// protocolError is the browser's refusal of a call, most often since a frame has navigated or gone.
type protocolError struct{ method, message string }

func (e *protocolError) Error() string { return "the browser refused " + e.method + ": " + e.message }

func isRefusal(err error) bool {
	_, ok := errors.AsType[*protocolError](err)
	return ok
}

// send makes calls that have no answer, in order, and stops at the first error.
func (s session) send(requests ...proto.Request) error {
	for _, request := range requests {
		if _, err := s.Call(s.ctx, "", request.ProtoReq(), request); err != nil {
			return err
		}
	}
	return nil
}
