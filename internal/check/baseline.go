package check

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"slices"

	"github.com/dgx-lint/dgx-lint/internal/base/words"
	"github.com/dgx-lint/dgx-lint/internal/project/baseline"
	"github.com/dgx-lint/dgx-lint/rules"
)

// namedStale is how many of the entries that no longer fire get a note of their own.
const namedStale = 20

// ApplyBaselines leaves out the accepted findings: those in the baseline at path, or for "", in that of each file's project.
func (r *Result) ApplyBaselines(path string) error {
	paths := []string{path}
	for _, file := range r.Files {
		paths = append(paths, cmp.Or(path, file.Config.Baseline))
	}
	for _, one := range slices.DeleteFunc(distinct(paths), func(p string) bool { return p == "" }) {
		b, err := baseline.Load(one)
		if err != nil {
			return err
		}
		r.apply(one, b)
	}
	return nil
}

func (r *Result) apply(path string, b *baseline.Baseline) {
	fresh, stale := b.Filter(r.Findings, r.whole)
	r.Summary.Baselined += len(r.Findings) - len(fresh)
	r.Summary.StaleBaseline += len(stale)
	r.markAccepted(fresh)
	r.Findings = fresh
	for _, e := range stale[:min(len(stale), namedStale)] {
		r.Notes = append(r.Notes, fmt.Sprintf("%s: %s no longer fires for %s in %s", path, e.Rule, words.Quote(e.Key), e.File))
	}
	if len(stale) > 0 {
		r.Notes = append(r.Notes, fmt.Sprintf("%s: drop %s with --write-baseline %[1]s", path, words.Count(len(stale), "stale line")))
	}
}

// markAccepted notes for the HTML report each finding that is not among the fresh ones, which are in the same order.
func (r *Result) markAccepted(fresh []rules.Finding) {
	if r.Coverage == nil {
		return
	}
	for _, f := range r.Findings {
		if len(fresh) > 0 && fresh[0].Fingerprint == f.Fingerprint {
			fresh = fresh[1:]
		} else {
			r.Coverage.Accepted[f.Fingerprint] = f.Rule
		}
	}
}

// WriteBaseline accepts the findings. The entries of files that this run did not check stay.
func (r *Result) WriteBaseline(path string) error {
	if len(r.Failures) > 0 {
		r.Failures = append(r.Failures, path+": not written, since the check is incomplete")
		return nil
	}
	b, err := baseline.Load(path)
	if errors.Is(err, fs.ErrNotExist) || errors.Is(err, baseline.ErrDamaged) {
		b, err = baseline.Empty(path), nil
	}
	if err == nil {
		err = b.Accept(r.Findings, r.whole)
	}
	if err != nil {
		return err
	}
	r.Notes = append(r.Notes, fmt.Sprintf("%s: accepted %s", path, words.Count(len(r.Findings), "finding")))
	r.apply(path, b)
	return nil
}
