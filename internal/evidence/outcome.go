package evidence

import (
	"errors"
	"slices"
	"strings"

	"github.com/dgx-lint/dgx-lint/internal/keys/keyset"
	"github.com/dgx-lint/dgx-lint/internal/locator"
	"github.com/dgx-lint/dgx-lint/internal/locator/diagnose"
	"github.com/dgx-lint/dgx-lint/internal/locator/find"
	"github.com/dgx-lint/dgx-lint/internal/web/dom"
	"github.com/dgx-lint/dgx-lint/internal/web/page"
	"github.com/dgx-lint/dgx-lint/schema"
)

// Outcome is how one key fares on one page. Its elements are described only if it has a fault.
type Outcome struct {
	Key  *keyset.Key
	Page string
	// Bound is set if the key is tied to certain pages. Otherwise this is the best of Searched pages.
	Bound    bool
	Searched int
	// Index is the winning locator, or -1.
	Index    int
	Attempts []Attempt
	// Uncertain says why a browser might give the key another element, or is "".
	Uncertain string
	// Blocked is set if there was nowhere to search. UnsavedFrame is then the scope, if it is a frame with no document.
	Blocked      bool
	UnsavedFrame *Element
	// Clue says why the locators before the winner, or all of them, missed.
	Clue Clue
	// Hider is set if the element is Hidden: it is that element, or the one around it that hides it.
	Hidden bool
	Hider  *Element
	// HiddenBy names the rule or the attribute.
	HiddenBy string
	// IsFrame is set if the element is a frame, whose document is the root of the keys under this one.
	IsFrame bool
	// Twin is an earlier key that has the same element.
	Twin *keyset.Key
	// Doubt is set where other evidence speaks against the element, or on a miss, says what was meant.
	Doubt *Clue
	// InBrowser is set where a browser answers otherwise than the key's runtime. Its Nearest is the browser's element.
	InBrowser *Clue
	// Overlooked is the control that has just the text asked for, where the key takes an earlier one that has more.
	Overlooked *Element
	// Refusal says why a step cannot act on the element, or is "".
	Refusal string

	pageIndex                 int
	fit                       float64
	lacksFrame                bool
	markup                    string
	described                 bool
	scope, doubted, inBrowser reference
}

// Attempt is what one locator matched.
type Attempt struct {
	Count     int
	Err       error
	Uncertain string
	// Excused is set where it is no news that the locator misses or lands elsewhere.
	Excused bool
	// Agrees is set if the locator lands on the key's element.
	Agrees bool
	// Matches describes the first few matches.
	Matches []Element
	// Numbers has an entry for each of the locator's brittle.Terms, if it matched.
	Numbers []Number

	matches []reference
}

// Clue is a diagnose.Clue about one of a key's locators.
type Clue struct {
	Index          int
	Reason, Help   string
	Nearest, Cause *Element
	Strength       float64
	// IsSlip is set if Nearest differs as by a typing mistake.
	IsSlip bool
}

// reference finds an element again in another reading of its page, without holding the page. Zero is no element.
type reference int32

func referenceTo(n *dom.Node) reference { return reference(n.Number()) }

// in returns nil too if the page's file has shrunk since it was first read.
func (r reference) in(p *page.Page) *dom.Node {
	elements := p.DOM().Elements
	if r == 0 || int(r) > len(elements) {
		return nil
	}
	return elements[r-1]
}

// Element returns the key's element, or nil if it missed or was not described.
func (o *Outcome) Element() *Element {
	if o.Index < 0 || len(o.Attempts[o.Index].Matches) == 0 {
		return nil
	}
	return &o.Attempts[o.Index].Matches[0]
}

func (o *Outcome) element() reference {
	if o.Index < 0 {
		return 0
	}
	return o.Attempts[o.Index].matches[0]
}

