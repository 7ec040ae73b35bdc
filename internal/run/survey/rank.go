package survey

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/dgx-lint/dgx-lint/internal/base/memo"
	"github.com/dgx-lint/dgx-lint/internal/base/source"
)

// rank says how likely a candidate is the origin. Its fields count in their order.
type rank struct {
	// made is set if the call is written on the candidate itself.
	made bool
	// named counts the names on the call's lines that the candidate's declaration has too.
	named    int
	nearness int
	// links counts the selector's links that it has, and literal the characters that those spell out.
	links, literal int
	// above is how close before the call it stands; the greater, the closer.
	above int
}

func (r rank) compare(other rank) int {
	if r.made != other.made {
		return cmp.Compare(boolNumber(r.made), boolNumber(other.made))
	}
	return cmp.Or(cmp.Compare(r.named, other.named), cmp.Compare(r.links, other.links), cmp.Compare(r.nearness, other.nearness),
		cmp.Compare(r.literal, other.literal), cmp.Compare(r.above, other.above))
}

func boolNumber(b bool) int {
	if b {
		return 1
	}
	return 0
}

// The degrees of nearness.
const (
	inFile = 1 + iota
	inStatement
)

func (c *candidate) lines() (first, last int) {
	at := c.locator().At.Span
	return c.file.Text.Position(at.Start).Line, c.file.Text.Position(at.End).Line
}

func (c *candidate) nearness(frames []Frame) (nearness int) {
	first, last := c.lines()
	for _, frame := range frames {
		// The action may stand on the line after its locator, and an expect on the one before.
		if frame.File == c.file && frame.Line >= first-1 && frame.Line <= last+1 {
			return inStatement
		} else if frame.File == c.file {
			nearness = inFile
		}
	}
	return nearness
}

func (c *candidate) rank(frames []Frame, partners []int) rank {
	r := rank{nearness: c.nearness(frames), above: -1 << 30}
	for _, w := range partners {
		if w >= 0 {
			r.links++
			r.literal += len(c.texts[w])
		}
	}
	if len(frames) == 0 {
		return r
	}
	first, last := c.lines()
	top := frames[0]
	r.made = top.File == c.file && (top.Line >= first && top.Line <= last || c.leadsTo(top.Span.Start))
	if top.File == c.file && first <= top.Line {
		r.above = first - top.Line
	}
	mentioned := namesIn(top.File.Text, top.Line-1, top.File.Text.Line(top.Line).End)
	for _, name := range namesIn(c.file.Text, first, c.locator().At.Span.Start) {
		r.named += boolNumber(slices.Contains(mentioned, name))
	}
	return r
}

var beforeMethod = memo.Regexp(`^[\s,).]*(not\s*\.)?$`)

// leadsTo reports whether the method at an offset is called on the candidate, or on an expect around it.
func (c *candidate) leadsTo(offset int) bool {
	end := c.locator().At.Span.End
	return end <= offset && beforeMethod().MatchString(c.file.Text.Text[end:offset])
}

// namesIn returns the names from the start of a line up to an offset, but for those that every test has.
// If there are none, as after the return of a getter, it takes in the line before, unless the locator is used on the spot.
func namesIn(file *source.File, line, end int) (names []string) {
	common := []string{"this", "self", "page", "const", "let", "await", "return", "expect", "readonly", "private", "public", "get", "def", "Locator"}
	for _, from := range []int{line, line - 1} {
		text := file.Text[min(file.Line(max(from, 1)).Start, end):end]
		names = strings.FieldsFunc(text, func(c rune) bool { return c != '_' && !unicode.IsLetter(c) && !unicode.IsDigit(c) })
		names = slices.DeleteFunc(names, func(name string) bool { return slices.Contains(common, name) })
		isUsedHere := strings.HasSuffix(text, "(") || strings.HasSuffix(text, "await ")
		if len(names) > 0 || isUsedHere {
			break
		}
	}
	return names
}
