package application

import (
	"strings"

	"github.com/dgx-lint/dgx-lint/internal/locator/call"
)

// sketch rules out in a few instructions that one text is a part of another. It has a bit for each two letters or digits
// that follow each other, whatever their case and whatever signs stand between them.
type sketch struct {
	// inPieces leaves out the pairs that a hole parts.
	all, inPieces uint64
	hasHole       bool
}

func sketchOf(text string) sketch {
	s, previous := sketch{hasHole: strings.Contains(text, call.Hole)}, uint64(0)
	for piece := range strings.SplitSeq(strings.ToLower(text), call.Hole) {
		isFirst := true
		for _, b := range []byte(piece) {
			if isLetter, isDigit := 'a' <= b && b <= 'z', '0' <= b && b <= '9'; !isLetter && !isDigit {
				continue
			}
			const scatter, toSixBits = 0x9E3779B97F4A7C15, 58
			bit := uint64(1) << ((previous<<8 | uint64(b)) * scatter >> toSixBits)
			if previous != 0 {
				s.all |= bit
			}
			if !isFirst {
				s.inPieces |= bit
			}
			previous, isFirst = uint64(b), false
		}
	}
	return s
}

// mayLieIn reports whether each piece of the text may be a part of another.
func (s sketch) mayLieIn(other sketch) bool { return s.inPieces&^other.all == 0 }

// mayFit reports whether a value may hold a term, or either may be a template for the other.
func (s sketch) mayFit(term sketch) bool { return term.mayLieIn(s) || s.hasHole && s.mayLieIn(term) }
