// Package check drives a check: it finds the files and their pages, runs the
// rules, applies fixes, and gathers a report.
package check

import (
	"cmp"
	"context"
	"path/filepath"
	"runtime"
	"slices"

	"github.com/dgx-lint/dgx-lint/internal/base/source"
	"github.com/dgx-lint/dgx-lint/internal/finding"
	"github.com/dgx-lint/dgx-lint/internal/jsonfile/jsondoc"
	"github.com/dgx-lint/dgx-lint/internal/lint"
	"github.com/dgx-lint/dgx-lint/internal/project/config"
	"github.com/dgx-lint/dgx-lint/rules"
)

// Checker checks single files. It is safe to use from many goroutines.
type Checker struct {
	Source  Source
	Configs *config.Finder
	// Given replaces the pages of every file, if it has any.
	Given []config.Page
	// Everywhere resolves every key on every page, for a grid or a hover.
	Everywhere bool

	// slots bounds the pages in flight.
	slots chan struct{}
}

// NewChecker returns a checker that opens pages from a source.
func NewChecker(pages Source, configs *config.Finder) *Checker {
	return &Checker{Source: pages, Configs: configs, slots: make(chan struct{}, runtime.GOMAXPROCS(0))}
}

// File is one checked file.
type File struct {
	Input    lint.Input
	Config   *config.Config
	Pages    []config.Page
	Findings []finding.Finding
	Tally

	checker *Checker
}

// Tally is what the check of a file covered.
type Tally struct {
	// Keys counts the file's keys or steps, and KeysOnPages those that were checked against a page.
	Keys, KeysOnPages int
	// Wins counts the keys by what found them.
	Wins map[string]int
	// Used has an identity for each page that could be used.
	Used []string
	// Notes say what bears on the findings, and Failures which pages could not be used.
	Notes    []string
	Failures []error
}

// used records how a page fared.
func (t *Tally) used(page config.Page, notes []string, err error) {
	if err != nil {
		t.Failures = append(t.Failures, err)
		return
	}
	t.Used = append(t.Used, cmp.Or(page.Snapshot, page.Name))
	for _, note := range notes {
		t.Notes = append(t.Notes, cmp.Or(page.Snapshot, page.Name)+": "+note)
	}
}

// PagesOf returns a file's configuration, and those of its pages that the source has.
func (c *Checker) PagesOf(file string) (*config.Config, []config.Page, error) {
	project, err := c.Configs.For(file)
	if err != nil {
		return nil, nil, err
	}
	pages, err := project.Pages(file, c.Given)
	return project, slices.DeleteFunc(pages, func(page config.Page) bool { return !c.Source.Has(page) }), err
}

// File checks a file's text. It returns nil for JSON of no kind that it knows,
// unless the file is named as one to check, by the caller or by the configuration.
func (c *Checker) File(ctx context.Context, text *source.File, named bool) (*File, error) {
	doc, err := jsondoc.Parse(text)
	if err != nil {
		return nil, err
	}
	project, err := c.Configs.For(text.Name)
	if err != nil {
		return nil, err
	}
	kind := kindOf(doc, named || project.Names(text.Name))
	if kind.name == "" {
		return nil, nil
	}
	_, pages, err := c.PagesOf(text.Name)
	if err != nil {
		return nil, err
	}
	root := cmp.Or(project.Dir, config.Repository(filepath.Dir(text.Name)), ".")
	f := &File{
		Input:  lint.Input{Document: doc, Kind: kind.name, Path: config.Relative(root, text.Name), Settings: project.Settings},
		Config: project, Pages: pages, Tally: Tally{Wins: map[string]int{}}, checker: c,
	}
	if err := kind.examine(ctx, f); err != nil {
		return nil, err
	}
	f.Findings = rules.Run(f.Input)
	f.maskLive()
	return f, nil
}
