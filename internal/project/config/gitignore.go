package config

import (
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/dgx-lint/dgx-lint/internal/base/disk"
	"github.com/dgx-lint/dgx-lint/internal/base/source"
)

// ignoreRule is one line of a .gitignore.
type ignoreRule struct {
	// dir is the absolute folder of the file, and glob starts there.
	dir, glob           string
	negated, onlyFolder bool
}

func readIgnoreRules(dir string) (rules []ignoreRule) {
	path := filepath.Join(dir, ".gitignore")
	if !disk.IsRegular(path) {
		return nil
	}
	data, _ := source.ReadFile(path) // One that cannot be read ignores nothing.
	for line := range strings.Lines(source.Decode(path, data).Text) {
		rule := ignoreRule{dir: dir}
		line = strings.TrimRight(line, " \r\n")
		line, rule.negated = strings.CutPrefix(line, "!")
		line, rule.onlyFolder = strings.CutSuffix(line, "/")
		const mostStars = 12 // The time to match grows steeply with them.
		if line == "" || line[0] == '#' || strings.Count(line, "*") > mostStars {
			continue
		}
		if !strings.Contains(line, "/") {
			line = "**/" + line
		}
		rule.glob = strings.ReplaceAll(strings.TrimPrefix(line, "/"), "{", `\{`)
		rules = append(rules, rule)
	}
	return rules
}

// isIgnored lets the last rule that fits decide, as Git does.
func isIgnored(rules []ignoreRule, absolute string, isFolder bool) bool {
	for _, rule := range slices.Backward(rules) {
		if !Holds(rule.dir, absolute) || rule.onlyFolder && !isFolder {
			continue
		}
		relative := strings.TrimPrefix(filepath.ToSlash(absolute[len(rule.dir):]), "/")
		glob := rule.glob
		if name, anywhere := strings.CutPrefix(glob, "**/"); anywhere && !strings.Contains(name, "/") {
			glob, relative = name, filepath.Base(absolute)
		}
		if doublestar.MatchUnvalidated(glob, relative) {
			return !rule.negated
		}
	}
	return false
}

// walkUnignored reads each .gitignore itself, for a folder about which Git tells nothing.
func walkUnignored(dir string, wanted func(path string) bool) ([]string, error) {
	root := Absolute(dir)
	rules := readIgnoreRules(root)
	for above, top := root, Repository(root); top != "" && above != top; {
		above = filepath.Dir(above)
		rules = append(readIgnoreRules(above), rules...)
	}
	return walk(dir, func(name string, entry fs.DirEntry) bool {
		absolute := filepath.Join(root, name)
		if !entry.IsDir() {
			return entry.Type().IsRegular() && wanted(filepath.Join(dir, name)) && !isIgnored(rules, absolute, false)
		}
		if entry.Name() == "site-packages" || isIgnored(rules, absolute, true) {
			return false
		}
		rules = append(rules, readIgnoreRules(absolute)...)
		return true
	})
}
