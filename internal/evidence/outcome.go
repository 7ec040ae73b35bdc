package evidence

import (
	"errors"
	"math"
	"slices"
	"unicode/utf8"

	"github.com/dgx-lint/dgx-lint/internal/locator/bridge"
	"github.com/dgx-lint/dgx-lint/internal/locator/brittle"
	"github.com/dgx-lint/dgx-lint/internal/locator/compile"
	"github.com/dgx-lint/dgx-lint/internal/locator/diagnose"
	"github.com/dgx-lint/dgx-lint/internal/locator/find"
	"github.com/dgx-lint/dgx-lint/internal/web/dom"
	"github.com/dgx-lint/dgx-lint/internal/web/page"
	"github.com/dgx-lint/dgx-lint/resolve"
	"github.com/dgx-lint/dgx-lint/schema"
	"github.com/dgx-lint/dgx-lint/snapshots"
)

// Outcome is how one key fares on one page.
type Outcome struct {
	Definition *schema.Definition
	Page       string
	// Bound is set if the configuration ties the key to certain pages.
	Bound bool
	// Index is the winning strategy, or -1.
	Index    int
	Attempts []Attempt
	// Blocked is set if there was nowhere to search. UnsavedFrame is then the scope, if it is a frame with no document.
	Blocked      bool
	UnsavedFrame *Element
	// Clue says why the strategies before the winner, or all of them, missed.
	Clue Clue
	// Hider is set if the element is hidden: it is that element, or the one around it that hides it.
	Hider *Element
	// IsFrame is set if the element is a frame, whose document is the root of the keys under this one.
	IsFrame bool
	// Twin is an earlier key that has the same element.
	Twin *schema.Definition

	pageIndex int
	// planned is false for an outcome that serves the grid alone.
	planned bool
}

// Attempt is what one strategy matched.
type Attempt struct {
	Count int
	Err   error
	// Agrees is set if the strategy lands on the key's element.
	Agrees bool
	// Matches describes the first few matches, unless the outcome is faultless.
	Matches []Element
}

// Clue is a diagnose.Clue about one of a key's strategies.
type Clue struct {
	Index          int
	Reason, Help   string
	Nearest, Cause *Element
	Strength       float64
}

// Element describes an element of a page.
type Element struct {
	Path string
	// Markup is the start tag and the text, shortened.
	Markup string
	page.Location
	// Length is the code points of the start tag up to the end of its name.
	Length int
	// Rendered is set on a live page.
	Rendered *Rendered
}

// Element returns the key's element, or nil if it missed or was not described.
func (o *Outcome) Element() *Element {
	if o.Index < 0 || len(o.Attempts[o.Index].Matches) == 0 {
		return nil
	}
	return &o.Attempts[o.Index].Matches[0]
}

// Describe describes an element, and returns nil for nil.
func Describe(p *page.Page, n *dom.Node) *Element {
	if n == nil {
		return nil
	}
	return &Element{Path: n.Path(), Markup: p.Excerpt(n), Location: p.Locate(n), Length: 1 + utf8.RuneCountInString(n.Name), Rendered: rendered(p, n)}
}

const (
	describedMatches = 5
	// maxDiagnoses bounds the misses explained on one page, since each takes a pass over it.
	maxDiagnoses = 500
)

// examiner turns the results on one page into outcomes.
type examiner struct {
	page        *snapshots.Page
	index       int
	name        string
	describeAll bool
}

// all examines the keys. Those that are planned come in the same order, and only they are searched for faults.
func (x examiner) all(keys []*schema.Definition, results []*resolve.Result, planned []*schema.Definition) []*Outcome {
	outcomes := make([]*Outcome, len(keys))
	owners := map[*snapshots.Element]*schema.Definition{}
	diagnosesLeft := maxDiagnoses
	for i, d := range keys {
		r := results[i]
		o := x.outcome(d, r)
		if o.planned = len(planned) > 0 && planned[0] == d; o.planned {
			planned = planned[1:]
			if r.Element != nil && r.Attempts[r.Index].Count == 1 {
				if o.Twin = owners[r.Element]; o.Twin == nil {
					owners[r.Element] = d
				}
			}
			if !o.Blocked && o.Index != 0 {
				o.Clue = x.clue(r, &diagnosesLeft)
			}
		}
		if x.describeAll || o.hasFault() {
			x.describeMatches(o, r)
		}
		outcomes[i] = o
	}
	return outcomes
}

