// Package brittle judges a strategy without a page: whether a browser accepts
// it, what will make it break, and the stability score that it earns.
package brittle

import (
	"slices"
	"strings"

	"github.com/dgx-lint/dgx-lint/internal/base/ascii"
	"github.com/dgx-lint/dgx-lint/internal/base/words"
	"github.com/dgx-lint/dgx-lint/internal/locator"
	"github.com/dgx-lint/dgx-lint/internal/locator/call"
	"github.com/dgx-lint/dgx-lint/internal/web/aria"
	"github.com/dgx-lint/dgx-lint/internal/web/traits"
	"github.com/dgx-lint/dgx-lint/internal/web/traits/generated"
	"github.com/dgx-lint/dgx-lint/schema"
)

// Kind is a way to be brittle.
type Kind uint8

// The kinds of flaw.
const (
	// Absolute is an XPath from the document's root.
	Absolute Kind = iota
	// Positional is a chain that leans on positions or on anonymous wrappers.
	Positional
	// Generated is a token that a framework or a build chose.
	Generated
	// ExactClass is a comparison of a whole list of classes.
	ExactClass
)

// Flaw is one brittle part of a strategy.
type Flaw struct {
	Kind Kind
	// Start and End are bytes of a link's text, and At is where those are written.
	Start, End int
	At         call.Place
	// Text is the token of a Generated flaw, or the classes of an ExactClass one.
	Text string
	// Origin says what a generated token looks like.
	Origin string
	// HasPosition is false for a Positional flaw that has only wrappers.
	HasPosition bool
}

// Analysis is what a strategy's text tells.
type Analysis struct {
	// Valid is false for a locator that cannot run or cannot match, and Err then says why.
	Valid bool
	Err   error
	Flaws []Flaw
	Terms []Term
	// Score runs from 0 to 1.
	Score float64
}

// The scores of what a strategy can hold on to, from a promise made for tests down to a mere tag.
// They are an order of preference, and no measured probabilities.
const (
	scoreTestID    = 0.95
	scoreMeaning   = 0.9
	scoreID        = 0.85
	scoreName      = 0.8
	scoreAttribute = 0.7
	scoreText      = 0.65
	scoreClass     = 0.55
	scoreTag       = 0.45
	// scorePosition is the most for a single position, which is too little to be a flaw.
	scorePosition = 0.45
)

// ceiling is the most that a strategy with such a flaw earns.
// All lie below scorePosition; the sooner a flaw breaks a strategy, the lower.
func (k Kind) ceiling() float64 {
	return [...]float64{Absolute: 0.1, Generated: 0.15, Positional: 0.25, ExactClass: 0.35}[k]
}

// Analyze judges a locator. A chain holds as well as its searches do together, and no better than its worst flaw.
func Analyze(l *locator.Locator) Analysis {
	if l.Err != nil {
		return Analysis{Err: l.Err}
	}
	whole := Analysis{Valid: true, Score: 1}
	var holds []link
	for i := range l.Links {
		next := &l.Links[i]
		var part Analysis
		switch {
		case next.Other != nil:
			part = Analyze(next.Other)
		case next.Search != nil:
			part = analyzeLink(next)
		case next.Kind == locator.HasText:
			part = Analysis{Valid: true, Score: scoreText}
			part.phrases(next)
		case next.Kind == locator.Nth && next.Index != 0:
			whole.Score = min(whole.Score, scorePosition)
			continue
		default:
			continue
		}
		if !part.Valid {
			return part
		}
		if i > 0 && next.Relative != nil && l.Links[i-1].Kind != locator.EnterFrame {
			part.Flaws = slices.DeleteFunc(part.Flaws, func(f Flaw) bool { return f.Kind == Absolute })
		}
		whole.Flaws = append(whole.Flaws, part.Flaws...)
		whole.Terms = append(whole.Terms, part.Terms...)
		holds = append(holds, link{hold: part.Score})
	}
	if len(holds) == 1 {
		whole.Score = min(whole.Score, holds[0].hold)
	} else {
		whole.Score = min(whole.Score, score(holds))
	}
	for _, flaw := range whole.Flaws {
		whole.Score = min(whole.Score, flaw.Kind.ceiling())
	}
	return whole
}

