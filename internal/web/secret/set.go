package secret

import (
	"cmp"
	"crypto/sha256"
	"encoding/base64"
	"fmt"
	"html"
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"
)

// Set is the values that are known to be secret. The zero Set is empty.
type Set struct {
	values map[string]bool
	// ids are the random strings of addresses. Most name a record, and some are a key to it.
	ids map[string]bool
}

// Add adds credentials, such as passwords and the values of headers.
func (s *Set) Add(values ...string) {
	for _, value := range values {
		if s.values == nil {
			s.values = map[string]bool{}
		}
		s.values[value] = value != ""
	}
}

// AddAll adds the secrets of another set.
func (s *Set) AddAll(other Set) {
	s.Add(slices.Collect(maps.Keys(other.values))...)
	for id := range other.ids {
		s.addID(id)
	}
}

func (s *Set) addID(id string) {
	if s.ids == nil {
		s.ids = map[string]bool{}
	}
	s.ids[id] = true
}

// WithoutIDs returns the set less the random strings that are only known from addresses.
func (s *Set) WithoutIDs() *Set { return &Set{values: s.values} }

// AddNamed adds the value of a cookie or the like, unless it is a mere setting such as theme=dark.
func (s *Set) AddNamed(name, value string) {
	if IsName(name) || looksRandom(value) {
		s.Add(value)
	}
}

// Clone returns a set that can grow without changing s.
func (s *Set) Clone() Set { return Set{values: maps.Clone(s.values), ids: maps.Clone(s.ids)} }

// Digest is equal for two sets that mask alike.
func (s *Set) Digest() [sha256.Size]byte {
	return sha256.Sum256(fmt.Appendf(nil, "%q %q", slices.Sorted(maps.Keys(s.values)), slices.Sorted(maps.Keys(s.ids))))
}

// Has reports whether text is a secret as a whole.
func (s *Set) Has(text string) bool { return s.values[text] }

// Masker returns the redaction that every output goes through. It masks the set's secrets in
// any spelling, also where an ellipsis has cut one short, and then what InURLs finds.
func (s *Set) Masker() func(string) string {
	var asWritten []string
	var escapable []finder
	values := slices.AppendSeq(slices.Collect(maps.Keys(s.values)), maps.Keys(s.ids))
	values = slices.DeleteFunc(values, func(value string) bool { return !isDistinct(value) })
	slices.SortFunc(values, func(a, b string) int { return cmp.Or(len(b)-len(a), strings.Compare(a, b)) })
	for _, value := range values {
		asWritten = append(asWritten, value, Mask, base64.RawStdEncoding.EncodeToString([]byte(value)), Mask)
		if strings.ContainsFunc(value, mayBeEscaped) && len(value) <= longestSpelled && utf8.ValidString(value) {
			escapable = append(escapable, finderOf(value))
		}
	}
	replacer, joined := strings.NewReplacer(asWritten...), "\x00"+strings.Join(values, "\x00")+"\x00"
	return func(text string) string {
		for _, f := range escapable {
			if len(text) >= f.length && strings.Contains(text, f.plainPart) {
				text = f.pattern().ReplaceAllLiteralString(text, Mask)
			}
		}
		return InURLs(maskCut(replacer.Replace(text), joined))
	}
}

// maskCut masks the start of a secret before an ellipsis, and its end after one. A zero byte stands around each of joined.
func maskCut(text, joined string) string {
	const shortestCut = 8
	pieces := strings.Split(text, "…")
	for i, piece := range pieces {
		for n := shortestCut; i+1 < len(pieces) && n <= len(piece) && strings.Contains(joined, piece[len(piece)-n:]); n++ {
			if strings.Contains(joined, "\x00"+piece[len(piece)-n:]) {
				pieces[i] = piece[:len(piece)-n] + Mask
			}
		}
		piece = pieces[i]
		for n := shortestCut; i > 0 && n <= len(piece) && strings.Contains(joined, piece[:n]); n++ {
			if strings.Contains(joined, piece[:n]+"\x00") {
				pieces[i] = Mask + piece[n:]
			}
		}
	}
	return strings.Join(pieces, "…")
}

// The lengths from which a secret is masked in any text, and from which one that is a plain word is.
const shortestDistinct, longWord = 6, 12

// isDistinct leaves out what is short or a plain word: a test's password is often "password".
func isDistinct(value string) bool {
	isWord := !strings.ContainsFunc(value, func(r rune) bool { return !unicode.IsLetter(r) })
	return value != Mask && (len(value) >= longWord || len(value) >= shortestDistinct && !isWord)
}

// finder finds one secret. Every spelling holds plainPart, which is quick to look for.
type finder struct {
	plainPart string
	length    int
	pattern   func() *regexp.Regexp
}

// longestSpelled bounds the size of a pattern. A longer secret is found only as it is.
const longestSpelled = 4 << 10

func finderOf(value string) finder {
	f := finder{length: len(value)}
	for part := range strings.FieldsFuncSeq(value, mayBeEscaped) {
		if len(part) > len(f.plainPart) {
			f.plainPart = part
		}
	}
	f.pattern = sync.OnceValue(func() *regexp.Regexp {
		var pattern strings.Builder
		for _, r := range value {
			pattern.WriteString(spellings(r))
		}
		return regexp.MustCompile(pattern.String())
	})
	return f
}

func mayBeEscaped(r rune) bool { return !isAlphanumeric(r) && r != '-' && r != '_' }

// spellings returns a pattern for a character as it is, and as URLs, forms, JSON, CSS and HTML escape it.
// Each encoder has its own list of what to escape, so any mixture counts.
func spellings(r rune) string {
	if !mayBeEscaped(r) {
		return string(r)
	}
	var inURL, inJSON string
	for _, b := range []byte(string(r)) {
		inURL += fmt.Sprintf("%%(?:25)*%02x", b)
	}
	for _, unit := range utf16.Encode([]rune{r}) {
		inJSON += fmt.Sprintf(`\\+u%04x`, unit)
	}
	all := []string{inURL, inJSON, fmt.Sprintf(`&#0*%d;|&#x0*%x;|\\%x ?`, r, r, r), regexp.QuoteMeta(html.EscapeString(string(r)))}
	switch r {
	case ' ':
		all = append(all, `\+|%(?:25)*2b`)
	case '"':
		all = append(all, "&quot;")
	case '\n':
		all = append(all, `\\+n|%0d%0a|\r\n`)
	}
	// A backslash may itself be in a URL.
	return `(?:(?:\\|%5[cC])*(?:(?i:` + strings.Join(all, "|") + ")|" + regexp.QuoteMeta(string(r)) + "))"
}
