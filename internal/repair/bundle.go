package repair

import (
	"io"
	"math"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/net/html/atom"

	"github.com/dgx-lint/dgx-lint/internal/base/words"
	"github.com/dgx-lint/dgx-lint/internal/locator/find"
	"github.com/dgx-lint/dgx-lint/internal/web/dom"
	"github.com/dgx-lint/dgx-lint/internal/web/page"
	"github.com/dgx-lint/dgx-lint/internal/web/secret"
)

type bundle struct {
	Tag         string            `json:"tag"`
	ID          *string           `json:"id"`
	Name        *string           `json:"name"`
	Placeholder *string           `json:"placeholder"`
	Aria        *string           `json:"aria"`
	DataAttrs   map[string]string `json:"dataAttrs"`
	Text        string            `json:"text"`
	CSS         string            `json:"css"`
	Classes     []string          `json:"classes"`
	XPath       string            `json:"xpath"`
	PageURL     *string           `json:"pageUrl"`
	Bounding    *box              `json:"bounding"`
	IframeChain []int             `json:"iframeChain"`
	ShadowHosts []string          `json:"shadowHosts"`
}

type box struct {
	X      float64 `json:"x"`
	Y      float64 `json:"y"`
	Width  float64 `json:"width"`
	Height float64 `json:"height"`
}

// WriteBundles prints an array with the bundle of each element, which is itself a recording.
func WriteBundles(w io.Writer, p *page.Page, elements []*dom.Node) error {
	bundles, frames := make([]bundle, len(elements)), map[*dom.Tree][]*dom.Node{}
	for i, n := range elements {
		bundles[i] = bundleOf(p, n)
		for tree := n.Tree; tree.IsShadow(); tree = tree.Host.Tree {
			bundles[i].ShadowHosts = append(bundles[i].ShadowHosts, absolutePath(tree.Host))
		}
		for frame := n.Tree.Document.Host; frame != nil; frame = frame.Tree.Document.Host {
			document := frame.Tree.Document
			if frames[document] == nil {
				frames[document] = find.Frames(document)
			}
			bundles[i].IframeChain = append(bundles[i].IframeChain, slices.Index(frames[document], frame))
		}
		slices.Reverse(bundles[i].ShadowHosts)
		slices.Reverse(bundles[i].IframeChain)
	}
	return words.WriteJSON(w, bundles)
}

func bundleOf(p *page.Page, n *dom.Node) bundle {
	optional := func(names ...string) *string {
		for _, name := range names {
			if value := n.Attr(name); value != "" {
				return new(p.Mask(value))
			}
		}
		return nil
	}
	b := bundle{
		Tag: n.Name, ID: optional("id"), Name: optional("name"), Placeholder: optional("placeholder"),
		Aria: optional("aria-label", "aria-labelledby"), DataAttrs: map[string]string{},
		CSS: n.Attr("class"), Classes: append([]string{}, n.Classes()...), XPath: absolutePath(n),
	}
	if n.Atom != atom.Input {
		b.Text = p.Mask(p.Text().Of(n))
	}
	for _, a := range n.Attrs {
		if name, ok := strings.CutPrefix(a.Key, "data-"); ok {
			b.DataAttrs[name] = p.Mask(secret.InAttribute(a.Key, a.Val))
		}
	}
	if p.IsLive() {
		b.PageURL = new(p.Name())
	}
	if at, ok := p.Box(n); ok {
		b.Bounding = &box{math.Round(at.X), math.Round(at.Y), math.Round(at.Width), math.Round(at.Height)}
	}
	return b
}

// absolutePath returns an element's XPath within its own tree.
func absolutePath(n *dom.Node) string {
	var steps []string
	for ; n != nil; n = n.ParentElement() {
		step := "/" + xpathTag(n)
		if position := n.Position(); position.OfType > 1 || position.OfTypeFromEnd > 1 {
			step += "[" + strconv.Itoa(int(position.OfType)) + "]"
		}
		steps = append(steps, step)
	}
	slices.Reverse(steps)
	return strings.Join(steps, "")
}
