package testinglibrary

import (
	"strings"

	"github.com/dgx-lint/dgx-lint/internal/locator/call"
	"github.com/dgx-lint/dgx-lint/internal/locator/dialect"
	"github.com/dgx-lint/dgx-lint/internal/locator/spell"
	"github.com/dgx-lint/dgx-lint/internal/web/dom"
	"github.com/dgx-lint/dgx-lint/schema"
)

// Spell is Testing Library's locator.Speller.
func Spell(calls call.Chain, s *schema.Strategy, _ *dom.Node) []call.Chain {
	old := calls[len(calls)-1]
	variant, _, _ := strings.Cut(old.Name, "By")
	switch {
	case IsDOMQuery(old.Name):
		return dialect.Spelling(old.Name, spell.CSS(s))
	// A query that is no method has been imported by its name, and another may not have been.
	case !strings.HasSuffix(old.At.File.Text[:old.At.Span.Start], "."):
		return nil
	case s.Type == schema.Label:
		return dialect.Spelling(variant+"ByLabelText", s.Query)
	case dialect.NameOf(s) == "":
		return nil
	}
	byRole := dialect.Spelling(variant+"ByRole", s.Query)
	name := call.Value{Kind: call.String, Name: "name", Text: call.Text{Value: *s.Name}}
	byRole[0][0].Args = append(byRole[0][0].Args, call.Value{Kind: call.Object, Items: []call.Value{name}})
	return byRole
}
