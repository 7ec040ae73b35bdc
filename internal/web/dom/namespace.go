package dom

// Namespace is the namespace of an element.
type Namespace uint8

// The namespaces. Only XML and scripts give an element another than the first three.
const (
	HTML Namespace = iota
	SVG
	MathML
	NoNamespace
	OtherNamespace
)

const (
	htmlAddress = "http://www.w3.org/1999/xhtml"
	svgAddress  = "http://www.w3.org/2000/svg"
	mathAddress = "http://www.w3.org/1998/Math/MathML"
)

// SourceNamespace returns what the Namespace field of a parser's node holds for a namespace's address.
func SourceNamespace(address string) string {
	switch address {
	case htmlAddress:
		return ""
	case svgAddress:
		return "svg"
	case mathAddress:
		return "math"
	case "":
		return "none"
	}
	return address
}

func namespaceOf(sourceNamespace string) Namespace {
	switch sourceNamespace {
	case "":
		return HTML
	case "svg":
		return SVG
	case "math":
		return MathML
	case "none":
		return NoNamespace
	}
	return OtherNamespace
}

// NamespaceURI returns the address of an element's namespace.
func (n *Node) NamespaceURI() string {
	return [...]string{HTML: htmlAddress, SVG: svgAddress, MathML: mathAddress, OtherNamespace: n.Source.Namespace}[n.Namespace]
}

// IgnoresCase reports whether n is an HTML element of an HTML document, whose name and attributes may be asked for in any case.
func (n *Node) IgnoresCase() bool { return n.Namespace == HTML && !n.Tree.Document.XML }
