package rules

import (
	"fmt"
	"slices"

	"github.com/dgx-lint/dgx-lint/internal/base/words"
	"github.com/dgx-lint/dgx-lint/internal/keys/site"
)

var unverifiedLocator = &Rule{
	ID:       "unverified-locator",
	Severity: Note,
	Doc: Doc{
		Summary: "Locators in a source file match on none of its pages.",
		Why: "Code does not say which page a locator is for, so one that matches nowhere may be broken, or may be for a\n" +
			"page that is not saved. A file gets one note for all of them, which also counts those that are known only\n" +
			"in part. After a comment `dgx-lint page: NAME`, a miss on that page is a `selector-miss`.",
		Page:   `<button data-testid="pay">Pay now</button>`,
		Config: `{ "sources": [{ "files": ["*.spec.ts"], "pages": [{ "snapshot": "shop.html" }] }] }`,
		file:   "checkout.spec.ts",
		Bad:    `await page.getByRole('button', { name: 'Check out' }).click()`,
		Good:   `await page.getByRole('button', { name: 'Pay now' }).click()`,
	},
	kinds: site.Code,
	needs: pages,
	check: func(p *pass) {
		var nowhere, partial []*key
		for _, k := range p.keys {
			outcomes := p.judged(k)
			switch {
			case k.tries[0].Valid && !k.IsKnown():
				partial = append(partial, k)
			case len(outcomes) > 0 && p.isUnplaced(outcomes[0]) && !k.MayMiss() && missed(&k.tries[0], outcomes[0]):
				nowhere = append(nowhere, k)
			}
		}
		if len(nowhere)+len(partial) > 0 {
			p.reportUnverified(nowhere, partial)
		}
	},
}

func (p *pass) reportUnverified(nowhere, partial []*key) {
	const mostListed = 20
	var causes []string
	if len(nowhere) > 0 {
		causes = append(causes, fmt.Sprintf("%d with no match on %s", len(nowhere), words.Count(len(p.Evidence.Pages), "page")))
	}
	if len(partial) > 0 {
		causes = append(causes, fmt.Sprintf("%d known only in part", len(partial)))
	}
	all := slices.Concat(nowhere, partial)
	f := p.report(all[0].site.Whole(site.OfKey), "%s not verified: %s", words.Count(len(all), "locator"), words.List(causes, "and"))
	f.Help = "save the pages that they are for, or check a run of the tests with --trace"
	for i, k := range all[:min(len(all), mostListed)] {
		note := k.String() + " is known only in part"
		if i < len(nowhere) {
			note = k.String() + " matches nothing"
			if reason := p.judged(k)[0].Clue.Reason; reason != "" {
				note += ": " + reason
			}
		}
		f.Related = append(f.Related, p.related(k.site.Whole(site.OfKey), note))
	}
}
