// Package secret keeps credentials out of snapshots, logs and reports.
package secret

import (
	"net/url"
	"strings"

	"github.com/dgx-lint/dgx-lint/internal/base/memo"
)

// Mask stands where a secret was.
const Mask = "REDACTED"

var (
	// A user's name has no bracket and no double colon, which keeps //a[@href] from being one.
	userInfo  = memo.Regexp(`((?:^|[:=\s"'(,])//)(?:[^/?#\s"'<>\[:]+:?|[^/?#\s"'<>\[:]*:([^/?#\s"'<>:][^/?#\s"'<>]*))@`)
	parameter = memo.Regexp(`[?&#;][\w.%\[\]-]+=[^?&#;\s"'<>()\\]+`)
	jsonField = memo.Regexp(`"[\w.-]+"\s*:\s*"(?:[^"\\]|\\.)+"`)
)

// InURLs removes the user, the password and the secret parameters from every URL in text,
// and masks Tokens and the secret fields of JSON wherever they stand.
func InURLs(text string) string { return scan(text, func(string) {}, 0) }

// Address is InURLs for a text that is one URL, whose path may hold a token too.
func Address(address string) string {
	address = InURLs(address)
	for _, value := range Random(pathOf(address)) {
		address = strings.ReplaceAll(address, value, Mask)
	}
	return address
}

// pathOf returns all that follows the host.
func pathOf(address string) string {
	if _, rest, hasHost := strings.Cut(address, "://"); hasHost {
		return rest[max(strings.IndexAny(rest, "/?#"), 0):]
	}
	return address
}

// maxNesting is how many addresses inside addresses are opened.
const maxNesting = 4

// scan is InURLs, and tells found each value that it takes out.
func scan(text string, found func(value string), nesting int) string {
	text = scanTokens(text, found)
	if strings.Contains(text, "//") && strings.Contains(text, "@") {
		text = userInfo().ReplaceAllStringFunc(text, func(match string) string {
			parts := userInfo().FindStringSubmatch(match)
			found(parts[2])
			return parts[1]
		})
	}
	if strings.Contains(text, `":`) {
		text = jsonField().ReplaceAllStringFunc(text, func(field string) string {
			name, value, _ := strings.Cut(field, ":")
			if !IsName(name) {
				return field
			}
			found(strings.Trim(value, ` "`))
			return name + `:"` + Mask + `"`
		})
	}
	if !strings.Contains(text, "=") || !strings.ContainsAny(text, "?&#;") {
		return text
	}
	return parameter().ReplaceAllStringFunc(text, func(pair string) string {
		name, value, _ := strings.Cut(pair, "=")
		return name + "=" + scanParameter(name[1:], value, found, nesting)
	})
}

func scanParameter(name, value string, found func(string), nesting int) string {
	decoded, err := url.QueryUnescape(value)
	if err != nil {
		decoded = value
	}
	// These names are credentials in OAuth and in many APIs, and ordinary words elsewhere.
	isAmbiguous := name == "key" || name == "code" || name == "ticket" || name == "pin" || name == "pass"
	if isAmbiguous && looksRandom(value) || !isAmbiguous && isFieldName(name) {
		found(decoded)
		return Mask
	}
	if decoded == value || nesting == maxNesting {
		return value
	}
	if masked := scan(decoded, found, nesting+1); masked != decoded {
		return url.QueryEscape(masked)
	}
	return value
}

// InAttribute returns an attribute's value without the credentials that its name, its URLs or its JSON give away.
func InAttribute(name, value string) string {
	if IsName(name) && !isSetting(name, value) {
		return Mask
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

// looksRandom is lenient, for a value whose name or place speaks for a secret.
func looksRandom(value string) bool {
	return len(value) >= shortestRandom && strings.ContainsAny(value, "0123456789") && !strings.ContainsAny(value, " \n")
}