func outcomeOf(p *page.Page, r *keyset.Result) *Outcome {
	o := unstyledOutcomeOf(p, r)
	o.Hidden = r.Element != nil && isHidden(p, r.Element)
	if r.Element == nil || r.Index >= len(r.Key.Locators) || !takesFirst(r) {
		return o
	}
	if root, err := keyset.Root(p, r.Scope); err == nil {
		o.Overlooked = Describe(p, diagnose.ExactFurtherOn(p, root, r.Key.Locators[r.Index], r.Element))
	}
	return o
}

// takesFirst also counts a locator that has one match, since it may have cut off the others itself.
func takesFirst(r *keyset.Result) bool {
	l := r.Key.Locators[r.Index]
	mayCutOff := l.Dialect == locator.Cypress || len(l.Links) > 1 && l.Links[len(l.Links)-1].Kind == locator.Nth
	if r.Attempts[r.Index].Count == 1 {
		return mayCutOff && !r.Key.MayMiss()
	}
	return r.Key.Count == keyset.First && !r.Key.MayMiss()
}

// unstyledOutcomeOf leaves Hidden out, which costs a reading of the page's style sheets.
func unstyledOutcomeOf(p *page.Page, r *keyset.Result) *Outcome {
	o := &Outcome{
		Key:        r.Key,
		Index:      r.Index,
		Attempts:   make([]Attempt, len(r.Attempts)),
		Uncertain:  r.Uncertain(),
		Blocked:    errors.Is(r.Err, keyset.ErrScope),
		IsFrame:    r.Element != nil && r.Element.IsFrame(),
		Refusal:    r.Refusal,
		fit:        r.Fit,
		lacksFrame: errors.Is(r.Err, find.ErrFrameNotSaved),
		scope:      referenceTo(r.Scope),
	}
	if r.Doubt != nil {
		o.Doubt = &Clue{Reason: r.Doubt.Reason}
		o.doubted = referenceTo(r.Doubt.Element)
	}
	if d := r.InBrowser; d != nil {
		o.InBrowser = &Clue{Reason: "the " + string(r.Key.Runtime) + " runtime " + d.Reason, Help: d.Help, Strength: 1}
		o.inBrowser = referenceTo(d.Element)
	}
	for i, a := range r.Attempts {
		attempt := Attempt{Count: a.Count, Err: a.Err, Uncertain: a.Uncertain, Excused: a.Excused}
		attempt.Agrees = a.Count > 0 && agrees(p, r, i)
		if len(a.Matches) > 0 && i < len(r.Key.Locators) {
			attempt.Numbers = numbersOf(r.Key.Locators[i], a.Matches[0])
		}
		for _, match := range a.Matches[:min(len(a.Matches), shownMatches(p))] {
			attempt.matches = append(attempt.matches, referenceTo(match))
		}
		o.Attempts[i] = attempt
	}
	return o
}

// shownMatches is more for a live page, since no file shows the others.
func shownMatches(p *page.Page) int {
	if p.IsLive() {
		return keyset.KeptMatches
	}
	return 5
}

// agrees reports whether a locator with matches lands on the key's element.
// The text inside a button or a link counts as that control, since a click on either is the same.
func agrees(p *page.Page, r *keyset.Result, index int) bool {
	isCaption := func(text, control int) bool {
		inner, outer := r.Attempts[text].Matches[0], r.Attempts[control].Matches[0]
		if r.Key.Locators[text].Strategy.Type != schema.Text || !outer.Contains(inner) {
			return false
		}
		return slices.Contains([]string{"button", "link", "tab", "menuitem", "option", "heading"}, p.Aria().Role(outer))
	}
	return r.Attempts[index].Matches[0] == r.Element || isCaption(index, r.Index) || isCaption(r.Index, index)
}

// isHidden leaves out the elements that are read and never shown, such as meta.
func isHidden(p *page.Page, n *dom.Node) bool {
	switch n.Name {
	case "head", "title", "meta", "link", "base", "script", "style", "template":
		return false
	case "input":
		// A test gives it files without seeing it, and most sites hide it.
		if strings.EqualFold(n.Attr("type"), "file") {
			return false
		}
	}
	return !p.Shows(n)
}
