// Package check drives a check: it finds the files and their pages, runs the
// rules, applies fixes, and gathers a report.
package check

import (
	"context"
	"os"
	"runtime"

	"github.com/dgx-lint/dgx-lint/internal/base/memo"
	"github.com/dgx-lint/dgx-lint/internal/base/source"
	"github.com/dgx-lint/dgx-lint/internal/evidence"
	"github.com/dgx-lint/dgx-lint/internal/extract"
	"github.com/dgx-lint/dgx-lint/internal/jsonfile/jsondoc"
	"github.com/dgx-lint/dgx-lint/internal/keys/keyset"
	"github.com/dgx-lint/dgx-lint/internal/keys/predict"
	"github.com/dgx-lint/dgx-lint/internal/keys/site"
	"github.com/dgx-lint/dgx-lint/internal/pages"
	"github.com/dgx-lint/dgx-lint/internal/project/baseline"
	"github.com/dgx-lint/dgx-lint/internal/project/bindings"
	"github.com/dgx-lint/dgx-lint/internal/project/config"
	"github.com/dgx-lint/dgx-lint/resolve"
	"github.com/dgx-lint/dgx-lint/rules"
	"github.com/dgx-lint/dgx-lint/schema"
)

// Checker checks single files. It is safe to use from many goroutines.
type Checker struct {
	Source  pages.Source
	Configs *config.Finder
	// Given replaces the pages of every file, if it has any.
	Given []config.Page
	// Rules are run besides the built-in ones.
	Rules []*rules.Rule
	// Runtime and Replayer replace those of every map and recording, unless they are "".
	Runtime  predict.Runtime
	Replayer string
	// Coverage keeps what the HTML report shows of keys and pages.
	Coverage bool
	// Baseline replaces that of every project, unless it is "". SkipsAccepted looks for no fix to what it accepts.
	Baseline      string
	SkipsAccepted bool

	Against
	// Surroundings may be shared with other checkers while no file changes.
	Surroundings *Surroundings

	// secretsOfRun masks those of the traces that are checked, in every file. It is nil without traces.
	secretsOfRun func(string) string
	// slots bounds the pages in flight.
	slots chan struct{}
	// These are read once for all the files of a run.
	baselines     memo.Shared[*baseline.Baseline]
	bindings      memo.Shared[*bindings.Follower]
	bindingsNear  memo.Shared[[]string]
	bindingsBelow memo.Shared[[]string]
}

// NewChecker returns a checker that opens pages from a source.
func NewChecker(from pages.Source, configs *config.Finder) *Checker {
	return &Checker{Source: from, Configs: configs, Surroundings: &Surroundings{}, slots: make(chan struct{}, runtime.GOMAXPROCS(0))}
}

// File is one file that has been read, and after Check, what was found in it.
type File struct {
	*site.File
	// Document is nil unless the file is JSON.
	Document *jsondoc.Document
	// Code is nil unless the file is source code.
	Code *extract.File
	// Bundles has what a recording holds of each of its keys, and Tiers are those that replay it.
	Bundles []*schema.Bundle
	Tiers   []resolve.Tier
	Config  *config.Config
	Pages   []config.Page

	Evidence *evidence.Evidence
	Findings []rules.Finding
	Tally

	checker *Checker
	// sought has the files that were looked for to learn its pages, whether they are there or not.
	sought []string
	// visited has the pages that a flow has come to.
	visited []config.Page
	pageRules
}

// pageRules say how one kind of file is held against its pages, where that is not as for a map. Each may be nil.
type pageRules struct {
	// binds returns the test of whether a key must hold on a page, or nil if none must.
	binds func(config.Page) func(*keyset.Key) bool
	// admits reports whether a key that no page binds is looked for on a page.
	admits func(*File, config.Page, *keyset.Key) bool
	// resolve replaces ordered fallback.
	resolve evidence.ResolveFunc
	// examine replaces resolving every key on the file's pages.
	examine func(context.Context, *File) error
}

// PagesOf returns a file's configuration, and the pages that the source has for it.
func (c *Checker) PagesOf(file string) (*config.Config, []config.Page, error) {
	project, err := c.Configs.For(file)
	if err != nil {
		return nil, nil, err
	}
	configured, err := project.Pages(file, c.Given)
	if err != nil {
		return nil, nil, err
	}
	var found []config.Page
	for _, entry := range configured {
		several, err := c.Source.Pages(entry)
		if err != nil {
			return nil, nil, err
		}
		found = append(found, several...)
	}
	return project, found, nil
}

// Read parses a file's text and compiles its locators. It returns nil for a file of no kind
// that it knows, unless the file is named as one to check, by the caller or by the configuration.
func (c *Checker) Read(text *source.File, named bool) (*File, error) {
	project, err := c.Configs.For(text.Name)
	if err != nil {
		return nil, err
	}
	if extract.IsSource(text.Name) {
		return c.readLoneCode(text, project, named)
	}
	f := &File{Config: project, checker: c}
	if err := f.readJSON(text, named || project.Names(text.Name)); err != nil || f.File == nil {
		return nil, err
	}
	if _, f.Pages, err = c.PagesOf(text.Name); err != nil {
		return nil, err
	}
	return f, nil
}

// File reads and checks a file's text. It returns nil where Read does.
func (c *Checker) File(ctx context.Context, text *source.File, named bool) (*File, error) {
	f, err := c.Read(text, named)
	if f == nil {
		return nil, err
	}
	if err := f.Check(ctx); err != nil {
		return nil, err
	}
	return f, nil
}

// Check resolves the file's keys on its pages, and runs the rules.
func (f *File) Check(ctx context.Context) error {
	f.Tally = Tally{Total: len(f.Keys.Keys), Wins: map[string]int{}}
	for _, entry := range f.Pages {
		f.Inputs = append(f.Inputs, entry.Snapshot)
	}
	if err := f.meetUsers(); err != nil {
		return err
	}
	examine := gather
	if f.examine != nil {
		examine = f.examine
	}
	if err := examine(ctx, f); err != nil {
		return err
	}
	f.noteMissingPage()
	f.judge()
	return nil
}

// addProblems adds to those that the reader of the file has found.
func (f *File) addProblems(more ...site.Problem) {
	earlier := f.Problems
	f.Problems = func() []site.Problem {
		if earlier == nil {
			return more
		}
		return append(earlier(), more...)
	}
}

// ReadAhead starts to parse the one saved page that is given for a file, while the caller reads the file.
func (c *Checker) ReadAhead(ctx context.Context, file string) {
	if len(c.Given) != 1 || pages.IsTrace(c.Given[0].Snapshot) {
		return
	}
	// A pipe can be read only once.
	if info, err := os.Stat(c.Given[0].Snapshot); err != nil || !info.Mode().IsRegular() {
		return
	}
	if _, given, err := c.PagesOf(file); err == nil && len(given) == 1 {
		go c.Source.Offline().Open(ctx, given[0]) //nolint:errcheck // The next Open gives the same error.
	}
}
