package call

import (
	"sort"
	"strings"

	"github.com/dgx-lint/dgx-lint/internal/base/jstext"
	"github.com/dgx-lint/dgx-lint/internal/base/source"
)

// Hole stands in a Text for a part that cannot be known. CSS and XPath read it as a letter.
const Hole = "\uFFFC"

// Place is where a part of a locator is written.
type Place struct {
	// File is set for code. Otherwise Span lies in the string of one of a strategy's fields.
	File *source.File
	// Field names that field; "" is the required one.
	Field string
	Span  source.Span
}

// Text is a string that knows where its bytes are written.
type Text struct {
	Value string
	// Pieces cover Value in order. There are none if it is written nowhere.
	Pieces []Piece
}

// Piece is the bytes of a Text from Start up to the next piece. If it is as long as
// what is written, they pair off byte by byte. An escape or a hole is a piece of its own.
type Piece struct {
	Start   int
	Written Place
}

// InField returns the whole string of one of a strategy's fields.
func InField(field, value string) Text {
	return Verbatim(value, Place{Field: field, Span: source.Span{End: len(value)}})
}

// Verbatim returns a text of one piece.
func Verbatim(value string, written Place) Text {
	return Text{Value: value, Pieces: []Piece{{Written: written}}}
}

// HasHole reports whether a part of the text is unknown.
func (t Text) HasHole() bool { return strings.Contains(t.Value, Hole) }

// Place returns where the bytes from start up to end are written. Where they are
// written in several places, it is the first of those.
func (t Text) Place(start, end int) Place {
	var few [4]Piece
	pieces := t.slice(start, end, few[:0]).Pieces
	if len(pieces) == 0 {
		return Place{}
	}
	place := pieces[0].Written
	for _, piece := range pieces[1:] {
		next := piece.Written
		if next.File != place.File || next.Field != place.Field || !follows(next.Span, place.Span) {
			break
		}
		place.Span.End = next.Span.End
	}
	return place
}

// Whole returns where all of the text is written.
func (t Text) Whole() Place { return t.Place(0, len(t.Value)) }

// follows allows for the few bytes between two parts of one expression, as in "a" + "b".
func follows(next, span source.Span) bool {
	const longestJoint = 8
	return next.Start >= span.End && next.Start-span.End <= longestJoint
}

// Slice returns the bytes from start up to end.
func (t Text) Slice(start, end int) Text {
	if start == 0 && end >= len(t.Value) && len(t.Pieces) == 1 {
		return t
	}
	return t.slice(start, end, nil)
}

// slice appends its pieces to some.
func (t Text) slice(start, end int, pieces []Piece) Text {
	end = min(end, len(t.Value))
	start = min(start, end)
	part := Text{Value: t.Value[start:end], Pieces: pieces}
	first := sort.Search(len(t.Pieces), func(i int) bool { return t.Pieces[i].Start > start }) - 1
	for i := max(first, 0); i < len(t.Pieces) && (i == first || t.Pieces[i].Start < end); i++ {
		piece, pieceEnd := t.Pieces[i], len(t.Value)
		if i+1 < len(t.Pieces) {
			pieceEnd = t.Pieces[i+1].Start
		}
		if written := &piece.Written.Span; written.End-written.Start == pieceEnd-piece.Start {
			written.Start += max(start-piece.Start, 0)
			written.End -= max(pieceEnd-end, 0)
		}
		piece.Start = max(piece.Start-start, 0)
		part.Pieces = append(part.Pieces, piece)
	}
	return part
}

// Trim returns the text without the white space at its ends.
func (t Text) Trim() Text {
	start := len(t.Value) - len(strings.TrimLeftFunc(t.Value, jstext.IsSpace))
	return t.Slice(start, start+len(jstext.Trim(t.Value)))
}

// Join returns the texts one after the other.
func Join(texts ...Text) Text {
	var all joiner
	for _, text := range texts {
		all.add(text)
	}
	return all.text()
}

type joiner struct {
	value  strings.Builder
	pieces []Piece
}

func (j *joiner) add(text Text) {
	if text.Value == "" && len(j.pieces) > 0 {
		return
	}
	for _, piece := range text.Pieces {
		piece.Start += j.value.Len()
		j.pieces = append(j.pieces, piece)
	}
	j.value.WriteString(text.Value)
}

func (j *joiner) text() Text { return Text{Value: j.value.String(), Pieces: j.pieces} }

// Fill puts the value of each parameter in the place of its {name}. Other braces stay.
func (t Text) Fill(params map[string]string) Text {
	return t.Replace("{", func(rest string) (Text, int) {
		end := 1 + strings.IndexAny(rest[1:], "{}")
		if rest[end] != '}' {
			return Text{}, 0
		}
		if value, declared := params[rest[1:end]]; declared {
			return Text{Value: value}, end + 1
		}
		return Text{}, 0
	})
}

// Replace asks next about each byte that is one of some marks, and puts its answer in the place of as many bytes as it
// says, which may be none. An answer that is written nowhere counts as written there.
func (t Text) Replace(marks string, next func(rest string) (with Text, length int)) Text {
	var all joiner
	done := 0
	for at := strings.IndexAny(t.Value, marks); 0 <= at && at < len(t.Value); at++ {
		if at < done || strings.IndexByte(marks, t.Value[at]) < 0 {
			continue
		}
		with, length := next(t.Value[at:])
		if length == 0 {
			continue
		}
		if with.Pieces == nil && t.Pieces != nil {
			with = Verbatim(with.Value, t.Place(at, at+length))
		}
		all.add(t.Slice(done, at))
		all.add(with)
		done = at + length
	}
	if done == 0 {
		return t
	}
	all.add(t.Slice(done, len(t.Value)))
	return all.text()
}

// Holds reports whether another place lies inside this one.
func (p Place) Holds(inner Place) bool {
	return inner.File == p.File && inner.Span.Start >= p.Span.Start && inner.Span.End <= p.Span.End
}

// IsInOnePlace reports whether the text is written in one stretch, with nothing between its pieces.
func (t Text) IsInOnePlace() bool {
	for i := 1; i < len(t.Pieces); i++ {
		if last, next := t.Pieces[i-1].Written, t.Pieces[i].Written; next.File != last.File || next.Span.Start != last.Span.End {
			return false
		}
	}
	return len(t.Pieces) > 0
}
