package eval

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/dgx-lint/dgx-lint/internal/base/memo"
	"github.com/dgx-lint/dgx-lint/internal/base/words"
	"github.com/dgx-lint/dgx-lint/internal/extract/language"
	"github.com/dgx-lint/dgx-lint/internal/extract/module"
	"github.com/dgx-lint/dgx-lint/internal/extract/syntax"
	"github.com/dgx-lint/dgx-lint/internal/locator/call"
)

// Settings are what a project's own files say about one framework.
type Settings struct {
	// Language is that of the file in which they hold.
	Language *language.Language
	// TestIDAttribute is "" unless it is set, and call.Hole if it is set to what cannot be known.
	TestIDAttribute string
	// CustomEngines is set if the project registers engines of selectors.
	CustomEngines bool
	// IncludeShadowDom is set if searches enter shadow roots.
	IncludeShadowDom bool
	// commands are the calls that add a method to the framework. Of two with one name, the later counts.
	commands []expression
}

// scope is a framework in a file or a folder.
type scope struct {
	framework *Framework
	path      string
}

// settingsIn returns what a file itself sets, on top of what its folder has.
func (e *Evaluator) settingsIn(file *module.File, f *Framework) Settings {
	return memo.Get(&e.settings, scope{f, file.Path}, func() Settings {
		settings := e.settingsUnder(filepath.Dir(file.Path), f)
		if settings.Language = file.Language; words.ContainsAny(file.Source.Text, f.settingWords...) {
			e.readSettings(file, f, &settings)
		}
		return settings
	})
}

// settingsUnder returns what the files of a folder set, on top of what those above it do.
func (e *Evaluator) settingsUnder(folder string, f *Framework) Settings {
	return memo.Get(&e.settings, scope{f, folder}, func() (settings Settings) {
		if folders := e.loader.Folders(folder); len(folders) > 1 {
			settings = e.settingsUnder(folders[1], f)
		}
		for _, path := range setUpFiles(e.loader, folder, f) {
			e.readSettings(e.loader.File(path), f, &settings)
		}
		return settings
	})
}

func (e *Evaluator) readSettings(file *module.File, f *Framework, settings *Settings) {
	settings.commands = slices.Clip(settings.commands) // Other files share the list.
	top := topOf(file)
	file.Root.Walk(func(n *syntax.Node) bool {
		f.readSetting(e, top.with(n), settings)
		return true
	})
}

// ConfigurationIn returns the source files whose settings hold in a folder and below it, or that may import some.
func ConfigurationIn(loader *module.Loader, folder string) []string {
	return append(setUpFiles(loader, folder, frameworks...), sourcesUnder(folder, supportFoldersOf(frameworks)...)...)
}

// setUpFiles returns the files that set up the tests of a folder, and mention a setting of one of some frameworks.
func setUpFiles(loader *module.Loader, folder string, of ...*Framework) (paths []string) {
	entries, _ := os.ReadDir(folder) // A folder that cannot be read sets nothing.
	for _, entry := range entries {
		if isSetUpName(entry.Name()) {
			paths = append(paths, filepath.Join(folder, entry.Name()))
		}
	}
	// A framework's own support files may import its commands from anywhere.
	paths = slices.Concat(paths, loader.Reach(sourcesUnder(folder, supportFoldersOf(of)...)...), sourcesUnder(folder, anySupport))
	return slices.DeleteFunc(paths, func(path string) bool {
		hasSetting := func(f *Framework) bool { return loader.Mentions(path, f.settingWords...) }
		return !language.IsSource(path) || !slices.ContainsFunc(of, hasSetting)
	})
}

// anySupport is a folder that sets up the tests of any framework.
const anySupport = "support"

func sourcesUnder(folder string, inner ...string) (paths []string) {
	for _, name := range inner {
		_ = filepath.WalkDir(filepath.Join(folder, name), func(path string, _ fs.DirEntry, _ error) error {
			if language.IsSource(path) {
				paths = append(paths, path)
			}
			return nil
		})
	}
	return paths
}

// FoldersConfiguredBy is the inverse of ConfigurationIn, and covers manifests too. It goes by the path alone, so
// that it can answer for a file that is gone.
func FoldersConfiguredBy(path string) (folders []string) {
	folder, name := filepath.Dir(path), filepath.Base(path)
	if language.IsManifest(name) || isSetUpName(name) {
		folders = append(folders, folder)
	}
	for ; language.IsSource(name) && folder != filepath.Dir(folder); folder = filepath.Dir(folder) {
		for _, support := range append(supportFoldersOf(frameworks), anySupport) {
			if strings.HasSuffix(filepath.ToSlash(folder), "/"+support) {
				folders = append(folders, filepath.Clean(folder[:len(folder)-len(support)]))
			}
		}
	}
	return folders
}

func isSetUpName(name string) bool {
	hasWord := words.ContainsAny(strings.ToLower(name), "config", "conftest", "setup", "base", "fixture")
	return hasWord && language.IsSource(name)
}

func supportFoldersOf(some []*Framework) (folders []string) {
	for _, f := range some {
		folders = append(folders, f.supportFolders...)
	}
	return folders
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
