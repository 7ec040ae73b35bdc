package diagnose

import (
	"strings"

	"github.com/dgx-lint/dgx-lint/internal/base/words"
	"github.com/dgx-lint/dgx-lint/internal/web/css"
)

// wrongSign explains a selector that matches once a dot, a # or a space is put right.
func (s search) wrongSign(entry *css.Complex) (clue Clue) {
	try := func(from, to int, text, reason string) {
		mended := s.Query[:from] + text + s.Query[to:]
		if clue.Nearest != nil {
			return
		}
		if found := s.part(mended).Elements; len(found) > 0 {
			clue = Clue{Reason: reason, Help: "write the selector " + mended, Nearest: found[0], Strength: exactButOther}
		}
	}
	compounds := entry.Compounds[:min(len(entry.Compounds), maxParts)]
	for i, compound := range compounds {
		if len(compound.Simples) == 0 {
			continue
		}
		first := compound.Simples[0]
		name := s.Query[first.NameAt.Start:first.NameAt.End]
		// A tag that the page has may well be meant.
		isBare := first.Kind == css.Type && len(s.part(name).Elements) == 0
		if i > 0 && (isBare || first.Kind == css.Class) && strings.TrimSpace(s.Query[compounds[i-1].End:compound.Start]) == "" {
			rest := strings.Fields(s.Query[compound.Start:entry.End])
			for j := len(rest); j > 0; j-- {
				try(compounds[i-1].End, entry.End, strings.TrimSpace(asClasses(rest[:j])+" "+strings.Join(rest[j:], " ")),
					"a space asks for an element inside, but "+words.Quote(name)+" is a class of the same one")
			}
		}
		if isBare {
			try(first.Start, first.Start, ".", words.Quote(name)+" asks for a tag, but on the page it is a class: the dot is missing")
			try(first.Start, first.Start, "#", words.Quote(name)+" asks for a tag, but on the page it is an id: the # is missing")
		}
		switch first.Kind {
		case css.Class:
			try(first.Start, first.Start+1, "#", words.Quote(name)+" is an id on the page, not a class")
		case css.ID:
			try(first.Start, first.Start+1, ".", words.Quote(name)+" is a class on the page, not an id")
		}
	}
	return clue
}

func asClasses(names []string) (selector string) {
	for _, name := range names {
		selector += "." + strings.TrimPrefix(name, ".")
	}
	return selector
}
