package browser

import (
	"maps"
	"strings"

	"github.com/go-rod/rod/lib/cdp"
	"github.com/go-rod/rod/lib/proto"
)

// Response is how the server answered for the tab's top document.
type Response struct {
	URL      string
	Status   int
	MIMEType string
	// Failure is Chromium's name for a network error, such as net::ERR_CONNECTION_REFUSED.
	Failure string `json:"-"`
}

// traffic follows a tab's requests.
type traffic struct {
	pending  map[string]request
	document Response
	// answered has the loader of each top document whose request has had an answer, or has failed.
	answered map[string]bool
}

type request struct {
	url, loader string
	frame       proto.PageFrameID
	// vital marks what the top document cannot be taken to be complete without.
	vital bool
}

// trafficEvent has the fields of several events. rod's types decode much more, and a page has thousands.
type trafficEvent struct {
	RequestID, LoaderID, ErrorText, Reason string
	FrameID                                proto.PageFrameID
	Type                                   proto.NetworkResourceType
	Request                                struct{ URL string }
	Response                               Response
	Canceled                               bool
	Frame                                  struct {
		ID       proto.PageFrameID
		LoaderID string
	}
}

func (t *traffic) handle(event *cdp.Event, top proto.PageFrameID) {
	switch event.Method {
	case "Network.requestWillBeSent":
		on(event, func(e *trafficEvent) { t.start(e, top) })
	case "Network.responseReceived":
		on(event, func(e *trafficEvent) { t.receive(e, top) })
	case "Network.loadingFinished", "Network.loadingFailed":
		on(event, func(e *trafficEvent) {
			r := t.pending[e.RequestID]
			delete(t.pending, e.RequestID)
			// An HTTP error without a body fails too, and its status says more.
			hasStatus := t.document.Status >= 400 && strings.HasPrefix(r.url, t.document.URL)
			if e.Type != proto.NetworkResourceTypeDocument || r.frame != top {
				return
			}
			t.answered[r.loader] = true
			if !e.Canceled && !hasStatus {
				t.document = Response{URL: r.url, Failure: e.ErrorText}
			}
		})
	case "Page.frameNavigated":
		on(event, func(e *trafficEvent) {
			maps.DeleteFunc(t.pending, func(_ string, r request) bool {
				return (r.frame == e.Frame.ID || e.Frame.ID == top) && r.loader != e.Frame.LoaderID
			})
		})
	case "Page.frameDetached":
		on(event, func(e *trafficEvent) {
			maps.DeleteFunc(t.pending, func(_ string, r request) bool { return r.frame == e.FrameID && e.Reason != "swap" })
		})
	}
}

func (t *traffic) start(e *trafficEvent, top proto.PageFrameID) {
	vital := false
	switch e.Type {
	case proto.NetworkResourceTypeDocument, proto.NetworkResourceTypeScript, proto.NetworkResourceTypeStylesheet,
		proto.NetworkResourceTypeXHR, proto.NetworkResourceTypeFetch:
		vital = e.FrameID == top
	case proto.NetworkResourceTypeImage, proto.NetworkResourceTypeFont:
	default:
		return // Streams, media and beacons need never end.
	}
	// A worker's script has no loader, and its end is reported to the worker.
	if e.LoaderID == "" || strings.HasPrefix(e.Request.URL, "data:") {
		return
	}
	t.pending[e.RequestID] = request{e.Request.URL, e.LoaderID, e.FrameID, vital}
}

func (t *traffic) receive(e *trafficEvent, top proto.PageFrameID) {
	r, isPending := t.pending[e.RequestID]
	switch {
	case e.Type == proto.NetworkResourceTypeDocument && e.FrameID == top:
		t.document, t.answered[e.LoaderID] = e.Response, true
	case e.Response.MIMEType == "text/event-stream":
		delete(t.pending, e.RequestID)
	case e.Type == proto.NetworkResourceTypeFetch && isPending:
		// A body that the page never reads never finishes.
		r.vital = false
		t.pending[e.RequestID] = r
	}
}

// waitingFor returns the address of a pending request, or "".
func (t *traffic) waitingFor(onlyVital bool) (url string) {
	for _, r := range t.pending {
		if r.vital || !onlyVital {
			url = max(url, r.url)
		}
	}
	return url
}
