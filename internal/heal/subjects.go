package heal

import (
	"slices"

	"github.com/dgx-lint/dgx-lint/internal/check"
	"github.com/dgx-lint/dgx-lint/internal/extract"
	"github.com/dgx-lint/dgx-lint/internal/keys/keyset"
	"github.com/dgx-lint/dgx-lint/internal/locator"
	"github.com/dgx-lint/dgx-lint/internal/locator/spell"
	"github.com/dgx-lint/dgx-lint/internal/run/survey"
	"github.com/dgx-lint/dgx-lint/internal/run/traced"
	"github.com/dgx-lint/dgx-lint/internal/web/trace"
)

// subject is a key of a map, a locator in the source, or one that the old run used.
type subject struct {
	file *check.File
	key  *keyset.Key
	// locator is set for code, and origin says where one of its links is written.
	locator *locator.Locator
	origin  func(link int) *survey.Origin
	// several is set if more matches do no harm.
	several bool
	// route and element say where the old run used it, and are "" for the others.
	route, element string
	// usedOn is that page, or nil.
	usedOn *state
	// passes is set if the new run used it, and never in vain.
	passes bool
}

func subjectsOf(files []*check.File) (subjects []*subject) {
	for _, f := range files {
		for i, k := range f.Keys.Keys {
			s := &subject{file: f, key: k}
			if f.Code != nil {
				s.locator, s.several = k.Locators[0], k.AllowsMany(0)
				s.origin = func(int) *survey.Origin { return survey.OriginOf(f.Code, i) }
			}
			if k.IsKnown() && (s.locator == nil || s.locator.Err == nil) {
				subjects = append(subjects, s)
			}
		}
	}
	return subjects
}

// addUses puts the locators that the old run used, with their values and pages, in the place of their sources.
func addUses(subjects []*subject, files []*check.File, old, now *version, near []string) ([]*subject, error) {
	var code []*extract.File
	byCode := map[*extract.File]*check.File{}
	for _, f := range files {
		if f.Code != nil {
			code, byCode[f.Code] = append(code, f.Code), f
		}
	}
	sources, passes := survey.NewSources(survey.NewPaths(near), code), passingSelectors(now.traces)
	type identity struct {
		selector, route string
		place           trace.Place
	}
	seen, used := map[identity]bool{}, map[*extract.Locator]bool{}
	var uses []*subject
	for _, t := range old.traces {
		judge := traced.NewJudge(t)
		for _, c := range t.Calls {
			if c.Outcome != trace.Passed || len(c.Moments) == 0 || c.OnHandle {
				continue
			}
			id := identity{selector: c.Selector, route: c.Moments[0].Route(), place: append(c.Stack, trace.Place{})[0]}
			l := judge.Locator(c)
			if seen[id] || l.Err != nil || l.Partial {
				continue
			}
			stack := c.Stack
			s := &subject{locator: l, route: id.route, usedOn: old.byShape[c.Moments[0].Shape], several: !c.Strict, passes: passes[c.Selector]}
			s.origin = func(link int) *survey.Origin { return sources.Find(l, link, stack) }
			origin := s.origin(l.LastSearch())
			if origin == nil {
				seen[id] = true
				continue
			}
			v, err := judge.Verdict(c)
			if err != nil {
				return nil, err
			}
			if len(v.Elements) > 0 && v.Uncertain == "" {
				s.file, s.element = byCode[origin.File], traced.Identity(v.Page, v.Elements[0])
				s.key = keyset.NewKey(spell.Links(l.Links).String(), "", l)
				seen[id], uses = true, append(uses, s)
				used[origin.Locator()] = used[origin.Locator()] || origin.Whole
			}
		}
	}
	unused := slices.DeleteFunc(subjects, func(s *subject) bool { return s.file.Code != nil && used[s.file.Code.Locators[s.key.Index]] })
	return append(uses, unused...), nil
}

func passingSelectors(traces []*trace.Trace) map[string]bool {
	passes, fails := map[string]bool{}, map[string]bool{}
	for _, t := range traces {
		for _, c := range t.Calls {
			fails[c.Selector] = fails[c.Selector] || c.Outcome == trace.Failed
			passes[c.Selector] = !fails[c.Selector] && (passes[c.Selector] || c.Outcome == trace.Passed && c.Found.Least > 0)
		}
	}
	return passes
}
