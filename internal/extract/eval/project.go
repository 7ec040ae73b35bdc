package eval

import (
	"path/filepath"
	"strings"

	"github.com/dgx-lint/dgx-lint/internal/extract/language"
	"github.com/dgx-lint/dgx-lint/internal/extract/module"
	"github.com/dgx-lint/dgx-lint/internal/extract/syntax"
	"github.com/dgx-lint/dgx-lint/internal/locator/call"
)

// mentions are the frameworks that a file may be using. Others share their method names, and match differently.
type mentions struct{ playwright, puppeteer, selenium, testingLibrary bool }

func (e *Evaluator) mentionsOf(file *module.File) mentions {
	if known, seen := e.mentions[file]; seen {
		return known
	}
	text := file.Source.Text
	m := mentions{playwright: containsAny(text, "playwright", "get_by_", ".locator("), selenium: true}
	if file.Language == language.JavaScript {
		dependencies := e.projectOf(filepath.Dir(file.Path)).dependencies
		uses := func(name string) bool { return strings.Contains(text, name) || strings.Contains(dependencies, name) }
		namesPlaywright := strings.Contains(text, "playwright")
		m.puppeteer = !namesPlaywright && (strings.Contains(text, "puppeteer") || uses("puppeteer") && !uses("playwright"))
		m.playwright = m.playwright || uses("playwright") || containsAny(text, "{ page", "({page", "page.goto(")
		m.selenium = strings.Contains(text, "selenium")
		isNative := strings.Contains(text, "react-native") || uses("@testing-library/react-native") && !strings.Contains(text, "@testing-library/")
		m.testingLibrary = !isNative && (containsAny(text, "testing-library", "storybook/test") ||
			!namesPlaywright && !strings.Contains(text, "vitest-browser") && containsAny(text, "screen.", "render", "within(") && containsAny(text, "getBy", "findBy", "queryBy", "AllBy"))
	}
	e.mentions[file] = m
	return m
}

// Settings are what a project's own configuration says about matching.
type Settings struct {
	// The attributes of test ids are "" unless they are set, and call.Hole if they are set to what cannot be known.
	PlaywrightTestID, TestingLibraryTestID string
	// CustomEngines is set if the project registers selector engines with Playwright.
	CustomEngines bool
	// IncludeShadowDom is Cypress's option.
	IncludeShadowDom bool
}

// project is what the files in a folder and above it say.
type project struct {
	Settings
	// dependencies is the text of each package.json.
	dependencies string
}

// SettingsOf returns the settings that hold in a file.
func (e *Evaluator) SettingsOf(file *module.File) Settings {
	settings := e.projectOf(filepath.Dir(file.Path)).Settings
	if containsAny(file.Source.Text, settingWords...) {
		e.readSettings(file, &settings)
	}
	return settings
}

func (e *Evaluator) projectOf(folder string) *project {
	if known := e.projects[folder]; known != nil {
		return known
	}
	p := &project{}
	e.projects[folder] = p
	if folders := e.loader.Folders(folder); len(folders) > 1 {
		*p = *e.projectOf(folders[1])
	}
	if manifest := e.loader.Text(filepath.Join(folder, manifestName)); manifest != nil {
		p.dependencies += manifest.Text
	}
	for _, path := range settingsFiles(e.loader, folder) {
		if file := e.loader.File(path); file != nil {
			e.readSettings(file, &p.Settings)
		}
	}
	return p
}

var settingWords = []string{"estIdAttribute", "test_id_attribute", "selectors.register", "selectors().register", "includeShadowDom"}

func (e *Evaluator) readSettings(file *module.File, settings *Settings) {
	top := expression{frame: &frame{file: file}}
	attribute := func(given *syntax.Node) string {
		if name, known := e.knownString(top.with(given)); known {
			return name
		}
		return call.Hole
	}
	file.Root.Walk(func(n *syntax.Node) bool {
		isOption := n.Kind == syntax.Property && n.Parent.Kind == syntax.Object
		switch {
		case isOption && n.Text == "testIdAttribute" && strings.HasPrefix(n.Parent.Parent.Callee(), "configure"):
			settings.TestingLibraryTestID = attribute(n.X)
		case isOption && n.Text == "testIdAttribute":
			settings.PlaywrightTestID = attribute(n.X)
		case isOption && n.Text == "includeShadowDom" && strings.HasPrefix(filepath.Base(file.Path), "cypress.config"):
			settings.IncludeShadowDom = n.X.Text == "true"
		case methodName(top.with(n)) == "setTestIdAttribute":
			settings.PlaywrightTestID = attribute(n.Item(0))
		case n.Callee() == "register" && n.X.Kind == syntax.Member && subjectName(n.X.X) == "selectors":
			settings.CustomEngines = true
		}
		return true
	})
}
