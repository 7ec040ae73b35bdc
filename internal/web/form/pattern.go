package form

import (
	"strings"
	"time"

	"github.com/dlclark/regexp2"
)

// patternTime ends a pattern that backtracks without bound. Chromium gives up on those too, and takes it for a mismatch.
const patternTime = 250 * time.Millisecond

// compilePattern returns the test of a pattern attribute, or nil for one that JavaScript
// rejects, which does not constrain. Package regexp lacks the look-ahead of password rules.
func compilePattern(source string) func(value string) bool {
	const options = regexp2.ECMAScript | regexp2.Unicode
	if _, err := regexp2.Compile(source, options); err != nil || breaksVFlag(source) {
		return nil
	}
	pattern, err := regexp2.Compile(`^(?:`+source+`)$`, options)
	if err != nil {
		return nil
	}
	pattern.MatchTimeout = patternTime
	return func(value string) bool {
		matches, _ := pattern.MatchString(value)
		return matches
	}
}

// breaksVFlag finds what browsers once let pass and now reject: the dash of [a-z-], or the needless escape of a\-b.
func breaksVFlag(source string) bool {
	inClass := false
	for i := 0; i < len(source); i++ {
		switch c := source[i]; {
		case c == '\\' && i+1 < len(source):
			if i++; !mayEscape(source[i], inClass) {
				return true
			}
			if strings.HasPrefix(source[i+1:], "{") && strings.IndexByte("pPu", source[i]) >= 0 {
				i += max(strings.IndexByte(source[i:], '}'), 0)
			}
		case c == '[' || c == ']':
			inClass = c == '['
		case inClass && strings.IndexByte("(){}/|", c) >= 0, inClass && c == '-' && isLooseDash(source[:i], source[i+1:]):
			return true
		}
	}
	return false
}

func mayEscape(c byte, inClass bool) bool {
	return strings.IndexByte(`^$\.*+?()[]{}|/bBdDsSwWfnrtvcxupPk0123456789`, c) >= 0 || inClass && strings.IndexByte("&-!#%,:;<=>@`~", c) >= 0
}

func isLooseDash(before, after string) bool {
	isSet := func(escape string) bool {
		return len(escape) == 2 && escape[0] == '\\' && strings.IndexByte("dDsSwW", escape[1]) >= 0
	}
	return strings.HasSuffix(before, "[") || strings.HasSuffix(before, "[^") || strings.HasPrefix(after, "]") ||
		isSet(before[max(len(before)-2, 0):]) || isSet(after[:min(len(after), 2)])
}
