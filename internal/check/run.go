package check

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"strings"
	"sync/atomic"

	"github.com/dgx-lint/dgx-lint/internal/base/disk"
	"github.com/dgx-lint/dgx-lint/internal/base/parallel"
	"github.com/dgx-lint/dgx-lint/internal/base/source"
	"github.com/dgx-lint/dgx-lint/internal/finding"
	"github.com/dgx-lint/dgx-lint/internal/project/config"
)

// Options say what a run checks and changes.
type Options struct {
	// Paths are files and folders; with none, the whole project. A page or a configuration stands for its maps.
	Paths []string
	// Changed says that Paths are changed files of any sort, so that finding nothing to check is no error.
	Changed bool
	// Buffer, if it is set, is checked in place of any file.
	Buffer *Buffer
	// Fix applies the fixes up to the degree of safety UpTo, and Write saves the fixed files.
	Fix, Write bool
	UpTo       finding.Safety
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
	findings []finding.Finding
	grid     *finding.Grid
	fixed    int
	change   *Change
	Tally
}

// Run checks files, several at once. A file or page that fails is one of the report's Failures, and the rest go on.
func (c *Checker) Run(ctx context.Context, o Options) (*Result, error) {
	targets, err := c.targets(o)
	if err != nil {
		return nil, err
	}
	if err := c.visitTargets(ctx, targets, o); err != nil {
		return nil, err
	}
	outcomes := make([]outcome, len(targets))
	var done atomic.Int64
	parallel.Each(parallel.Cores(), len(targets), func(_, i int) {
		if ctx.Err() != nil {
			return
		}
		if err := c.runOn(ctx, targets[i], o, &outcomes[i]); err != nil {
			outcomes[i].Failures = append(outcomes[i].Failures, err)
		}
		if o.Progress != nil {
			o.Progress(int(done.Add(1)), len(targets))
		}
	})
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	result := gather(outcomes)
	if result.Summary.Files+len(result.Failures) == 0 && !o.Changed {
		return nil, nothingToCheck(o)
	}
	return result, nil
}

func (c *Checker) targets(o Options) ([]target, error) {
	if o.Buffer == nil {
		return selectTargets(c.Configs, o.Paths, o.Changed)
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
	return fmt.Errorf("nothing to check: found no selector map in %s", where)
}

// runOn leaves out.path empty for a file that is passed over.
func (c *Checker) runOn(ctx context.Context, t target, o Options, out *outcome) error {
	data, err := read(t, o.Buffer)
	var f *File
	if err == nil {
		f, err = c.File(ctx, source.Decode(t.path, data), t.named)
	}
	if _, overLimit := errors.AsType[*source.LimitError](err); overLimit && !t.named && !startHasClue(t.path) {
		return nil
	}
	if f == nil {
		return err
	}
	if o.Fix {
		f, err = c.fix(ctx, f, data, o, out)
	}
	out.path, out.config, out.findings, out.Tally = t.path, f.Config, f.Findings, f.Tally
	if c.Everywhere {
		out.grid = gridOf(f)
	}
	return err
}

func read(t target, buffer *Buffer) ([]byte, error) {
	if buffer != nil {
		return buffer.Data, nil
	}
	if !t.given {
		if err := config.Confine(filepath.Dir(t.path), t.path); err != nil {
			return nil, err
		}
	}
	return source.ReadFile(t.path)
}

// fix returns the check of the fixed file, or with an error, of the file as it still is.
func (c *Checker) fix(ctx context.Context, f *File, data []byte, o Options, out *outcome) (*File, error) {
	fixed, count, err := c.fixAll(ctx, f, o.UpTo)
	if err != nil || count == 0 {
		return f, err
	}
	change := Change{f.Input.Document.File, fixed.Input.Document.File}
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
