// Package rules has dgx-lint's rules, a file for each with its documentation.
// Rules neither read files nor print.
package rules

import (
	"slices"

	"github.com/dgx-lint/dgx-lint/internal/keys/site"
)

// Rule is one kind of fault, with its documentation and its check.
type Rule struct {
	ID string
	// Severity is the level that the rule has unless the configuration gives another.
	Severity Severity
	Doc      Doc

	// Check is the check of a rule of your own, which lint.Options takes. It is called for each file, from several goroutines.
	Check func(*Pass)

	// kinds are those of the files that the rule applies to; 0 for all.
	kinds site.Kind
	needs input
	// check is nil for a rule whose faults are found by the reader of a file.
	check func(*pass)
}

// written are the kinds of file whose locators a person chose.
const written = site.Map | site.Code | site.Flow

// input is what a rule needs in order to judge a key.
type input int

const (
	// someKeys is the keys of a file, or of a broken one those before its mistake.
	someKeys input = iota
	wholeFile
	pages
	// elements is pages on which the key finds its element.
	elements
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

	// file names the examples where they are not a map, and other is one more file that they need.
	file  string
	other *exampleFile
}

// exampleFile has the text before in the last commit, unless that is "".
type exampleFile struct{ name, text, before string }

// All returns the rules, those about the file first and those about pages last.
func All() []*Rule {
	return []*Rule{
		syntax, unparsedSource, invalidSchema, duplicateKey, unknownField, unknownScope, scopeCycle,
		invalidCSS, invalidXPath, invalidLocator, invalidRole, mistakenLocator, unclearSelector, runtimeRejects,
		absoluteXPath, positionalSelector, generatedToken, volatileText, xpathEscapesScope, exactClass, dataAttrPrefix,
		duplicateStrategy, shadowedStrategy, strategyOrder, duplicateDefinition, stabilityScore,
		brokenByChange, unknownTestID, unknownKey, unusedKey, noFallback, bannedStrategy, unusedIgnore, noPage, lostBinding,
		selectorMiss, multipleMatches, ambiguousKey, fallbackUsed, deadFallback, hiddenElement, sameElement,
		runtimeDiffers, unexpectedMatch, neverPresent, uncertainMatch, unverifiedLocator, costlyStrategy, blockedStep,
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
