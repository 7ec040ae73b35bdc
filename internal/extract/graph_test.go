package extract

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"
)

// describeAlone returns what a file's locators are when it is the only one that is read.
func describeAlone(input Input) (described []string) {
	for _, l := range Read([]Input{input}, nil)[0].Locators {
		described = append(described, fmt.Sprint(l, l.Framework, l.TestIDAttribute, l.Settings.CustomEngines, l.Settings.Defaults.String()))
	}
	return described
}

func dependsOn(file, path string) bool {
	file, _ = filepath.Abs(file)
	path, _ = filepath.Abs(path)
	return len(NewGraph([]string{path}).Dependencies(file)) > 0
}

// A file whose loss changes the locators of another must be a dependency of it, both before and after it is deleted.
func TestGraphHasEveryFileThatChangesALocator(t *testing.T) {
	paths, _ := filepath.Glob("testdata/*.txtar")
	for _, path := range paths {
		archive, err := txtar.ParseFile(path)
		if err != nil {
			t.Fatal(err)
		}
		t.Run(filepath.Base(path), func(t *testing.T) {
			for _, input := range unpack(t, archive) {
				for _, other := range archive.Files {
					if other.Name != input.Text.Name {
						compareWithout(t, input, other)
					}
				}
			}
		})
	}
}

func compareWithout(t *testing.T, input Input, other txtar.File) {
	t.Helper()
	with, before := describeAlone(input), dependsOn(input.Text.Name, other.Name)
	if err := os.Remove(other.Name); err != nil {
		t.Fatal(err)
	}
	without, after := describeAlone(input), dependsOn(input.Text.Name, other.Name)
	if err := os.WriteFile(other.Name, other.Data, 0o600); err != nil {
		t.Fatal(err)
	}
	if isKnown := before && after; !isKnown && !slices.Equal(with, without) {
		t.Errorf("%s depends on %s; the graph says %t with it, and %t without", input.Text.Name, other.Name, before, after)
	}
}

func TestGraphTellsDependenciesFromOtherFiles(t *testing.T) {
	unpack(t, txtar.Parse([]byte(`
-- .git/HEAD --
-- e2e/a.spec.ts --
import { SAVE } from './names'
-- e2e/names/index.ts --
export * from './cart'
export * from './index'
-- playwright.config.ts --
import { ID } from './id'
export default { use: { testIdAttribute: ID } }
-- vite.config.ts --
import './src/main'
-- vitest.config.ts --
export default { test: { setupFiles: './tools/before.ts' } }
-- tools/before.ts --
import './one'
-- tools/one.ts --
import './far'
`)))
	for path, want := range map[string]bool{
		"e2e/names/cart.ts":           true,
		"e2e/names.ts":                true,
		"id.ts":                       true,
		"e2e/playwright.config.js":    true,
		"cypress/support/deep/add.js": true,
		"tools/before.ts":             true,
		"tools/one.ts":                true,
		"tools/far.ts":                false,
		"package.json":                true,
		"e2e/names/index.js":          false,
		"e2e/cart.ts":                 false,
		"src/main.ts":                 false,
		"other/playwright.config.ts":  false,
	} {
		if got := dependsOn("e2e/a.spec.ts", path); got != want {
			t.Errorf("%s: got %t, want %t", path, got, want)
		}
	}
}
