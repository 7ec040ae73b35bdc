package live

import (
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"unicode"

	"github.com/dgx-lint/dgx-lint/internal/base/ascii"
	"github.com/dgx-lint/dgx-lint/internal/live/browser"
	"github.com/dgx-lint/dgx-lint/internal/web/dom"
	"github.com/dgx-lint/dgx-lint/internal/web/form"
	"github.com/dgx-lint/dgx-lint/internal/web/page"
)

const loginAdvice = "log in with a storage state, a cookie, a header or steps, or renew the login"

// checkResponse refuses an error page, on which every key would miss.
func (v *Visit) checkResponse() error {
	response, where := v.tab.Response(), ""
	if hasMoved(v.address, response.URL) {
		where = " for " + browser.DisplayURL(response.URL)
	}
	status := strings.TrimSpace(fmt.Sprint(response.Status, " ", http.StatusText(response.Status)))
	switch {
	case response.Status == http.StatusUnauthorized && v.target.Status != response.Status,
		response.Status == http.StatusForbidden && v.target.Status != response.Status:
		return fmt.Errorf("the server answered %s%s; %s", status, where, loginAdvice)
	case response.Status >= 400 && v.target.Status != response.Status:
		return fmt.Errorf("the server answered %s%s", status, where)
	case response.Failure != "" && where != "":
		return fmt.Errorf("the page went on to %s: %w", browser.DisplayURL(response.URL), browser.NetworkError(response.Failure))
	case response.Failure != "":
		return browser.NetworkError(response.Failure)
	case response.MIMEType != "" && !strings.Contains(response.MIMEType, "html"):
		return fmt.Errorf("the server sent %.60q%s, not an HTML page", response.MIMEType, where)
	}
	return nil
}

func (v *Visit) checkLogin(view *browser.View) error {
	if v.wasSentToLogin(view) {
		return fmt.Errorf("the page redirected to a login at %s; %s", browser.DisplayURL(view.URL), loginAdvice)
	}
	return nil
}

// wasSentToLogin leaves alone a page with steps, which may well be the ones that log in.
func (v *Visit) wasSentToLogin(view *browser.View) bool {
	if v.target.steps != nil || !hasMoved(v.address, view.URL) || isLoginAddress(v.address) {
		return false
	}
	return isLoginAddress(view.URL) || hasLoginForm(view.Page)
}

// route returns what names a page in an address: its host, its path, and the fragment of a hash router.
func route(address string) string {
	parsed, err := url.Parse(address)
	if err != nil {
		return ""
	}
	fragment, _, _ := strings.Cut(strings.TrimPrefix(parsed.Fragment, "!"), "?")
	if !strings.HasPrefix(fragment, "/") {
		fragment = ""
	}
	return strings.TrimSuffix(strings.ToLower(parsed.Hostname())+strings.TrimSuffix(parsed.Path, "/")+fragment, "/")
}

func hasMoved(from, to string) bool { return to != "" && route(from) != route(to) }

func isLoginAddress(address string) bool {
	name := strings.NewReplacer("sign-in", "signin", "sign_in", "signin", "log-in", "login").Replace(strings.ToLower(route(address)))
	return slices.ContainsFunc(strings.FieldsFunc(name, func(r rune) bool { return !unicode.IsLetter(r) }), func(word string) bool {
		return slices.Contains([]string{"login", "logon", "signin", "sso", "oauth", "authorize", "saml"}, word)
	})
}

// hasLoginForm looks for one password field. Forms that set a password have two, or say that it is new.
func hasLoginForm(p *page.Page) bool {
	var fields []*dom.Node
	for _, n := range p.DOM().Elements {
		if form.InputType(n) == "password" && p.Aria().Visible(n) {
			fields = append(fields, n)
		}
	}
	return len(fields) == 1 && !ascii.EqualFold(fields[0].Attr("autocomplete"), "new-password")
}
