package check

import (
	"errors"
	"iter"
	"path/filepath"

	"github.com/dgx-lint/dgx-lint/internal/base/source"
	"github.com/dgx-lint/dgx-lint/internal/extract"
	"github.com/dgx-lint/dgx-lint/internal/project/config"
)

// job is a target on its way through a run. It is read once, by whoever asks first.
type job struct {
	target
	checker *Checker
	buffer  *Buffer

	isRead bool
	data   []byte
	// code is set for a source file that is to be checked, and notes say why one is not.
	code  *extract.File
	notes []string
	file  *File
	err   error
}

// filesOf yields the files that can be read. The others are left for their check to report.
func filesOf(jobs []job) iter.Seq[*File] {
	return func(yield func(*File) bool) {
		for i := range jobs {
			if f, _ := jobs[i].read(); f != nil && !yield(f) {
				return
			}
		}
	}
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
	if j.data, j.err = j.bytes(); j.err == nil {
		j.file, j.err = j.checker.Read(source.Decode(j.path, j.data), j.named)
	}
	if _, overLimit := errors.AsType[*source.LimitError](j.err); overLimit && !j.named && !startHasClue(j.path) {
		j.err = nil
	}
	return j.file, j.err
}

func (j *job) bytes() ([]byte, error) {
	if j.buffer != nil {
		return j.buffer.Data, nil
	}
	if !j.given && !j.isPlain {
		if err := config.Confine(filepath.Dir(j.path), j.path); err != nil {
			return nil, err
		}
	}
	if extract.IsSource(j.path) {
		return extract.Limit.ReadFile(j.path)
	}
	return source.ReadFile(j.path)
}
