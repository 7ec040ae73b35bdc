package repair

import (
	"net/url"
	"path"
	"strings"

	"github.com/dgx-lint/dgx-lint/internal/web/css"
	"github.com/dgx-lint/dgx-lint/internal/web/dom"
	"github.com/dgx-lint/dgx-lint/internal/web/traits/generated"
	"github.com/dgx-lint/dgx-lint/internal/web/traits/similar"
	"github.com/dgx-lint/dgx-lint/internal/web/traits/volatile"
)

func addressTestsOf(n *dom.Node, name string) []string {
	address := strings.TrimSpace(n.Attr(name))
	if strings.HasPrefix(address, "#") && !isSteady(n, name) {
		return nil
	}
	return addressTests(name, address)
}

// addressTests returns the attribute tests for an address, leaving out the host, which
// differs between environments, and the query, which often holds a session.
func addressTests(name, address string) (tests []string) {
	if address == "" || address == "#" || strings.HasPrefix(address, "javascript:") || strings.HasPrefix(address, "data:") || generated.Value(name, address) != "" {
		return nil
	}
	add := func(operator, value string) {
		if len(value) <= longestValue {
			tests = append(tests, "["+name+operator+css.Quote(value)+"]")
		}
	}
	located, query, hasQuery := strings.Cut(address, "?")
	operator := "$="
	if hasQuery {
		operator = "*="
	}
	if _, onSite, absolute := strings.Cut(located, "//"); absolute {
		onSite = onSite[strings.LastIndexByte(onSite[:strings.IndexByte(onSite+"/", '/')], '@')+1:]
		slash := strings.IndexByte(onSite+"/", '/')
		hasPath := len(onSite)-slash > len("/a/")
		// Other sites add and drop a slash, an extension or a query at will. The start of a number may be that of another.
		if stem := withoutEnding(onSite, slash); strings.TrimRight(stem, "0123456789") == stem && hasPath {
			add("*=", stem[slash:])
		}
		if hasPath {
			add(operator, onSite[slash:])
		}
		located = "//" + onSite
		// A link to a site's front page has nothing to spare, and often gains a query for a campaign.
		if !hasPath && !hasQuery && len(located) <= longestValue/2 {
			tests = append(tests, ":is(["+name+"$="+css.Quote(located)+"], ["+name+"*="+css.Quote(located+"?")+"])")
		}
		add(operator, located)
	} else if !hasQuery {
		add("=", address)
	} else if located != "" {
		add("^=", located+"?")
	}
	if hasQuery && isPlainQuery(query) {
		add("$=", located+"?"+query)
	}
	return tests
}

// routeOf returns the path that a link leads to, without its ending, or "" if that is not worth asking for.
func routeOf(n *dom.Node) string {
	address, err := url.Parse(strings.TrimSpace(n.Attr("href")))
	if err != nil || len(addressTestsOf(n, "href")) == 0 || len(address.EscapedPath()) <= len("/a/") {
		return ""
	}
	return withoutEnding(address.EscapedPath(), 0)
}

// withoutEnding drops the last slash or extension of a path that starts at an offset.
func withoutEnding(address string, start int) string {
	route := strings.TrimRight(address[start:], "/#")
	return address[:start] + strings.TrimSuffix(route, path.Ext(route))
}

func isPlainQuery(query string) bool {
	for parameter := range strings.SplitSeq(query, "&") {
		name, value, _ := strings.Cut(parameter, "=")
		if len(value) > 24 || similar.IsTracking(name) || hasStateWord(name) || generated.ID(value) != "" || len(volatile.Parts(value)) > 0 {
			return false
		}
	}
	return true
}
