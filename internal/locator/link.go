package locator

import (
	"strings"

	"github.com/dgx-lint/dgx-lint/internal/base/budget"
	"github.com/dgx-lint/dgx-lint/internal/base/jsregexp"
	"github.com/dgx-lint/dgx-lint/internal/locator/call"
	"github.com/dgx-lint/dgx-lint/internal/web/css"
	"github.com/dgx-lint/dgx-lint/internal/web/dom"
	"github.com/dgx-lint/dgx-lint/internal/web/page"
	"github.com/dgx-lint/dgx-lint/internal/web/xpath"
	"github.com/dgx-lint/dgx-lint/schema"
)

// Kind is what a link does with the elements that reach it.
type Kind uint8

// The kinds of link.
const (
	// Find searches under each of them.
	Find Kind = iota
	// And keeps those that the Other locator matches too, and Or adds its matches.
	And
	Or
	// Under runs the Other locator from each of them, and Has keeps those from which it matches.
	Under
	Has
	// HasText keeps those whose text fits the Pattern.
	HasText
	Visible
	// Nth keeps the one at Index. A negative one counts from the end.
	Nth
	// EnterFrame goes on in the document of the first, and AnyFrame in every document of the page.
	EnterFrame
	AnyFrame
	// Foreign is a link of another framework, which its Step runs.
	Foreign
	// Unknown stands for a part that cannot be known or run.
	Unknown
)

// Link is one step of a chain.
type Link struct {
	Kind Kind
	// Search is what a Find link looks for. Query is its required field, and Value that of a dataAttr.
	// With a Pattern it is only the nearest that a map's strategy comes, for rules and explanations.
	Search       *schema.Strategy
	Query, Value call.Text
	// CSS or XPath is the parsed Query of a search of that type.
	CSS   *css.Selector
	XPath *xpath.Expr
	// Relative is XPath as Playwright runs it under an element, if that differs.
	Relative *xpath.Expr
	// Texts has the pattern of each :text() and its kin in Playwright's CSS.
	Texts map[*css.Simple]*Pattern
	// Pattern is how Playwright compares the text, label, attribute or role's name.
	Pattern *Pattern
	Role    *RoleOptions
	// Besides has the terms that no other field holds, such as the text of Cypress's contains(selector, text).
	Besides []Term
	// Light keeps CSS out of shadow roots.
	Light bool
	// DropsSubject is set if the call is chained to a search that it ignores.
	DropsSubject bool
	// Negated turns Has, HasText and Visible round. A Foreign link has it where its Step keeps what does not match.
	Negated bool
	Index   int
	Other   *Locator
	Step    Step
	// At is where the link is written, if it is one of several.
	At call.Place
}

// Step runs a Foreign link.
type Step interface {
	// Run returns what the link makes of the nodes that reach it. A first link gets the root of the search.
	Run(p *page.Page, reached []*dom.Node, b *budget.Budget) (found []*dom.Node, uncertain string, err error)
	// String returns the link as code writes it, such as eq(2).
	String() string
}

// RoleOptions are the options of getByRole, but for the name.
type RoleOptions struct {
	States        []RoleState
	Description   *Pattern
	IncludeHidden bool
}

// RoleState asks for a state or the level, with a value as aria.State spells it.
type RoleState struct{ Name, Value string }

// Comparison is how a Pattern's text has to stand in a candidate.
type Comparison uint8

// The comparisons.
const (
	Contains Comparison = iota
	Equals
	// OwnText is Equals for one of an element's own runs of text.
	OwnText
	Prefix
	Suffix
	// DashPrefix and Word are CSS's |= and ~=.
	DashPrefix
	Word
)

// Operators has the operator by which an attribute selector writes each comparison.
var Operators = []string{Contains: "*=", Equals: "=", OwnText: "=", Prefix: "^=", Suffix: "$=", DashPrefix: "|=", Word: "~="}

// Pattern is a text or a regular expression that candidates are compared with.
type Pattern struct {
	// Text is the source of the Regexp, if there is one.
	Text       call.Text
	Regexp     *jsregexp.Regexp
	Comparison Comparison
	IgnoreCase bool
}

// Holds reports whether wanted stands in candidate as the comparison asks.
func (c Comparison) Holds(candidate, wanted string) bool {
	switch c {
	case Contains:
		return strings.Contains(candidate, wanted)
	case Prefix:
		return strings.HasPrefix(candidate, wanted)
	case Suffix:
		return strings.HasSuffix(candidate, wanted)
	case DashPrefix:
		return candidate == wanted || strings.HasPrefix(candidate, wanted+"-")
	case Word:
		return !strings.Contains(wanted, " ") && strings.Contains(" "+candidate+" ", " "+wanted+" ")
	default:
		return candidate == wanted
	}
}
