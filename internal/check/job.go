package check

import (
	"errors"
	"iter"
	"path/filepath"

	"github.com/dgx-lint/dgx-lint/internal/base/source"
	"github.com/dgx-lint/dgx-lint/internal/extract"
	"github.com/dgx-lint/dgx-lint/internal/pages"
	"github.com/dgx-lint/dgx-lint/internal/project/config"
	"github.com/dgx-lint/dgx-lint/report"
)

// job is a target on its way through a run. It is read once, by whoever asks first.
type job struct {
	target
	checker *Checker
	// text is set beforehand if it is not that of the file on disk.
	text *source.File

	// isSettled is set if an earlier round of fixes has its outcome.
	isSettled bool
	isRead    bool
	// code is set for a source file that is to be checked, and notes say why one is not.
	code   *extract.File
	notes  []string
	unread *report.Unread
	file   *File
	err    error
}

// read returns neither a file nor an error for one that is passed over.
func (j *job) read() (*File, error) {
	if j.isRead {
		return j.file, j.err
	}
	j.isRead = true
	if j.code != nil {
		j.file, j.err = j.checker.codeFile(j.code, j.named)
		return j.file, j.err
	}
	if j.err = j.load(); j.err == nil {
		j.file, j.err = j.checker.Read(j.text, j.named)
	}
	if _, overLimit := errors.AsType[*source.LimitError](j.err); overLimit && !j.named && !startHasClue(j.path) {
		j.err = nil
	}
	return j.file, j.err
}

func (j *job) load() error {
	if j.text != nil {
		return nil
	}
	if !j.given && !j.isPlain {
		if err := config.Confine(filepath.Dir(j.path), j.path); err != nil {
			return err
		}
	}
	read := source.ReadFile
	if extract.IsSource(j.path) {
		read = extract.Limit.ReadFile
	}
	data, err := read(j.path)
	j.text = source.Decode(j.path, data)
	return err
}

// jobsOf returns a job for each target. Edited texts, by their absolute paths, stand for those on disk.
func (c *Checker) jobsOf(targets []target, edited map[string]*source.File) []job {
	jobs := make([]job, len(targets))
	for i, t := range targets {
		jobs[i] = job{target: t, checker: c, text: edited[config.Absolute(t.path)]}
	}
	extractCode(c.Configs, jobs, edited)
	return jobs
}

// readers yields the files that can be read. The others are left for their check to report.
func readers(jobs []job) iter.Seq[pages.Reader] {
	return func(yield func(pages.Reader) bool) {
		for i := range jobs {
			if jobs[i].isContext {
				continue
			}
			if f, _ := jobs[i].read(); f != nil && !yield(f.Reader(nil)) {
				return
			}
		}
	}
}
