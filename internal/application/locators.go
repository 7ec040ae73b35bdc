package application

import (
	"cmp"
	"regexp"
	"strings"
	"sync"

	"github.com/dgx-lint/dgx-lint/internal/locator"
	"github.com/dgx-lint/dgx-lint/internal/locator/call"
	"github.com/dgx-lint/dgx-lint/internal/web/css"
	"github.com/dgx-lint/dgx-lint/internal/web/traits"
	"github.com/dgx-lint/dgx-lint/schema"
)

// TestID is a whole test id that a locator asks for.
type TestID struct {
	Attribute string
	Text      call.Text
}

var xpathComparison = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`@([\w-]+)\s*=\s*["']([^"']*)["']`) })

// TestIDs returns those of a locator, in whatever way it asks for them, less the ones that are patterns or have a hole.
func TestIDs(l *locator.Locator) (ids []TestID) {
	add := func(attribute string, text call.Text) {
		if text.Value != "" && !text.HasHole() && attribute != call.Hole {
			ids = append(ids, TestID{Attribute: attribute, Text: text})
		}
	}
	for link := range l.Searches() {
		switch search := link.Search; {
		case link.Pattern != nil && search.Type != schema.CSS && (link.Pattern.Regexp != nil || link.Pattern.Comparison != locator.Equals):
		case search.Type == schema.TestID:
			add(*cmp.Or(search.Attribute, new("data-testid")), link.Query)
		case search.Type == schema.DataAttr && traits.IsTestAttribute(search.Query):
			add(search.Query, link.Value)
		case link.CSS != nil:
			for s := range link.CSS.Simples() {
				if s.Kind == css.Attribute && s.Operator == "=" && !s.IgnoreCase && traits.IsTestAttribute(s.Name) {
					add(s.Name, valueOf(link.Query, s))
				}
			}
		case link.XPath != nil:
			for _, at := range xpathComparison().FindAllStringSubmatchIndex(link.Query.Value, -1) {
				if name := link.Query.Value[at[2]:at[3]]; traits.IsTestAttribute(name) {
					add(name, link.Query.Slice(at[4], at[5]))
				}
			}
		}
	}
	return ids
}

func valueOf(selector call.Text, attribute *css.Simple) call.Text {
	written := selector.Slice(attribute.Start, attribute.End)
	if start := strings.LastIndex(written.Value, attribute.Value); start >= 0 {
		return written.Slice(start, start+len(attribute.Value))
	}
	return call.Verbatim(attribute.Value, written.Place(0, len(written.Value)))
}
