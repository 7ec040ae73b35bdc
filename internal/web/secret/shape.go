package secret

import (
	"iter"
	"slices"
	"strings"
	"unicode"

	"github.com/dgx-lint/dgx-lint/internal/base/memo"
)

// shortestRandom is the length from which a string is judged by its look.
const shortestRandom = 16

var (
	// issued has the starts of well-known tokens, whose rest need not look random.
	issued = memo.Regexp(`^(?:(?:gh[pousr]_|github_pat_|gl(?:pat|ptt|rt|dt|ft|oas|cbt|imt|soat|ffct|agent)-|glsa_|[sr]k_(?:live|test|prod)_|whsec_|` +
		`sk-(?:proj|ant|svcacct|admin)-|xox[abeoprs]-|xapp-|AIza|GOCSPX-|pypi-Ag|shp(?:at|ca|pa|ss)_|do[opr]_v1_|lin_api_|sq0(?:atp|csp)-|` +
		`sm_[aps]at_|FLWSECK_TEST-|GR1348941|pscale_)[\w-]{10,}|(?:sk-|npm_|hf_|ntn_|LTAI)[A-Za-z0-9]{20,}|` +
		`(?:AKIA|ASIA|ABIA|ACCA)[A-Z0-9]{16}\b|A3(?:-[A-Z0-9]{5,11}){5,})`)
	privateKey = memo.Regexp(`-----BEGIN[A-Z0-9 ]* PRIVATE KEY[A-Z ]*-----(?s:.*?-----END[A-Z0-9 ]*-----|[\w\s+/=]*)`)
	webToken   = memo.Regexp(`eyJ[\w-]{8,}\.eyJ[\w-]{8,}\.[\w-]*`)
	uuid       = memo.Regexp(`(?i)[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}`)
)

// Tokens masks what is a credential by its shape, whoever wrote the text.
func Tokens(text string) string { return scanTokens(text, func(string) {}) }

func scanTokens(text string, found func(value string)) string {
	mask := func(token string) string {
		found(token)
		return Mask
	}
	if strings.Contains(text, ".eyJ") {
		text = webToken().ReplaceAllStringFunc(text, mask)
	}
	if strings.Contains(text, "PRIVATE KEY") {
		text = privateKey().ReplaceAllStringFunc(text, mask)
	}
	for run := range longRuns(text) {
		for step := range strings.SplitSeq(run, "/") {
			// Small letters alone are a name, such as a class.
			if len(step) >= shortestRandom && strings.Trim(step, "abcdefghijklmnopqrstuvwxyz-_") != "" && issued().MatchString(step) {
				text = strings.ReplaceAll(text, step, mask(step))
			}
		}
	}
	return text
}

// longRuns yields the long stretches of the characters that tokens are made of.
func longRuns(text string) iter.Seq[string] {
	isOther := func(r rune) bool { return !isAlphanumeric(r) && !isJoint(r) }
	return func(yield func(string) bool) {
		for run := range strings.FieldsFuncSeq(text, isOther) {
			if len(run) >= shortestRandom && !yield(run) {
				return
			}
		}
	}
}

func isAlphanumeric(r rune) bool {
	return 'a' <= r && r <= 'z' || 'A' <= r && r <= 'Z' || '0' <= r && r <= '9'
}

func isJoint(r rune) bool { return r == '-' || r == '_' || r == '+' || r == '/' }

// Random returns the long strings in a text that no person made up: keys, hashes and UUIDs.
func Random(text string) (all []string) {
	for run := range longRuns(text) {
		found := len(all)
		for step := range strings.SplitSeq(run, "/") {
			all = append(all, randomIn(step)...)
		}
		// Base64 has slashes of its own.
		mayBeBase64 := run[0] != '/' && strings.Contains(run, "/") && !strings.ContainsAny(run, "-_")
		if mayBeBase64 && isMixedCase(run) && isRandom(run) {
			all = append(all[:found], run)
		}
	}
	return all
}

// randomIn leaves the words at both ends, as in order-3f9c2a7b41d8e605-details.
func randomIn(step string) []string {
	if len(step) < shortestRandom {
		return nil
	}
	if len(step) >= len("00000000-0000-0000-0000-000000000000") {
		if ids := uuid().FindAllString(step, -1); ids != nil {
			return append(ids, Random(uuid().ReplaceAllString(step, " "))...)
		}
	}
	for _, part := range strings.FieldsFunc(step, isJoint) {
		if !isWord(part) {
			break
		}
		step = strings.TrimLeftFunc(step, isJoint)[len(part):]
	}
	for _, part := range slices.Backward(strings.FieldsFunc(step, isJoint)) {
		if !isWord(part) {
			break
		}
		step = strings.TrimSuffix(strings.TrimRightFunc(step, isJoint), part)
	}
	if step = strings.TrimFunc(step, isJoint); isRandom(step) {
		return []string{step}
	}
	return nil
}

// followers has, for each letter, those that commonly follow it in the words of western European languages.
// They make 95% of the pairs in words, and 40% of those in random letters.
var followers = [26]string{
	"abcdfghiklmnprstuvyz", "aeilorsu", "acehiklortu", "adeilorsu", "abcdefghiklmnopqrstuvwxyz", "aefilortu", "aehilnorsu", "aeilortu",
	"abcdefgjklmnoprstvz", "aeou", "aeiostu", "adeilostuy", "abeimopu", "acdefgiklnostuv", "abcdefgiklmnoprstuvw", "aehiloprstu", "u",
	"abcdefgiklmnoprstuvy", "acehiklmopstuy", "acehiloprstuyz", "abcdefgilmnprst", "aeio", "aehio", "ipt", "ps", "aei",
}

// oddPairs counts the neighbouring characters that a word or a number would not have, and all but those inside a number.
func oddPairs(text string) (odd, all int) {
	for i := 1; i < len(text); i++ {
		a, b := rune(text[i-1]), rune(text[i])
		if !isAlphanumeric(a) || !isAlphanumeric(b) || unicode.IsDigit(a) && unicode.IsDigit(b) {
			continue
		}
		all++
		isTurn := unicode.IsDigit(a) || unicode.IsDigit(b) || unicode.IsLower(a) && unicode.IsUpper(b)
		if isTurn || !strings.ContainsRune(followers[unicode.ToLower(a)-'a'], unicode.ToLower(b)) {
			odd++
		}
	}
	return odd, all
}

// isJumbled reports whether a third of a text's pairs are odd, and no fewer than least. It takes half where camelCase makes some.
func isJumbled(text string, least int) bool {
	odd, all := oddPairs(text)
	if isMixedCase(text) {
		return odd >= least && 2*odd >= all
	}
	return odd >= least && 3*odd >= all
}

func isMixedCase(text string) bool {
	return strings.ContainsFunc(text, unicode.IsLower) && strings.ContainsFunc(text, unicode.IsUpper)
}

// isRandom asks for one long part, since a path or a file name may be jumbled by many short ones.
func isRandom(text string) bool {
	const fewestOdd, longPart = 7, 10
	isLong := func(part string) bool { return len(part) >= longPart }
	isHex := strings.Trim(text, "0123456789abcdefABCDEF") == "" && isJumbled(text, 3)
	return len(text) >= shortestRandom && (isHex || isJumbled(text, fewestOdd) && slices.ContainsFunc(strings.FieldsFunc(text, isJoint), isLong))
}

func isWord(text string) bool {
	odd, all := oddPairs(text)
	return 4*odd <= all && !strings.ContainsAny(text, "0123456789")
}
