// Package heal pairs the pages from before and after a change, and repairs the keys of maps and the locators of source code on them.
package heal

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/dgx-lint/dgx-lint/internal/base/parallel"
	"github.com/dgx-lint/dgx-lint/internal/base/source"
	"github.com/dgx-lint/dgx-lint/internal/check"
	"github.com/dgx-lint/dgx-lint/internal/keys/keyset"
	"github.com/dgx-lint/dgx-lint/internal/locator"
	"github.com/dgx-lint/dgx-lint/internal/locator/compile"
	"github.com/dgx-lint/dgx-lint/internal/locator/find"
	"github.com/dgx-lint/dgx-lint/internal/run/survey"
	"github.com/dgx-lint/dgx-lint/internal/web/page"
	"github.com/dgx-lint/dgx-lint/internal/web/secret"
	"github.com/dgx-lint/dgx-lint/schema"
)

// Options say what is healed, and by which pages.
type Options struct {
	// Paths are files and folders; with none, the whole project.
	Paths []string
	// From and To are each a saved page, a trace, or a folder of either.
	From, To        string
	LeastConfidence float64
}

// result is the verdict on one subject. It holds no page, but what a report says of its elements.
type result struct {
	*subject
	Verdict
	from, to            string
	old, element, found described
	// edits make the repair, and name their files.
	edits []source.Edit
	// tests are those that use the locator, with "" for one that is not known.
	tests []string
	// pair is where it is judged, or nil; others are the pairs on which it holds as it is.
	pair   *pair
	others []*pair
}

// Heal works out the repairs, and writes nothing.
func Heal(ctx context.Context, checker *check.Checker, o Options) (*Report, error) {
	files, err := checker.ReadAll(o.Paths)
	if err != nil {
		return nil, err
	}
	successor, err := checker.Successors(files[0])
	if err != nil {
		return nil, err
	}
	old, oldErr := readVersion(ctx, o.From, files[0].Config.Dir, survey.Options{Answers: true})
	now, nowErr := readVersion(ctx, o.To, files[0].Config.Dir, survey.Options{})
	if err := errors.Join(oldErr, nowErr); err != nil {
		return nil, err
	}
	subjects, pairs := subjectsOf(files, old, now, slices.Concat(o.Paths, []string{o.From})), pairPages(old, now)
	tally(subjects, pairs, old, now)
	if err := errors.Join(old.failures(), now.failures()); err != nil {
		return nil, err
	}
	var secrets secret.Set
	secrets.AddAll(old.run.Secrets)
	secrets.AddAll(now.run.Secrets)
	report := &Report{mask: secrets.Masker(), old: old, isOfOneMap: len(files) == 1 && files[0].Code == nil}
	for i, s := range subjects {
		report.results = append(report.results, choosePair(s, i, pairs, now))
	}
	if !slices.ContainsFunc(report.results, func(r *result) bool { return r.pair != nil || r.Status == Intact }) {
		return nil, fmt.Errorf("no locator resolves on a page of %s that is like one of %s; --from must be pages on which they were right", o.From, o.To)
	}
	notes, failures := make([][]string, len(pairs)), make([]error, len(pairs))
	parallel.Each(parallel.Cores(), len(pairs), func(_, i int) {
		here := slices.DeleteFunc(slices.Clone(report.results), func(r *result) bool { return r.pair != &pairs[i] })
		if len(here) > 0 {
			notes[i], failures[i] = healOn(&pairs[i], here, Healer{LeastConfidence: o.LeastConfidence, Successor: successor})
		}
	})
	report.Notes = slices.Compact(slices.Sorted(slices.Values(slices.Concat(notes...))))
	report.conclude(checker)
	return report, errors.Join(failures...)
}

