package site

import "github.com/dgx-lint/dgx-lint/internal/base/source"

// Call is the call of a trace on which a key is judged.
type Call struct {
	// Title is the method, such as click or toBeVisible.
	Title string
	// Test names the test, or else the trace and the call.
	Test string
	// OtherTests has the further tests that the locator failed.
	OtherTests []string
	// Cause is equal for the calls that failed since one thing is missing. It is "" for any other call.
	Cause string
	// At is where the call is written, or nil.
	At *Place
	// Failed is set if the test ended there, and Lucky if it passed with the first of several different controls.
	Failed, Lucky bool
	// Computed is set if the source does not spell the locator out, so that the next run may give it other values.
	Computed bool
	// InLibrary is set if the locator is written in a dependency, where the team cannot change it.
	InLibrary bool
	// Fresh has the generated tokens that the test read from the page before it searched for them.
	Fresh []string
	// Repair is a locator that finds one element on the call's page, or "". Edit writes it, and may be nil.
	Repair string
	Edit   *source.Edit
	// MayHideBug is set if the repair would accept something that the test is there to notice.
	MayHideBug bool
	// OnlyRoleWent is set if Repair asks for the same words, of an element that has no role any more. Any other is a guess.
	OnlyRoleWent bool
}
