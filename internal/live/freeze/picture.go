package freeze

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"slices"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/dgx-lint/dgx-lint/internal/base/ascii"
	"github.com/dgx-lint/dgx-lint/internal/base/memo"
	"github.com/dgx-lint/dgx-lint/internal/web/dom"
	"github.com/dgx-lint/dgx-lint/internal/web/page"
	"github.com/dgx-lint/dgx-lint/internal/web/snapfile"
	"github.com/dgx-lint/dgx-lint/internal/web/style"
)

// Picture is a page for a person to look at: masked like a snapshot, and with nothing that loads, leads away or runs.
// It is a tree and not markup, so that no parser can read something else into it. report/html/data.d.ts describes its JSON.
type Picture struct {
	Width  int          `json:"width"`
	Height int          `json:"height"`
	Top    *pictureRoot `json:"top"`
	// Sheets has each distinct style sheet.
	Sheets []PictureSheet `json:"-"`
}

// PictureSheet is masked only on request. That is slow, and the pages of a run share their sheets.
type PictureSheet struct {
	// Key is equal for two sheets whose Text is.
	Key  string
	Text func() string
}

type pictureRoot struct {
	// Sheets are positions in those of the Picture.
	Sheets   []int         `json:"sheets"`
	Children []pictureNode `json:"children"`
}

// pictureNode is an element, or with no Tag, a text.
type pictureNode struct {
	Text      string        `json:"text,omitempty"`
	Tag       string        `json:"tag,omitempty"`
	Namespace string        `json:"namespace,omitempty"`
	Number    int           `json:"number,omitempty"`
	Attrs     [][2]string   `json:"attrs,omitempty"`
	States    string        `json:"states,omitempty"`
	Value     *string       `json:"value,omitempty"`
	Checked   *bool         `json:"checked,omitempty"`
	Shadow    *pictureRoot  `json:"shadow,omitempty"`
	Frame     *pictureRoot  `json:"frame,omitempty"`
	Children  []pictureNode `json:"children,omitempty"`
}

// InputOf returns a saved or traced page with all its style sheets.
func InputOf(p *page.Page) Input {
	styling := p.Styling()
	if styling.Load == nil {
		styling.Load = func(string) (string, error) { return "", errors.ErrUnsupported }
	}
	in := Input{Page: p, Viewport: snapfile.Header{Width: styling.Width, Height: styling.Height}, Sheets: map[*dom.Tree][]style.Sheet{}}
	for _, tree := range p.DOM().Trees {
		in.Sheets[tree] = styling.Loaded(tree)
	}
	return in
}

// Draw makes the picture of a page.
func Draw(in Input) (*Picture, error) {
	c, err := newCleaner(in)
	if err != nil {
		return nil, err
	}
	p := &painter{cleaner: c, secrets: c.Secrets.Digest(), picture: &Picture{Width: in.Viewport.Width, Height: in.Viewport.Height}}
	p.picture.Top = p.root(in.Page.DOM().Top(), false)
	return p.picture, nil
}

type painter struct {
	*cleaner
	picture   *Picture
	secrets   [sha256.Size]byte
	positions map[string]int
}

func (p *painter) root(tree *dom.Tree, redact bool) *pictureRoot {
	if tree == nil {
		return nil
	}
	root := &pictureRoot{Children: p.children(tree.Root, redact)}
	for _, sheet := range p.Sheets[tree] {
		rules := strings.TrimPrefix(sheet.Text, "\ufeff")
		if ascii.Trim(sheet.Media) != "" {
			rules = "@media " + sheet.Media + " {\n" + rules + "\n}"
		}
		root.Sheets = append(root.Sheets, memo.Get(&p.positions, rules, func() int {
			p.picture.Sheets = append(p.picture.Sheets, PictureSheet{
				Key:  fmt.Sprintf("%x %x", p.secrets, sha256.Sum256([]byte(rules))),
				Text: func() string { return p.mask(withoutLinks(rules)) },
			})
			return len(p.picture.Sheets) - 1
		}))
	}
	return root
}

