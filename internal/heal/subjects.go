package heal

import (
	"cmp"

	"github.com/dgx-lint/dgx-lint/internal/base/source"
	"github.com/dgx-lint/dgx-lint/internal/check"
	"github.com/dgx-lint/dgx-lint/internal/extract"
	"github.com/dgx-lint/dgx-lint/internal/keys/keyset"
	"github.com/dgx-lint/dgx-lint/internal/keys/site"
	"github.com/dgx-lint/dgx-lint/internal/locator"
	"github.com/dgx-lint/dgx-lint/internal/run/survey"
)

// subject is a key of a map, a locator in the source, or one that the old run used.
type subject struct {
	set *keyset.Set
	key *keyset.Key
	// text and span are where it is written. Its site is nil if it comes from a run.
	text *source.File
	span source.Span
	site site.Site
	// origin says where one of its links is written. It is nil for a key of a map.
	origin func(link int) *survey.Origin
	// answer is what the old run found with it on one route, or nil.
	answer *survey.Answer
	// passes is set if the new run used it, and never in vain.
	passes bool
	// test is the name of the one that used it in the old run, or "".
	test string
}

func (s *subject) isCode() bool { return s.origin != nil }

// edit returns nil for a change of code that cannot be written.
func (s *subject) edit(change locator.Change) *source.Edit {
	if origin := s.origin(change.Start); origin != nil {
		return cmp.Or(origin.Edit(s.key.Locators[0], change), origin.Reword(s.key.Locators[0], change))
	}
	return nil
}

// subjectsOf takes the locators that the old run used, with their values and pages, in the place of their sources.
func subjectsOf(files []*check.File, old, now *version, near []string) []*subject {
	subjects, used := subjectsOfRun(files, old.run, now.run, near)
	for _, f := range files {
		for i, k := range f.Keys.Keys {
			s := &subject{set: f.Keys, key: k, text: f.Text, span: f.Sites[i].Whole(site.OfKey).Span, site: f.Sites[i]}
			if f.Code != nil {
				if used[f.Code.Locators[i]] || !k.IsKnown() || k.Locators[0].Err != nil {
					continue
				}
				s.origin = func(int) *survey.Origin { return survey.OriginOf(f.Code, i) }
			}
			subjects = append(subjects, s)
		}
	}
	return subjects
}

// subjectsOfRun also returns the locators of the source for which those stand in full.
func subjectsOfRun(files []*check.File, old, now *survey.Run, near []string) (subjects []*subject, used map[*extract.Locator]bool) {
	if len(old.Queries) == 0 {
		return nil, nil
	}
	var code []*extract.File
	for _, f := range files {
		if f.Code != nil {
			code = append(code, f.Code)
		}
	}
	sources, used := survey.NewSources(survey.NewPaths(near), code), map[*extract.Locator]bool{}
	for _, q := range old.Queries {
		originOf := func(link int) *survey.Origin { return sources.Find(q.Locator, link, q.Call.Stack) }
		origin := originOf(q.Locator.LastSearch())
		for i := 0; origin != nil && i < len(q.Answers); i++ {
			k := keyset.NewKey(q.Locator.Strategy.Query, q.Expect(), q.Locator)
			if origin.Locator().Use.Expect().Purpose == keyset.Assertion {
				k.Purpose = keyset.Assertion
			}
			subjects = append(subjects, &subject{
				set: keyset.New([]*keyset.Key{k}), key: k, text: origin.File.Text, span: origin.Locator().At.Span,
				origin: originOf, answer: &q.Answers[i], passes: now.Passes(q.Call.Selector), test: q.Test,
			})
			used[origin.Locator()] = used[origin.Locator()] || origin.Whole
		}
	}
	return subjects, used
}
