// Package config reads dgx-lint.json, and says which pages a map is checked against.
package config

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/dgx-lint/dgx-lint/internal/base/guess"
	"github.com/dgx-lint/dgx-lint/internal/base/memo"
	"github.com/dgx-lint/dgx-lint/internal/base/words"
	"github.com/dgx-lint/dgx-lint/internal/jsonfile/jsondoc"
	"github.com/dgx-lint/dgx-lint/internal/jsonfile/validate"
	"github.com/dgx-lint/dgx-lint/internal/keys/predict"
	"github.com/dgx-lint/dgx-lint/rules"
	"github.com/dgx-lint/dgx-lint/schema"
)

// FileName is the name of the configuration file.
const FileName = "dgx-lint.json"

// Config is a project's configuration. The zero value is that of no project.
type Config struct {
	// Path is the file and Dir its folder, the root of the project.
	Path, Dir string
	Document  *jsondoc.Document
	Bindings  []Binding
	Settings  rules.Settings
	// Baseline is a path from the working directory, and FailOn a level; either may be "".
	Baseline, FailOn string

	ignore []pattern
	// application has the paths and globs of the files that draw the pages.
	application []pattern
	listed      memo.Shared[map[string][]string]
}

// Binding is one entry of "maps" or of "sources".
type Binding struct {
	// Files are paths or globs from Config.Dir.
	Files []string
	// Pages is nil where pages are found by each file's name.
	Pages []Page
	// Runtime is "" unless the entry names one.
	Runtime predict.Runtime

	patterns, pagePatterns []pattern

	isSource        bool
	testIDAttribute string
	// usedBy has the paths and globs of the code that asks for the keys of its maps.
	usedBy []string
}

// Load reads a configuration. Any mistake fails it, since a misspelt field would unbind pages silently.
// It may give levels to the built-in rules, and to the others that are named.
func Load(path string, otherRules ...string) (*Config, error) {
	doc, err := jsondoc.Load(path)
	if err != nil {
		return nil, err
	}
	if err := firstMistake(doc); err != nil {
		return nil, err
	}
	root := doc.Root
	c := &Config{Path: path, Dir: filepath.Dir(path), Document: doc, FailOn: root.Get("failOn").Str()}
	c.ignore = c.patterns(root.Get("ignore").Strings())
	c.application = c.patterns(root.Get("application").Strings())
	c.Baseline = c.resolve(root.Get("baseline").Str())
	for _, entry := range slices.Concat(root.Get("maps").Elements(), root.Get("sources").Elements()) {
		binding, err := c.readBinding(entry)
		if err != nil {
			return nil, err
		}
		c.Bindings = append(c.Bindings, binding)
	}
	return c, errors.Join(c.readSettings(root, otherRules), c.checkGlobs(root.Get("ignore")), c.checkGlobs(root.Get("application")))
}

func firstMistake(doc *jsondoc.Document) error {
	if err := doc.Err(); err != nil {
		return err
	}
	if len(doc.Duplicates) > 0 {
		later := doc.Duplicates[0].Later
		return doc.ErrorAt(later.NameSpan(), words.Quote(later.Name)+" appears twice", "")
	}
	if problems := validate.Check(schema.JSONSchema("config"), doc.Root); len(problems) > 0 {
		return doc.ErrorAt(problems[0].Span, problems[0].Message, problems[0].Help)
	}
	return nil
}

func (c *Config) readSettings(root *jsondoc.Value, otherRules []string) error {
	c.Settings = rules.Settings{
		Levels:            map[string]rules.Severity{},
		MinStabilityScore: root.Get("minStabilityScore").OptionalNumber(),
		BannedTypes:       root.Get("banned").Get("types").Strings(),
		BannedAttributes:  root.Get("banned").Get("attributes").Strings(),
	}
	for level := range root.Get("rules").Members() {
		if rules.Lookup(level.Name) == nil && !slices.Contains(otherRules, level.Name) {
			return c.Document.ErrorAt(level.NameSpan(), "there is no rule "+words.Quote(level.Name), guess.Help(level.Name, rules.IDs()))
		}
		c.Settings.Levels[level.Name], _ = rules.ParseSeverity(level.Text)
	}
	return nil
}

