package check

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/dgx-lint/dgx-lint/internal/base/parallel"
	"github.com/dgx-lint/dgx-lint/internal/base/source"
	"github.com/dgx-lint/dgx-lint/internal/evidence/grid"
	"github.com/dgx-lint/dgx-lint/internal/keys/site"
	"github.com/dgx-lint/dgx-lint/internal/pages"
	"github.com/dgx-lint/dgx-lint/internal/project/config"
	"github.com/dgx-lint/dgx-lint/internal/web/secret"
	"github.com/dgx-lint/dgx-lint/report"
	"github.com/dgx-lint/dgx-lint/rules"
)

// Options say what a run checks and changes.
type Options struct {
	// Paths are files and folders; with none, the whole project. A page or a configuration stands for its maps.
	Paths []string
	// Changed says that Paths are changed files of any sort, so that finding nothing to check is no error.
	Changed bool
	// Source takes the source files in folders too, also where they have maps.
	Source bool
	// Traces are zips and folders whose calls are checked. With them, files are checked only if Paths names some.
	Traces []string
	// Buffer, if it is set, is checked in place of any file.
	Buffer *Buffer
	// Fix applies the fixes up to the degree of safety UpTo, and Write saves the fixed files.
	Fix, Write bool
	UpTo       rules.Safety
	// Progress, if it is set, is called from any goroutine as each file is done.
	Progress func(done, total int)
}

// Buffer is a file's content that is not read from the file.
type Buffer struct {
	Name string
	Data []byte
}

// outcome is what is kept of a file once it is checked: neither its tree nor its pages.
type outcome struct {
	// path is "" for a file that is passed over.
	path     string
	config   *config.Config
	findings []rules.Finding
	coverage *grid.Coverage
	scenes   map[string]scene
	// imports are the files in which a part of its locators is written, and edits has the fix of each finding, or nil.
	imports []string
	edits   []*source.Edit
	// isPartial is set if the file may have more findings. With isOfRun, those of its locators were judged that a run used.
	isPartial, isOfRun bool
	Tally
}

// Run checks files, several at once. A file or page that fails is one of the report's Failures, and the rest go on.
func (c *Checker) Run(ctx context.Context, o Options) (*Result, error) {
	b := &batch{Checker: c, Options: o, selection: &selection{}, edited: map[string]*source.File{}}
	defer b.comparing.Wait()
	var ofRun []outcome
	var err error
	if len(o.Traces) > 0 {
		ofRun, err = b.checkTraces(ctx)
	}
	if err == nil && (len(o.Traces) == 0 || len(o.Paths) > 0) {
		err = b.checkFiles(ctx)
	}
	b.outcomes = append(b.outcomes, ofRun...)
	if err := cmp.Or(err, ctx.Err()); err != nil {
		return nil, err
	}
	result := &Result{}
	if o.Fix {
		b.fix(ctx, result)
	}
	result.fill(b.outcomes, b.selection.folders)
	result.Rules, result.Summary.Traces = c.Rules, len(o.Traces)
	result.maskRemarks(c.Mask)
	if result.Coverage != nil {
		b.drawPictures(ctx, result)
	}
	if result.Summary.Files+len(result.Failures)+len(o.Traces) == 0 && !o.Changed {
		err := nothingToCheck(o)
		for _, note := range result.Notes {
			err = errors.Join(err, errors.New(note))
		}
		return nil, err
	}
	return result, ctx.Err()
}

// batch is one run on its way.
type batch struct {
	*Checker
	Options
	selection *selection
	// edited has the texts that are not those on disk, by their absolute paths.
	edited map[string]*source.File
	// outcomes starts with one for each target.
	outcomes  []outcome
	comparing sync.WaitGroup
	// secrets are those of the traces.
	secrets secret.Set
}

// ReadAll reads the maps and the code among some paths, or with none, of the project. It checks nothing.
func (c *Checker) ReadAll(paths []string) (files []*File, err error) {
	o := Options{Paths: paths, Source: true}
	selected, err := selectTargets(c.Configs, o)
	if err != nil {
		return nil, err
	}
	jobs := c.jobsOf(selected.targets, nil)
	err = selected.takeAffected(jobs)
	for i := range jobs {
		f, failed := jobs[i].read()
		switch {
		case jobs[i].isContext:
			continue
		case f == nil:
		case f.Kind == site.Map && f.Unusable() != nil:
			failed = f.Unusable()
		case f.Kind&(site.Map|site.Code) != 0:
			files = append(files, f)
		case jobs[i].given && f.Kind == site.Recording:
			failed = fmt.Errorf("%s is a recording, and heal takes a map; dgx-lint suggest writes one from it", f.Text.Name)
		case jobs[i].given:
			failed = fmt.Errorf("%s is not a selector map", f.Text.Name)
		}
		err = errors.Join(err, failed)
	}
	if err == nil && len(files) == 0 {
		err = nothingToCheck(o)
	}
	return files, err
}

