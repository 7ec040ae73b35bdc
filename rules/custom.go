package rules

import (
	"github.com/dgx-lint/dgx-lint/internal/keys/site"
	"github.com/dgx-lint/dgx-lint/schema"
)

// Pass is what a rule of your own sees of one file, and reports through.
type Pass struct{ pass *pass }

// Key is one thing that the file looks for: a key of a map, a step, or a locator in test code.
type Key struct {
	Name string
	Tags []string
	// Strategies are tried in order.
	Strategies []*schema.Strategy
	// Results has an entry for each page on which the key is judged.
	Results []Result

	key *key
}

// Result is how a key fares on one page.
type Result struct {
	Page string
	// Index is the position of the strategy that found the element, or -1.
	Index int
	// Counts has the number of matches of each strategy.
	Counts []int
}

// File returns the name of the file.
func (p *Pass) File() string { return p.pass.File.Text.Name }

// Keys returns the file's keys in order.
func (p *Pass) Keys() []*Key {
	keys := make([]*Key, len(p.pass.keys))
	for i, k := range p.pass.keys {
		keys[i] = &Key{Name: k.Name, Tags: k.Definition.Tags, key: k}
		for _, t := range k.tries {
			keys[i].Strategies = append(keys[i].Strategies, t.Strategy)
		}
		for _, o := range p.pass.judged(k) {
			result := Result{Page: o.Page, Index: o.Index}
			for _, attempt := range o.Attempts {
				result.Counts = append(result.Counts, attempt.Count)
			}
			keys[i].Results = append(keys[i].Results, result)
		}
	}
	return keys
}

// Report reports a key. The message continues from its name, as in: "pay" has no description.
func (p *Pass) Report(k *Key, message string) {
	p.pass.reportAt(k.key, k.key.site.Whole(site.OfKey), "%s", message)
}

// ReportStrategy is Report for one of a key's strategies.
func (p *Pass) ReportStrategy(k *Key, index int, message string) {
	p.pass.reportTry(&k.key.tries[index], "%s", message)
}
