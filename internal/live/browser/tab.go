package browser

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/go-rod/rod/lib/proto"
)

// TabOptions is how a tab presents itself to pages.
type TabOptions struct {
	// Width and Height are the viewport in CSS pixels; 1280 by 720 if they are 0.
	Width, Height int
	// Locale is a language tag; en-US if it is empty.
	Locale string
	Login  Login
	// AcceptDialogs answers confirm() and prompt() with OK, in place of Cancel.
	AcceptDialogs bool
	// Timeout bounds each call on the browser whose context has no deadline; 30 seconds if it is 0.
	Timeout time.Duration
}

// Tab is a page with cookies and storage of its own. It serves one goroutine.
type Tab struct {
	browser *Browser
	options TabOptions
	context proto.BrowserBrowserContextID
	top     frame
	alive   context.Context
	end     context.CancelCauseFunc
	// captures counts the views that were made.
	captures int
	// filling is set while blank pages stand in for the origins whose storage is filled.
	filling atomic.Bool

	// mutex guards what the browser's events change.
	mutex sync.Mutex
	// remote has the session of each frame that runs in another process than its parent.
	remote  map[proto.PageFrameID]proto.TargetSessionID
	traffic traffic
	notes   []string
}

type frame struct {
	id      proto.PageFrameID
	session proto.TargetSessionID
}

// NewTab opens an empty tab. The caller must close it.
func (b *Browser) NewTab(ctx context.Context, options TabOptions) (*Tab, error) {
	options.Width, options.Height = cmp.Or(options.Width, 1280), cmp.Or(options.Height, 720)
	options.Locale = cmp.Or(options.Locale, "en-US")
	created, err := proto.TargetCreateBrowserContext{DisposeOnDetach: true}.Call(b.session(ctx))
	if err != nil {
		return nil, err
	}
	t := &Tab{browser: b, options: options, context: created.BrowserContextID, remote: map[proto.PageFrameID]proto.TargetSessionID{}}
	t.traffic = traffic{pending: map[string]request{}, answered: map[string]bool{}}
	t.alive, t.end = context.WithCancelCause(b.alive)
	if err := t.open(ctx); err != nil {
		t.Close()
		return nil, err
	}
	return t, nil
}

func (t *Tab) open(ctx context.Context) error {
	browser := t.browser.session(ctx)
	if err := t.options.Login.setCookies(browser, t.context); err != nil {
		return err
	}
	noDownloads := proto.BrowserSetDownloadBehavior{Behavior: proto.BrowserSetDownloadBehaviorBehaviorDeny, BrowserContextID: t.context}
	if err := noDownloads.Call(browser); err != nil {
		return err
	}
	target, err := proto.TargetCreateTarget{URL: "about:blank", BrowserContextID: t.context}.Call(browser)
	if err != nil {
		return err
	}
	attached, err := proto.TargetAttachToTarget{TargetID: target.TargetID, Flatten: true}.Call(browser)
	if err != nil {
		return err
	}
	t.top = frame{proto.PageFrameID(target.TargetID), attached.SessionID}
	t.browser.tabs.Store(t.top.session, t)
	if err := t.fillStorage(ctx); err != nil {
		return err
	}
	width, height := t.options.Width, t.options.Height
	return t.session(ctx, t.top.session).send(append(t.setup(),
		proto.EmulationSetDeviceMetricsOverride{Width: width, Height: height, ScreenWidth: &width, ScreenHeight: &height, DeviceScaleFactor: 1},
		proto.EmulationSetFocusEmulationEnabled{Enabled: true},
	)...)
}

// setup returns the calls that each session of the tab starts with.
func (t *Tab) setup() []proto.Request {
	return append(t.options.Login.interception(),
		proto.PageEnable{},
		proto.NetworkEnable{},
		onNewDocument("("+watchScript+")()"),
		proto.PageAddScriptToEvaluateOnNewDocument{Source: "(" + statesScript + ")()"},
		proto.EmulationSetEmulatedMedia{Features: []*proto.EmulationMediaFeature{
			{Name: "prefers-color-scheme", Value: "light"}, {Name: "prefers-reduced-motion", Value: "no-preference"},
		}},
		proto.EmulationSetUserAgentOverride{AcceptLanguage: t.options.Locale},
		proto.TargetSetAutoAttach{AutoAttach: true, WaitForDebuggerOnStart: true, Flatten: true},
		proto.EmulationSetLocaleOverride{Locale: t.options.Locale},
	)
}

func (t *Tab) session(ctx context.Context, id proto.TargetSessionID) session {
	return session{browser: t.browser, id: id, ctx: ctx, alive: t.alive, timeout: cmp.Or(t.options.Timeout, defaultTimeout)}
}

// Close closes the tab and forgets its cookies, even if its page hangs.
func (t *Tab) Close() {
	t.end(errors.New("the tab is closed"))
	ctx, cancel := context.WithTimeout(context.Background(), 5*time.Second)
	defer cancel()
	_ = proto.TargetDisposeBrowserContext{BrowserContextID: t.context}.Call(t.browser.session(ctx))
	for id, tab := range t.browser.tabs.Range {
		if tab == t {
			t.browser.tabs.Delete(id)
		}
	}
}

// Viewport returns the size of the viewport.
func (t *Tab) Viewport() (width, height int) { return t.options.Width, t.options.Height }

// Notes says what happened that a user would want to know, such as a dialog that was dismissed.
func (t *Tab) Notes() []string {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	return slices.Clone(t.notes)
}

const maxNotes = 5

func (t *Tab) note(format string, args ...any) {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	if note := fmt.Sprintf(format, args...); len(t.notes) < maxNotes && !slices.Contains(t.notes, note) {
		t.notes = append(t.notes, note)
	}
}

// Cookies returns the name and value of every cookie that the tab holds now.
func (t *Tab) Cookies(ctx context.Context) ([]Cookie, error) {
	var answer struct{ Cookies []storedCookie }
	err := t.browser.session(ctx).ask(proto.StorageGetCookies{BrowserContextID: t.context}, &answer)
	cookies := make([]Cookie, len(answer.Cookies))
	for i, stored := range answer.Cookies {
		cookies[i] = stored.Cookie
		if key := stored.PartitionKey; key != nil {
			cookies[i].PartitionKey, cookies[i].CrossSiteAncestor = key.TopLevelSite, &key.HasCrossSiteAncestor
		}
	}
	return cookies, err
}

// storedCookie stands in for rod's type, which is out of date.
type storedCookie struct {
	Cookie
	PartitionKey *partitionKey `json:"partitionKey"`
}