func (p *painter) children(parent *dom.Node, redact bool) []pictureNode {
	children := []pictureNode{}
	for child := parent.FirstChild; child != nil; child = child.Next {
		switch child.Kind {
		case dom.Text:
			children = append(children, pictureNode{Text: p.text(child.Data(), redact)})
		case dom.Element:
			children = append(children, p.element(child, redact || p.redacted[child]))
		default:
		}
	}
	return children
}

func (p *painter) element(live *dom.Node, redact bool) pictureNode {
	if acts(live) {
		// It shows nothing, and keeps :nth-child() right.
		return pictureNode{Tag: "template", Number: live.Number()}
	}
	n := pictureNode{Tag: harmlessTag(live), Namespace: live.Source.Namespace, Number: live.Number(), States: statesOf(live)}
	for _, a := range live.Attrs {
		if value, keep := p.attribute(live, a, redact); keep {
			n.Attrs = appendHarmless(n.Attrs, live, html.Attribute{Key: a.Key, Val: value})
		}
	}
	if control := p.control(live, redact); control != nil {
		n.Value, n.Checked = control.Value, &control.Checked
	}
	n.Shadow, n.Frame = p.root(live.Shadow, redact), p.root(live.Frame, redact)
	if keepsContent(live) && !live.IsFrame() {
		n.Children = p.children(live, redact)
	}
	return n
}

// acts holds for the elements that run, load or change others.
func acts(n *dom.Node) bool {
	switch ascii.Lower(n.Name) {
	case "script", "noscript", "style", "link", "meta", "base", "template", "param", "embed", "source", "track", "animate", "set":
		return true
	}
	return false
}

func harmlessTag(n *dom.Node) string {
	switch {
	case strings.Contains(n.Name, ":"): // The DOM would take x:script for a script.
		return "span"
	case n.Atom == atom.Frame:
		return "iframe"
	case n.Atom == atom.Frameset:
		return "div"
	}
	return n.Name
}

// leadAway has the attributes that hold an address, or say how and when one is loaded.
var leadAway = []string{
	"action", "allow", "archive", "attributionsrc", "autofocus", "background", "classid", "codebase", "csp", "data", "formaction",
	"is", "loading", "manifest", "ping", "poster", "sandbox", "src", "srcdoc", "srcset", "target",
}

func appendHarmless(attrs [][2]string, owner *dom.Node, a html.Attribute) [][2]string {
	switch name := ascii.Lower(a.Key); {
	case slices.Contains(leadAway, name), strings.HasPrefix(name, "dgx-"), strings.Contains(name, ":"):
		return attrs
	case name != "href":
		return append(attrs, [2]string{a.Key, withoutLinks(a.Val)})
	case owner.Name == "a":
		// It still looks like a link, and where no script may run it leads nowhere.
		return append(attrs, [2]string{name, "javascript:void(0)"})
	case owner.Namespace == dom.SVG && strings.HasPrefix(a.Val, "#"):
		return append(attrs, [2]string{name, a.Val})
	}
	return attrs
}

var cssAddress = memo.Regexp(`url\(\s*(?:"[^"]*"|'[^']*'|[^)]*)\s*\)`)

// withoutLinks empties the plain addresses of CSS, which saves the report's policy from having to refuse each.
func withoutLinks(css string) string {
	if !strings.Contains(css, "url(") {
		return css
	}
	return cssAddress().ReplaceAllStringFunc(css, func(call string) string {
		address := strings.TrimLeft(call[len("url("):], `"' `)
		if strings.HasPrefix(address, "#") || strings.HasPrefix(address, "data:") {
			return call
		}
		return "url(data:,)"
	})
}

var pseudoClasses = []struct {
	state dom.State
	name  string
}{
	{dom.Focus, "focus"}, {dom.FocusWithin, "focus-within"}, {dom.Hover, "hover"}, {dom.Target, "target"},
	{dom.Modal, "modal"}, {dom.PopoverOpen, "popover-open"},
}

func statesOf(n *dom.Node) string {
	var names []string
	for _, class := range pseudoClasses {
		if n.State&class.state != 0 {
			names = append(names, class.name)
		}
	}
	return strings.Join(names, " ")
}
