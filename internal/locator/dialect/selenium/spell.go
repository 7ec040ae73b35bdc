package selenium

import (
	"github.com/dgx-lint/dgx-lint/internal/locator/call"
	"github.com/dgx-lint/dgx-lint/internal/locator/dialect"
	"github.com/dgx-lint/dgx-lint/internal/locator/spell"
	"github.com/dgx-lint/dgx-lint/internal/web/dom"
	"github.com/dgx-lint/dgx-lint/schema"
)

// Spell is Selenium's locator.Speller.
func Spell(_ call.Chain, s *schema.Strategy, n *dom.Node) []call.Chain {
	switch name := dialect.NameOf(s); {
	case s.Type == schema.ID, s.Type == schema.Name, s.Type == schema.XPath:
		return dialect.Spelling(s.Type, s.Query)
	case name != "" && n.Name == "a":
		return dialect.Spelling("linkText", name)
	case name != "":
		return dialect.Spelling("xpath", dialect.XPathOf(s, n))
	}
	return dialect.Spelling("css", spell.CSS(s))
}
