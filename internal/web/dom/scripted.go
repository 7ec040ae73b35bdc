package dom

import "golang.org/x/net/html"

// State is what holds for an element in a browser and no markup tells.
// Snapshots store the bits, so their order is fixed.
type State uint32

// The states. Those up to Fullscreen are pseudo-classes; Defined is set on custom elements alone.
const (
	Defined State = 1 << iota
	Focus
	FocusWithin
	Modal
	PopoverOpen
	Target
	Hover
	UserInvalid
	UserValid
	Autofill
	Fullscreen
	// FormAssociated marks a custom element that is a form control.
	FormAssociated
	// CustomError marks a control that a script has declared invalid.
	CustomError
	// DesignMode marks the root element of a document that can be edited as a whole.
	DesignMode
	// Sizeless marks a rendered element whose box is empty. With display: contents, its own text has none.
	Sizeless
	// WasPassword marks an input that has had the type password, and no longer has.
	WasPassword
	// Transparent marks an element whose own opacity is 0.
	Transparent
)

// Control is the state of an input, textarea or option that a user or a script changed.
type Control struct {
	// Value is the current value; nil leaves it to the markup.
	Value *string
	// Checked is the checkedness of an input, or the selectedness of an option.
	Checked       bool
	Indeterminate bool
}

// Properties is what a script has set on an element without an attribute.
type Properties struct {
	// CustomStates are the names that :state() matches.
	CustomStates []string
	// LabelledBy is ariaLabelledByElements.
	LabelledBy []*html.Node
}

// CustomStates returns the names that :state() matches.
func (n *Node) CustomStates() []string { return n.Tree.Document.Properties[n.Source].CustomStates }

// LabelledBy returns the elements that a script has made n's labels. They may be in trees around n's.
func (n *Node) LabelledBy() (labels []*Node) {
	for _, source := range n.Tree.Document.Properties[n.Source].LabelledBy {
		tree := n.Tree
		for tree.elementOf(source) == nil && tree.IsShadow() {
			tree = tree.Host.Tree
		}
		if label := tree.elementOf(source); label != nil {
			labels = append(labels, label)
		}
	}
	return labels
}

type bySource map[*html.Node]*Node

func (t *Tree) elementOf(source *html.Node) *Node {
	index := Derived(t, func(t *Tree) *bySource {
		index := make(bySource, len(t.Elements))
		for _, n := range t.Elements {
			index[n.Source] = n
		}
		return &index
	})
	return (*index)[source]
}