// choosePair finds where a subject is best judged: where it has broken, or else where it was, since it can also stray.
func choosePair(s *subject, index int, pairs []pair, now *version) *result {
	r := &result{subject: s, Verdict: Verdict{Key: s.key, Status: Unknown, Reasons: []string{"it is on no old page that is like a new one"}}}
	for i := range pairs {
		p := &pairs[i]
		before := p.old.counts[index]
		// One state of a page may lack what the next has.
		holdsOnRoute := func(n *state) bool {
			return n.route != "" && n.route == p.now.route && before.holdsAs(n.counts[index], s.key)
		}
		switch {
		case before.matches == 0:
		case before.holdsAs(p.now.counts[index], s.key):
			r.others = append(r.others, p)
		case r.pair == nil && !slices.ContainsFunc(now.pages, holdsOnRoute):
			r.pair = p
		}
	}
	if r.pair == nil && len(r.others) > 0 {
		r.pair, r.others = r.others[0], r.others[1:]
	}
	if s.passes {
		r.Verdict = Verdict{Key: s.key, Status: Intact, Sure: true, Confidence: 1}
	}
	return r
}

// healOn fills in the results that are judged on a pair, and returns what its saved pages lack.
func healOn(p *pair, results []*result, healer Healer) (notes []string, err error) {
	old, oldErr := p.old.open()
	now, nowErr := p.now.open()
	if err := cmp.Or(oldErr, nowErr); err != nil {
		return nil, err
	}
	byKey, bySet := map[*keyset.Key]*result{}, map[*keyset.Set][]*keyset.Key{}
	for _, r := range results {
		byKey[r.key], bySet[r.set] = r, append(bySet[r.set], r.key)
	}
	healer.Old, healer.Now = old, now
	healer.CanWrite = func(k *keyset.Key, change locator.Change) bool {
		return byKey[k] == nil || !byKey[k].isCode() || byKey[k].edit(change) != nil
	}
	for set, keys := range bySet {
		for _, verdict := range healer.Heal(set, keys) {
			r := byKey[verdict.Key]
			r.Verdict, r.from, r.to = *verdict, old.Name(), now.Name()
			isLost := r.Status == Gone || r.Objection != ""
			if isLost && !p.isAlone && !p.now.version.hasFailedWith(r.key) && healer.isUnreached(r.Old, now.IsTraced()) {
				r.Verdict = Verdict{Key: r.key, Status: Unknown, Old: r.Old, Reasons: []string{"the new pages do not show the state in which it appears"}}
			}
			r.old, r.element, r.found = describe(old, r.Old), describe(now, r.Element), describe(now, r.Found)
			r.Old, r.Element, r.Found = nil, nil, nil
			err = cmp.Or(err, r.holdElsewhere())
		}
	}
	for _, p := range slices.DeleteFunc([]*page.Page{old, now}, (*page.Page).IsTraced) {
		for _, note := range p.Notes() {
			notes = append(notes, p.Name()+": "+note)
		}
	}
	return notes, err
}

// mostOthers bounds the pages on which a repair is checked besides its own.
const mostOthers = 8

// holdElsewhere leaves a repair for review if it would break the subject on a page where that still works.
func (r *result) holdElsewhere() error {
	for _, other := range r.others[:min(len(r.others), mostOthers)] {
		if !r.Sure || !r.IsRepair() {
			break
		}
		p, err := other.now.open()
		if err != nil {
			return err
		}
		if !r.findsOn(p) {
			r.review("the repair would not hold on " + p.Name())
		}
	}
	return nil
}

// findsOn reports whether the repaired subject matches on a page. A key is tried without its scope, which may change too.
func (r *result) findsOn(p *page.Page) bool {
	finds := func(l *locator.Locator) bool { return len(find.Run(p, nil, l).Elements) > 0 }
	if r.Change != nil {
		return finds(r.Change.Locator)
	}
	return slices.ContainsFunc(r.Tries, func(s schema.Strategy) bool { return finds(compile.Strategy(&s, r.key.Definition.Params)) })
}
