// Package rules has dgx-lint's rules, a file for each with its documentation.
// Rules neither read files nor print.
package rules

import (
	"slices"

	"github.com/dgx-lint/dgx-lint/internal/finding"
)

// Severity says how much a finding matters. A greater one is worse, and its String is its name in a configuration.
type Severity = finding.Severity

// The severities: of a rule that does not run, of advice, of what will break, and of what is broken now.
const (
	Off     = finding.Off
	Note    = finding.Note
	Warning = finding.Warning
	Error   = finding.Error
)

// Rule is one kind of fault.
type Rule struct {
	ID string
	// Severity is the level that the rule has unless the configuration gives another.
	Severity Severity
	Doc      Doc

	needs input
	// check is nil for a rule whose faults are found elsewhere.
	check func(*pass)
}

// input is what a rule needs in order to run.
type input int

const (
	// someKeys is the keys of a map, or of a broken map those before its mistake.
	someKeys input = iota
	anyFile
	wellFormedFile
	wholeMap
	pages
	livePages
)

// Doc explains a rule, in Markdown.
type Doc struct {
	// Summary is one sentence.
	Summary string
	// Why says what goes wrong, and what to do.
	Why string
	// Bad is a map on which the rule fires, and Good the same map mended.
	Bad, Good string
	// Page is the HTML that the examples are checked against, and Config their dgx-lint.json; either may be "".
	Page, Config string
	// Fix says what --fix does, or is "".
	Fix string
}

// All returns the rules, those about the file first and those about pages last.
func All() []*Rule {
	return []*Rule{
		syntax, invalidSchema, duplicateKey, unknownField, unknownScope, scopeCycle,
		invalidCSS, invalidXPath, invalidRole,
		absoluteXPath, positionalSelector, generatedToken, xpathEscapesScope, exactClass, dataAttrPrefix,
		duplicateStrategy, shadowedStrategy, strategyOrder, duplicateDefinition, stabilityScore,
		noFallback, bannedStrategy, unusedIgnore,
		selectorMiss, multipleMatches, ambiguousKey, fallbackUsed, deadFallback, hiddenElement, sameElement, costlyStrategy, blockedStep,
		snapshotStale, slowElement,
	}
}

// Lookup returns the rule with that id, or nil.
func Lookup(id string) *Rule {
	all := All()
	if i := slices.IndexFunc(all, func(r *Rule) bool { return r.ID == id }); i >= 0 {
		return all[i]
	}
	return nil
}

// IDs returns the id of every rule.
func IDs() []string {
	var ids []string
	for _, r := range All() {
		ids = append(ids, r.ID)
	}
	return ids
}

// level returns the severity that a rule has under the team's settings.
func (p *pass) level(r *Rule) Severity {
	s := p.Settings
	if level, ok := s.Levels[r.ID]; ok {
		return level
	}
	// A ban that nothing enforces would pass silently.
	if r.ID == "banned-strategy" && len(s.BannedTypes)+len(s.BannedAttributes) > 0 {
		return Warning
	}
	return r.Severity
}
