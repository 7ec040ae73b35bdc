package predict

import (
	"cmp"
	"slices"
	"strings"

	"github.com/dgx-lint/dgx-lint/internal/base/budget"
	"github.com/dgx-lint/dgx-lint/internal/base/jstext"
	"github.com/dgx-lint/dgx-lint/internal/base/words"
	"github.com/dgx-lint/dgx-lint/internal/locator"
	"github.com/dgx-lint/dgx-lint/internal/web/css"
	"github.com/dgx-lint/dgx-lint/internal/web/dom"
	"github.com/dgx-lint/dgx-lint/schema"
)

// Order returns the types of strategy in the order that the runtime's loader demands, or nil if any will do.
func (r Runtime) Order() []string {
	if r != DGX {
		return nil
	}
	return []string{schema.Role, schema.Name, schema.Label, schema.Text, schema.DataAttr, schema.TestID, schema.CSS, schema.XPath}
}

// Compare orders two types of strategy as the runtime's loader does. It is 0 where either may come first.
func (r Runtime) Compare(a, b string) int {
	order := r.Order()
	return cmp.Compare(slices.Index(order, a), slices.Index(order, b))
}

func compileDGX(l *locator.Locator) (searchFunc, error) {
	s := l.Strategy
	switch {
	case !slices.Contains(DGX.Order(), s.Type):
		return nil, &Rejection{Reason: "has no strategy of type " + words.Quote(s.Type), Field: "type", Help: "use " + words.List(DGX.Order(), "or")}
	case jstext.IsBlank(s.Query):
		return nil, &Rejection{Reason: "takes no blank " + s.Type}
	case l.Err != nil:
		return nil, l.Err
	}
	switch s.Type {
	case schema.Role:
		return narrowed(`[role="`+s.Query+`"]`, func(n *dom.Node) bool { return fitsRole(n, s) })
	case schema.Name:
		return narrowed(`[name="`+s.Query+`"]`, nil)
	case schema.TestID:
		return narrowed("["+*cmp.Or(s.Attribute, new("data-testid"))+`="`+s.Query+`"]`, nil)
	case schema.DataAttr:
		return narrowed("["+s.Query+"]", func(n *dom.Node) bool {
			value, has := n.GetAttribute(s.Query)
			return s.Value == nil || has && value == *s.Value
		})
	case schema.Label:
		return byAnyLabel(s), nil
	case schema.Text:
		return byTextContent(s), nil
	case schema.CSS:
		return l.Links[0].CSS.QueryAll, nil
	}
	return l.Links[0].XPath.Select, l.Links[0].XPath.Check()
}

// narrowed runs a selector that the runtime makes by pasting a value in unescaped, so that a quote or a backslash is read as CSS.
func narrowed(pasted string, keep func(*dom.Node) bool) (searchFunc, error) {
	selector, err := css.Parse(pasted)
	if err != nil {
		return nil, &Rejection{
			Reason: "throws on the selector " + words.Shorten(pasted, 80) + ", which it makes without escaping",
			Help:   `use a "dataAttr" strategy with a "value", or a "css" one with escapes`,
		}
	}
	return func(root *dom.Node, b *budget.Budget) ([]*dom.Node, error) {
		found, err := selector.QueryAll(root, b)
		if keep != nil {
			found = slices.DeleteFunc(slices.Clone(found), func(n *dom.Node) bool { return !keep(n) })
		}
		return found, err
	}, nil
}

// fitsRole passes over an empty name, label or text, and knows no "exact".
func fitsRole(n *dom.Node, s *schema.Strategy) bool {
	texts := textsOf(n.Tree)
	for _, name := range []*string{s.Name, s.Label} {
		if name != nil && *name != "" && !slices.Contains(texts.in(textForm{}).labelsOf(n), jstext.Lower(jstext.Trim(*name))) {
			return false
		}
	}
	return s.Text == nil || strings.Contains(texts.in(textForm{matchCase: true}).of(n), jstext.Collapse(*s.Text))
}

// byAnyLabel takes an element's own text for a label too, so it finds a label element, and those around it, but never the control.
func byAnyLabel(s *schema.Strategy) searchFunc {
	form := textForm{matchCase: isSet(s.CaseSensitive)}
	wanted := form.applyCase(jstext.Trim(s.Query))
	return func(root *dom.Node, _ *budget.Budget) ([]*dom.Node, error) {
		return root.Below(textsOf(root.Tree).in(form).byLabel()[wanted]), nil
	}
}

// byTextContent finds every element that holds the text, the outermost first, with that of scripts and styles.
func byTextContent(s *schema.Strategy) searchFunc {
	form := textForm{matchCase: isSet(s.CaseSensitive), rawSpace: s.NormalizeWhitespace != nil && !*s.NormalizeWhitespace}
	wanted := jstext.Trim(form.apply(s.Query))
	return func(root *dom.Node, b *budget.Budget) (found []*dom.Node, _ error) {
		text, elements := textsOf(root.Tree).in(form), root.Descendants()
		for i := 0; i < len(elements); i++ {
			n := elements[i]
			own := text.of(n)
			if !b.Spend(1 + len(own)/1024) {
				return nil, b.Err()
			}
			if !strings.Contains(own, wanted) {
				i += len(n.Descendants())
			} else if own == wanted || !isSet(s.Exact) {
				found = append(found, n)
			}
		}
		return found, nil
	}
}

func isSet(option *bool) bool { return option != nil && *option }