func analyzeLink(link *locator.Link) Analysis {
	var a Analysis
	s, text := link.Search, link.Query
	switch s.Type {
	case schema.CSS:
		a.selector(link.CSS)
	case schema.XPath:
		if err := link.XPath.Check(); err != nil {
			return Analysis{Err: err}
		}
		a.expression(link.XPath)
	case schema.Role:
		if !aria.IsRole(s.Query) && !link.Query.HasHole() {
			return Analysis{Err: &RoleError{Role: link.Query}}
		}
		a.Score = scoreAttribute
		if s.Name != nil || s.Label != nil || s.Text != nil {
			a.Score = scoreMeaning
		}
	case schema.Label:
		a.Score = scoreMeaning
	case schema.Text:
		a.Score = scoreText
	default:
		if inValue := a.attributeStrategy(s); inValue {
			text = link.Value
		}
	}
	// A token that is a pattern, or is filled in at run time, is not the one that was generated; nor is such a position a fixed one.
	isPattern := link.Pattern != nil && link.Pattern.Regexp != nil
	a.Flaws = slices.DeleteFunc(a.Flaws, func(f Flaw) bool {
		hasHole := text.Slice(f.Start, f.End).HasHole()
		return f.Kind == Generated && (isPattern || hasHole) || f.Kind == Positional && hasHole
	})
	for i := range a.Flaws {
		flaw := &a.Flaws[i]
		flaw.At = text.Place(flaw.Start, flaw.End)
	}
	a.Terms = slices.DeleteFunc(a.Terms, func(t Term) bool { return isPattern || text.Slice(t.start, t.end).HasHole() })
	for i := range a.Terms {
		term := &a.Terms[i]
		term.At = text.Place(term.start, term.end)
	}
	a.phrases(link)
	a.Valid = true
	return a
}

// RoleError is a role that no element can have.
type RoleError struct{ Role call.Text }

func (e *RoleError) Error() string { return words.Quote(e.Role.Value) + " is not an ARIA role" }

// First returns the first flaw of a kind, or nil.
func (a *Analysis) First(kind Kind) *Flaw {
	if i := slices.IndexFunc(a.Flaws, func(f Flaw) bool { return f.Kind == kind }); i >= 0 {
		return &a.Flaws[i]
	}
	return nil
}

// Attribute returns the attribute and the value (nil for any) that an id, name,
// testId or dataAttr strategy asks for. For the other types the name is "".
func Attribute(s *schema.Strategy) (name string, value *string) {
	switch s.Type {
	case schema.ID, schema.Name:
		return s.Type, &s.Query
	case schema.DataAttr:
		return ascii.Lower(s.Query), s.Value
	case schema.TestID:
		if s.Attribute != nil {
			return ascii.Lower(*s.Attribute), &s.Query
		}
		return "data-testid", &s.Query
	}
	return "", nil
}

// attributeStrategy reports whether its flaws lie in the value of a dataAttr.
func (a *Analysis) attributeStrategy(s *schema.Strategy) (inValue bool) {
	name, value := Attribute(s)
	a.Score = attributeScore(name)
	if s.Type == schema.TestID {
		a.Score = scoreTestID
	}
	a.generated(0, len(s.Query), name, generated.AttributeName(name))
	if value != nil && len(a.Flaws) == 0 {
		a.comparison(0, len(*value), name, *value, true)
		return s.Type == schema.DataAttr
	}
	return false
}

func attributeScore(name string) float64 {
	switch name {
	case "id":
		return scoreID
	case "name", "aria-label", "for":
		return scoreName
	case "class", "style":
		return scoreClass
	}
	switch {
	case traits.IsTestAttribute(name), strings.HasPrefix(name, "data-test"):
		return scoreTestID
	case strings.HasPrefix(name, "data-"):
		return scoreName
	}
	return scoreAttribute
}

func (a *Analysis) generated(start, end int, text, origin string) {
	if origin != "" {
		a.Flaws = append(a.Flaws, Flaw{Kind: Generated, Start: start, End: end, Text: text, Origin: origin})
	}
}

// comparison judges the test of an attribute against a value, as a whole or in part.
func (a *Analysis) comparison(start, end int, name, value string, whole bool) {
	if name != "class" {
		a.generated(start, end, value, generated.Value(name, value))
		a.term(start, end, name, value)
		return
	}
	classes := ascii.Fields(value)
	for _, class := range classes {
		a.generated(start, end, class, generated.Class(class))
	}
	if whole && len(classes) > 1 {
		a.Flaws = append(a.Flaws, Flaw{Kind: ExactClass, Start: start, End: end, Text: value})
	}
}
