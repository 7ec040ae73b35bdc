package live

import (
	"cmp"
	"maps"
	"slices"
	"time"

	"github.com/dgx-lint/dgx-lint/internal/live/browser"
)

// Settings say how a page is opened; the zero value is the defaults. They are
// the "live" object of dgx-lint.json, where times are in milliseconds.
type Settings struct {
	Viewport Viewport `json:"viewport"`
	Locale   string   `json:"locale"`
	// Timeout bounds each stage of a visit: loading, waiting, and reading the page.
	Timeout int `json:"timeout"`
	// RetryTimeout is how long a late element is looked for; nil for the default.
	RetryTimeout  *int `json:"retryTimeout"`
	RetryInterval int  `json:"retryInterval"`
	// StepTimeout is how long a flow's step waits for its element.
	StepTimeout int `json:"stepTimeout"`
	// WaitFor is a CSS selector and WaitForKey a key of the map. Either says when the page is ready.
	WaitFor    string `json:"waitFor"`
	WaitForKey string `json:"waitForKey"`
	// Status is an HTTP error that is expected, for an error page.
	Status int `json:"status"`
	// Dialogs is "accept" or "dismiss".
	Dialogs string `json:"dialogs"`

	// StorageState is the path of a file of Playwright's.
	StorageState string `json:"storageState"`
	// The values of Cookies and Headers may name environment variables, as ${NAME}.
	Cookies map[string]string `json:"cookies"`
	Headers map[string]string `json:"headers"`

	// Redact has the CSS selectors of elements whose content a snapshot leaves out.
	Redact []string `json:"redact"`

	// signIn is nil where there is no login. With leaves it out.
	signIn *signIn
}

// Viewport is a size in CSS pixels.
type Viewport struct {
	Width  int `json:"width"`
	Height int `json:"height"`
}

// With returns s with what other sets in its place. Cookies, headers and redactions add up.
func (s Settings) With(other Settings) Settings {
	return Settings{
		Viewport:      cmp.Or(other.Viewport, s.Viewport),
		Locale:        cmp.Or(other.Locale, s.Locale),
		Timeout:       cmp.Or(other.Timeout, s.Timeout),
		RetryTimeout:  cmp.Or(other.RetryTimeout, s.RetryTimeout),
		RetryInterval: cmp.Or(other.RetryInterval, s.RetryInterval),
		StepTimeout:   cmp.Or(other.StepTimeout, s.StepTimeout),
		WaitFor:       cmp.Or(other.WaitFor, s.WaitFor),
		WaitForKey:    cmp.Or(other.WaitForKey, s.WaitForKey),
		Status:        cmp.Or(other.Status, s.Status),
		Dialogs:       cmp.Or(other.Dialogs, s.Dialogs),
		StorageState:  cmp.Or(other.StorageState, s.StorageState),
		Cookies:       merged(s.Cookies, other.Cookies),
		Headers:       merged(s.Headers, other.Headers),
		Redact:        slices.Concat(s.Redact, other.Redact),
	}
}

func merged(base, over map[string]string) map[string]string {
	all := map[string]string{}
	maps.Copy(all, base)
	maps.Copy(all, over)
	return all
}

func milliseconds(n int) time.Duration { return time.Duration(n) * time.Millisecond }

func (s Settings) timeout() time.Duration { return milliseconds(cmp.Or(s.Timeout, 30_000)) }

func (s Settings) retry() browser.Retry {
	return browser.Retry{
		Interval: milliseconds(cmp.Or(s.RetryInterval, 150)),
		Timeout:  milliseconds(*cmp.Or(s.RetryTimeout, new(2000))),
	}
}
