package dom

import "golang.org/x/net/html"

// Walk calls visit for each element of the document and of its shadow roots, in
// shadow-including tree order. It does not enter frames.
func (s *Source) Walk(visit func(*html.Node)) { s.walk(s.Root, visit) }

func (s *Source) walk(parent *html.Node, visit func(*html.Node)) {
	for n := parent.FirstChild; n != nil; n = n.NextSibling {
		if n.Type != html.ElementNode {
			continue
		}
		visit(n)
		if shadow, ok := s.Shadows[n]; ok {
			s.walk(shadow.Root, visit)
		}
		s.walk(n, visit)
	}
}

// SourceAttr is Node.Lookup for a node of the parser.
func SourceAttr(n *html.Node, name string) (value string, ok bool) {
	return (&Node{Attrs: n.Attr}).Lookup(name)
}
