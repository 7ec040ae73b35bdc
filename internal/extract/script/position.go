package script

import (
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/dgx-lint/dgx-lint/internal/base/jstext"
)

// line is a line as JavaScript and source maps count them.
type line struct {
	start int
	// columns holds the offset of each UTF-16 column. It is nil for a line of ASCII.
	columns []int
}

func (l line) offset(column int) int {
	if l.columns == nil {
		return l.start + column
	}
	return l.columns[min(column, len(l.columns)-1)]
}

func splitLines(text string) []line {
	lines, current := make([]line, 0, strings.Count(text, "\n")+1), line{}
	for at, r := range text {
		if ' ' <= r && r < utf8.RuneSelf && current.columns == nil {
			continue
		}
		if r >= utf8.RuneSelf && current.columns == nil {
			current.columns = make([]int, at-current.start)
			for column := range current.columns {
				current.columns[column] = current.start + column
			}
		}
		if current.columns != nil {
			for range utf16.RuneLen(r) {
				current.columns = append(current.columns, at)
			}
		}
		isLineEnd := r == '\n' || r == '\r' || r == '\u2028' || r == '\u2029'
		if isLineEnd && !strings.HasPrefix(text[at:], "\r\n") {
			lines, current = append(lines, current), line{start: at + utf8.RuneLen(r)}
		}
	}
	return append(lines, current)
}

// mark ties an offset of the printed code to one of the file.
type mark struct{ printed, written int }

// readMarks decodes the mappings of a source map of one file (ECMA-426).
func readMarks(sourceMap []byte, printed, written []line) []mark {
	// esbuild writes the field so, and its characters need no escapes.
	_, mappings, _ := strings.Cut(string(sourceMap), `"mappings": "`)
	mappings, _, _ = strings.Cut(mappings, `"`)
	marks := make([]mark, 0, strings.Count(mappings, ",")+1)
	var printedLine, writtenLine, writtenColumn int
	for group := range strings.SplitSeq(mappings, ";") {
		printedColumn := 0
		for rest := range strings.SplitSeq(group, ",") {
			printedColumn += takeNumber(&rest)
			if rest == "" {
				continue
			}
			takeNumber(&rest) // which file
			writtenLine += takeNumber(&rest)
			writtenColumn += takeNumber(&rest)
			if printedLine < len(printed) && writtenLine < len(written) {
				marks = append(marks, mark{
					printed: printed[printedLine].offset(printedColumn),
					written: written[writtenLine].offset(writtenColumn),
				})
			}
		}
		printedLine++
	}
	return marks
}

// takeNumber cuts one base 64 VLQ from the front of rest: five bits a digit, lowest first, the very lowest the sign.
func takeNumber(rest *string) int {
	const digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"
	const bits, continues = 5, 1 << 5
	number := 0
	for shift := 0; *rest != ""; shift += bits {
		digit := strings.IndexByte(digits, (*rest)[0])
		*rest = (*rest)[1:]
		number |= (digit &^ continues) << shift
		if digit&continues == 0 {
			break
		}
	}
	if number&1 == 1 {
		return -(number >> 1)
	}
	return number >> 1
}

// cursor finds the places of nodes, which the second parser does not keep. Every name and literal is passed in the
// order of the printed code, and so is every opening brace. What lies between is only keywords and punctuation.
type cursor struct {
	code  string
	at    int
	depth int // brackets open before at
	marks []mark
}

// pass moves past the next token that reads as given, and returns where the file has it.
func (c *cursor) pass(token string) int {
	for at := c.at; at < len(c.code); at++ {
		if !strings.HasPrefix(c.code[at:], token) || splitsName(c.code, at) || splitsName(c.code, at+len(token)) {
			continue
		}
		for _, skipped := range []byte(c.code[c.at:at]) {
			c.depth += depthChange(skipped)
		}
		c.at = at + len(token)
		return c.written(at)
	}
	return c.written(c.at)
}

// splitsName reports whether an offset lies between two characters of one name.
func splitsName(text string, at int) bool {
	return 0 < at && at < len(text) && jstext.IsNameByte(text[at-1]) && jstext.IsNameByte(text[at])
}

// open moves past an opening bracket. It returns where the file has it, and the depth to hand to close.
func (c *cursor) open(bracket string) (start, depth int) {
	start = c.pass(bracket)
	c.depth++
	return start, c.depth
}

// close moves past the bracket that matches an open one, and returns where the file has its end.
func (c *cursor) close(depth int) int {
	for c.depth >= depth && c.at < len(c.code) {
		c.depth += depthChange(c.code[c.at])
		c.at++
	}
	return c.written(c.at-1) + 1
}

// before reports whether the next character, after any closing quote, is the given one.
func (c *cursor) before(punctuation string) bool {
	return strings.HasPrefix(strings.TrimPrefix(c.code[c.at:], `"`), punctuation)
}

func (c *cursor) written(printed int) int {
	for len(c.marks) > 1 && c.marks[1].printed <= printed {
		c.marks = c.marks[1:]
	}
	if len(c.marks) == 0 {
		return 0
	}
	return c.marks[0].written
}

func depthChange(b byte) int {
	switch b {
	case '(', '[', '{':
		return 1
	case ')', ']', '}':
		return -1
	}
	return 0
}
