// Package extract finds the locators that test code and other files hold, and where each is written.
// Nothing that it reads is ever run.
package extract

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"github.com/dgx-lint/dgx-lint/internal/base/parallel"
	"github.com/dgx-lint/dgx-lint/internal/base/source"
	"github.com/dgx-lint/dgx-lint/internal/extract/eval"
	"github.com/dgx-lint/dgx-lint/internal/extract/module"
	"github.com/dgx-lint/dgx-lint/internal/extract/syntax"
	"github.com/dgx-lint/dgx-lint/internal/locator"
	"github.com/dgx-lint/dgx-lint/internal/locator/call"
	"github.com/dgx-lint/dgx-lint/internal/locator/compile"
	"github.com/dgx-lint/dgx-lint/internal/locator/cypress"
	"github.com/dgx-lint/dgx-lint/internal/locator/selenium"
	"github.com/dgx-lint/dgx-lint/internal/locator/testinglibrary"
)

// Input is a source file to read.
type Input struct {
	Text *source.File
	// TestIDAttribute replaces the one that the project's own configuration sets, unless it is "".
	TestIDAttribute string
}

// File is what a source file holds.
type File struct {
	Text     *source.File
	Language syntax.Language
	// Err is set if the file does not parse.
	Err      *syntax.Error
	Locators []*Locator
	Comments []Comment
}

// Locator is one locator of a source file.
type Locator struct {
	eval.Found
	Compiled *locator.Locator
	// TestIDAttribute is what getByTestId reads here, or "" for data-testid.
	TestIDAttribute string
}

// IsSource reports whether a file's name is that of a language that can be read.
func IsSource(path string) bool {
	_, known := module.LanguageOf(path)
	return known
}

// hints are words of which a file that makes or uses a locator has at least one. They spare the parsing of the rest.
var hints = []string{
	"playwright", "ocator", "page.", "Page.", "page }", "get_by_", "cy.", "Cypress", "selenium", "By.", "FindBy", "find_element", "testing-library",
	"ByRole", "ByText", "ByLabel", "ByTestId", "ByPlaceholder", "ByTitle", "ByAltText", "ByDisplayValue",
}

// MayHaveLocators reports whether a source file is worth reading.
func MayHaveLocators(text *source.File) bool {
	has := func(hint string) bool { return strings.Contains(text.Text, hint) }
	return slices.ContainsFunc(hints, has) && !module.IsGenerated(text.Name, text.Text)
}

// Read returns a File for each input. What one file does with the locators of another counts for their use.
func Read(inputs []Input) []*File {
	// A batch is parsed on all cores and then let go, so that memory does not grow with the project.
	const batchSize = 32
	open := map[string]*source.File{}
	paths := make([]string, len(inputs))
	for i, input := range inputs {
		paths[i], _ = filepath.Abs(input.Text.Name)
		open[paths[i]] = input.Text
	}
	loader := module.NewLoader(open)
	evaluator := eval.New(loader)
	files := make([]*File, len(inputs))
	for start := 0; start < len(inputs); start += batchSize {
		batch := make([]*module.File, min(batchSize, len(inputs)-start))
		parallel.Each(parallel.Cores(), len(batch), func(_, i int) {
			files[start+i], batch[i] = parse(loader, paths[start+i], inputs[start+i].Text)
		})
		loader.Lend(batch)
		for i, parsed := range batch {
			if parsed != nil {
				files[start+i].fill(evaluator, parsed, inputs[start+i])
			}
		}
	}
	return files
}

func parse(loader *module.Loader, path string, text *source.File) (*File, *module.File) {
	file := &File{Text: text}
	file.Language, _ = module.LanguageOf(path)
	parsed := loader.Imported(path)
	if parsed == nil {
		parsed, file.Err = module.Parse(path, text)
	}
	return file, parsed
}

func (f *File) fill(evaluator *eval.Evaluator, parsed *module.File, input Input) {
	f.Comments = commentsOf(parsed)
	found := evaluator.Locators(parsed)
	if len(found) == 0 {
		return
	}
	settings := evaluator.SettingsOf(parsed)
	for _, made := range found {
		attribute := settings.TestingLibraryTestID
		if made.Framework == eval.Playwright {
			attribute = settings.PlaywrightTestID
		}
		l := &Locator{Found: made, TestIDAttribute: cmp.Or(input.TestIDAttribute, attribute)}
		l.Compiled = l.compile(f.Language, settings)
		f.Locators = append(f.Locators, l)
	}
}

func (l *Locator) compile(language syntax.Language, settings eval.Settings) *locator.Locator {
	var compiled *locator.Locator
	switch l.Framework {
	case eval.Playwright:
		compiled = compile.Playwright(l.Calls, compile.Options{TestIDAttribute: l.TestIDAttribute, CustomEngines: settings.CustomEngines})
	case eval.Cypress:
		compiled = cypress.Compile(l.Calls, cypress.Options{IncludeShadowDom: settings.IncludeShadowDom, TestIDAttribute: l.TestIDAttribute})
	case eval.Selenium:
		bindings := map[syntax.Language]selenium.Binding{syntax.Python: selenium.Python, syntax.Java: selenium.Java}
		compiled = selenium.Compile(l.Calls, bindings[language])
	default:
		compiled = testinglibrary.Compile(l.Calls, l.TestIDAttribute)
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
