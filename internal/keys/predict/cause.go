package predict

import (
	"github.com/dgx-lint/dgx-lint/internal/web/dom"
	"github.com/dgx-lint/dgx-lint/schema"
)

// Cause says why a runtime and a browser answer a strategy differently, and what to do. The reason continues from the runtime's name.
// The elements are the first match of each, and either may be nil.
func (r Runtime) Cause(s *schema.Strategy, inRuntime, inBrowser *dom.Node) (reason, help string) {
	const byAttribute = `find it by a test id, a name or "css"`
	switch {
	case inBrowser != nil && inBrowser.Tree.Document.Host != nil:
		return "enters no frame", "resolve the key in a map of its own, on the frame's page"
	case r == Go:
		return scraperCause(s, inRuntime)
	case inBrowser != nil && inBrowser.Tree.IsShadow():
		return "enters no shadow root", "find the host"
	case s.Type == schema.Role && inBrowser != nil && inBrowser.Attr("role") != s.Query:
		return "sees only a role attribute, and none that an element has by its tag", byAttribute
	case s.Type == schema.Role:
		return "takes hidden elements, ignores \"exact\", and has only aria-label, aria-labelledby, title and the text for names", byAttribute
	case s.Type == schema.Label:
		return "takes any element whose own text is the label, and never the control of a label element", byAttribute
	case s.Type == schema.Text:
		return "takes the outermost element that holds the text, scripts included", `set "exact", or ` + byAttribute
	}
	return "pastes the value into a selector without escaping it", `use a "dataAttr" strategy with a "value"`
}

func scraperCause(s *schema.Strategy, found *dom.Node) (reason, help string) {
	switch {
	case found != nil && (found.Name == "template" || found.Tree.IsShadow()):
		return "searches inside template elements", "narrow the selector, or set a scopeKey"
	case s.Type == schema.XPath:
		return "leaves it to htmlquery, which evaluates this expression otherwise", `use a "css" strategy`
	}
	return "leaves it to cascadia, which matches this selector otherwise", "leave out pseudo-classes, and write names and values as the page does"
}
