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

// SetAside takes a template's children out of the document, as a browser keeps them apart.
func (s *Source) SetAside(template *html.Node) {
	if s.Templates == nil {
		s.Templates = map[*html.Node]*html.Node{}
	}
	s.Templates[template] = &html.Node{FirstChild: template.FirstChild, LastChild: template.LastChild}
	template.FirstChild, template.LastChild = nil, nil
}

// TemplateContent returns a node whose children are a parsed template's content, or nil.
func (n *Node) TemplateContent() *html.Node { return n.Tree.Document.templates[n.Source] }
