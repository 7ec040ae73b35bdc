package locator

import (
	"slices"
	"strings"

	"github.com/dgx-lint/dgx-lint/internal/locator/call"
	"github.com/dgx-lint/dgx-lint/internal/web/css"
	"github.com/dgx-lint/dgx-lint/internal/web/css/token"
)

// listTerms leaves open the terms of the element that is selected, since the link may ask more of it.
func (link *Link) listTerms(list []*css.Complex) (terms []Term) {
	for _, entry := range list {
		open := len(terms)
		for _, compound := range entry.Compounds {
			closed(terms[open:])
			open = len(terms)
			for i := range compound.Simples {
				terms = joined(terms, link.simpleTerms(&compound.Simples[i]))
			}
		}
		if len(list) == 1 {
			return terms
		}
		alternatives(terms[open:])
	}
	return alternatives(terms)
}

func (link *Link) simpleTerms(s *css.Simple) []Term {
	at, name := link.Query.Place(s.Start, s.End), link.CSSText(s.NameAt)
	switch s.Kind {
	case css.Type:
		return []Term{nameTerm(TagTerm, name)}
	case css.ID:
		return []Term{{Kind: IDTerm, Attribute: "id", Pattern: Pattern{Text: name, Comparison: Equals}, At: at}}
	case css.Class:
		return []Term{{Kind: ClassTerm, Attribute: "class", Pattern: Pattern{Text: name, Comparison: Word}, At: at}}
	case css.PseudoClass:
		return link.pseudoClassTerms(s)
	case css.Attribute:
		named := nameTerm(AttributeNameTerm, name)
		if named.At = at; s.Operator == "" {
			return []Term{named}
		}
		value := Pattern{Text: link.CSSText(s.ValueAt), Comparison: Comparison(slices.Index(Operators, s.Operator)), IgnoreCase: s.TakesAnyCase()}
		return []Term{named, {Kind: kindOfValue(s.Name), Attribute: s.Name, Pattern: value, At: at}}
	}
	return nil
}

func (link *Link) pseudoClassTerms(s *css.Simple) []Term {
	switch {
	case link.Texts[s] != nil:
		return []Term{NewTerm(TextTerm, *link.Texts[s])}
	case s.Name == "contains" && s.Extra != nil:
		text := s.Extra.Strings[0]
		return []Term{NewTerm(TextTerm, Pattern{Text: link.CSSText(css.Span{Start: text.Start, End: text.End})})}
	case s.Args == nil:
		return []Term{nameTerm(PseudoClassTerm, call.Verbatim(s.Name, link.Query.Place(s.Start, s.End)))}
	case s.Name == "not":
		return negated(link.listTerms(s.Args))
	case s.Name == "is", s.Name == "where", s.Name == "light", strings.HasPrefix(s.Name, "nth-"):
		return link.listTerms(s.Args)
	}
	// The others, such as :has() and :near(), ask about another element.
	return closed(link.listTerms(s.Args))
}

// CSSText returns what a name or a string in the link's selector stands for.
func (link *Link) CSSText(span css.Span) call.Text {
	text := link.Query.Slice(span.Start, span.End)
	if strings.IndexAny(text.Value, `"'`) == 0 {
		// CSS takes a last string that is left open.
		text = text.Slice(1, 1+len(strings.TrimSuffix(text.Value[1:], text.Value[:1])))
	}
	return text.Unescape(token.Escape)
}
