package rules

import (
	"slices"
	"strings"

	"github.com/dgx-lint/dgx-lint/internal/base/ascii"
	"github.com/dgx-lint/dgx-lint/internal/base/guess"
	"github.com/dgx-lint/dgx-lint/internal/base/source"
	"github.com/dgx-lint/dgx-lint/internal/base/words"
	"github.com/dgx-lint/dgx-lint/internal/evidence"
	"github.com/dgx-lint/dgx-lint/internal/keys/site"
	"github.com/dgx-lint/dgx-lint/internal/locator/call"
	"github.com/dgx-lint/dgx-lint/schema"
)

var dataAttrPrefix = &Rule{
	ID:       "data-attr-prefix",
	Severity: Warning,
	Doc: Doc{
		Summary: "The key of a dataAttr strategy lacks its data- prefix.",
		Why: "The key is the attribute's full name: `testid` does not find `data-testid`. Nothing is reported for\n" +
			"HTML's own attributes and those of frameworks, such as `aria-label` and `ng-model`, or where the\n" +
			"strategy matches on a page.",
		Bad: `{
  "pay": { "tries": [{ "type": "dataAttr", "key": "testid", "value": "pay" }] }
}`,
		Good: `{
  "pay": { "tries": [{ "type": "dataAttr", "key": "data-testid", "value": "pay" }] }
}`,
		Fix: "With `--unsafe-fixes`, the prefix is added, unless the key would then find another element.",
	},
	kinds: site.Map,
	check: func(p *pass) {
		for t := range p.tries() {
			name := ascii.Lower(t.Query)
			if t.Type != schema.DataAttr || name == "" || isDataAttribute(name) || isKnownAttribute(name) || p.matchesSomewhere(t) {
				continue
			}
			meant := withDataPrefix(t.Query)
			f := p.reportPart(t, call.Place{Span: source.Span{End: len(t.Query)}}, `asks for the attribute %s, which lacks its "data-" prefix`, words.Quote(t.Query))
			f.Help = guess.Ask(meant)
			f.rewrite(t, meant)
		}
	},
}

func isDataAttribute(name string) bool { return strings.HasPrefix(name, "data-") }

func isKnownAttribute(name string) bool {
	const known = " action alt autocomplete checked class contenteditable disabled download for form href id lang method name open part " +
		"placeholder readonly rel required role selected slot src tabindex target title type value " +
		"formcontrolname formgroupname routerlink itemprop itemtype "
	prefix, _, _ := strings.Cut(name, "-")
	return strings.Contains(known, " "+name+" ") || strings.ContainsAny(name, ":_") ||
		prefix != name && slices.Contains([]string{"aria", "ng", "v", "x", "hx", "phx", "mat", "cdk"}, prefix)
}

// withDataPrefix turns a name as element.dataset has it into the attribute's.
func withDataPrefix(name string) string {
	if ascii.EqualFold(name, "testid") {
		return "data-testid"
	}
	return "data-" + strings.ToLower(words.SplitHumps(name, "-"))
}

func (p *pass) matchesSomewhere(t *try) bool {
	return slices.ContainsFunc(p.judged(t.key), func(o *evidence.Outcome) bool {
		return o.Attempts[t.index].Count > 0
	})
}
