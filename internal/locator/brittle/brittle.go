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
	"github.com/dgx-lint/dgx-lint/internal/web/traits/volatile"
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
	At   call.Place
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
	// Terms are those with a number or an age in them. A page can tell whether they will last.
	Terms []locator.Term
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
	whole := analyzeChain(l)
	if !whole.Valid {
		return whole
	}
	for _, term := range locator.Terms(l) {
		whole.term(term)
	}
	for _, flaw := range whole.Flaws {
		whole.Score = min(whole.Score, flaw.Kind.ceiling())
	}
	return whole
}

// analyzeChain judges the shape of a locator, and not its terms.
func analyzeChain(l *locator.Locator) Analysis {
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
			part = analyzeChain(next.Other)
		case next.Search != nil:
			part = analyzeLink(next)
		case next.Kind == locator.HasText:
			part = Analysis{Valid: true, Score: scoreText}
		case next.Kind == locator.Nth && next.Index != 0:
			whole.Score = min(whole.Score, scorePosition)
			if next.Index > 0 && countsWrappers(l.Links[:i]) {
				whole.Flaws = append(whole.Flaws, Flaw{Kind: Positional, At: next.At, HasPosition: true})
			}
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
		holds = append(holds, link{hold: part.Score})
	}
	if len(holds) == 1 {
		whole.Score = min(whole.Score, holds[0].hold)
	} else {
		whole.Score = min(whole.Score, score(holds))
	}
	return whole
}

func analyzeLink(link *locator.Link) Analysis {
	a := Analysis{Valid: true}
	switch s := link.Search; s.Type {
	case schema.CSS:
		a.selector(link.CSS, link.Query)
	case schema.XPath:
		if err := link.XPath.Check(); err != nil {
			return Analysis{Err: err}
		}
		a.expression(link.XPath, link.Query)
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
	case schema.TestID:
		a.Score = scoreTestID
	default:
		name, _ := locator.Attribute(s)
		a.Score = attributeScore(name)
	}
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

// term judges the token or the words that a locator asks for.
func (a *Analysis) term(t locator.Term) {
	value := t.Text.Value
	if t.Kind == locator.ClassTerm && t.Comparison == locator.Equals && len(ascii.Fields(value)) > 1 {
		a.Flaws = append(a.Flaws, Flaw{Kind: ExactClass, At: t.At, Text: value})
	}
	// A token that is a pattern, or is filled in at run time, is not the one that was generated.
	if !t.IsLiteral() {
		return
	}
	switch {
	case t.Kind == locator.AttributeNameTerm:
		a.generated(t.At, t.Attribute, generated.AttributeName(t.Attribute))
	case t.Kind == locator.ClassTerm:
		for _, class := range ascii.Fields(value) {
			a.generated(t.At, class, generated.Class(class))
		}
	case t.IsWords(), t.IsAttributeValue():
		a.generated(t.At, value, generated.Value(t.Attribute, value))
		if volatile.MayChange(value) {
			a.Terms = append(a.Terms, t)
		}
	}
}

func (a *Analysis) generated(at call.Place, token, origin string) {
	if origin != "" {
		a.Flaws = append(a.Flaws, Flaw{Kind: Generated, At: at, Text: token, Origin: origin})
	}
}
