package xpath

import (
	"math"
	"strings"
	"unicode/utf16"

	"github.com/dgx-lint/dgx-lint/internal/base/memo"
)

// codeUnits returns what Chromium takes for the characters of a string.
func codeUnits(s string) []uint16 { return utf16.Encode([]rune(s)) }

// rewrittenBytesPerStep is how much text is rewritten in about the time of one visit to a node.
const rewrittenBytesPerStep = 16

// rewrite computes normalize-space, translate and the substring functions.
func (e *evaluator) rewrite(c *Call, f focus) string {
	text := e.subjectText(c, f)
	if !e.budget.Spend(1 + len(text)/rewrittenBytesPerStep) {
		return ""
	}
	switch c.Name {
	case "normalize-space":
		return strings.Join(fields(text), " ")
	case "translate":
		return e.translation(c, f).apply(text)
	case "substring":
		return e.substring(text, c, f)
	}
	before, after, found := strings.Cut(text, e.string(c.Args[1], f))
	if found && c.Name == "substring-before" {
		return before
	}
	return after
}

func fields(text string) []string {
	return strings.FieldsFunc(text, func(r rune) bool { return r <= ' ' && strings.ContainsRune(space, r) })
}

func (e *evaluator) substring(text string, c *Call, f focus) string {
	units := codeUnits(text)
	first := math.Floor(e.number(c.Args[1], f) + 0.5)
	end := math.Inf(1)
	if len(c.Args) == 3 {
		end = first + math.Floor(e.number(c.Args[2], f)+0.5)
	}
	// Chromium gives nothing from minus infinity, where the standard gives all.
	if math.IsInf(first, -1) || math.IsNaN(first) || math.IsNaN(end) {
		return ""
	}
	first, end = max(first, 1), min(end, float64(len(units)+1))
	if first >= end {
		return ""
	}
	return string(utf16.Decode(units[int(first)-1 : int(end)-1]))
}

// translation maps a code unit to the one that replaces it, or to none.
type translation map[uint16][]uint16

func (e *evaluator) translation(c *Call, f focus) translation {
	build := func() translation {
		from, to := codeUnits(e.string(c.Args[1], f)), codeUnits(e.string(c.Args[2], f))
		e.budget.Spend(len(from))
		table := translation{}
		for i, unit := range from {
			if _, seen := table[unit]; !seen {
				table[unit] = to[min(i, len(to)):min(i+1, len(to))]
			}
		}
		return table
	}
	if c.Args[1].facts().uses|c.Args[2].facts().uses != 0 {
		return build()
	}
	return memo.Get(&e.tables, c, build)
}

func (t translation) apply(text string) string {
	translated := make([]uint16, 0, len(text))
	for _, unit := range codeUnits(text) {
		if replacement, ok := t[unit]; ok {
			translated = append(translated, replacement...)
		} else {
			translated = append(translated, unit)
		}
	}
	return string(utf16.Decode(translated))
}
