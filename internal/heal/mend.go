// Package heal heals a whole project: it pairs the pages from before and after a
// change, and repairs the keys of maps and the locators of source code on them.
package heal

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/dgx-lint/dgx-lint/internal/base/disk"
	"github.com/dgx-lint/dgx-lint/internal/base/parallel"
	"github.com/dgx-lint/dgx-lint/internal/base/source"
	"github.com/dgx-lint/dgx-lint/internal/check"
	"github.com/dgx-lint/dgx-lint/internal/keys/site"
	"github.com/dgx-lint/dgx-lint/internal/locator"
	"github.com/dgx-lint/dgx-lint/internal/repair"
	"github.com/dgx-lint/dgx-lint/internal/web/secret"
	"github.com/dgx-lint/dgx-lint/internal/web/traits/similar"
)

// Options say what is healed, and by which pages.
type Options struct {
	// Paths are files and folders; with none, the whole project.
	Paths []string
	// From and To are each a saved page, a trace, or a folder of either.
	From, To        string
	LeastConfidence float64
}

// Plan is the repairs that a project needs.
type Plan struct {
	Report repair.HealReport

	repairs []*mending
}

// mending is the verdict on one subject.
type mending struct {
	*subject
	*repair.Healing
	*repair.Whereabouts
	// mended is the new locator of code. Its edit is one of text, which may be another file than the subject's.
	mended *locator.Locator
	text   *source.File
	edit   *source.Edit
	// pair is where it is judged, or nil; others are the pairs on which it holds as it is.
	pair   *pair
	others []*pair
}

// Heal works out the repairs, and writes nothing.
func Heal(checker *check.Checker, o Options) (*Plan, error) {
	files, err := checker.ReadAll(o.Paths, site.Map|site.Code)
	if err != nil {
		return nil, err
	}
	old, oldErr := readVersion(o.From, files[0].Config.Dir)
	now, nowErr := readVersion(o.To, files[0].Config.Dir)
	if err := errors.Join(oldErr, nowErr); err != nil {
		return nil, err
	}
	subjects, err := addUses(subjectsOf(files), files, old, now, slices.Concat(o.Paths, []string{o.From}))
	if err != nil {
		return nil, err
	}
	all := slices.Concat(old.pages, now.pages)
	parallel.Each(parallel.Cores(), len(all), func(_, i int) { all[i].describe() })
	plan, pairs := &Plan{}, pairPages(old, now)
	tally(subjects, pairs, now)
	if err := errors.Join(old.failures(), now.failures()); err != nil {
		return nil, err
	}
	for i, s := range subjects {
		plan.repairs = append(plan.repairs, choosePair(s, i, pairs, now))
	}
	if !slices.ContainsFunc(plan.repairs, func(m *mending) bool { return m.pair != nil || m.Status == repair.Intact }) {
		return nil, fmt.Errorf("no locator resolves on a page of %s that is like one of %s; --from must be pages on which they were right", o.From, o.To)
	}
	failures := make([]error, len(pairs))
	parallel.Each(parallel.Cores(), len(pairs), func(_, i int) { failures[i] = plan.healOn(&pairs[i], o.LeastConfidence) })
	if err := errors.Join(failures...); err != nil {
		return nil, err
	}
	plan.conclude(maskerOf(old, now))
	return plan, nil
}

func maskerOf(versions ...*version) func(string) string {
	var secrets secret.Set
	for _, v := range versions {
		for _, t := range v.traces {
			secrets.AddAll(t.Secrets)
		}
	}
	return secrets.Masker()
}

// choosePair finds where a subject is best judged: where it has broken, or for a key, which can also stray, where it was.
func choosePair(s *subject, index int, pairs []pair, now *version) *mending {
	m := &mending{subject: s, Whereabouts: s.whereabouts()}
	m.Healing = &repair.Healing{Definition: s.key.Definition, Status: repair.Unknown, Reasons: []string{"it is on no old page that is like a new one"}}
	for i := range pairs {
		p := &pairs[i]
		before := p.old.finds[index]
		// One state of a page may lack what the next has.
		holdsOn := func(n *state) bool {
			return (n == p.now || n.route != "" && n.route == p.now.route) && s.holds(before, n.finds[index])
		}
		switch {
		case !before.isOwn:
		case s.holds(before, p.now.finds[index]):
			m.others = append(m.others, p)
		case m.pair == nil && !slices.ContainsFunc(now.pages, holdsOn):
			m.pair = p
		}
	}
	if m.pair == nil && len(m.others) > 0 && (s.locator == nil || leansOnPlace(s.locator)) {
		m.pair, m.others = m.others[0], m.others[1:]
	}
	if m.pair == nil && (s.passes || len(m.others) > 0) {
		m.Status, m.Sure, m.Confidence, m.Reasons = repair.Intact, true, 1, nil
	}
	return m
}

func (plan *Plan) healOn(p *pair, leastConfidence float64) error {
	here := slices.DeleteFunc(slices.Clone(plan.repairs), func(m *mending) bool { return m.pair != p })
	if len(here) == 0 {
		return nil
	}
	old, oldErr := p.old.open()
	now, nowErr := p.now.open()
	if err := cmp.Or(oldErr, nowErr); err != nil {
		return err
	}
	var matcher *similar.Matcher
	ofMaps := map[*check.File][]*repair.Healing{}
	for _, m := range here {
		m.OldPage, m.NowPage = old, now
		if m.locator == nil {
			if ofMaps[m.file] == nil {
				ofMaps[m.file] = repair.Heal(m.file.Keys, old, now, leastConfidence)
			}
			m.Healing = ofMaps[m.file][m.key.Index]
		} else {
			if matcher == nil {
				matcher = similar.NewMatcher(old, now)
			}
			m.healCode(matcher, leastConfidence)
		}
		if err := m.holdElsewhere(); err != nil {
			return err
		}
	}
	return nil
}

// mostOthers bounds the pages on which a repair is checked besides its own.
const mostOthers = 8

// holdElsewhere leaves a repair for review if it would break the subject on a page where that still works.
func (m *mending) holdElsewhere() error {
	for _, other := range m.others[:min(len(m.others), mostOthers)] {
		if !m.Sure || !m.IsRepair() {
			break
		}
		p, err := other.now.open()
		if err != nil {
			return err
		}
		if !m.findsOn(p) {
			m.review("the repair would not hold on " + p.Name())
		}
	}
	return nil
}

// Write applies the sure repairs.
func (plan *Plan) Write() error {
	edits, healings := map[*source.File][]source.Edit{}, map[*check.File][]*repair.Healing{}
	for _, m := range plan.repairs {
		switch {
		case !m.Sure || !m.IsRepair():
		case m.edit != nil:
			edits[m.text] = append(edits[m.text], *m.edit)
		default:
			healings[m.file] = append(healings[m.file], m.Healing)
		}
	}
	// All texts are made before any is written.
	healed := map[*source.File]*source.File{}
	for text, list := range edits {
		healed[text], _ = text.Apply(list)
	}
	for f, list := range healings {
		text, err := repair.ApplyHealings(f.Document, list, f.Keys.Runtime)
		if err != nil {
			return err
		}
		healed[f.Text] = text
	}
	var err error
	for before, after := range healed {
		err = errors.Join(err, disk.Replace(before.Name, before.Bytes(), after.Bytes()))
	}
	plan.Report.Written = err == nil
	return err
}
