// Package jsregexp runs JavaScript's regular expressions within a query's budget.
// It respells a pattern for two libraries: package regexp, which takes linear
// time, and regexp2, which backtracks as a browser does.
package jsregexp

import (
	"errors"
	"fmt"
	"io"
	"math"
	"regexp"
	"regexp/syntax"
	"slices"
	"strings"
	"sync"
	"time"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/dlclark/regexp2"

	"github.com/dgx-lint/dgx-lint/internal/base/budget"
)

// ErrUnsupported is wrapped by the error of a pattern that JavaScript may accept, and that cannot be run here.
var ErrUnsupported = errors.New("is not supported")

// Error says where and why JavaScript would reject a pattern.
type Error struct {
	// Offset is in bytes of the pattern. For a fault in the flags, it counts on as in "pattern/flags".
	Offset  int
	Message string
}

func (e *Error) Error() string { return e.Message }

// Regexp is a compiled pattern. It is safe to use from many goroutines.
type Regexp struct {
	Source, Flags string

	byCodePoint bool
	clues       []string
	// linear is nil for a pattern that has to backtrack, or that may do so without end in a browser.
	linear       func() *regexp.Regexp
	backtracking *regexp2.Regexp
}

const (
	// A backtracking match cannot count its steps, so it is charged by the clock, and stopped by it.
	matchTimeout = time.Second
	stepTime     = 100 * time.Nanosecond
	bytesPerStep = 8
)

// Compile is JavaScript's new RegExp(source, flags). The error is an *Error, or wraps ErrUnsupported.
func Compile(source, flags string) (*Regexp, error) {
	for i, flag := range flags {
		repeated := strings.ContainsRune(flags[:i], flag) || strings.ContainsRune("uv", flag) && strings.ContainsAny(flags[:i], "uv")
		if repeated || !strings.ContainsRune("dgimsuvy", flag) {
			return nil, &Error{Offset: len(source) + 1 + i, Message: fmt.Sprintf("a regular expression cannot have the flag %q here", string(flag))}
		}
	}
	r := &Regexp{Source: source, Flags: flags, byCodePoint: strings.ContainsAny(flags, "uv")}
	spelled := respell(source, flags, `\b`, `\B`)
	if spelled.err != nil {
		return nil, spelled.err
	}
	pattern := spelled.out.String()
	// With each look-around made optional, the pattern matches all that it did and more.
	widened := strings.NewReplacer("(?=", "(?:|", "(?!", "(?:|", "(?<=", "(?:|", "(?<!", "(?:|").Replace(pattern)
	tree, err := syntax.Parse(widened, syntax.Perl)
	if err == nil && !spelled.mayExplode {
		r.clues = clues(tree)
	}
	if err == nil && !spelled.mayExplode && widened == pattern {
		r.linear = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
		return r, nil
	}
	r.backtracking, err = regexp2.Compile(respell(source, flags, asciiBoundary, noASCIIBoundary).out.String(), regexp2.None)
	if err != nil {
		return nil, fmt.Errorf("this regular expression %w", ErrUnsupported)
	}
	r.backtracking.MatchTimeout = matchTimeout
	return r, nil
}

// In regexp2, \b takes the letters of every script for word characters.
const (
	word            = `[0-9A-Z_a-z]`
	asciiBoundary   = `(?:(?<=` + word + `)(?!` + word + `)|(?<!` + word + `)(?=` + word + `))`
	noASCIIBoundary = `(?!` + asciiBoundary + `)`
)

// clues returns words in lower case of which every match holds one, or nil.
func clues(tree *syntax.Regexp) (words []string) {
	switch tree.Op {
	case syntax.OpLiteral:
		isOther := func(c rune) bool { return c <= ' ' || c >= utf8.RuneSelf }
		if all := strings.FieldsFunc(string(tree.Rune), isOther); len(all) > 0 {
			return []string{strings.ToLower(slices.MaxFunc(all, byLength))}
		}
	case syntax.OpAlternate:
		for _, sub := range tree.Sub {
			more := clues(sub)
			if more == nil {
				return nil
			}
			words = append(words, more...)
		}
	case syntax.OpConcat, syntax.OpCapture, syntax.OpPlus:
		for _, sub := range tree.Sub {
			if next := clues(sub); next != nil && (words == nil || len(slices.MinFunc(next, byLength)) > len(slices.MinFunc(words, byLength))) {
				words = next
			}
		}
	default:
	}
	return words
}

func byLength(a, b string) int { return len(a) - len(b) }

// String returns the literal, as in /^save/i.
func (r *Regexp) String() string {
	if r.Source == "" {
		return "/(?:)/" + r.Flags
	}
	var out strings.Builder
	escaped := false
	for _, c := range r.Source {
		if (c == '/' || c == '\n' || c == '\r') && !escaped {
			out.WriteByte('\\')
		}
		switch c {
		case '\n':
			out.WriteByte('n')
		case '\r':
			out.WriteByte('r')
		default:
			out.WriteRune(c)
		}
		escaped = c == '\\' && !escaped
	}
	return "/" + out.String() + "/" + r.Flags
}

// MayMatchIn is false if Test fails for every part of a text, which is given in lower case. Its white space may be changed.
func (r *Regexp) MayMatchIn(lower string) bool {
	return r.clues == nil || slices.ContainsFunc(r.clues, func(word string) bool { return strings.Contains(lower, word) })
}

// Test reports whether the pattern matches somewhere in text. Once b is spent, the answer means nothing.
func (r *Regexp) Test(text string, b *budget.Budget) bool {
	switch {
	case !b.Spend(1 + len(text)/bytesPerStep):
		return false
	case r.linear == nil:
		return r.backtrack(text, b)
	case r.byCodePoint || !hasAstral(text):
		return r.linear().MatchString(text)
	}
	return r.linear().MatchReader(&unitReader{units: codeUnits(text)})
}

func (r *Regexp) backtrack(text string, b *budget.Budget) bool {
	input := []rune(text)
	if !r.byCodePoint && hasAstral(text) {
		input = codeUnits(text)
	}
	started := time.Now()
	matches, err := r.backtracking.MatchRunes(input)
	if err != nil {
		b.Spend(math.MaxInt32)
	}
	b.Spend(int(time.Since(started) / stepTime))
	return matches
}

func hasAstral(text string) bool {
	const firstOfFourBytes = 0xF0
	for i := range len(text) {
		if text[i] >= firstOfFourBytes {
			return true
		}
	}
	return false
}

// codeUnits is text as a pattern without the u flag sees it, where an emoji is two characters.
func codeUnits(text string) []rune {
	units := make([]rune, 0, len(text))
	for _, unit := range utf16.Encode([]rune(text)) {
		units = append(units, rune(unit))
	}
	return units
}

type unitReader struct{ units []rune }

func (r *unitReader) ReadRune() (unit rune, size int, err error) {
	if len(r.units) == 0 {
		return 0, 0, io.EOF
	}
	unit, r.units = r.units[0], r.units[1:]
	return unit, 1, nil
}

// Escape returns a pattern that matches just that text.
func Escape(text string) string { return regexp.QuoteMeta(text) }
