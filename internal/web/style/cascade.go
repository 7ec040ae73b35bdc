package style

import (
	"errors"
	"slices"
	"sync"
	"sync/atomic"

	"golang.org/x/net/html/atom"

	"github.com/dgx-lint/dgx-lint/internal/base/budget"
	"github.com/dgx-lint/dgx-lint/internal/web/css"
	"github.com/dgx-lint/dgx-lint/internal/web/dom"
	"github.com/dgx-lint/dgx-lint/internal/web/form"
)

// Options are what a Cascade needs from outside the page.
type Options struct {
	// Load returns the text of the style sheet at a resolved URL. If it is nil, no linked sheet is read.
	Load func(url string) (string, error)
	// Width and Height are the viewport in CSS pixels; 1280 by 720 if they are 0.
	Width, Height int
	// Sheets, if it is not nil, lists the sheets of a tree in order, in place of its style and link elements.
	Sheets func(tree *dom.Tree) []Sheet
	// Adopted, if it is not nil, gives the texts of the sheets that follow those.
	Adopted func(tree *dom.Tree) []string
	// Settled says that a browser has checked these styles, which leaves no Doubts.
	Settled bool
}

// Sheet is a style sheet that applies to a tree if its media query holds.
type Sheet struct {
	// Owner is the style or link element; nil for an adopted sheet.
	Owner       *dom.Node
	Text, Media string
	// href is set, in place of Text, for a sheet that has yet to be loaded.
	href string
}

// UnreadSheet is a style sheet that the answers do not take into account.
type UnreadSheet struct {
	// Href is the address as the page or the importing sheet wrote it.
	Href string
	Err  error
}

// Cascade computes styles from a page's own style sheets, each one when it is first asked for.
type Cascade struct {
	page    *dom.Forest
	options Options
	// known is read without the lock. It has a slot for each element and each of its pseudo-elements.
	known    [][targetCount]atomic.Pointer[box]
	overwork atomic.Bool

	// doubts is nil for another reading, which has an assumption, and shares the lock and the sheets of the first.
	doubts     func() Doubt
	assumed    assumption
	sheetsFrom *Cascade

	mu        *sync.Mutex
	budget    *budget.Budget
	matcher   *css.Matcher
	loader    loader
	trees     map[*dom.Tree]*treeStyle
	boxes     map[box]*box
	inline    map[inlineKey][]declaration
	scopes    map[scopeKey][]*dom.Node
	variables variables
	// sized has the size declarations that apply to an element.
	sized map[*dom.Node][]candidate
	// deciders has, for a Trimmer, the declarations that have won.
	deciders map[*ruleSet]map[decider]bool
	// spare is the memory of the last list of candidates, for the next.
	spare []candidate
}

const (
	// picker is the pop-up of a select.
	picker Pseudo = DetailsContent + 1 + iota
	// self stands for the element itself.
	self
	targetCount
)

// target is an element or one of its pseudo-elements.
type target struct {
	*dom.Node
	pseudo Pseudo
}

// A page's styles serve all of its queries, so they may cost as much as this many.
const queriesWorth = 3

// NewCascade returns the styles of a page. It reads nothing until it is asked.
func NewCascade(page *dom.Forest, options Options) *Cascade {
	if options.Width == 0 || options.Height == 0 {
		options.Width, options.Height = 1280, 720
	}
	c := newCascade(page, options)
	c.mu = &sync.Mutex{}
	if !options.Settled {
		c.doubts = sync.OnceValue(c.findDoubts)
	}
	return c
}

func newCascade(page *dom.Forest, options Options) *Cascade {
	steps := budget.ForQueries(queriesWorth, page.NodeCount)
	return &Cascade{
		page: page, options: options, budget: steps, matcher: css.NewMatcher(steps),
		known:     make([][targetCount]atomic.Pointer[box], len(page.Elements)),
		loader:    newLoader(options.Load),
		trees:     map[*dom.Tree]*treeStyle{},
		sized:     map[*dom.Node][]candidate{},
		boxes:     map[box]*box{},
		inline:    map[inlineKey][]declaration{},
		scopes:    map[scopeKey][]*dom.Node{},
		variables: variables{known: map[variableKey]*variable{}},
	}
}

