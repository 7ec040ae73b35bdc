package keyset

import (
	"slices"

	"github.com/dgx-lint/dgx-lint/schema"
)

// Expect is what a key should find, whether a map says it, test code shows it or a run has done it.
// The zero value is exactly one element.
type Expect struct {
	Count Count
	Miss  Miss
	// Either is set if each locator is for another state of one control.
	Either bool
	// Purpose is Action for a key of a map.
	Purpose Purpose
}

// Purpose is what a test finds an element for. Of several, the greatest counts.
type Purpose uint8

// The purposes.
const (
	Action Purpose = iota
	// Unseen is that of a locator whose use the code does not show. It may be an Assertion.
	Unseen
	// Assertion is also a wait, or reading from the element.
	Assertion
)

// Count is how many matches a key may have.
type Count uint8

// The counts.
const (
	One Count = iota
	// First takes the first of any number of matches.
	First
	// Any is for a locator of which no use is known.
	Any
	// Many is for all of its matches.
	Many
)

// Miss is what it means that a key matches nothing.
type Miss uint8

// The meanings of a miss.
const (
	Fault Miss = iota
	// Passing is for an element that a test needs at one time, and not at another.
	Passing
	Optional
	// Awaited is absence that a test asks for at some point. A page is only one of its states, so a match is no fault.
	Awaited
	// Absent makes a match the fault.
	Absent
)

// expectOf reads what a map's definition expects.
func expectOf(d *schema.Definition) Expect {
	e := map[string]Expect{
		"first": {Count: First}, "many": {Count: Many}, "either": {Either: true}, "optional": {Miss: Optional}, "absent": {Miss: Absent},
	}[d.Expect]
	if e.Count == One && slices.Contains(d.Tags, "multiple") {
		e.Count = Many
	}
	return e
}

// MayMiss reports whether a miss is no fault.
func (e Expect) MayMiss() bool { return e.Miss != Fault }

// String returns the nearest word that a map has.
func (e Expect) String() string {
	switch {
	case e.Miss >= Awaited:
		return "absent"
	case e.MayMiss() && e.Count != Many:
		return "optional"
	}
	return [...]string{One: "one", First: "first", Any: "many", Many: "many"}[e.Count]
}
