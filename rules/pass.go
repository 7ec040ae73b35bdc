package rules

import (
	"iter"
	"slices"

	"github.com/dgx-lint/dgx-lint/internal/application"
	"github.com/dgx-lint/dgx-lint/internal/base/words"
	"github.com/dgx-lint/dgx-lint/internal/keys/keyset"
	"github.com/dgx-lint/dgx-lint/internal/keys/site"
	"github.com/dgx-lint/dgx-lint/internal/locator"
	"github.com/dgx-lint/dgx-lint/internal/locator/brittle"
	"github.com/dgx-lint/dgx-lint/internal/web/css"
	"github.com/dgx-lint/dgx-lint/internal/web/xpath"
	"github.com/dgx-lint/dgx-lint/schema"
)

// pass is one run of the rules on one file.
type pass struct {
	Input
	rules []*Rule
	// rule is the one that is running.
	rule   *Rule
	keys   []*key
	faults []*fault
	// supplied is read on first use.
	supplied *application.Supplied
}

// key is a key with its site.
type key struct {
	*keyset.Key
	site  site.Site
	tries []try
	// scope is nil if the key has no scopeKey or an unknown one. inner has the keys that this one scopes.
	scope *key
	inner []*key
}

// try is one of a key's locators, and what its text tells.
type try struct {
	*schema.Strategy
	brittle.Analysis
	locator *locator.Locator
	// CSS or XPath is the parsed query of a valid strategy of that type.
	CSS   *css.Selector
	XPath *xpath.Expr
	key   *key
	index int
	// searched is what search has returned.
	searched string
}

func newPass(in Input, rules []*Rule) *pass {
	p := &pass{Input: in, rules: rules, keys: make([]*key, len(in.File.Keys.Keys))}
	for i, k := range in.File.Keys.Keys {
		p.keys[i] = newKey(k, in.File.Sites[i])
		p.excuseFlaws(p.keys[i])
	}
	for _, k := range p.keys {
		if k.Scope != nil {
			k.scope = p.keyOf(k.Scope)
			k.scope.inner = append(k.scope.inner, k)
		}
	}
	return p
}

func newKey(compiled *keyset.Key, written site.Site) *key {
	k := &key{Key: compiled, site: written, tries: make([]try, len(compiled.Locators))}
	for i, l := range compiled.Locators {
		t := try{Strategy: l.Strategy, Analysis: brittle.Analyze(l), locator: l, key: k, index: i}
		if t.Valid && len(l.Links) > 0 && (t.Type == schema.CSS || t.Type == schema.XPath) {
			t.CSS, t.XPath = l.Links[0].CSS, l.Links[0].XPath
		}
		k.tries[i] = t
	}
	return k
}

func (p *pass) keyOf(k *keyset.Key) *key { return p.keys[k.Index] }

func (p *pass) ruleOf(id string) *Rule {
	if i := slices.IndexFunc(p.rules, func(r *Rule) bool { return r.ID == id }); i >= 0 {
		return p.rules[i]
	}
	return nil
}

// canRun reports whether a rule is on, applies to this kind of file, and has what it needs.
func (p *pass) canRun(r *Rule) bool {
	switch {
	case p.level(r) == Off, r.kinds != 0 && r.kinds&p.File.Kind == 0, slices.Contains(p.File.Exempt, r.ID):
		return false
	case r.needs == someKeys:
		return true
	}
	return !p.File.Broken && (r.needs == wholeFile || p.Evidence != nil)
}

// level returns the severity that a rule has under the team's settings.
func (p *pass) level(r *Rule) Severity {
	s := p.Settings
	if level, ok := s.Levels[r.ID]; ok {
		return level
	}
	switch {
	// A ban that nothing enforces would pass silently.
	case r.ID == "banned-strategy" && len(s.BannedTypes)+len(s.BannedAttributes) > 0:
		return Warning
	// Nobody chose what a recorder wrote, and recording again would not mend it.
	case r.needs == someKeys && r.check != nil && (p.File.Kind == site.Recording || p.File.IsRecorded):
		return min(r.Severity, Note)
	}
	return r.Severity
}

// tries yields every strategy that fits the schema.
func (p *pass) tries() iter.Seq[*try] {
	return func(yield func(*try) bool) {
		for _, k := range p.keys {
			for i := range k.tries {
				if t := &k.tries[i]; t.Strategy.Err == nil && !yield(t) {
					return
				}
			}
		}
	}
}

func (k *key) String() string { return k.site.Title() }

func (t *try) String() string { return words.Shorten(t.Strategy.String(), 120) }

// search is the same for valid strategies that search alike.
func (t *try) search() string {
	if t.searched == "" {
		t.searched = searchOf(t.Strategy, t.CSS)
	}
	return t.searched
}

func (t *try) place() site.Place { return t.key.site.Whole(t.index) }
