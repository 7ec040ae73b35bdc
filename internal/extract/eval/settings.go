package eval

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/dgx-lint/dgx-lint/internal/base/memo"
	"github.com/dgx-lint/dgx-lint/internal/base/source"
	"github.com/dgx-lint/dgx-lint/internal/base/words"
	"github.com/dgx-lint/dgx-lint/internal/extract/language"
	"github.com/dgx-lint/dgx-lint/internal/extract/module"
	"github.com/dgx-lint/dgx-lint/internal/extract/syntax"
	"github.com/dgx-lint/dgx-lint/internal/locator"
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
	// Defaults are the options that a search has unless it gives them itself.
	Defaults call.Value

	// commands are those that the project adds to the framework, and overwritten the names of those that it replaces.
	commands    *commands
	overwritten []string
	// projects are those of a folder. A file's settings have chosen among them.
	projects []project
	// isSetByFile says that the file itself may set more.
	isSetByFile bool
}

func (e *Evaluator) setDefault(settings *Settings, name string, x expression) {
	option := e.argumentValue(x)
	option.Name = name
	settings.Defaults = call.Value{Kind: call.Object, Items: append(slices.Clip(settings.Defaults.Items), option)}
}

// scope is a framework in a file or a folder.
type scope struct {
	framework *Framework
	path      string
}

// setIn is a scope, or one test or group of tests in it.
type setIn struct {
	scope
	group source.Span
}

// settingsAt returns what a file sets for the test of an expression, on top of what its folder has.
func (e *Evaluator) settingsAt(x expression, f *Framework) Settings {
	file := x.frame.file
	inherited := memo.Get(&e.settings, setIn{scope: scope{f, file.Path}}, func() Settings {
		settings := e.settingsUnder(filepath.Dir(file.Path), f)
		settings.chooseProject(file.Path)
		settings.Language, settings.isSetByFile = file.Language, words.ContainsAny(file.Source.Text, f.settingWords...)
		return settings
	})
	if !inherited.isSetByFile {
		return inherited
	}
	group := x.Node
	for group.Parent != nil && !isTestOrGroup(group) {
		group = group.Parent
	}
	return memo.Get(&e.settings, setIn{scope{f, file.Path}, group.Span}, func() Settings {
		e.readSettings(topOf(file).with(group), f, &inherited)
		return inherited
	})
}

func isTestOrGroup(n *syntax.Node) bool {
	switch n.Callee() {
	case "describe", "context", "it", "specify", "test", "only", "skip", "serial", "parallel":
		return len(n.Items) > 0 && n.Items[len(n.Items)-1].Is(syntax.Function)
	}
	return false
}

// settingsUnder returns what the files of a folder set, on top of what those above it do.
func (e *Evaluator) settingsUnder(folder string, f *Framework) Settings {
	return memo.Get(&e.settings, setIn{scope: scope{f, folder}}, func() (settings Settings) {
		if folders := e.loader.Folders(folder); len(folders) > 1 {
			settings = e.settingsUnder(folders[1], f)
		}
		for _, path := range setUpFiles(e.loader, folder, f) {
			e.readSettings(topOf(e.loader.File(path)), f, &settings)
		}
		return settings
	})
}

// readSettings reads what a file sets for one test or group, or at its root for any. What runs after tests only undoes.
func (e *Evaluator) readSettings(group expression, f *Framework, settings *Settings) {
	root := group.frame.file.Root
	root.Walk(func(n *syntax.Node) bool {
		isForOthers := group.Node != root && isTestOrGroup(n) && !n.Holds(group.Node)
		if isForOthers || slices.Contains([]string{"after", "afterEach", "afterAll"}, n.Callee()) {
			return false
		}
		f.readSetting(e, group.with(n), settings)
		return true
	})
}

// ConfigurationIn returns the source files whose settings hold in a folder and below it, or that may import some, and
// the watched paths by which a runner's configuration may come to more.
func ConfigurationIn(loader *module.Loader, folder string) (files, watched []string) {
	named, runners := configurationsIn(loader, folder)
	imported, watched := importedBy(loader, runners)
	return append(withSettings(loader, append(named, imported...), frameworks...), sourcesUnder(folder, supportFoldersOf(frameworks)...)...), watched
}

// importedBy follows the imports of runners' configurations to a set-up file and its own. Further on they reach the whole application.
func importedBy(loader *module.Loader, runners []string) (imported, watched []string) {
	const mostSteps = 2
	last := runners
	for range mostSteps {
		var next []string
		for _, path := range last {
			files, tried := loader.Imports(path)
			next, watched = append(next, files...), append(watched, tried...)
		}
		slices.Sort(next)
		last = slices.Compact(next)
		imported = slices.Concat(last, imported) // What imports a file overrides it.
	}
	return imported, watched
}

// configurationsIn returns the files of a folder that are named as if they set up tests. It returns again those that
// configure a runner, which may take settings from what they import or name.
func configurationsIn(loader *module.Loader, folder string) (named, runners []string) {
	entries, _ := os.ReadDir(folder) // A folder that cannot be read sets nothing.
	for _, entry := range entries {
		name := entry.Name()
		if !isSetUpName(name) && !language.IsRunnerJSON(name) {
			continue
		}
		path := filepath.Join(folder, name)
		named = append(named, path)
		if isPlaywrights(path) || loader.Mentions(path, language.SetUpOptions...) {
			runners = append(runners, path)
		}
	}
	return named, runners
}

func isPlaywrights(path string) bool { return strings.HasPrefix(filepath.Base(path), "playwright") }

// setUpFiles returns the files that set up a framework for the tests of a folder. Of two, the later counts.
func setUpFiles(loader *module.Loader, folder string, f *Framework) []string {
	if f.readSetting == nil {
		return nil
	}
	named, runners := configurationsIn(loader, folder)
	isForAnother := func(runner string) bool { return isPlaywrights(runner) != (f.dialect == locator.Playwright) }
	imported, _ := importedBy(loader, slices.DeleteFunc(runners, isForAnother))
	// A framework's own support files may import its commands from anywhere.
	support := loader.Reach(sourcesUnder(folder, f.supportFolders...)...)
	return withSettings(loader, slices.Concat(imported, named, support, sourcesUnder(folder, anySupport)), f)
}

// withSettings keeps the source files that mention a setting of one of some frameworks.
func withSettings(loader *module.Loader, paths []string, of ...*Framework) []string {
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
	if language.IsManifest(name) || language.IsRunnerJSON(name) || isSetUpName(name) {
		folders = append(folders, folder)
	}
	for ; language.IsSource(name) && folder != filepath.Dir(folder); folder = filepath.Dir(folder) {
		for _, support := range supportFoldersOf(frameworks) {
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
