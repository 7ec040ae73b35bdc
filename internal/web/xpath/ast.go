// Package xpath is XPath 1.0 as Chromium evaluates it on an HTML document.
//
// The grammar, location paths and comparisons are this package's own, because
// antchfx/xpath accepts more than XPath 1.0, leaves groups out of document order
// and cannot be stopped. htmlquery evaluates the paths of child steps, where none of that matters.
package xpath

// Expr is a parsed expression. It is safe to use from many goroutines.
type Expr struct {
	Text string
	Root Node

	childPath *childPath
}

// Span is a range of bytes in Expr.Text; End is exclusive.
type Span struct{ Start, End int }

// Node is a *Path, *Filter, *Group, *Union, *Binary, *Negation, *Call,
// *Literal, *Number or *Variable.
type Node interface {
	Span() Span
	facts() *nodeFacts
}

type nodeFacts struct {
	span Span
	kind kind
	uses contextParts
}

func (f *nodeFacts) Span() Span        { return f.span }
func (f *nodeFacts) facts() *nodeFacts { return f }

// contextParts is what the value of an expression depends on.
type contextParts uint8

const (
	usesNode contextParts = 1 << iota
	usesPosition
	usesSize
)

// Path is a location path. It starts at the document if it is Absolute, else
// at the nodes of From, as in (//ul)[2]/li, else at the context node.
type Path struct {
	nodeFacts
	Absolute bool
	From     Node
	Steps    []*Step
}

// Step is one step of a path. The steps . and .. are self::node() and parent::node().
type Step struct {
	// Span leaves out the slashes before the step.
	Span Span
	// Deep marks a step that follows //.
	Deep bool
	Axis Axis
	Test Test
	// Name is the name that a NameTest asks for, as written.
	Name       string
	NameAt     Span
	Predicates []Node

	lowerName string
	// plain counts the predicates before the first positional one.
	plain int
}

// Axis is the direction of a step.
type Axis uint8

// The thirteen axes.
const (
	Child Axis = iota
	Attribute
	Self
	Descendant
	DescendantOrSelf
	Following
	FollowingSibling
	Namespace
	Parent
	Ancestor
	AncestorOrSelf
	Preceding
	PrecedingSibling
)

var axisNames = [...]string{
	"child", "attribute", "self", "descendant", "descendant-or-self", "following", "following-sibling",
	"namespace", "parent", "ancestor", "ancestor-or-self", "preceding", "preceding-sibling",
}

func (a Axis) String() string { return axisNames[a] }

// reverse reports whether positions count backwards from the context node.
func (a Axis) reverse() bool { return a >= Parent }

// Test is the kind of node that a step asks for.
type Test uint8

// The node tests: a name, *, node(), text(), comment() and processing-instruction().
const (
	NameTest Test = iota
	AnyName
	AnyNode
	TextNode
	CommentNode
	InstructionNode
)

// Filter is a group, a call or the like with predicates: (//li)[1].
type Filter struct {
	nodeFacts
	Of         Node
	Predicates []Node
}

// Group is an expression in parentheses.
type Group struct {
	nodeFacts
	Inner Node
}

// Union is two or more expressions joined by |.
type Union struct {
	nodeFacts
	Arms []Node
}

// Binary applies Op, one of: or and = != < <= > >= + - * div mod.
type Binary struct {
	nodeFacts
	Op          string
	Left, Right Node
}

// Negation is a unary minus.
type Negation struct {
	nodeFacts
	Operand Node
}

// Call is a call of a function of XPath 1.0.
type Call struct {
	nodeFacts
	Name string
	Args []Node
}

// Literal is a string; its span includes the quotes.
type Literal struct {
	nodeFacts
	Value string
}

// Number is a number without a sign.
type Number struct {
	nodeFacts
	Value float64
}

// Variable is $Name. Chromium binds none, and reads each as the empty string.
type Variable struct {
	nodeFacts
	Name string
}

// Positional reports whether a predicate depends on a node's place among the
// candidates, as [2], [last()] and [position() > 1] do.
func Positional(predicate Node) bool {
	f := predicate.facts()
	return f.kind == numberKind || f.uses&(usesPosition|usesSize) != 0
}

// Walk calls visit for n and, unless that returns false, for all inside n, in the order of the text.
func Walk(n Node, visit func(Node) bool) {
	if n == nil || !visit(n) {
		return
	}
	all := func(nodes ...Node) {
		for _, inner := range nodes {
			Walk(inner, visit)
		}
	}
	switch n := n.(type) {
	case *Path:
		all(n.From)
		for _, step := range n.Steps {
			all(step.Predicates...)
		}
	case *Filter:
		all(n.Of)
		all(n.Predicates...)
	case *Group:
		all(n.Inner)
	case *Union:
		all(n.Arms...)
	case *Binary:
		all(n.Left, n.Right)
	case *Negation:
		all(n.Operand)
	case *Call:
		all(n.Args...)
	}
}

// TextTest returns the two sides of an =, a contains() or a starts-with(), and the function's name. Of other nodes they are nil.
func TextTest(n Node) (function string, subject, operand Node) {
	if test, ok := n.(*Binary); ok && test.Op == "=" {
		return "", test.Left, test.Right
	}
	if test, ok := n.(*Call); ok && (test.Name == "contains" || test.Name == "starts-with") && len(test.Args) == 2 {
		return test.Name, test.Args[0], test.Args[1]
	}
	return "", nil, nil
}
