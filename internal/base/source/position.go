package source

import (
	"sort"
	"strings"
	"unicode/utf8"
)

// Position is a place in a file. All three numbers start at 1.
type Position struct {
	Line int
	// Column counts code points, and Column16 counts UTF-16 code units.
	Column, Column16 int
}

// stride is the bytes between the checkpoints of an index. They keep a look-up
// quick in a file that is one long line.
const stride = 256

type index struct {
	lineStarts []int32
	// checkpoints[i] counts the text before offset i*stride.
	checkpoints []count
}

type count struct{ points, units int32 }

func (c count) plus(text string) count {
	for i := range len(text) {
		if b := text[i]; utf8.RuneStart(b) {
			c.points++
			c.units++
			if b >= 0xF0 {
				c.units++
			}
		}
	}
	return c
}

func (f *File) indexed() *index {
	f.once.Do(func() {
		text, x := f.Text, &index{lineStarts: []int32{0}, checkpoints: []count{{}}}
		for i := range len(text) {
			if text[i] == '\n' || text[i] == '\r' && !strings.HasPrefix(text[i+1:], "\n") {
				x.lineStarts = append(x.lineStarts, int32(i+1))
			}
		}
		var total count
		for end := stride; end <= len(text); end += stride {
			total = total.plus(text[end-stride : end])
			x.checkpoints = append(x.checkpoints, total)
		}
		f.index = x
	})
	return f.index
}

func (f *File) countBefore(offset int) count {
	return f.indexed().checkpoints[offset/stride].plus(f.Text[offset/stride*stride : offset])
}

// Position returns the place of an offset. LF, CRLF and a lone CR each end a line.
func (f *File) Position(offset int) Position {
	offset = min(max(offset, 0), len(f.Text))
	starts := f.indexed().lineStarts
	line := sort.Search(len(starts), func(i int) bool { return int(starts[i]) > offset })
	from, to := f.countBefore(int(starts[line-1])), f.countBefore(offset)
	return Position{line, int(to.points-from.points) + 1, int(to.units-from.units) + 1}
}

// Line returns a line without its line end. Past the last, it is the empty span at the end.
func (f *File) Line(line int) Span {
	starts := f.indexed().lineStarts
	if line > len(starts) {
		return Span{len(f.Text), len(f.Text)}
	}
	line = max(line, 1)
	start, end := int(starts[line-1]), len(f.Text)
	if line < len(starts) {
		end = int(starts[line])
	}
	return Span{start, start + len(strings.TrimRight(f.Text[start:end], "\r\n"))}
}

// Offset16 returns the offset of a line and a UTF-16 column, kept within that line.
func (f *File) Offset16(line, column int) int {
	span, units := f.Line(line), 1
	for i, r := range f.Text[span.Start:span.End] {
		if units >= column {
			return span.Start + i
		}
		if units++; r > 0xFFFF {
			units++
		}
	}
	return span.End
}

// LineEnd returns the line end that the file uses first, or "\n".
func (f *File) LineEnd() string {
	if first, second := f.Line(1), f.Line(2); first.End < second.Start {
		return f.Text[first.End:second.Start]
	}
	return "\n"
}
