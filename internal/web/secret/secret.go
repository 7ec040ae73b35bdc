// Package secret keeps credentials out of snapshots, logs and reports.
package secret

import (
	"net/url"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"
)

// Mask stands where a secret was.
const Mask = "REDACTED"

// letters returns the letters of a name in lower case, so that api_key and apiKey are one.
func letters(name string) string {
	return strings.Map(func(r rune) rune {
		if !unicode.IsLetter(r) {
			return -1
		}
		return unicode.ToLower(r)
	}, name)
}

func endsWithAny(text string, endings ...string) bool {
	return slices.ContainsFunc(endings, func(ending string) bool { return strings.HasSuffix(text, ending) })
}

// IsName reports whether a field, attribute, cookie or parameter of that name holds a credential.
func IsName(name string) bool {
	name = letters(name)
	switch name {
	case "sid", "sig", "auth", "otp":
		return true
	case "accesskey": // The attribute is a keyboard shortcut.
		return false
	}
	return endsWithAny(name,
		"token", "secret", "password", "passwd", "pwd", "passphrase", "passcode", "csrf", "xsrf", "nonce", "jwt", "signature",
		"credential", "credentials", "apikey", "accesskey", "accesskeyid", "secretkey", "privatekey", "authkey", "sessionkey",
		"sesskey", "session", "sessionid", "sessid", "authorization", "cookie")
}

// isFieldName adds the names that mean a secret in a form, and other things elsewhere, as in data-pw.
func isFieldName(name string) bool {
	if IsName(name) {
		return true
	}
	name = letters(name)
	name = strings.TrimSuffix(strings.TrimSuffix(strings.TrimSuffix(name, "confirmation"), "confirm"), "repeat")
	return slices.Contains([]string{"pw", "pass", "pin", "csc", "ssn"}, name) ||
		endsWithAny(name, "password", "cvv", "cvc", "totp", "cardnumber", "securitycode", "recoverycode")
}

func lazyPattern(pattern string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
}

var (
	// A user's name has no bracket and no double colon, which keeps //a[@href] from being one.
	userInfo  = lazyPattern(`((?:^|[:=\s"'(,])//)(?:[^/?#\s"'<>\[:]+:?|[^/?#\s"'<>\[:]*:([^/?#\s"'<>:][^/?#\s"'<>]*))@`)
	parameter = lazyPattern(`[?&#;][\w.%\[\]-]+=[^?&#;\s"'<>()\\]+`)
	webToken  = lazyPattern(`eyJ[\w-]{8,}\.eyJ[\w-]{8,}\.[\w-]{8,}`)
	jsonField = lazyPattern(`"[\w.-]+"\s*:\s*"(?:[^"\\]|\\.)+"`)
)

// InURLs removes the user, the password and the secret parameters from every URL in text,
// and masks JSON Web Tokens and the secret fields of JSON wherever they stand.
func InURLs(text string) string { return scan(text, func(string) {}, 0) }

// maxNesting is how many addresses inside addresses are opened.
const maxNesting = 4

// scan is InURLs, and tells found each value that it takes out.
func scan(text string, found func(value string), nesting int) string {
	if strings.Contains(text, ".eyJ") {
		text = webToken().ReplaceAllString(text, Mask)
	}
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

const randomLength = 16

func looksRandom(value string) bool {
	return len(value) >= randomLength && strings.ContainsAny(value, "0123456789") && !strings.ContainsAny(value, " \n")
}
