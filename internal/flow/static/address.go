package static

import (
	"fmt"
	"strings"

	"github.com/dgx-lint/dgx-lint/internal/base/ascii"
)

// address is a URL as a browser resolves it. Package url differs in what it escapes, and refuses what browsers mend.
type address struct {
	// origin is the scheme and host, and "" for an opaque address such as a mailto: one.
	origin, path, query string
	fragment            *string
	opaque              bool
}

func (a address) pathAndQuery() string {
	if a.query == "" {
		return a.path
	}
	return a.path + "?" + a.query
}

func (a address) directory() string { return a.path[:strings.LastIndexByte(a.path, '/')+1] }

func (a address) resolve(link string) address {
	link = strings.TrimFunc(strings.NewReplacer("\t", "", "\n", "", "\r", "").Replace(link), func(r rune) bool { return r <= ' ' })
	var to address
	link, fragment, hasFragment := strings.Cut(link, "#")
	if hasFragment {
		to.fragment = &fragment
	}
	link, query, hasQuery := strings.Cut(link, "?")
	ownScheme, _, _ := strings.Cut(a.origin, ":")
	scheme, rest := cutScheme(link)
	if scheme != "" && scheme != "http" && scheme != "https" {
		return address{path: escape(rest, ""), query: escape(query, ` "<>`), opaque: true}
	}
	rest = strings.ReplaceAll(rest, `\`, "/")
	to.origin, to.query = a.origin, escape(query, ` "'<>`)
	switch {
	case strings.HasPrefix(rest, "//") || scheme != "" && scheme != ownScheme:
		if scheme == "" {
			scheme = ownScheme
		}
		host, path, _ := strings.Cut(strings.TrimLeft(rest, "/"), "/")
		to.origin, rest = scheme+"://"+ascii.Lower(host[strings.LastIndexByte(host, '@')+1:]), "/"+path
	case rest == "":
		rest = a.path
		if !hasQuery {
			to.query = a.query
		}
	case rest[0] != '/':
		rest = a.directory() + rest
	}
	to.path = escape(withoutDots(rest), " \"<>`{}^|")
	return to
}

func cutScheme(link string) (scheme, rest string) {
	const letters = "abcdefghijklmnopqrstuvwxyz"
	scheme, rest, ok := strings.Cut(link, ":")
	scheme = ascii.Lower(scheme)
	if !ok || scheme == "" || !strings.Contains(letters, scheme[:1]) || strings.Trim(scheme, letters+"0123456789+-.") != "" {
		return "", link
	}
	return scheme, rest
}

func withoutDots(path string) string {
	var kept []string
	segments := strings.Split(strings.TrimPrefix(path, "/"), "/")
	for i, segment := range segments {
		dots := strings.ReplaceAll(ascii.Lower(segment), "%2e", ".")
		if dots != "." && dots != ".." {
			kept = append(kept, segment)
			continue
		}
		if dots == ".." && len(kept) > 0 {
			kept = kept[:len(kept)-1]
		}
		if i == len(segments)-1 {
			kept = append(kept, "")
		}
	}
	return "/" + strings.Join(kept, "/")
}

// escape percent-encodes control characters, all beyond ASCII, and those of also.
func escape(s, also string) string {
	var out strings.Builder
	for _, c := range []byte(s) {
		if c < ' ' || c > '~' || strings.IndexByte(also, c) >= 0 {
			fmt.Fprintf(&out, "%%%02X", c)
		} else {
			out.WriteByte(c)
		}
	}
	return out.String()
}