func (b *batch) checkFiles(ctx context.Context) (err error) {
	if err := b.startComparing(); err != nil {
		return err
	}
	if b.Buffer == nil {
		b.selection, err = selectTargets(b.Configs, b.Options)
	} else {
		b.selection.targets = []target{{path: b.Buffer.Name, given: true, named: true}}
		b.edited[config.Absolute(b.Buffer.Name)] = source.Decode(b.Buffer.Name, b.Buffer.Data)
		_, err = b.Configs.For(b.Buffer.Name)
	}
	if err != nil {
		return err
	}
	jobs := b.jobsOf(b.selection.targets, b.edited)
	if err := b.selection.takeAffected(jobs); err != nil {
		return err
	}
	// Changed files need have nothing to do with a live page.
	if err := b.Checker.Source.Prepare(ctx, readers(jobs)); err != nil && (!b.Changed || !errors.Is(err, pages.ErrNoAddress)) {
		return err
	}
	b.outcomes = make([]outcome, len(jobs))
	b.checkJobs(ctx, jobs)
	return nil
}

// startComparing refuses a base that Git lacks, and has the change read while the tests are.
func (b *batch) startComparing() error {
	first := filepath.Join(".", config.FileName)
	if len(b.Paths) > 0 && !b.Changed {
		first = filepath.Join(b.Paths[0], config.FileName)
	}
	if b.Since != "" || b.Application != "" {
		if _, err := b.comparisonFor(&config.Config{}, first); err != nil {
			return err
		}
	}
	b.comparing.Go(func() { b.mayBreak(first) })
	return nil
}

func (b *batch) checkJobs(ctx context.Context, jobs []job) {
	var done atomic.Int64
	parallel.Each(parallel.Cores(), len(jobs), func(_, i int) {
		switch j := &jobs[i]; {
		case ctx.Err() != nil, j.isSettled:
		case !j.isContext:
			b.outcomes[i] = b.checkJob(ctx, j)
		case b.Changed && b.mayBreak(j.path):
			b.outcomes[i] = b.checkForBreaks(j)
		}
		jobs[i] = job{} // Its tree and pages may go.
		if b.Progress != nil {
			b.Progress(int(done.Add(1)), len(jobs))
		}
	})
}

func (b *batch) checkJob(ctx context.Context, j *job) outcome {
	f, err := j.read()
	if f != nil && err == nil {
		err = f.Check(ctx)
	}
	switch {
	case err != nil:
		return outcome{Tally: Tally{Inputs: []string{j.path}, Failures: []error{err}}}
	case f == nil:
		return outcome{Tally: Tally{Notes: slices.Concat(j.notes, b.passedOver(j.path)), unread: j.unread}}
	}
	out := b.outcomeOf(f)
	if f.Code != nil && f.Code.Err != nil && j.named {
		out.Failures = append(out.Failures, fmt.Errorf("%s: not checked, since it does not parse", j.path))
	}
	if b.Coverage {
		out.coverage, out.scenes = f.coverage(), f.scenes()
	}
	return out
}

func (b *batch) outcomeOf(f *File) outcome {
	out := outcome{path: f.Text.Name, config: f.Config, findings: f.Findings, Tally: f.Tally}
	if f.Code != nil && f.Code.Err != nil {
		out.unread = &report.Unread{File: filepath.ToSlash(out.path), Reason: "it does not parse"}
	}
	for _, k := range f.Keys.Keys {
		if f.Code != nil && !k.IsKnown() {
			out.partial++
		}
	}
	for _, text := range f.texts()[1:] {
		out.imports = append(out.imports, text.Name)
	}
	if b.Fix && !f.Broken {
		out.edits = b.editsOf(f)
	}
	return out
}

func nothingToCheck(o Options) error {
	where := strings.Join(o.Paths, ", ")
	if o.Buffer != nil {
		where = o.Buffer.Name
	} else if where == "" {
		where = "this project"
	}
	return fmt.Errorf("nothing to check: found no selector map in %s, and no test code with locators", where)
}