func (c *Config) readBinding(entry *jsondoc.Value) (Binding, error) {
	b := Binding{Files: entry.Get("files").Strings(), Runtime: predict.Runtime(entry.Get("runtime").Str())}
	b.patterns = c.patterns(b.Files)
	b.isSource = entry.Parent.Name == "sources"
	b.testIDAttribute = entry.Get("testIdAttribute").Str()
	b.usedBy = entry.Get("usedBy").Strings()
	if entry.Get("pages") != nil {
		b.Pages = []Page{}
	}
	names := map[string]bool{}
	for _, v := range entry.Get("pages").Elements() {
		page := Page{
			Name: v.Get("name").Str(), Snapshot: c.resolve(v.Get("snapshot").Str()), URL: v.Get("url").Str(),
			Keys: v.Get("keys").Strings(), Tags: v.Get("tags").Strings(), Root: c.Dir, Node: v,
		}
		if names[page.Name] && page.Name != "" {
			return b, c.Document.ErrorAt(v.Get("name").Span(), fmt.Sprintf("two pages are named %s", words.Quote(page.Name)), "")
		}
		if err := c.checkGlob(v.Get("snapshot")); err != nil {
			return b, err
		}
		if page.Snapshot != "" {
			b.pagePatterns = append(b.pagePatterns, c.patterns([]string{v.Get("snapshot").Str()})...)
		}
		names[page.Name] = true
		b.Pages = append(b.Pages, page)
	}
	return b, errors.Join(c.checkGlobs(entry.Get("files")), c.checkGlobs(entry.Get("usedBy")))
}

func (c *Config) checkGlobs(list *jsondoc.Value) error {
	for _, pattern := range list.Elements() {
		if err := c.checkGlob(pattern); err != nil {
			return err
		}
	}
	return nil
}

// checkGlob accepts nil. It bounds the choices in a glob, since the time to match is their product.
func (c *Config) checkGlob(v *jsondoc.Value) error {
	const maxChoices = 16
	switch text := slashed(v.Str()); {
	case !isGlob(text) || exists(c.resolve(text)):
	case !doublestar.ValidatePattern(globOf(text)):
		return c.Document.ErrorAt(v.Span(), words.Quote(v.Text)+" is not a valid glob", "")
	case strings.Count(text, "{")+strings.Count(text, ",")+2*strings.Count(text, "**") > maxChoices:
		return c.Document.ErrorAt(v.Span(), "the glob is over the limit of 16 choices", "write it as several")
	}
	return nil
}

// resolve turns a path of the configuration into one from the working directory; "" stays.
func (c *Config) resolve(path string) string {
	if path == "" || filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(c.Dir, filepath.FromSlash(slashed(path)))
}

// Find returns the path of the configuration nearest above a folder, or "". It does not leave a Git repository.
func Find(dir string) string {
	found := upwards(dir, func(dir string) bool { return exists(filepath.Join(dir, FileName)) || isRepository(dir) })
	if path := filepath.Join(found, FileName); found != "" && exists(path) {
		return FromWorkingDir(path)
	}
	return ""
}

// Repository returns the absolute root of the Git repository that holds a folder, or "".
func Repository(dir string) string { return upwards(dir, isRepository) }

func isRepository(dir string) bool { return exists(filepath.Join(dir, ".git")) }

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

func upwards(dir string, found func(dir string) bool) string {
	for dir = Absolute(dir); !found(dir); dir = filepath.Dir(dir) {
		if dir == filepath.Dir(dir) {
			return ""
		}
	}
	return dir
}
