package style

import "github.com/dgx-lint/dgx-lint/internal/dom"

// Options configures a Cascade.
type Options struct {
	Load          func(url string) (string, error)
	Width, Height int
}

// UnreadSheet is a style sheet that could not be read.
type UnreadSheet struct {
	Href string
	Err  error
}

// Cascade stands in for the real one, and knows the hidden attribute alone.
type Cascade struct{}

// NewCascade returns the styles of a page.
func NewCascade(*dom.Page, Options) *Cascade { return &Cascade{} }

// Unread lists the sheets that could not be read.
func (*Cascade) Unread() []UnreadSheet { return nil }

// Of implements Styles.
func (*Cascade) Of(n *dom.Node) Computed {
	if n.HasAttr("hidden") {
		return Computed{Display: "none", Visibility: "visible"}
	}
	return Computed{Display: "inline", Visibility: "visible"}
}

// OfPseudo implements Styles.
func (*Cascade) OfPseudo(*dom.Node, Pseudo) Computed { return Computed{} }
