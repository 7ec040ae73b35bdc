//go:build unix

package bench

import (
	"encoding/json"
	"flag"
	"fmt"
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

// BenchmarkSource checks a folder of tests, and then only those of its files that have locators.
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
	eslint := []string{filepath.Join(root, "node_modules/.bin/eslint"), "--no-inline-config", "--config", config}
	rows := []struct {
		name       string
		ours, peer []string
	}{
		{name: "the folder", ours: []string{binary, "--source", "."}, peer: slices.Concat(eslint, []string{"."})},
		{name: fmt.Sprintf("its %d files with locators", len(files)), ours: slices.Concat([]string{binary}, files), peer: slices.Concat(eslint, files)},
		{name: "one changed file, the median", ours: []string{binary, "--source", "--changed", files[len(files)/2]}},
		{name: "one changed file, the largest", ours: []string{binary, "--source", "--changed", files[len(files)-1]}},
	}
	table := newTable("input\tdgx-lint ms\tpeak MB\tESLint ms\ttimes faster\t")
	for _, row := range rows {
		ours := inTests(b, row.ours, rounds)
		fmt.Fprintf(table, "%s\t%.0f\t%.0f\t", row.name, 1000*ours.seconds, ours.megabytes)
		if row.peer != nil {
			peer := inTests(b, row.peer, 1)
			fmt.Fprintf(table, "%.0f\t%.1f\t", 1000*peer.seconds, peer.seconds/ours.seconds)
		}
		fmt.Fprintln(table)
	}
	table.Flush()
}

// inTests returns the median time and the peak memory of a command in the folder of tests.
func inTests(b *testing.B, command []string, runs int) (all cost) {
	b.Helper()
	var seconds []float64
	for range runs {
		cmd := exec.CommandContext(b.Context(), command[0], command[1:]...)
		cmd.Dir = *tests
		run := measure(b, cmd)
		seconds = append(seconds, run.seconds)
		all = cost{seconds: median(seconds), megabytes: max(all.megabytes, run.megabytes)}
	}
	return all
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
