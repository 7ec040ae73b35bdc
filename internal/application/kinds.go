package application

import (
	"cmp"
	"path"
	"slices"
	"strings"

	textlanguage "golang.org/x/text/language"

	"github.com/dgx-lint/dgx-lint/internal/application/facts"
	"github.com/dgx-lint/dgx-lint/internal/base/memo"
	"github.com/dgx-lint/dgx-lint/internal/base/source"
	"github.com/dgx-lint/dgx-lint/internal/base/words"
	"github.com/dgx-lint/dgx-lint/internal/extract"
	"github.com/dgx-lint/dgx-lint/internal/extract/language"
	"github.com/dgx-lint/dgx-lint/internal/web/snapfile"
)

// Folders with these names hold no application, wherever they are.
const foreignFolders = " node_modules vendor vendors third_party site-packages bower_components __tests__ __mocks__ __fixtures__ __snapshots__ " +
	"__generated__ e2e cypress playwright fixtures testdata snapshots storybook stories "

// Folders with these names hold none either, unless they are a part of the application, such as the route app/docs.
const (
	asideFolders = " test tests testing spec specs mocks doc docs documentation example examples dist build out coverage generated migrations "
	pageFolders  = " app pages routes views templates components features screens modules "
)

var asideName = memo.Regexp(`(^|[._-])(stories|story|mocks?|fixtures?|min|bundle|gen|generated|pb|lock|snap|openapi|swagger|schema)\.|` +
	`[._-](test|tests|spec|cy|e2e)\.|\.d\.[cm]?ts$|\.config\.[cm]?[jt]s$|^(package|composer|tsconfig.*|dgx-.*|conftest)\.`)

// isAside reports whether a path is that of test code, a story, a document, a fixture, or something generated or vendored.
func isAside(file string) bool {
	steps := strings.Split(strings.ToLower(file), "/")
	inApplication := false
	for _, folder := range steps[:len(steps)-1] {
		isIn := func(list string) bool { return strings.Contains(list, " "+folder+" ") }
		words := strings.FieldsFunc(folder, func(c rune) bool { return c == '-' || c == '_' || c == '.' })
		isOfTests := len(words) > 1 && (slices.Contains(words, "e2e") || slices.Contains(words, "tests"))
		isHidden := strings.HasPrefix(folder, ".") && folder != ".." || strings.HasSuffix(folder, "_files")
		if isHidden || isIn(foreignFolders) || !inApplication && (isOfTests || isIn(asideFolders)) {
			return true
		}
		inApplication = inApplication || isIn(pageFolders)
	}
	name := steps[len(steps)-1]
	return strings.HasPrefix(name, ".") || language.IsTest(file) || asideName().MatchString(name)
}

// isTestOrGenerated knows by their text the files that isAside cannot know by name, such as page objects, maps and saved pages.
func isTestOrGenerated(text *source.File) bool {
	if header, _ := snapfile.ReadHeader(text.Text); header != nil {
		return true
	}
	if !language.IsSource(text.Name) {
		return strings.HasSuffix(text.Name, ".json") && words.ContainsAny(text.Text, `"tries"`, `"recorded_steps"`, `"initial_path"`)
	}
	const imports = 4096
	head := text.Text[:min(len(text.Text), imports)]
	frameworks := []string{
		"@playwright/test", "from playwright", "microsoft.playwright", "@testing-library/", "from selenium", "openqa.selenium", "cy.get(",
		"codeborne.selenide", "@wdio/", "go-rod/", "playwright-go",
	}
	return words.ContainsAny(strings.ToLower(head), frameworks...) || extract.IsGenerated(text)
}

var languageTag = memo.Regexp(`(?:^|[/._-])([a-z]{2})(?:[_-](?:[A-Z]{2}|[A-Za-z]{4}|\d{3}|[a-z]{2}))*(?:[/.]|$)`)

var catalogueFolder = memo.Regexp(`(?i)(?:^|[/_.-])(?:i18n|l10n|intl|langs?|languages?|locales?|locali[sz]ations?|translations?|messages|strings)[/_.]`)

// languageOf returns the language that a file's path names, or "", and whether the file is a catalogue of messages.
func languageOf(file string) (tag string, isCatalogue bool) {
	extension := path.Ext(file)
	rest, isInFolder := path.Base(file), false
	if at := catalogueFolder().FindStringIndex(file); at != nil {
		rest, isInFolder = file[at[1]-1:], true
	}
	isTranslation := slices.Contains([]string{".po", ".arb", ".resx", ".xlf", ".xliff"}, extension)
	if !isInFolder && !isTranslation && !facts.IsData(file) {
		return "", false
	}
	stem := strings.TrimSuffix(rest, extension)
	for _, found := range languageTag().FindAllStringSubmatch(stem, -1) {
		// Elsewhere, only a file that is named for nothing but a language is one.
		isNamed := isInFolder || isTranslation || found[0] == stem
		if _, err := textlanguage.ParseBase(found[1]); err == nil && isNamed {
			tag = cmp.Or(tag, found[1])
		}
	}
	return tag, facts.IsData(file) && (isInFolder || isTranslation || tag != "")
}

// ExampleAround returns the folder of the example that holds a file, with a slash at its end, or "". An example is an application of its own.
func ExampleAround(file string) string {
	steps := strings.SplitAfter(file, "/")
	if i := slices.Index(steps, "examples/"); i >= 0 && i+2 < len(steps) && !isAside(strings.Join(steps[:i], "")) {
		return strings.Join(steps[:i+2], "")
	}
	return ""
}
