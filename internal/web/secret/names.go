package secret

import (
	"slices"
	"strings"
	"unicode"

	"github.com/dgx-lint/dgx-lint/internal/base/words"
)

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

// credentials are the endings that mean a secret wherever they stand.
var credentials = strings.Fields(`token secret password passwd pwd passphrase passcode jwt credential credentials
	apikey accesskey accesskeyid secretkey privatekey authkey sessionkey`)

// IsName reports whether a field, attribute, cookie or parameter of that name holds a credential.
func IsName(name string) bool {
	name = letters(name)
	switch name {
	case "sid", "sig", "auth", "otp":
		return true
	case "accesskey": // The attribute is a keyboard shortcut.
		return false
	}
	return endsWithAny(name, credentials...) ||
		endsWithAny(name, "csrf", "xsrf", "nonce", "signature", "sesskey", "session", "sessionid", "sessid", "authorization", "cookie")
}

// isFieldName adds the names that mean a secret in a form, and other things elsewhere, as in data-pw.
func isFieldName(name string) bool {
	return IsName(name) || IsCaption(name) || slices.Contains([]string{"pw", "pass", "csc", "ssn"}, letters(name))
}

var (
	// codes are the secrets that may be a mere number.
	codes = strings.Fields(`cvv cvc totp passcode cardnumber securitycode recoverycode recoverycodes backupcode backupcodes verificationcode
		logincode signincode accesscode authcode authenticationcode authenticatorcode authorizationcode activationcode resetcode invitecode
		invitationcode onetimecode digitcode twofactorcode otpcode mfacode smscode pincode secretcode yourcode`)
	phrases = slices.Concat(credentials, codes, strings.Fields(`licensekey licencekey signingkey encryptionkey masterkey recoverykey setupkey
		streamkey appkey applicationkey clientkey servicekey adminkey livekey testkey connectionstring seedphrase recoveryphrase
		passwort kennwort wachtwoord motdepasse contraseña senha hasło пароль 密码 密钥 パスワード 비밀번호`))
	// fillers may follow the name of a secret, and turns start what is said about it.
	fillers = strings.Fields("value input field text textbox box display output string plain plaintext raw new required optional confirm confirmation repeat again here below is")
	turns   = strings.Fields("for of from to in")
)

// wordsOf parts a label, a test id or a name in code.
func wordsOf(caption string) []string {
	return strings.FieldsFunc(strings.ToLower(words.SplitHumps(caption, " ")), func(r rune) bool { return !unicode.IsLetter(r) })
}

func endsInName(all, names []string) bool {
	const longestName = 3
	last := all[max(len(all)-longestName, 0):]
	return len(all) > 0 && (slices.Contains([]string{"pin", "otp"}, all[len(all)-1]) || endsWithAny(strings.Join(last, ""), names...))
}

// IsCaption reports whether a label or a test id is that of a secret, as "API key (live)" is and "Token name" is not.
func IsCaption(caption string) bool {
	const longest = 200
	if caption = strings.TrimSpace(caption); len(caption) > longest {
		return false
	}
	caption, _, _ = strings.Cut(caption, " (")
	all := wordsOf(caption)
	for i, word := range all {
		if slices.Contains(turns, word) && endsInName(all[:i], phrases) {
			return true
		}
	}
	for len(all) > 0 && slices.Contains(fillers, all[len(all)-1]) {
		all = all[:len(all)-1]
	}
	return endsInName(all, phrases)
}

// mentions reports whether one of some names is anywhere in a text.
func mentions(text string, names []string) bool {
	all := wordsOf(text)
	for i := range all {
		if endsInName(all[:i+1], names) {
			return true
		}
	}
	return false
}
