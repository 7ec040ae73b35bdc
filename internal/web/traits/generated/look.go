package generated

import (
	"slices"
	"strings"
)

func isLower(c byte) bool { return 'a' <= c && c <= 'z' }
func isUpper(c byte) bool { return 'A' <= c && c <= 'Z' }
func isDigit(c byte) bool { return '0' <= c && c <= '9' }

// parts splits a token at everything but ASCII letters and digits.
func parts(token string) []string {
	return strings.FieldsFunc(token, func(r rune) bool {
		return r > 'z' || !isLower(byte(r)) && !isUpper(byte(r)) && !isDigit(byte(r))
	})
}

// shape counts what a run of letters and digits is made of.
type shape struct {
	// words are the runs of letters, split as camelCase reads: "APIKey2" has "API" and "Key".
	words                  []string
	digits, numbers, upper int
	hex                    bool
}

func shapeOf(part string) shape {
	s := shape{hex: strings.Trim(part, "0123456789abcdef") == "" || strings.Trim(part, "0123456789ABCDEF") == ""}
	for start := 0; start < len(part); {
		end := endOfRun(part, start)
		if isDigit(part[start]) {
			s.digits += end - start
			s.numbers++
		} else {
			s.words = append(s.words, part[start:end])
		}
		start = end
	}
	for i := range len(part) {
		if isUpper(part[i]) {
			s.upper++
		}
	}
	return s
}

func endOfRun(part string, start int) int {
	skip := func(at int, in func(byte) bool) int {
		for at < len(part) && in(part[at]) {
			at++
		}
		return at
	}
	if isDigit(part[start]) {
		return skip(start, isDigit)
	}
	end := skip(start, isUpper)
	if end-start <= 1 {
		return skip(end, isLower)
	}
	if end < len(part) && isLower(part[end]) && part[end:] != "s" {
		return end - 1
	}
	return skip(end, isLower)
}

// wordLetters counts the letters that stand in words that can be spoken.
func (s shape) wordLetters() int {
	letters := 0
	for _, word := range s.words {
		if isSpeakable(word) && len(word) >= 3 || isAbbreviation(word) {
			letters += len(word)
		}
	}
	return letters
}

// looksRandom judges a token of no known framework. It needs strong evidence,
// since "oauth2", "btnOK" and "i18n" are names.
func looksRandom(token string) bool {
	return slices.ContainsFunc(parts(token), func(part string) bool { return len(part) >= shortestHash && isRandomPart(part) })
}

// The lengths of hashes, as the common tools cut them: CSS Modules to 5, Git to 7, webpack to 8 and Docker to 12.
// The shorter a run is, the more else must speak for it.
const (
	shortestHash = 5
	shortHash    = 7
	usualHash    = 8
	longHash     = 12
)

func isRandomPart(part string) bool {
	s := shapeOf(part)
	letters := len(part) - s.digits
	isMostlyUnspoken := 2*s.wordLetters() < letters
	switch {
	case letters == 0:
		return false
	case isHexHash(s, len(part)):
		return true
	case s.digits == 0:
		// Case alone must give it away: it flips every letter or two.
		return s.upper >= 2 && s.upper < len(part) && isMostlyUnspoken && hasRandomCase(s, len(part))
	case isMeasure(part):
		return false
	case len(s.words) >= 2 && len(s.words)+s.numbers >= 4:
		hasMixedCase := s.upper > 0 && s.upper < letters
		return isMostlyUnspoken && (len(part) >= shortHash || hasMixedCase || s.numbers >= 3)
	}
	// One number among letters, as in "e1wguzas": only a long, unspeakable run tells.
	isOfHashLength := len(part) >= shortHash && len(part) <= longHash
	return isOfHashLength && letters > shortestHash && s.wordLetters() == 0 && len(s.words) >= 2
}

func isHexHash(s shape, length int) bool {
	if !s.hex || s.digits == 0 {
		return false
	}
	return length >= longHash || length >= shortHash && s.numbers >= 2 || length >= usualHash && len(s.words) >= 2
}

