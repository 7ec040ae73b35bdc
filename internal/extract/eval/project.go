package eval

import (
	"path/filepath"

	"github.com/dgx-lint/dgx-lint/internal/extract/module"
	"github.com/dgx-lint/dgx-lint/internal/extract/syntax"
	"github.com/dgx-lint/dgx-lint/internal/locator/call"
)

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
	// manifests is the text of each package.json.
	manifests string
}

// SettingsOf returns the settings that hold in a file.
func (e *Evaluator) SettingsOf(file *module.File) Settings {
	settings := e.projectOf(filepath.Dir(file.Path)).Settings
	if containsAny(file.Source.Text, settingWords()...) {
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
		p.manifests += manifest.Text
	}
	for _, path := range settingsFiles(e.loader, folder) {
		if file := e.loader.File(path); file != nil {
			e.readSettings(file, &p.Settings)
		}
	}
	return p
}

func settingWords() (words []string) {
	for _, f := range frameworks {
		words = append(words, f.settingWords...)
	}
	return words
}

func (e *Evaluator) readSettings(file *module.File, settings *Settings) {
	top := expression{frame: &frame{file: file}}
	file.Root.Walk(func(n *syntax.Node) bool {
		for _, f := range frameworks {
			if f.readSetting != nil {
				f.readSetting(e, top.with(n), settings)
			}
		}
		return true
	})
}

// isOption reports whether an expression is the property of an object that has a name.
func isOption(x expression, name string) bool {
	return x.Kind == syntax.Property && x.Parent.Kind == syntax.Object && x.Text == name
}

func (e *Evaluator) stringOrHole(x expression) string {
	if text, known := e.knownString(x); known {
		return text
	}
	return call.Hole
}
