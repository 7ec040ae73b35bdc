package extract

import (
	"slices"
	"strings"

	"github.com/dgx-lint/dgx-lint/internal/extract/eval"
	"github.com/dgx-lint/dgx-lint/internal/extract/language"
	"github.com/dgx-lint/dgx-lint/internal/locator"
	"github.com/dgx-lint/dgx-lint/internal/locator/call"
)

// Locator is one locator of a source file.
type Locator struct {
	eval.Found
	Compiled *locator.Locator
	// TestIDAttribute is what getByTestId reads here, or "" for data-testid.
	TestIDAttribute string

	entry    *eval.Framework
	language *language.Language
	settings eval.Settings
}

// Compile compiles any calls as the locator's own are.
func (l *Locator) Compile(calls call.Chain) *locator.Locator {
	options := eval.Options{Settings: l.settings, Language: l.language, TestIDAttribute: l.TestIDAttribute}
	compiled := l.entry.Compile(calls, options)
	if l.TestIDAttribute == call.Hole && asksForTestID(calls) {
		compiled.Partial, compiled.Unsupported = true, "the project's testIdAttribute is not a literal"
	}
	return compiled
}

func asksForTestID(calls call.Chain) bool {
	return slices.ContainsFunc(calls, func(made call.Call) bool {
		return strings.HasSuffix(made.Name, "ByTestId") || slices.ContainsFunc(made.Args, holdsTestID)
	})
}

func holdsTestID(v call.Value) bool {
	return asksForTestID(v.Chain) || slices.ContainsFunc(v.Items, holdsTestID)
}

// IsKnown reports whether every part of the locator is known.
func (l *Locator) IsKnown() bool {
	if l.entry.LastCallIsWhole {
		return isKnown(l.Calls[len(l.Calls)-1:])
	}
	return isKnown(l.Calls)
}

func isKnown(calls call.Chain) bool {
	return !slices.ContainsFunc(calls, func(made call.Call) bool {
		return made.Name == "" || slices.ContainsFunc(made.Args, isUnknown)
	})
}

func isUnknown(v call.Value) bool {
	if v.Name == "timeout" || v.Name == "log" {
		return false
	}
	return v.Kind == call.Unknown || v.Text.HasHole() || slices.ContainsFunc(v.Items, isUnknown) || !isKnown(v.Chain)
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
		return isOwn && !holdsPart(made.At) && slices.ContainsFunc(placesOf(made.Args), holdsPart)
	})
}

func startsIn(inner, outer call.Place) bool {
	return inner.File == outer.File && outer.Span.Contains(inner.Span.Start)
}

// placesOf returns where the strings among some arguments are written.
func placesOf(values []call.Value) (places []call.Place) {
	for _, v := range values {
		for _, piece := range v.Text.Pieces {
			places = append(places, piece.Written)
		}
		places = append(places, placesOf(v.Items)...)
	}
	return places
}
