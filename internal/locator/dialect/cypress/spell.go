package cypress

import (
	"strings"

	"github.com/dgx-lint/dgx-lint/internal/locator/call"
	"github.com/dgx-lint/dgx-lint/internal/locator/dialect"
	"github.com/dgx-lint/dgx-lint/internal/locator/dialect/testinglibrary"
	"github.com/dgx-lint/dgx-lint/internal/locator/spell"
	"github.com/dgx-lint/dgx-lint/internal/web/dom"
	"github.com/dgx-lint/dgx-lint/schema"
)

// Spell is Cypress's locator.Speller.
func Spell(calls call.Chain, s *schema.Strategy, n *dom.Node) []call.Chain {
	old := calls[len(calls)-1]
	// A chain's calls start again at each get, so only the code tells whether one is made on cy itself.
	isFirst := len(calls) == 1 && strings.HasSuffix(strings.TrimRight(old.At.File.Text[:old.At.Span.Start], ". \t\r\n"), "cy")
	method := old.Name
	switch {
	case method == "contains", testinglibrary.Subject(method) != "":
		return nil
	case method == "xpath" && len(calls) == 1:
		method = "get"
	case method == "xpath":
		method = "find"
	}
	spellings := dialect.Spelling(method, spell.CSS(s))
	// A get further on in a chain starts from the top again, which contains would not.
	searchesSubject := method == "find" || method == "get" && isFirst
	if name := dialect.NameOf(s); name != "" && searchesSubject {
		spellings = dialect.Spelling("contains", n.Name, name)
	}
	// Options, such as a timeout, stay.
	for _, chain := range spellings {
		chain[0].Args = append(chain[0].Args, old.Args[1:]...)
	}
	return spellings
}
