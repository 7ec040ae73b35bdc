package extract

import (
	"cmp"
	"slices"
	"strings"

	"github.com/dgx-lint/dgx-lint/internal/extract/eval"
	"github.com/dgx-lint/dgx-lint/internal/locator"
	"github.com/dgx-lint/dgx-lint/internal/locator/call"
)

// Locator is one locator of a source file.
type Locator struct {
	eval.Found
	Compiled *locator.Locator
	// TestIDAttribute is what getByTestId reads here, or "" for data-testid.
	TestIDAttribute string

	entry *eval.Framework
}

// finish compiles the locator. It takes the attribute of test ids from the project's settings, unless one is given.
func (l *Locator) finish(testIDAttribute string) {
	l.Settings.TestIDAttribute = cmp.Or(testIDAttribute, l.Settings.TestIDAttribute)
	l.TestIDAttribute, l.entry = l.Settings.TestIDAttribute, eval.FrameworkOf(l.Framework)
	l.Compiled = l.Compile(l.Calls)
}

// Compile compiles any calls as the locator's own are.
func (l *Locator) Compile(calls call.Chain) *locator.Locator {
	compiled := l.entry.Compile(calls, l.Settings)
	asksForTestID := func(made call.Call) bool { return strings.HasSuffix(made.Name, "ByTestId") }
	if l.TestIDAttribute == call.Hole && slices.ContainsFunc(calls.All(), asksForTestID) {
		compiled.Partial, compiled.Unsupported = true, "the testIdAttribute is not a literal, or differs between the projects that may run it"
	}
	compiled.TestIDAttribute = l.TestIDAttribute
	if !l.entry.IsSpelledByLinks {
		compiled.Notation = &locator.Notation{Calls: calls, Compile: l.Compile, Spell: l.entry.Spell}
	}
	return compiled
}

// IsKnown reports whether every part of the locator is known.
func (l *Locator) IsKnown() bool {
	calls := l.Calls
	if l.entry.LastCallIsWhole {
		calls = calls[len(calls)-1:]
	}
	return !slices.ContainsFunc(calls.All(), func(made call.Call) bool {
		return made.Name == "" || slices.ContainsFunc(made.Values(), isUnknown)
	})
}

func isUnknown(v call.Value) bool {
	if v.Name == "timeout" || v.Name == "log" {
		return false // They do not change what is found.
	}
	return v.Kind == call.Unknown || v.Text.HasHole()
}

// String returns the locator as JavaScript writes it, with an ellipsis for each part that is not known.
func (l *Locator) String() string { return l.Compiled.Strategy.Query }

// Writes reports whether a part is this locator's own doing, and not that of one which it builds on.
func (l *Locator) Writes(part call.Place) bool {
	holdsPart := func(outer call.Place) bool { return startsIn(part, outer) }
	if holdsPart(l.At) {
		return true
	}
	// A constant from elsewhere counts too, if one of the locator's own calls takes it.
	return slices.ContainsFunc(l.Calls, func(made call.Call) bool {
		isOwn := l.ByHelper || startsIn(made.At, l.At)
		return isOwn && !holdsPart(made.At) && slices.ContainsFunc(placesOf(made), holdsPart)
	})
}

func startsIn(inner, outer call.Place) bool {
	return inner.File == outer.File && outer.Span.Contains(inner.Span.Start)
}

// placesOf returns where the strings among a call's arguments are written.
func placesOf(made call.Call) (places []call.Place) {
	for _, v := range made.Values() {
		for _, piece := range v.Text.Pieces {
			places = append(places, piece.Written)
		}
	}
	return places
}
