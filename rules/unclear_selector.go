package rules

import "github.com/dgx-lint/dgx-lint/internal/keys/site"

var unclearSelector = &Rule{
	ID:       "unclear-selector",
	Severity: Note,
	Doc: Doc{
		Summary: "Nothing tells what kind of selector a string is.",
		Why: "In a selector file that is not a map, a string's kind comes from its prefix, from the end of its key or from its\n" +
			"shape. A bare word may be an id, a name or a class, so it is not checked.",
		file: "checkout.properties",
		Bad:  `pay = pay-button`,
		Good: `pay = id=pay-button`,
	},
	kinds: site.Map,
}
