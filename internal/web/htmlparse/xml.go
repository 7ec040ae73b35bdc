package htmlparse

import (
	"encoding/xml"
	"errors"
	"io"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/dgx-lint/dgx-lint/internal/web/dom"
)

const maxDepth = 512

// ParseXML parses an XHTML document, and gives the byte offset of each start tag.
// Its error is ErrTooDeep, or an *xml.SyntaxError where the text is not well-formed.
func ParseXML(text string) (*dom.Source, map[*html.Node]int, error) {
	decoder := xml.NewDecoder(strings.NewReader(text))
	decoder.Entity = xml.HTMLEntity
	decoder.CharsetReader = func(_ string, decoded io.Reader) (io.Reader, error) { return decoded, nil }
	root := &html.Node{Type: html.DocumentNode}
	offsets := map[*html.Node]int{}
	parent, depth := root, 0
	for depth <= maxDepth {
		offset := int(decoder.InputOffset())
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			return &dom.Source{Root: root, XML: true}, offsets, nil
		} else if err != nil {
			return nil, nil, err
		}
		switch token := token.(type) {
		case xml.StartElement:
			element := xmlElement(token)
			offsets[element] = offset
			parent.AppendChild(element)
			parent, depth = element, depth+1
		case xml.EndElement:
			if isHTML(parent, atom.Template) {
				parent.FirstChild, parent.LastChild = nil, nil
			}
			parent, depth = parent.Parent, depth-1
		case xml.CharData:
			if parent != root {
				parent.AppendChild(&html.Node{Type: html.TextNode, Data: string(token)})
			}
		case xml.Comment:
			parent.AppendChild(&html.Node{Type: html.CommentNode, Data: string(token)})
		}
	}
	return nil, nil, ErrTooDeep
}

func xmlElement(start xml.StartElement) *html.Node {
	n := &html.Node{Type: html.ElementNode, Data: start.Name.Local, Namespace: dom.SourceNamespace(start.Name.Space)}
	if n.Namespace == "" {
		n.DataAtom = atom.Lookup([]byte(n.Data))
	}
	for _, a := range start.Attr {
		n.Attr = append(n.Attr, html.Attribute{Namespace: attributePrefix(a.Name.Space), Key: a.Name.Local, Val: a.Value})
	}
	return n
}

// attributePrefix keeps the address of a namespace that has no usual prefix.
func attributePrefix(address string) string {
	switch address {
	case "http://www.w3.org/1999/xlink":
		return "xlink"
	case "http://www.w3.org/XML/1998/namespace":
		return "xml"
	}
	return address
}
