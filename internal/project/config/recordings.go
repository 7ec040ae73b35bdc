package config

import (
	"cmp"
	"net/url"
	"slices"
	"strings"

	"github.com/dgx-lint/dgx-lint/resolve"
)

// Tiers returns the tiers by which the project's recordings are resolved.
func (c *Config) Tiers() (tiers []resolve.Tier) {
	if c.Document == nil || len(c.Document.Root.Get("tiers").Elements()) == 0 {
		return resolve.DefaultTiers()
	}
	for _, entry := range c.Document.Root.Get("tiers").Elements() {
		defaults, name := resolve.DefaultTiers(), cmp.Or(entry.Str(), entry.Get("name").Str())
		tier := defaults[slices.IndexFunc(defaults, func(t resolve.Tier) bool { return t.Name() == name })]
		if threshold := entry.Get("threshold").OptionalNumber(); threshold != nil {
			tier = resolve.FuzzyText(*threshold)
		}
		if radius := entry.Get("radius").OptionalNumber(); radius != nil {
			tier = resolve.BoundingBox(*radius)
		}
		if confidence := entry.Get("confidence").OptionalNumber(); confidence != nil {
			tier = resolve.WithConfidence(tier, *confidence)
		}
		tiers = append(tiers, tier)
	}
	return tiers
}

// PagesAt returns the pages that may be the one at an address: those whose url is
// most like it, or failing those, the ones that could be any page.
func PagesAt(pages []Page, address string) []Page {
	if address == "" {
		return pages
	}
	best := 0
	for _, page := range pages {
		best = max(best, likeness(page.URL, address))
	}
	return slices.DeleteFunc(slices.Clone(pages), func(page Page) bool {
		if best == 0 {
			return page.URL != "" && !page.Given
		}
		return likeness(page.URL, address) < best
	})
}

// likeness is 0 for another path. The host counts least, since a recording outlives the server that it was made on.
func likeness(a, b string) int {
	// A url may start with its origin from the environment.
	if strings.HasPrefix(a, "${") {
		_, a, _ = strings.Cut(a, "}")
	}
	first, err := url.Parse(a)
	second, otherErr := url.Parse(b)
	if a == "" || err != nil || otherErr != nil || strings.TrimSuffix(first.Path, "/") != strings.TrimSuffix(second.Path, "/") {
		return 0
	}
	score := 1
	for weight, same := range [...]bool{first.Host == second.Host, first.RawQuery == second.RawQuery, first.Fragment == second.Fragment} {
		if same {
			score += 1 << weight
		}
	}
	return score
}
