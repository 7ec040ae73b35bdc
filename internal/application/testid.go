package application

import (
	"slices"
	"strings"

	"github.com/dgx-lint/dgx-lint/internal/application/facts"
	"github.com/dgx-lint/dgx-lint/internal/base/guess"
	"github.com/dgx-lint/dgx-lint/internal/base/words"
	"github.com/dgx-lint/dgx-lint/internal/locator"
	"github.com/dgx-lint/dgx-lint/internal/locator/call"
)

// Lacks reports whether nothing in the application can come to be a test id, and gives the nearest that it has, or "".
func (a *Application) Lacks(id locator.Term) (lacks bool, nearest string, err error) {
	s := newSought(id)
	if _, err := a.paths(); err != nil || s == nil {
		return false, "", err
	}
	if len(s.among(a.factsIn("", s.mayBeIn))) > 0 {
		return false, "", nil
	}
	known := a.testIDs()
	isMadeBy := func(template string) bool { return fills(template, s.value) }
	// Material UI gives each icon its name.
	if len(known.literals) == 0 && len(known.templates) == 0 || strings.HasSuffix(s.value, "Icon") || slices.ContainsFunc(known.templates, isMadeBy) || a.hasPieces(s.value) {
		return false, "", nil
	}
	return true, nearestOf(s.value, known.literals), nil
}

// testIDs are the values that an application gives to its test attributes.
type testIDs struct {
	literals, templates []string
	// hasOpenTemplate is set if one is all holes, as `${form}-${field}` is.
	hasOpenTemplate bool
}

func (a *Application) findTestIDs() (known testIDs) {
	mayHave := func(lower string) bool { return words.ContainsAny(lower, "test", "data-", "-cy") }
	for _, f := range a.factsIn("", mayHave) {
		switch {
		case !isTestIDName(f.Name):
		case letters(f.Value) == 0:
			known.hasOpenTemplate = known.hasOpenTemplate || strings.Count(f.Value, call.Hole) > 1
		case strings.Contains(f.Value, call.Hole):
			known.templates = append(known.templates, f.Value)
		default:
			known.literals = append(known.literals, f.Value)
		}
	}
	slices.Sort(known.literals)
	return known
}

// hasPieces reports whether an id can be put together from two or three of the application's strings, numbers and templates.
func (a *Application) hasPieces(id string) bool {
	longest := strings.ToLower(longestWord(words.SplitHumps(id, " ")))
	pieces := map[string]bool{}
	all := wordsOf(strings.ToLower(words.SplitHumps(id, " ")))
	for _, f := range a.factsIn("", func(lower string) bool { return words.ContainsAny(lower, all...) }) {
		if f.Kind != facts.String && f.Kind != facts.Attribute {
			continue
		}
		isTemplate := strings.Contains(f.Value, call.Hole)
		if isTemplate && isToken(strings.Trim(f.Value, call.Hole)) && strings.Contains(strings.ToLower(f.Value), longest) && fills(f.Value, id) {
			return true
		}
		// A piece is what a function that makes test ids is given, or what a test id that is put together may take.
		if len(f.Value) < len(id)+len(call.Hole) && (isTestIDName(f.Name) || isTestIDName(f.Callee) || a.testIDs().hasOpenTemplate) {
			pieces[strings.Join(wordsOf(strings.ToLower(words.SplitHumps(f.Value, " "))), " ")] = true
		}
	}
	return len(all) > 1 && tiles(all, pieces, mostPieces)
}

const mostPieces = 3

func tiles(all []string, pieces map[string]bool, left int) bool {
	for end := 1; end <= len(all) && left > 0; end++ {
		piece := strings.Join(all[:end], " ")
		if (pieces[piece] || letters(piece) == 0) && tiles(all[end:], pieces, left-1) {
			return true
		}
	}
	return len(all) == 0
}

func nearestOf(id string, known []string) string {
	const leastLikeness = 0.6
	if meant := guess.Closest(id, known); meant != "" {
		return meant
	}
	nearest, best := guess.NearestTo(id), ""
	for _, other := range known {
		if strings.HasPrefix(other, id+"-") || strings.HasSuffix(other, "-"+id) {
			return other
		}
		if nearest.Offer(other) && nearest.Likeness >= leastLikeness {
			best = other
		}
	}
	return best
}
