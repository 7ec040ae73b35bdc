package repair

import (
	"slices"

	"github.com/dgx-lint/dgx-lint/internal/locator/call"
	"github.com/dgx-lint/dgx-lint/internal/locator/spell"
	"github.com/dgx-lint/dgx-lint/internal/web/traits/record"
	"github.com/dgx-lint/dgx-lint/schema"
)

// scopeRoles are those by which a person says where a control is.
var scopeRoles = []string{
	"dialog", "alertdialog", "row", "listitem", "article", "menu", "tabpanel", "group", "form", "region", "toolbar",
	"navigation", "banner", "contentinfo", "complementary", "search", "main",
}

// roleScopes spells for Playwright the dialogs, rows and landmarks around the element, the nearest first.
func (t Target) roleScopes() (scopes []call.Chain) {
	const mostTitles = 3
	for _, above := range t.ancestors() {
		role := t.Page.Aria().Role(above)
		if !slices.Contains(scopeRoles, role) {
			continue
		}
		bare := schema.Strategy{Type: schema.Role, Query: role}
		var named []schema.Strategy
		for _, c := range roleCandidates(t.Page, above) {
			if c.Name != nil {
				named = append(named, c.Strategy)
			}
		}
		isRecord := role == "row" || role == "listitem" || role == "article"
		if titles := record.Titles(t.Page, above); isRecord {
			for _, title := range titles[:min(len(titles), mostTitles)] {
				for _, phrase := range phrasesIn(title, t.Page.Text().Of(title)) {
					named = append(named, schema.Strategy{Type: schema.Role, Query: role, Text: &phrase.text})
				}
			}
		} else {
			named = append(named, bare)
		}
		for i := range named {
			scopes = append(scopes, spell.Loosened(spell.Strategy(&named[i])))
		}
	}
	return scopes
}
