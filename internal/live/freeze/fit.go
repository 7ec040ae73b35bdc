package freeze

import (
	"strings"

	"golang.org/x/net/html"

	"github.com/dgx-lint/dgx-lint/internal/base/ascii"
	"github.com/dgx-lint/dgx-lint/internal/web/dom"
)

// place is a chain of open elements. It learns what may be written there by
// asking the parser, once, so the parsing rules need not be repeated here.
type place struct {
	parent *place
	name   elementName
	// markup opens every element of the chain.
	markup string
	inside map[elementName]*place
	takes  map[string]bool
}

type elementName struct{ namespace, local string }

const probeMark = "dgx-probe"

// enter returns the place inside an element that is written here, or nil if the parser would not put it here.
func (p *place) enter(name elementName) *place {
	inner, known := p.inside[name]
	if !known {
		inner = &place{parent: p, name: name, markup: p.markup + "<" + name.local + " " + probeMark + ">"}
		if inner.parse("") == nil {
			inner = nil
		}
		if p.inside == nil {
			p.inside = map[elementName]*place{}
		}
		p.inside[name] = inner
	}
	return inner
}

// parse returns the innermost element of the chain, with content written inside it.
func (p *place) parse(content string) *html.Node {
	document, err := html.Parse(strings.NewReader(p.markup + content))
	if err != nil {
		return nil
	}
	return p.find(document)
}

func (p *place) find(document *html.Node) (found *html.Node) {
	if p.parent == nil {
		return document
	}
	outer := p.parent.find(document)
	if outer == nil {
		return nil
	}
	for child := range outer.ChildNodes() {
		if len(child.Attr) == 0 {
			continue
		}
		if found != nil || child.Data != p.name.local || child.Namespace != p.name.namespace {
			return nil
		}
		found = child
	}
	return found
}

// The samples that stand for each kind of content.
const (
	sampleSpace   = " "
	sampleText    = "x"
	sampleEscaped = "&lt;"
	sampleComment = "<!--x-->"
)

func sampleOf(n *node) string {
	switch {
	case n.kind == dom.Comment || n.data == "":
		return sampleComment
	case strings.ContainsAny(n.data, escapedInText):
		return sampleEscaped
	case ascii.Trim(n.data) == "":
		return sampleSpace
	}
	return sampleText
}

// keeps reports whether the sample is read back as one node, here.
func (p *place) keeps(sample string) bool {
	kept, known := p.takes[sample]
	if !known {
		if element := p.parse(sample); element != nil && element.FirstChild != nil {
			child := element.FirstChild
			kept = child.Type == html.TextNode && child.Data == html.UnescapeString(sample) && sample != sampleComment ||
				child.Type == html.CommentNode
		}
		if p.takes == nil {
			p.takes = map[string]bool{}
		}
		p.takes[sample] = kept
	}
	return kept
}

type attributeName struct{ elementNamespace, prefix, local string }

// survives reports whether the parser reads an attribute's name back as it is.
func (name attributeName) survives() bool {
	if strings.ContainsAny(name.local, `"'<`) {
		return false
	}
	want := html.Attribute{Namespace: name.prefix, Key: name.local}
	tag := name.elementNamespace
	if tag == "" {
		tag = "div"
	}
	document, err := html.Parse(strings.NewReader("<" + tag + " " + dom.QualifiedName(want) + `="">`))
	if err != nil {
		return false
	}
	element := document.LastChild.LastChild.FirstChild
	return element != nil && len(element.Attr) == 1 && element.Attr[0] == want
}
