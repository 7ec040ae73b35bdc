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
	// For a few ids it is quicker to read only the files that have their words.
	const few = 50
	if a.askedIDs.Add(1) > few && a.testIDs().plainlyHave(s) || len(a.matchesOf(s, "")) > 0 {
		return false, "", nil
	}
	known := a.testIDs()
	// Material UI gives each icon its name.
	if len(known.literals) == 0 && len(known.templates) == 0 || strings.HasSuffix(s.value, "Icon") || known.make(s) || a.hasPieces(s.value) {
		return false, "", nil
	}
	return true, nearestOf(s.value, known.literals), nil
}

// testIDs are the values that an application gives to its test attributes.
type testIDs struct {
	literals  []string
	templates []*Fact
	// byValue has all the facts of the files that may have a test id.
	byValue map[string][]*Fact
	// hasOpenTemplate is set if one is all holes, as `${form}-${field}` is.
	hasOpenTemplate bool
}

func (a *Application) findTestIDs() (known testIDs) {
	known.byValue = map[string][]*Fact{}
	for _, f := range a.factsNear("test", "data-", "-cy") {
		known.byValue[f.Value] = append(known.byValue[f.Value], f)
		switch {
		case !isTestIDName(f.Name):
		case letters(f.Value) == 0:
			known.hasOpenTemplate = known.hasOpenTemplate || strings.Count(f.Value, call.Hole) > 1
		case strings.Contains(f.Value, call.Hole):
			known.templates = append(known.templates, f)
		default:
			known.literals = append(known.literals, f.Value)
		}
	}
	slices.Sort(known.literals)
	known.literals = slices.Compact(known.literals)
	return known
}

// plainlyHave reports whether an id is written out, or comes from the template of a test attribute.
func (known testIDs) plainlyHave(id *sought) bool {
	isIt := func(f *Fact) bool { return id.fit(f) > none && id.mayBeIn(f.file.lower()) }
	return slices.ContainsFunc(known.byValue[id.value], isIt) || known.make(id)
}

func (known testIDs) make(id *sought) bool {
	return slices.ContainsFunc(known.templates, func(f *Fact) bool { return f.sketch.mayLieIn(id.sketch) && fills(f.Value, id.value) })
}

// hasPieces reports whether an id can be put together from two or three of the application's strings, numbers and templates.
func (a *Application) hasPieces(id string) bool {
	longest := strings.ToLower(longestWord(words.SplitHumps(id, " ")))
	pieces, whole := map[string]bool{}, sketchOf(id)
	all := wordsOf(strings.ToLower(words.SplitHumps(id, " ")))
	var candidates []*Fact
	for _, word := range all {
		for _, f := range a.fragmentsWith(word) {
			if f.sketch.mayLieIn(whole) {
				candidates = append(candidates, f)
			}
		}
	}
	for _, f := range candidates {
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

func (a *Application) fragmentsWith(word string) []*Fact {
	found, _ := a.fragments.Get(word, func() ([]*Fact, error) {
		return slices.DeleteFunc(a.factsOf(a.corpusOf("").with(word)), func(f *Fact) bool {
			isCode := f.Kind == facts.String || f.Kind == facts.Attribute
			return !isCode || !strings.Contains(strings.ToLower(f.Value), word)
		}), nil
	})
	return found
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