// Of returns the style of an element.
func (c *Cascade) Of(element *dom.Node) Computed { return c.OfPseudo(element, self) }

// OfPseudo returns the style of a pseudo-element.
func (c *Cascade) OfPseudo(element *dom.Node, pseudo Pseudo) Computed {
	if known := c.known[element.ID][pseudo].Load(); known != nil {
		return known.Computed
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	computed := c.boxOf(target{element, pseudo}).Computed
	if c.budget.Err() != nil {
		c.overwork.Store(true)
	}
	return computed
}

// Unread returns the style sheets that apply to the page but could not be read, each once.
func (c *Cascade) Unread() []UnreadSheet {
	c.mu.Lock()
	defer c.mu.Unlock()
	var unread []UnreadSheet
	seen := map[string]bool{}
	for _, tree := range c.page.Trees {
		for _, sheet := range c.styleOf(tree).unread {
			if !seen[sheet.Href] {
				seen[sheet.Href], unread = true, append(unread, sheet)
			}
		}
	}
	return slices.Clip(unread)
}

// ErrOverworked says that styles were computed without the page's rules, once those had spent their budget.
var ErrOverworked = errors.New("the page's style sheets exceeded their work budget, so what is hidden is not known")

// Err returns ErrOverworked if some answer of styles so far cannot be relied on.
func Err(styles Styles) error {
	if c, ok := styles.(*Cascade); ok && c.overwork.Load() {
		return ErrOverworked
	}
	return nil
}

func (c *Cascade) boxOf(t target) *box {
	slot := &c.known[t.ID][t.pseudo]
	if known := slot.Load(); known != nil {
		return known
	}
	computed := c.compute(t)
	shared := c.boxes[computed]
	if shared == nil {
		shared = new(box)
		*shared = computed
		c.boxes[computed] = shared
	}
	slot.Store(shared)
	return shared
}

func (c *Cascade) compute(t target) box {
	parent := &box{Computed: Computed{Display: "inline", Visibility: "visible", ContentVisibility: "visible", Content: "normal"}}
	if above, ok := t.parent(); ok {
		parent = c.boxOf(above)
	} else if t.Parent.Kind != dom.Document {
		return box{}
	}
	if parent.Display == "" {
		return box{}
	}
	if t.pseudo == self {
		parent = throughSlot(t.Node, parent)
	}
	candidates := c.collect(c.spare, t, "")
	c.spare = nil
	defer func() { c.spare = candidates[:0] }()
	defaults := defaultsOf(t)
	custom := c.customizedDisplay(t, candidates)
	if custom != "" && defaults.values[display] != "none" {
		defaults.values[display] = custom
	}
	var values [propertyCount]string
	for p := range propertyCount {
		value := c.cascaded(candidates, t, p, "")
		if value == "" || p == display && defaults.forcedDisplay {
			value = defaults.values[p]
		}
		switch {
		case value == "inherit", p == visibility && (value == "" || value == "unset"):
			value = parent.value(p)
		case value == "" || value == "unset" || value == "initial":
			value = p.initial()
		}
		values[p] = value
	}
	computed := adjust(t, values, parent)
	computed.customized = custom != ""
	return computed
}

// customizedDisplay is the default display of a select with appearance: base-select, and of its options.
func (c *Cascade) customizedDisplay(t target, candidates []candidate) string {
	switch {
	case t.pseudo != self:
	case t.Atom == atom.Select && isSingleDropDown(t.Node) && c.cascaded(candidates, t, appearance, "") == baseSelect:
		return "inline-flex"
	case t.Atom == atom.Option:
		list := form.SelectOf(t.Node)
		if list != nil && c.boxOf(target{list, self}).Appearance == baseSelect &&
			(!form.IsDropDown(list) || isSingleDropDown(list) && c.boxOf(target{list, picker}).Appearance == baseSelect) {
			return "flex"
		}
	}
	return ""
}
