package browser

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strings"

	"github.com/go-rod/rod/lib/proto"
)

// Login is the credentials that a tab starts with. As JSON it is Playwright's storageState file.
type Login struct {
	Cookies []Cookie        `json:"cookies"`
	Origins []OriginStorage `json:"origins"`
	// Headers go with every request to HeaderOrigin, such as https://example.com:8443, and to no other.
	Headers      map[string]string `json:"-"`
	HeaderOrigin string            `json:"-"`
}

// Cookie needs a URL or a Domain. A Domain with a leading dot covers its subdomains.
type Cookie struct {
	Name   string `json:"name"`
	Value  string `json:"value"`
	URL    string `json:"url"`
	Domain string `json:"domain"`
	Path   string `json:"path"`
	// Expires is in seconds since 1970; a session's cookie has 0 or -1.
	Expires  float64 `json:"expires"`
	HTTPOnly bool    `json:"httpOnly"`
	Secure   bool    `json:"secure"`
	SameSite string  `json:"sameSite"`
	// PartitionKey is the top-level site of a partitioned cookie. Playwright takes a missing CrossSiteAncestor for true.
	PartitionKey      string `json:"partitionKey"`
	CrossSiteAncestor *bool  `json:"_crHasCrossSiteAncestor"`
}

// OriginStorage is the localStorage of one origin.
type OriginStorage struct {
	Origin       string `json:"origin"`
	LocalStorage []struct {
		Name  string `json:"name"`
		Value string `json:"value"`
	} `json:"localStorage"`
}

// setCookie is Storage.setCookies with a partition key in the form that is newer than rod.
type setCookie struct {
	proto.StorageSetCookies
	Cookies [1]cookieParam `json:"cookies"`
}

type cookieParam struct {
	proto.NetworkCookieParam
	PartitionKey *partitionKey `json:"partitionKey,omitempty"`
}

type partitionKey struct {
	TopLevelSite         string `json:"topLevelSite"`
	HasCrossSiteAncestor bool   `json:"hasCrossSiteAncestor"`
}

func (c *Cookie) param() cookieParam {
	param := cookieParam{NetworkCookieParam: proto.NetworkCookieParam{
		Name: c.Name, Value: c.Value, URL: c.URL, Domain: c.Domain, Path: c.Path, Secure: c.Secure, HTTPOnly: c.HTTPOnly,
		SameSite: proto.NetworkCookieSameSite(c.SameSite), Expires: proto.TimeSinceEpoch(max(c.Expires, 0)),
	}}
	if c.PartitionKey != "" {
		param.PartitionKey = &partitionKey{TopLevelSite: c.PartitionKey, HasCrossSiteAncestor: c.CrossSiteAncestor == nil || *c.CrossSiteAncestor}
	}
	return param
}

func (l *Login) setCookies(browser session, context proto.BrowserBrowserContextID) error {
	for _, c := range l.Cookies {
		err := browser.send(setCookie{proto.StorageSetCookies{BrowserContextID: context}, [1]cookieParam{c.param()}})
		if isRefusal(err) {
			return fmt.Errorf("the browser does not accept the cookie %q", c.Name)
		} else if err != nil {
			return err
		}
	}
	return nil
}

// fillStorage fills localStorage once, as Playwright does: on a blank page at each origin, for which no server is asked.
func (t *Tab) fillStorage(ctx context.Context) error {
	origins := slices.DeleteFunc(slices.Clone(t.options.Login.Origins), func(o OriginStorage) bool {
		return len(o.LocalStorage) == 0 || !strings.HasPrefix(o.Origin, "http")
	})
	if len(origins) == 0 {
		return nil
	}
	t.filling.Store(true)
	defer t.filling.Store(false)
	top := t.session(ctx, t.top.session)
	if err := top.send(pauseRequests()); err != nil {
		return err
	}
	for _, origin := range origins {
		if err := t.fillOrigin(ctx, origin); err != nil {
			return fmt.Errorf("the localStorage of %s cannot be filled: %w", DisplayURL(origin.Origin), err)
		}
	}
	return top.send(proto.PageNavigate{URL: "about:blank"}, proto.FetchDisable{})
}

func (t *Tab) fillOrigin(ctx context.Context, origin OriginStorage) error {
	if err := t.session(ctx, t.top.session).send(proto.PageNavigate{URL: Origin(origin.Origin)}); err != nil {
		return err
	}
	w, err := t.enter(ctx, t.top)
	if err != nil {
		return err
	}
	return w.call(ctx, storageScript, nil, byValue(origin.LocalStorage))
}

func pauseRequests() proto.Request {
	return proto.FetchEnable{Patterns: []*proto.FetchRequestPattern{{URLPattern: "*"}}}
}

// interception returns the call that pauses a session's requests, if there are headers to add.
func (l *Login) interception() []proto.Request {
	if len(l.Headers) == 0 {
		return nil
	}
	return []proto.Request{pauseRequests()}
}

// resume answers a paused request. One with a header that the browser refuses would wait for ever, so that ends the tab.
func (t *Tab) resume(from session, paused *proto.FetchRequestPaused) {
	if t.filling.Load() {
		_ = from.send(proto.FetchFulfillRequest{
			RequestID: paused.RequestID, ResponseCode: http.StatusOK, Body: []byte(`<link rel="icon" href="data:,">`),
			ResponseHeaders: []*proto.FetchHeaderEntry{{Name: "Content-Type", Value: "text/html"}},
		})
		return
	}
	err := from.send(t.options.Login.withHeaders(paused))
	if refusal, ok := errors.AsType[*protocolError](err); ok && strings.Contains(refusal.message, "header") {
		t.end(fmt.Errorf("the browser refuses to send a header that was set (%s); remove it", refusal.message))
	}
}

// withHeaders lets a paused request go on. The browser pauses each hop of a redirect anew, without what was added.
func (l *Login) withHeaders(paused *proto.FetchRequestPaused) proto.Request {
	resumed := proto.FetchContinueRequest{RequestID: paused.RequestID}
	if Origin(paused.Request.URL) != l.HeaderOrigin {
		return resumed
	}
	headers := map[string]string{}
	for name, value := range paused.Request.Headers {
		headers[strings.ToLower(name)] = value.Str()
	}
	for name, value := range l.Headers {
		headers[strings.ToLower(name)] = value
	}
	for _, name := range slices.Sorted(maps.Keys(headers)) {
		resumed.Headers = append(resumed.Headers, &proto.FetchHeaderEntry{Name: name, Value: headers[name]})
	}
	return resumed
}

// StorageState returns the tab's cookies, and the localStorage of the origin that it shows.
func (t *Tab) StorageState(ctx context.Context) (state Login, err error) {
	if state.Cookies, err = t.Cookies(ctx); err != nil {
		return state, err
	}
	w, err := t.enter(ctx, t.top)
	if err != nil {
		return state, err
	}
	state.Origins = make([]OriginStorage, 1)
	const read = `() => ({ origin, localStorage: Object.entries(localStorage).map(([name, value]) => ({ name, value })) })`
	return state, w.call(ctx, read, &state.Origins[0])
}
