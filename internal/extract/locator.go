package extract

import (
	"slices"
	"strings"

	"github.com/dgx-lint/dgx-lint/internal/extract/eval"
	"github.com/dgx-lint/dgx-lint/internal/extract/language"
	"github.com/dgx-lint/dgx-lint/internal/locator"
	"github.com/dgx-lint/dgx-lint/internal/locator/call"
	"github.com/dgx-lint/dgx-lint/internal/locator/compile"
	"github.com/dgx-lint/dgx-lint/internal/locator/cypress"
	"github.com/dgx-lint/dgx-lint/internal/locator/selenium"
	"github.com/dgx-lint/dgx-lint/internal/locator/testinglibrary"
)

// Locator is one locator of a source file.
type Locator struct {
	eval.Found
	Compiled *locator.Locator
	// TestIDAttribute is what getByTestId reads here, or "" for data-testid.
	TestIDAttribute string

	language *language.Language
	settings eval.Settings
}

// Compile compiles any calls as the locator's own are.
func (l *Locator) Compile(calls call.Chain) *locator.Locator {
	settings := l.settings
	var compiled *locator.Locator
	switch l.Framework {
	case eval.Playwright:
		compiled = compile.Playwright(calls, compile.Options{TestIDAttribute: l.TestIDAttribute, CustomEngines: settings.CustomEngines})
	case eval.Cypress:
		compiled = cypress.Compile(calls, cypress.Options{IncludeShadowDom: settings.IncludeShadowDom, TestIDAttribute: l.TestIDAttribute})
	case eval.Selenium:
		compiled = selenium.Compile(calls, l.language.Selenium)
	default:
		compiled = testinglibrary.Compile(calls, l.TestIDAttribute)
	}
	if l.TestIDAttribute == call.Hole && strings.Contains(compiled.Strategy.Query, "ByTestId(") {
		compiled.Partial, compiled.Unsupported = true, "the project's testIdAttribute is not a literal"
	}
	return compiled
}

// IsKnown reports whether every part of the locator is known. Selenium's By is whole without the element that it is asked of.
func (l *Locator) IsKnown() bool {
	if l.Framework == eval.Selenium {
		return isKnown(l.Calls[len(l.Calls)-1:])
	}
	return isKnown(l.Calls)
}

func isKnown(calls call.Chain) bool {
	return !slices.ContainsFunc(calls, func(made call.Call) bool { return made.Name == "" || slices.ContainsFunc(made.Args, isUnknown) })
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
	holds := func(outer call.Place) bool { return outer.File == part.File && outer.Span.Contains(part.Span.Start) }
	if holds(l.At) {
		return true
	}
	return slices.ContainsFunc(l.Calls, func(made call.Call) bool {
		isOwn := l.ByHelper || made.At.File == l.At.File && l.At.Span.Contains(made.At.Span.Start)
		return isOwn && !holds(made.At) && slices.ContainsFunc(placesOf(made.Args), holds)
	})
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
