package application

import (
	"slices"
	"strings"

	"github.com/dgx-lint/dgx-lint/internal/application/facts"
	"github.com/dgx-lint/dgx-lint/internal/base/source"
	"github.com/dgx-lint/dgx-lint/internal/base/words"
	"github.com/dgx-lint/dgx-lint/internal/locator"
)

// Supplied is the strings of a test that it may put on a page itself: what it types, renders or gives a record.
type Supplied []*Fact

// SuppliedBy reads a test. The strings at some offsets are its locators' own.
func SuppliedBy(test *source.File, asked []int) (supplied Supplied) {
	slices.Sort(asked)
	for _, f := range facts.Read(test, false).Facts {
		next, _ := slices.BinarySearch(asked, f.Span.Start)
		isAsked := next < len(asked) && asked[next] <= f.Span.End
		isTyped := slices.Contains([]string{"fill", "type", "pressSequentially", "sendKeys", "send_keys", "setValue"}, f.Callee)
		isExpected := words.ContainsAny(strings.ToLower(f.Callee+" "+f.Name), "expect", "assert", "should", "tohave", "tocontain", "text", "by", "locator", "filter")
		if !isAsked && (isTyped || f.Kind != facts.String || f.Name != "" && !isExpected) {
			supplied = append(supplied, newFact(f, nil))
		}
	}
	return supplied
}

// Has reports whether the test itself may be where a term comes from.
func (supplied Supplied) Has(t locator.Term) bool {
	s := newSought(t)
	return s != nil && slices.ContainsFunc(supplied, func(f *Fact) bool {
		if !s.IsProse() {
			return f.Kind != facts.String && s.fit(f) == whole
		}
		return s.fit(f) >= partial && s.closeness(strings.ToLower(f.Value)) >= partial || s.fit(f) == whole
	})
}

// isInFixture reports whether words that have left the application's sample data are still in some data of the tests.
func (a *Application) isInFixture(s *sought, lost match) bool {
	if !s.IsProse() || !s.IsLiteral() || lost.file.isCatalogue || !facts.IsData(lost.file.path) {
		return false
	}
	all, _ := a.List() // It has been listed before.
	return slices.ContainsFunc(all, func(path string) bool {
		if !facts.IsData(path) || a.Includes(path) {
			return false
		}
		f, _ := a.file(path)
		return f != nil && strings.Contains(f.lower(), strings.ToLower(s.value))
	})
}
