package check

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"github.com/dgx-lint/dgx-lint/internal/base/disk"
	"github.com/dgx-lint/dgx-lint/internal/base/source"
	"github.com/dgx-lint/dgx-lint/internal/base/words"
	"github.com/dgx-lint/dgx-lint/internal/project/config"
	"github.com/dgx-lint/dgx-lint/rules"
)

// maxFixRounds is far more than real files need: edits that overlap wait a round, and a fix may uncover another.
const maxFixRounds = 32

// editsOf takes one unsafe fix for a key at a time, since each was verified with the key's other strategies as they are.
func (b *batch) editsOf(f *File) []*source.Edit {
	edits, texts := make([]*source.Edit, len(f.Findings)), f.texts()
	changed := map[string]bool{}
	for i, finding := range f.Findings {
		fix := finding.Fix
		if fix == nil || fix.Safety > b.UpTo || b.Buffer != nil && fix.File != f.Text.Name {
			continue
		}
		if at := slices.IndexFunc(texts, func(text *source.File) bool { return text.Name == fix.File }); fix.Safety == rules.Safe || !changed[finding.Key] {
			edits[i] = &source.Edit{File: texts[at], Span: source.Span{Start: fix.Range.Start.Offset, End: fix.Range.End.Offset}, Text: fix.Text}
			changed[finding.Key] = true
		}
	}
	return edits
}

// fixedFile is a file's change so far, and the number of edits that made it.
type fixedFile struct {
	source.Change
	edits int
}

// fix applies fixes and checks their files again until none is left. Then it saves the files, or puts their changes in the result.
func (b *batch) fix(ctx context.Context, result *Result) {
	unfixed, fixed := slices.Clone(b.outcomes), map[string]*fixedFile{}
	for range maxFixRounds {
		if !b.fixOnce(ctx, fixed) {
			break
		}
	}
	for _, path := range slices.Sorted(maps.Keys(fixed)) {
		err := cmp.Or(ctx.Err(), fixed[path].Err())
		if err == nil && b.Write {
			err = disk.Save(fixed[path].Change)
		} else if err == nil {
			result.Changes = append(result.Changes, fixed[path].Change)
		}
		if err == nil {
			result.Summary.Fixed += fixed[path].edits
			continue
		}
		// The report is of the file as it still is.
		result.Failures = append(result.Failures, words.Error(err))
		for i := range unfixed {
			if unfixed[i].reads(path) {
				b.outcomes[i] = unfixed[i]
			}
		}
	}
}

// fixOnce makes one round of edits, and reports whether it made any.
func (b *batch) fixOnce(ctx context.Context, fixed map[string]*fixedFile) bool {
	var edits []source.Edit
	// Those of a run come last among the outcomes, and win where two overlap.
	for _, out := range slices.Backward(b.outcomes) {
		for _, edit := range out.edits {
			if edit != nil {
				edits = append(edits, *edit)
			}
		}
	}
	changes, made := source.Changes(edits)
	var paths []string
	for _, change := range changes {
		if !b.Parses(change.After) {
			continue
		}
		path := config.Absolute(change.Before.Name)
		fixed[path] = cmp.Or(fixed[path], &fixedFile{Change: change})
		fixed[path].After, b.edited[path], paths = change.After, change.After, append(paths, path)
	}
	made = slices.DeleteFunc(made, func(e source.Edit) bool { return !slices.Contains(paths, config.Absolute(e.File.Name)) })
	for _, edit := range made {
		fixed[config.Absolute(edit.File.Name)].edits++
	}
	if len(made) > 0 {
		b.checkAgain(ctx, paths, made)
	}
	return len(made) > 0
}

// Parses reports whether an edited text can still be read to its end.
func (c *Checker) Parses(text *source.File) bool {
	f, _ := c.Read(text, true) // A file of constants is of no kind.
	return f == nil || !f.Broken
}

// checkAgain renews the outcomes that read some edited files. A trace is of the text as it was, so a run's findings get one round.
func (b *batch) checkAgain(ctx context.Context, edited []string, made []source.Edit) {
	jobs := b.jobsOf(b.selection.targets, b.edited)
	for i := range jobs {
		jobs[i].isSettled, jobs[i].isContext = !slices.ContainsFunc(edited, b.outcomes[i].reads), b.outcomes[i].isPartial
	}
	for i := len(jobs); i < len(b.outcomes); i++ {
		out := &b.outcomes[i]
		var left []rules.Finding
		for j, edit := range out.edits {
			if edit == nil || !slices.Contains(made, *edit) {
				left = append(left, out.findings[j])
			}
		}
		if out.edits != nil {
			out.findings, out.edits = left, nil
		}
	}
	b.checkJobs(ctx, jobs)
}

// reads reports whether the findings depend on the text of the file at an absolute path.
func (out *outcome) reads(path string) bool {
	isIt := func(name string) bool { return config.Absolute(name) == path }
	return out.path != "" && isIt(out.path) || slices.ContainsFunc(out.imports, isIt)
}
