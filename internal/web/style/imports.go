package style

import (
	"net/url"
	"slices"
	"strings"

	"github.com/dgx-lint/dgx-lint/internal/base/ascii"
	"github.com/dgx-lint/dgx-lint/internal/web/css/token"
)

// InlineImports puts the rules of each imported sheet in the place of its @import.
// chain has the address of the sheet last, after those of the sheets that import it.
func InlineImports(text string, chain []string, load func(address string) string) string {
	var out strings.Builder
	s, copied := &token.Scanner{Text: text}, 0
	// Only other statements may come before an @import.
	for rule := s.NextSolid(); rule.Kind == token.AtKeyword; rule = s.NextSolid() {
		prelude := s.Until(";{")
		if s.Next().Is('{') {
			break
		}
		if ascii.EqualFold(rule.Value, "import") {
			out.WriteString(text[copied:rule.Start] + imported(prelude, chain, load))
			copied = s.Pos
		}
	}
	return out.String() + text[copied:]
}

func imported(prelude string, chain []string, load func(string) string) string {
	s := &token.Scanner{Text: prelude}
	link := s.NextSolid()
	if link.IsFunction("url") {
		link = s.NextSolid()
		s.Block(')')
	}
	base, err := url.Parse(chain[len(chain)-1])
	if err != nil {
		return ""
	}
	target, err := base.Parse(link.Value)
	if err != nil || slices.Contains(chain, target.String()) {
		return ""
	}
	rules := InlineImports(load(target.String()), append(slices.Clip(chain), target.String()), load)
	within := func(atRule string) { rules = atRule + " {\n" + rules + "\n}" }
	if next := s.PeekSolid(); next.IsIdent("layer") {
		s.NextSolid()
		within("@layer")
	} else if next.IsFunction("layer") {
		s.NextSolid()
		within("@layer " + s.Block(')'))
	}
	if s.PeekSolid().IsFunction("supports") {
		s.NextSolid()
		within("@supports (" + s.Block(')') + ")")
	}
	if media := ascii.Trim(s.Rest()); media != "" {
		within("@media " + media)
	}
	return rules
}
