package similar

import (
	"path"
	"strings"

	"github.com/dgx-lint/dgx-lint/internal/base/ascii"
)

// link is where an element leads, without what changes while the target stays.
type link struct {
	// whole has the query and fragment, place only the host and path. Both are 0 for no link.
	whole, place uint64
	// leaf is the last part of the path, which outlives a move to another folder or host.
	leaf  uint64
	words []uint64
}

func linkOf(href string) link {
	href = ascii.Lower(ascii.Trim(href))
	if href == "" || href == "#" || href == "#!" || strings.HasPrefix(href, "javascript:") {
		return link{}
	}
	rest, fragment, _ := strings.Cut(href, "#")
	rest, query, _ := strings.Cut(rest, "?")
	rest, _, _ = strings.Cut(rest, ";")
	site, route := splitSite(rest)
	route = strings.TrimSuffix(route, path.Ext(route))
	route = strings.Trim(strings.TrimSuffix(strings.TrimSuffix("/"+route, "/index"), "/default"), "/.")

	l := link{place: hash(route)}
	if route == "" {
		l.place = hash(site + "/" + fragment)
		if rest == "" {
			l.place = hashMore(l.place, query) // with no path, the query is all that it says
		}
	} else {
		l.leaf = hash(path.Base(route))
	}
	l.whole = hashMore(l.place, "#"+fragment)
	for parameter := range strings.SplitSeq(query, "&") {
		if parameter != "" && !IsTracking(parameter) {
			l.whole += hash(parameter)
		}
	}
	subdomain, _, _ := strings.Cut(site, ".")
	eachWord(subdomain+"/"+route+"/"+fragment, func(word string) { l.words = append(l.words, hash(word)) })
	l.words = sortedSet(l.words)
	return l
}

func splitSite(address string) (site, route string) {
	scheme, rest, ok := strings.Cut(address, "//")
	if !ok || strings.Contains(scheme, "/") {
		return "", address
	}
	site, route, _ = strings.Cut(rest, "/")
	return strings.TrimPrefix(site, "www."), route
}

// IsTracking reports whether a query parameter, with or without its value, only says where a visitor came from.
func IsTracking(parameter string) bool {
	name, _, _ := strings.Cut(ascii.Lower(parameter), "=")
	switch strings.Trim(name, "_") {
	case "ref", "referrer", "source", "src", "from", "gclid", "fbclid", "sid", "sessionid":
		return true
	}
	return strings.HasPrefix(name, "utm_") || strings.Contains(name, "trk") || strings.Contains(name, "track")
}