func hasRandomCase(s shape, length int) bool {
	if len(s.words) >= 3 {
		return 3*len(s.words) >= length && s.wordLetters() <= length/3
	}
	// styled-components writes "hFPMLV"; a person writes "xAxis" and "myHTML".
	return length <= shortHash && len(s.words) == 2 && len(s.words[0]) == 1 && s.wordLetters() == 0
}

// isStyledClass recognises the six letters of random case that styled-components
// derives from a hash. In a name of that length, such as "langEN" or "iPhone", a word shows.
func isStyledClass(class string) bool {
	if len(class) < 5 || len(class) > 6 || class[0] < 'a' || class[0] > 'l' || len(parts(class)) != 1 || parts(class)[0] != class {
		return false
	}
	s := shapeOf(class)
	return s.digits == 0 && s.upper >= 2 && !slices.ContainsFunc(s.words, func(word string) bool {
		return len(word) >= 3 && isAbbreviation(word) || len(word) >= 4 && !isUpper(word[1]) && isSpeakable(word)
	}) && s.wordLetters() < len(class)-1
}

// isMeasure recognises sizes and ratios, such as "1920x1080" and "2of12".
func isMeasure(part string) bool {
	switch strings.Trim(part, "0123456789") {
	case "x", "X", "by", "of", "to":
		return true
	}
	return false
}

// readsAsWords judges text that stands where a framework puts its hash. There
// the evidence may be weak: anything but words, with one number after them, is a hash.
func readsAsWords(text string) bool {
	for _, part := range parts(text) {
		s := shapeOf(part)
		if s.numbers > 1 || s.numbers == 1 && (!isDigit(part[len(part)-1]) || s.digits > 2) {
			return false
		}
		for _, word := range s.words {
			if !isAbbreviation(word) && (len(word) < 3 || !isSpeakable(word) || len(word) > 1 && isUpper(word[1])) {
				return false
			}
		}
	}
	return true
}

// isAbbreviation knows the short or vowelless words that names are commonly built from.
func isAbbreviation(word string) bool {
	const common = " btn txt ddl lbl chk rdo lnk img pnl tbl frm dlg ctl ctrl hdr ftr msg pwd src dst cfg mgr grp lst cmd cmb qty " +
		"html http https xml css svg pdf csv sms url uri sql jpg png cvv cvc ssn ssl tls vpn dns cdn cms crm faq gps rss rtl ltr " +
		"id ok ui ux db js by to of on in is my no up go as at or do tv pc qr xs sm md lg xl xxl px th td tr "
	return len(word) <= 5 && strings.Contains(common, " "+strings.ToLower(word)+" ")
}

// isSpeakable reports whether a word has vowels, and only such pairs of consonants as words have.
func isSpeakable(word string) bool {
	// No other word has a consonant after a v.
	word = strings.Replace(strings.ToLower(word), "nav", "na", 1)
	vowels, run := 0, 0
	for i := range len(word) {
		c := word[i]
		if strings.IndexByte("aeiouy", c) >= 0 {
			vowels, run = vowels+1, 0
			continue
		}
		run++
		if run > 4 || c == 'q' && i+1 < len(word) && word[i+1] != 'u' {
			return false
		}
		if run > 1 && !canFollow(word[i-1], c, i == 1) {
			return false
		}
	}
	return vowels > 0
}

// canFollow reports whether two consonants stand together in words, or at the start of one.
func canFollow(a, b byte, atStart bool) bool {
	if atStart {
		const starts = " bl br ch cl cr dr dw fl fr gh gl gn gr kl kn kr ph pl pr ps rh sc sh sk sl sm sn sp sq st sv sw th tr tw wh wr zh "
		return strings.Contains(starts, string([]byte{' ', a, b, ' '}))
	}
	switch {
	case a == 'j' || a == 'v' || a == 'z' && b != 'z', b == 'x':
		return false
	case b == 'j' || b == 'z' || b == 'q':
		return strings.IndexByte("bcdnrstz", a) >= 0
	case a == 'x':
		return strings.IndexByte("bchlpt", b) >= 0
	}
	return true
}
