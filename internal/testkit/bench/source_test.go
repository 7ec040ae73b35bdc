//go:build unix

package bench

import (
	"encoding/json"
	"flag"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"
)

var tests = flag.String("tests", "", "a folder of Playwright tests in TypeScript")

// eslintConfig has the plugin's recommended rules, and no rule that needs types. It is filled with the module's root.
const eslintConfig = `
import { createRequire } from 'node:module';
const require = createRequire(%q);
export default [{
  ...require('eslint-plugin-playwright').configs['flat/recommended'],
  files: ['**/*.ts', '**/*.tsx'],
  languageOptions: { parser: require('@typescript-eslint/parser') },
}];
`

// BenchmarkSource checks a folder of tests. ESLint is given only the files in which dgx-lint has found a locator.
func BenchmarkSource(b *testing.B) {
	if *tests == "" {
		b.Skip("scripts/bench --tests runs this on a folder")
	}
	binary := build(b)
	files := filesWithLocators(b, binary)
	root, _ := filepath.Abs("../../..")
	config := filepath.Join(b.TempDir(), "eslint.config.mjs")
	if err := os.WriteFile(config, fmt.Appendf(nil, eslintConfig, filepath.Join(root, "package.json")), 0o600); err != nil {
		b.Fatal(err)
	}
	size := func(file string) int { return len(read(b, filepath.Join(*tests, file))) }
	slices.SortFunc(files, func(a, b string) int { return size(a) - size(b) })
	commands := map[string][]string{
		"1 dgx-lint, all":                   {binary, "--source", "."},
		"2 dgx-lint, one file, the median":  {binary, "--source", "--changed", files[len(files)/2]},
		"3 dgx-lint, one file, the largest": {binary, "--source", "--changed", files[len(files)-1]},
		"4 ESLint":                          append([]string{filepath.Join(root, "node_modules/.bin/eslint"), "--no-inline-config", "--config", config}, files...),
	}
	names := slices.Sorted(maps.Keys(commands))
	seconds, megabytes := map[string][]float64{}, map[string]float64{}
	for range 3 {
		for _, name := range names {
			cmd := exec.CommandContext(b.Context(), commands[name][0], commands[name][1:]...)
			cmd.Dir = *tests
			run := measure(b, cmd)
			seconds[name], megabytes[name] = append(seconds[name], run.seconds), max(megabytes[name], run.megabytes)
		}
	}
	table := newTable(fmt.Sprintf("%d files\tms\tpeak MB\ttimes faster than ESLint\t", len(files)))
	for _, name := range names {
		ours := median(seconds[name])
		fmt.Fprintf(table, "%s\t%.0f\t%.0f\t%.1f\t\n", name, 1000*ours, megabytes[name], median(seconds["4 ESLint"])/ours)
	}
	table.Flush()
}

func filesWithLocators(b *testing.B, binary string) (files []string) {
	b.Helper()
	cmd := exec.CommandContext(b.Context(), binary, "locators", ".", "--format", "json")
	cmd.Dir = *tests
	output, err := cmd.Output()
	var list struct{ Locators []struct{ File string } }
	if err != nil || json.Unmarshal(output, &list) != nil || len(list.Locators) == 0 {
		b.Fatalf("%s has no locators: %v", *tests, err)
	}
	for _, l := range list.Locators {
		files = append(files, l.File)
	}
	return slices.Compact(files)
}
