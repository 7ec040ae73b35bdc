package check

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/dgx-lint/dgx-lint/internal/base/disk"
	"github.com/dgx-lint/dgx-lint/internal/base/parallel"
	"github.com/dgx-lint/dgx-lint/internal/base/source"
	"github.com/dgx-lint/dgx-lint/internal/evidence/grid"
	"github.com/dgx-lint/dgx-lint/internal/keys/site"
	"github.com/dgx-lint/dgx-lint/internal/project/config"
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

// Change is a file before and after its fixes.
type Change struct{ Before, After *source.File }

// outcome is what is kept of a file once it is checked: neither its tree nor its pages.
type outcome struct {
	path     string
	config   *config.Config
	findings []rules.Finding
	coverage *grid.Coverage
	fixed    int
	change   *Change
	// isPartial is set if only some of the file's locators were judged.
	isPartial bool
	Tally
}

// Run checks files, several at once. A file or page that fails is one of the report's Failures, and the rest go on.
func (c *Checker) Run(ctx context.Context, o Options) (*Result, error) {
	var outcomes []outcome
	var err error
	if len(o.Traces) == 0 || len(o.Paths) > 0 {
		if outcomes, err = c.checkFiles(ctx, o); err != nil {
			return nil, err
		}
	}
	tracedPages := 0
	if len(o.Traces) > 0 {
		var ofCalls []outcome
		if ofCalls, tracedPages, err = c.checkTraces(ctx, o); err != nil {
			return nil, err
		}
		outcomes = append(outcomes, ofCalls...)
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	result := resultOf(outcomes)
	result.Rules = c.Rules
	result.Summary.Pages += tracedPages
	if result.Summary.Files+len(result.Failures) == 0 && !o.Changed {
		err := nothingToCheck(o)
		for _, note := range result.Notes {
			err = errors.Join(err, errors.New(note))
		}
		return nil, err
	}
	return result, nil
}

// ReadAll reads the files of some kinds among some paths, or with none, of the project. It checks nothing.
func (c *Checker) ReadAll(paths []string, kinds site.Kind) (files []*File, err error) {
	o := Options{Paths: paths, Source: true}
	jobs, err := c.jobs(o)
	for i := range jobs {
		f, failed := jobs[i].read()
		if f != nil && f.Kind&kinds != 0 && !f.Broken {
			files = append(files, f)
		} else if f != nil && f.Kind == site.Map {
			failed = f.Unusable()
		}
		err = errors.Join(err, failed)
	}
	if err == nil && len(files) == 0 {
		err = nothingToCheck(o)
	}
	return files, err
}

func (c *Checker) jobs(o Options) ([]job, error) {
	targets, err := c.targets(o)
	if err != nil {
		return nil, err
	}
	jobs := make([]job, len(targets))
	for i, t := range targets {
		jobs[i] = job{target: t, checker: c, buffer: o.Buffer}
	}
	extractCode(c.Configs, jobs)
	return jobs, nil
}

func (c *Checker) checkFiles(ctx context.Context, o Options) ([]outcome, error) {
	jobs, err := c.jobs(o)
	if err != nil {
		return nil, err
	}
	// Changed files need have nothing to do with a live page.
	if err := c.Source.Prepare(ctx, filesOf(jobs), nil); err != nil && (!o.Changed || !errors.Is(err, errNoAddress)) {
		return nil, err
	}
	outcomes := make([]outcome, len(jobs))
	var done atomic.Int64
	parallel.Each(parallel.Cores(), len(jobs), func(_, i int) {
		if ctx.Err() != nil {
			return
		}
		if err := c.runOn(ctx, &jobs[i], o, &outcomes[i]); err != nil {
			outcomes[i].Inputs = append(outcomes[i].Inputs, jobs[i].path)
			outcomes[i].Failures = append(outcomes[i].Failures, err)
		}
		jobs[i] = job{} // Its tree and pages may go.
		if o.Progress != nil {
			o.Progress(int(done.Add(1)), len(jobs))
		}
	})
	return outcomes, nil
}

func (c *Checker) targets(o Options) ([]target, error) {
	if o.Buffer == nil {
		return selectTargets(c.Configs, o)
	}
	_, err := c.Configs.For(o.Buffer.Name)
	return []target{{path: o.Buffer.Name, given: true, named: true}}, err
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

// runOn leaves out.path empty for a file that is passed over.
func (c *Checker) runOn(ctx context.Context, j *job, o Options, out *outcome) error {
	f, err := j.read()
	if f == nil && err == nil {
		out.Notes = slices.Concat(j.notes, c.passedOver(j.path))
	}
	if f == nil {
		return err
	}
	if err := f.Check(ctx); err != nil {
		return err
	}
	if o.Fix {
		f, err = c.fix(ctx, f, j.data, o, out)
	}
	out.path, out.config = j.path, f.Config
	out.findings, out.Tally = f.Findings, f.Tally
	if c.Coverage {
		out.coverage = f.coverage()
	}
	return err
}

// fix returns the check of the fixed file, or with an error, of the file as it still is.
func (c *Checker) fix(ctx context.Context, f *File, data []byte, o Options, out *outcome) (*File, error) {
	fixed, count, err := c.fixAll(ctx, f, o.UpTo)
	if err != nil || count == 0 {
		return f, err
	}
	change := Change{Before: f.Text, After: fixed.Text}
	switch {
	case !bytes.Equal(change.Before.Bytes(), data):
		return f, fmt.Errorf("%s: not fixed, since it is not valid UTF-16 and some of it would be lost", change.Before.Name)
	case !o.Write:
		out.change = &change
	default:
		if err := disk.Replace(change.Before.Name, data, change.After.Bytes()); err != nil {
			return f, err
		}
	}
	out.fixed = count
	return fixed, nil
}
