package locator

import (
	"cmp"

	"github.com/dgx-lint/dgx-lint/internal/base/ascii"
	"github.com/dgx-lint/dgx-lint/internal/locator/call"
	"github.com/dgx-lint/dgx-lint/schema"
)

// Attribute returns the attribute and the value (nil for any) that an id, name,
// testId or dataAttr strategy asks for. For the other types the name is "".
func Attribute(s *schema.Strategy) (name string, value *string) {
	switch s.Type {
	case schema.ID, schema.Name:
		return s.Type, &s.Query
	case schema.DataAttr:
		return ascii.Lower(s.Query), s.Value
	case schema.TestID:
		if s.Attribute != nil {
			return ascii.Lower(*s.Attribute), &s.Query
		}
		return "data-testid", &s.Query
	}
	return "", nil
}

// MapPattern is how a map's strategy compares words. Unless it says otherwise, a text is a part and a name or a label
// is the whole, both in any case.
func MapPattern(s *schema.Strategy, kind TermKind, words call.Text) Pattern {
	pattern := Pattern{Text: words, IgnoreCase: !*cmp.Or(s.CaseSensitive, s.Exact, new(false))}
	if *cmp.Or(s.Exact, new(kind != TextTerm)) {
		pattern.Comparison = Equals
	}
	return pattern
}
