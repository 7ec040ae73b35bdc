package config

import (
	"cmp"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/dgx-lint/dgx-lint/internal/base/disk"
)

// Absolute is filepath.Abs. With no working directory it leaves the path, which then fails where it is opened.
func Absolute(path string) string {
	if absolute, err := filepath.Abs(path); err == nil {
		return absolute
	}
	return path
}

// Relative returns a path from a folder, with slashes.
func Relative(dir, path string) string {
	if relative, err := filepath.Rel(Absolute(dir), Absolute(path)); err == nil {
		path = relative
	}
	return filepath.ToSlash(path)
}

// FromWorkingDir returns a path as reports name it.
func FromWorkingDir(path string) string { return filepath.FromSlash(Relative(".", path)) }

// Within reports whether a path is a folder or lies in it.
func Within(dir, path string) bool { return filepath.IsLocal(Relative(dir, path)) }

// Holds is a quick Within for two absolute paths.
func Holds(dir, path string) bool {
	rest, ok := strings.CutPrefix(path, dir)
	return ok && (rest == "" || os.IsPathSeparator(rest[0]) || os.IsPathSeparator(dir[len(dir)-1]))
}

// slashed lets a configuration that was written on Windows serve everywhere.
func slashed(pattern string) string { return path.Clean(strings.ReplaceAll(pattern, `\`, "/")) }

func isGlob(pattern string) bool { return strings.ContainsAny(pattern, "*?[{") }

// globOf lets brackets also stand for themselves, since frameworks name folders after routes, as in app/[id].
func globOf(pattern string) string {
	names := strings.Split(slashed(pattern), "/")
	for i, name := range names {
		if strings.Contains(name, "[") && !strings.ContainsAny(name, "{,}") {
			names[i] = "{" + strings.ReplaceAll(name, "[", `\[`) + "," + name + "}"
		}
	}
	return strings.Join(names, "/")
}

// glob returns the files that a pattern matches from a folder, in order.
func glob(dir, pattern string) []string {
	base, pattern := doublestar.SplitPattern(globOf(pattern))
	if !filepath.IsAbs(base) {
		base = filepath.Join(dir, base)
	}
	// The only error is a bad pattern, which matches nothing.
	matches, _ := doublestar.Glob(os.DirFS(base), pattern, doublestar.WithFilesOnly(), doublestar.WithNoFollow())
	matches = slices.DeleteFunc(matches, func(match string) bool { return strings.Contains("/"+match, "/node_modules/") })
	for i, match := range matches {
		matches[i] = filepath.Join(base, filepath.FromSlash(match))
	}
	slices.Sort(matches)
	return slices.Compact(matches)
}

// pattern is a path or glob of the configuration, ready to be held against many files.
type pattern struct {
	// path is absolute: the file or folder that is named, or where a glob starts.
	path string
	// glob is "" for a plain path.
	glob string
}

func (c *Config) patterns(texts []string) []pattern {
	patterns := make([]pattern, len(texts))
	for i, text := range texts {
		if path := c.resolve(text); isGlob(text) && !exists(path) {
			patterns[i] = pattern{path: Absolute(c.Dir), glob: globOf(text)}
		} else {
			patterns[i] = pattern{path: Absolute(path)}
		}
	}
	return patterns
}

// anyMatches reports whether some pattern names a file, or a folder above it.
func anyMatches(patterns []pattern, absolute string) bool {
	return slices.ContainsFunc(patterns, func(p pattern) bool {
		if p.glob == "" {
			return Holds(p.path, absolute)
		}
		return doublestar.MatchUnvalidated(p.glob, Relative(p.path, absolute))
	})
}

// Ignores reports whether searches pass over a file or folder.
func (c *Config) Ignores(path string) bool {
	return len(c.ignore) > 0 && anyMatches(c.ignore, Absolute(path))
}

// IsJSON reports whether a file's name says that it is JSON.
func IsJSON(path string) bool { return strings.EqualFold(filepath.Ext(path), ".json") }

// IsSnapshot reports whether a file's name says that it is a saved page.
func IsSnapshot(path string) bool {
	return slices.Contains([]string{".html", ".htm", ".xhtml", ".xht", ".mhtml", ".mht"}, strings.ToLower(filepath.Ext(path)))
}

// Walk returns the wanted files under a folder, in order. It enters no link to
// a folder, so it ends, and no folder that is hidden or holds other people's files.
func Walk(dir string, wanted func(path string) bool) ([]string, error) {
	return walk(dir, func(name string, entry fs.DirEntry) bool {
		path := filepath.Join(dir, name)
		return entry.IsDir() || wanted(path) && disk.IsRegular(path)
	})
}

// walk asks takes about each file and folder, by its name from dir.
func walk(dir string, takes func(name string, entry fs.DirEntry) bool) (files []string, err error) {
	err = fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return &fs.PathError{Op: "read", Path: filepath.Join(dir, name), Err: disk.Cause(err)}
		case name == ".":
		case entry.IsDir():
			if isForeign(filepath.Join(dir, name)) || !takes(name, entry) {
				return fs.SkipDir
			}
		case takes(name, entry):
			files = append(files, filepath.Join(dir, name))
		}
		return nil
	})
	return files, err
}

// isForeign goes by a folder's name. Among tests, vendor is a part of what they test.
func isForeign(folder string) bool {
	name, parent := filepath.Base(folder), filepath.Dir(folder)
	if name == "vendor" {
		steps := strings.Split(strings.ToLower(Relative(cmp.Or(Repository(parent), "."), parent)), "/")
		return !slices.ContainsFunc(steps, func(step string) bool {
			return slices.Contains([]string{"e2e", "test", "tests", "spec", "specs", "cypress", "playwright"}, step)
		})
	}
	return strings.HasPrefix(name, ".") || name == "node_modules" || strings.HasSuffix(name, "_files")
}

// IsFolder follows links.
func IsFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

// Confine refuses a file that lies outside the Git repository around dir once links are followed.
// A pull request can change both the configuration and links, and reports quote what is read.
func Confine(dir, file string) error {
	repository := Repository(dir)
	if repository == "" {
		return nil
	}
	if inside, err := disk.Holds(repository, file); err == nil && !inside {
		return fmt.Errorf("%s: the file lies outside the repository; name it on the command line to use it", file)
	}
	return nil
}