func (x examiner) outcome(d *schema.Definition, r *resolve.Result) *Outcome {
	p := bridge.Page(x.page)
	o := &Outcome{
		Definition: d, Page: x.name, pageIndex: x.index, Index: r.Index,
		Attempts: make([]Attempt, len(r.Attempts)), Blocked: errors.Is(r.Err, resolve.ErrScope),
	}
	for i, a := range r.Attempts {
		o.Attempts[i] = Attempt{Count: a.Count, Err: a.Err, Agrees: a.Count > 0 && agrees(p, r, i)}
	}
	if errors.Is(r.Err, find.ErrFrameNotSaved) {
		o.UnsavedFrame = Describe(p, bridge.Node(r.Scope))
	}
	n := bridge.Node(r.Element)
	o.IsFrame = n != nil && (n.Name == "iframe" || n.Name == "frame")
	if n != nil && isHidden(p, n) {
		o.Hider = Describe(p, diagnose.Hider(n, func(n *dom.Node) bool { return !p.Aria().Visible(n) }))
	}
	return o
}

func (o *Outcome) hasFault() bool {
	return o.Index > 0 || o.Index == 0 && o.Attempts[0].Count > 1 || o.Hider != nil || o.Twin != nil ||
		slices.ContainsFunc(o.Attempts, func(a Attempt) bool { return a.Count > 0 && !a.Agrees })
}

func (x examiner) describeMatches(o *Outcome, r *resolve.Result) {
	limit := describedMatches
	// No file shows the others of a live page.
	if bridge.Page(x.page).IsLive() {
		limit = math.MaxInt
	}
	for i, a := range r.Attempts {
		for _, match := range a.Matches[:min(len(a.Matches), limit)] {
			o.Attempts[i].Matches = append(o.Attempts[i].Matches, *Describe(bridge.Page(x.page), bridge.Node(match)))
		}
	}
}

// clue returns the strongest clue among the strategies that missed.
func (x examiner) clue(r *resolve.Result, diagnosesLeft *int) Clue {
	p := bridge.Page(x.page)
	var strongest diagnose.Clue
	index := 0
	for i, a := range r.Attempts {
		if i == r.Index || *diagnosesLeft == 0 {
			break
		}
		if a.Err != nil || !brittle.Analyze(compile.Strategy(a.Strategy, nil)).Valid {
			continue
		}
		*diagnosesLeft--
		if clue := diagnose.Miss(p, searchRoot(p, r), compile.Strategy(a.Strategy, nil)); clue.Strength > strongest.Strength {
			strongest, index = clue, i
		}
	}
	return Clue{index, strongest.Reason, strongest.Help, Describe(p, strongest.Nearest), Describe(p, strongest.Cause), strongest.Strength}
}

// searchRoot returns the node that the strategies of a key ran from.
func searchRoot(p *page.Page, r *resolve.Result) *dom.Node {
	if r.Scope == nil {
		return p.DOM().Top().Root
	}
	root, _ := find.Inside(bridge.Node(r.Scope)) // They ran, so this did not fail.
	return root
}

// agrees reports whether a strategy with matches lands on the key's element.
// The text inside a button or a link counts as that control, since a click on either is the same.
func agrees(p *page.Page, r *resolve.Result, i int) bool {
	winner, other := r.Attempts[r.Index], r.Attempts[i]
	isCaption := func(text, control resolve.Attempt) bool {
		inner, outer := bridge.Node(text.Matches[0]), bridge.Node(control.Matches[0])
		if text.Strategy.Type != schema.Text || !outer.Contains(inner) {
			return false
		}
		return slices.Contains([]string{"button", "link", "tab", "menuitem", "option", "heading"}, p.Aria().Role(outer))
	}
	return other.Matches[0] == r.Element || isCaption(other, winner) || isCaption(winner, other)
}

// isHidden leaves out the elements that are read and never shown, such as meta.
func isHidden(p *page.Page, n *dom.Node) bool {
	switch n.Name {
	case "head", "title", "meta", "link", "base", "script", "style", "template":
		return false
	}
	return !p.Aria().Visible(n)
}
