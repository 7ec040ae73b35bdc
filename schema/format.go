package schema

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/dgx-lint/dgx-lint/internal/jsonfile/jsondoc"
	"github.com/dgx-lint/dgx-lint/internal/jsonfile/spelling"
)

// String returns the strategy as the runtime's log names it, such as
// `role=button "Pay now"` or `css=.actions > button`.
func (s Strategy) String() string {
	text := cmp.Or(s.Type, "?") + "="
	switch s.Type {
	case Text, Label:
		text += jsondoc.Quote(s.Query)
	case DataAttr:
		if text += s.Query; s.Value != nil {
			text += " " + jsondoc.Quote(*s.Value)
		}
	case Role:
		if text += s.Query; s.Name != nil {
			text += " " + jsondoc.Quote(*s.Name)
		}
		if s.Label != nil {
			text += " label " + jsondoc.Quote(*s.Label)
		}
		if s.Text != nil {
			text += " text " + jsondoc.Quote(*s.Text)
		}
	default:
		text += s.Query
	}
	return text
}

// MarshalJSON writes the strategy in the usual spelling, with "type" first and the required field second.
func (s Strategy) MarshalJSON() ([]byte, error) {
	members := []string{`"type":` + jsondoc.Quote(s.Type)}
	required, other := spelling.Of(s.Type)
	if s.IsSelector {
		required = other
	}
	if required != "" {
		members = append(members, `"`+required+`":`+jsondoc.Quote(s.Query))
	}
	for _, f := range s.textFields() {
		if *f.value != nil {
			members = append(members, `"`+f.name+`":`+jsondoc.Quote(**f.value))
		}
	}
	for _, f := range s.flagFields() {
		if *f.value != nil {
			members = append(members, `"`+f.name+`":`+strconv.FormatBool(**f.value))
		}
	}
	return []byte("{" + strings.Join(members, ",") + "}"), nil
}

// field ties an optional member of a strategy to its place in the struct.
type field[T any] struct {
	name  string
	value **T
}

func (s *Strategy) textFields() []field[string] {
	switch s.Type {
	case Role:
		return []field[string]{{"name", &s.Name}, {"label", &s.Label}, {"text", &s.Text}}
	case DataAttr:
		return []field[string]{{"value", &s.Value}}
	case TestID, Playwright:
		return []field[string]{{"attribute", &s.Attribute}}
	}
	return nil
}

func (s *Strategy) flagFields() []field[bool] {
	switch s.Type {
	case Role:
		return []field[bool]{{"exact", &s.Exact}}
	case Label:
		return []field[bool]{{"exact", &s.Exact}, {"caseSensitive", &s.CaseSensitive}}
	case Text:
		return []field[bool]{{"exact", &s.Exact}, {"caseSensitive", &s.CaseSensitive}, {"normalizeWhitespace", &s.NormalizeWhitespace}}
	}
	return nil
}
