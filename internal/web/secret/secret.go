// Package secret keeps credentials out of snapshots, logs and reports.
package secret

import (
	"cmp"
	"maps"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"
)

// Mask stands where a secret was.
const Mask = "REDACTED"

// IsName reports whether a field, attribute, cookie or parameter of that name holds a credential.
func IsName(name string) bool {
	name = strings.Map(func(r rune) rune {
		if !unicode.IsLetter(r) {
			return -1
		}
		return unicode.ToLower(r)
	}, name)
	for _, ending := range [...]string{
		"token", "secret", "password", "passwd", "pwd", "csrf", "xsrf", "nonce", "jwt", "signature", "credential", "credentials",
		"apikey", "accesskey", "accesskeyid", "secretkey", "privatekey", "authkey", "sessionkey", "sesskey",
		"session", "sessionid", "sessid", "authorization", "cookie",
	} {
		// The accesskey attribute is a keyboard shortcut.
		if strings.HasSuffix(name, ending) && name != "accesskey" {
			return true
		}
	}
	return name == "sid" || name == "sig" || name == "auth" || name == "otp"
}

var (
	userInfo  = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`((?:^|[:\s"'(,])//)[^/?#\s"'<>]+@`) })
	parameter = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`[?&#;][\w.%\[\]-]+=[^?&#;\s"'<>()\\]+`) })
	webToken  = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`eyJ[\w-]{8,}\.eyJ[\w-]{8,}\.[\w-]{8,}`) })
	jsonField = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`"[\w.-]+"\s*:\s*"(?:[^"\\]|\\.)+"`) })
)

// InURLs removes the user, the password and the secret parameters from every URL in text,
// and masks a JSON Web Token wherever it stands.
func InURLs(text string) string {
	if strings.Contains(text, ".eyJ") {
		text = webToken().ReplaceAllString(text, Mask)
	}
	if strings.Contains(text, "//") && strings.Contains(text, "@") {
		text = userInfo().ReplaceAllString(text, "$1")
	}
	if !strings.Contains(text, "=") || !strings.ContainsAny(text, "?#;") {
		return text
	}
	return parameter().ReplaceAllStringFunc(text, func(pair string) string {
		name, value, _ := strings.Cut(pair, "=")
		// These names are credentials in OAuth and in many APIs, and ordinary words elsewhere.
		if word := name[1:]; IsName(word) || (word == "key" || word == "code" || word == "ticket") && looksRandom(value) {
			return name + "=" + Mask
		}
		return pair
	})
}

// InAttribute returns an attribute's value without the credentials that its name, its URLs or its JSON give away.
func InAttribute(name, value string) string {
	if IsName(name) && !isSetting(name, value) {
		return Mask
	}
	if strings.Contains(value, `":`) {
		value = jsonField().ReplaceAllStringFunc(value, func(field string) string {
			if name, _, _ := strings.Cut(field, ":"); IsName(name) {
				return name + `:"` + Mask + `"`
			}
			return field
		})
	}
	return InURLs(value)
}

// isSetting holds for the likes of data-show-password="true", data-password="#field" and data-cookie="accept".
func isSetting(name, value string) bool {
	if len(value) <= len("false") || value[0] == '#' {
		return true
	}
	isWord := len(value) < 20 && strings.Trim(value, "abcdefghijklmnopqrstuvwxyz-") == ""
	return isWord && (strings.HasSuffix(name, "cookie") || strings.HasSuffix(name, "session"))
}

func looksRandom(value string) bool {
	return len(value) >= 16 && strings.ContainsAny(value, "0123456789") && !strings.ContainsAny(value, " \n")
}

// Set is the values that are known to be secret. The zero Set is empty.
type Set struct{ values map[string]bool }

// Add adds credentials, such as passwords and the values of headers.
func (s *Set) Add(values ...string) {
	for _, value := range values {
		if s.values == nil {
			s.values = map[string]bool{}
		}
		s.values[value] = value != ""
	}
}

// AddNamed adds the value of a cookie or the like, unless it is a mere setting such as theme=dark.
func (s *Set) AddNamed(name, value string) {
	if IsName(name) || looksRandom(value) {
		s.Add(value)
	}
}

// Clone returns a set that can grow without changing s.
func (s *Set) Clone() Set { return Set{maps.Clone(s.values)} }

// Has reports whether text is a secret as a whole.
func (s *Set) Has(text string) bool { return s.values[text] }

// Masker returns a function that masks the secrets wherever they stand in a text. It
// leaves alone those that are short or plain words: a test's password is often "password".
func (s *Set) Masker() func(string) string {
	var forms []string
	for value := range s.values {
		isWord := strings.IndexFunc(value, func(r rune) bool { return !unicode.IsLetter(r) }) < 0
		if len(value) >= 16 || len(value) >= 6 && !isWord {
			forms = append(forms, value, url.QueryEscape(value))
		}
	}
	if forms == nil {
		return func(text string) string { return text }
	}
	slices.SortFunc(forms, func(a, b string) int { return cmp.Compare(len(b), len(a)) })
	var pairs []string
	for _, form := range forms {
		pairs = append(pairs, form, Mask)
	}
	return strings.NewReplacer(pairs...).Replace
}
