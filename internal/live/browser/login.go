package browser

import (
	"encoding/json"
	"fmt"
	"maps"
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
}

// OriginStorage is the localStorage of one origin.
type OriginStorage struct {
	Origin       string `json:"origin"`
	LocalStorage []struct {
		Name  string `json:"name"`
		Value string `json:"value"`
	} `json:"localStorage"`
}

func (l *Login) setCookies(browser session, context proto.BrowserBrowserContextID) error {
	for _, c := range l.Cookies {
		err := proto.StorageSetCookies{BrowserContextID: context, Cookies: []*proto.NetworkCookieParam{{
			Name: c.Name, Value: c.Value, URL: c.URL, Domain: c.Domain, Path: c.Path, Secure: c.Secure, HTTPOnly: c.HTTPOnly,
			SameSite: proto.NetworkCookieSameSite(c.SameSite), Expires: proto.TimeSinceEpoch(max(c.Expires, 0)),
		}}}.Call(browser)
		if isRefusal(err) {
			return fmt.Errorf("the browser does not accept the cookie %q", c.Name)
		} else if err != nil {
			return err
		}
	}
	return nil
}

// requests returns the calls that give a session the storage and the headers.
func (l *Login) requests() (requests []proto.Request) {
	if len(l.Origins) > 0 {
		origins, _ := json.Marshal(l.Origins)
		requests = append(requests, onNewDocument(fmt.Sprintf("(%s)(%s)", storageScript, origins)))
	}
	return append(requests, l.interception()...)
}

// interception returns the call that pauses a session's requests, if there are headers to add.
func (l *Login) interception() []proto.Request {
	if len(l.Headers) == 0 {
		return nil
	}
	return []proto.Request{proto.FetchEnable{Patterns: []*proto.FetchRequestPattern{{URLPattern: "*"}}}}
}

// resume lets a paused request go on. The browser pauses each hop of a redirect anew, without what was added.
func (l *Login) resume(paused *proto.FetchRequestPaused) proto.Request {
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
