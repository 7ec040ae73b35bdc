package eval

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/dgx-lint/dgx-lint/internal/base/budget"
	"github.com/dgx-lint/dgx-lint/internal/base/disk"
	"github.com/dgx-lint/dgx-lint/internal/base/jsregexp"
	"github.com/dgx-lint/dgx-lint/internal/extract/language"
	"github.com/dgx-lint/dgx-lint/internal/extract/syntax"
	"github.com/dgx-lint/dgx-lint/internal/locator/call"
)

// project is one of those in a configuration of Playwright, or all of a configuration that has none.
type project struct {
	// home is the folder of the configuration.
	home, testDir         string
	testMatch, testIgnore []call.Value
	testIDAttribute       string
}

func (e *Evaluator) readPlaywrightSetting(x expression, settings *Settings) {
	home := filepath.Dir(x.frame.file.Path)
	isFromAbove := func(p project) bool { return p.home != home }
	switch {
	case isOption(x, "testIdAttribute") && isProject(x.Parent.Parent.Parent):
		// The project has it, unless the list of projects is made in a way that cannot be followed.
		own := e.stringOrHole(x.with(x.X))
		if !slices.ContainsFunc(settings.projects, func(p project) bool { return p.testIDAttribute == own }) {
			settings.projects = append(slices.Clip(settings.projects), project{home: home, testDir: home, testIDAttribute: call.Hole})
		}
	case isOption(x, "testIdAttribute") && !configuresTestingLibrary(x):
		settings.TestIDAttribute = e.stringOrHole(x.with(x.X))
		settings.projects = slices.DeleteFunc(slices.Clone(settings.projects), isFromAbove)
	case cmp.Or(x.Field("projects"), x.Field("testDir")) != nil && !isProject(x.Node):
		settings.projects = append(slices.DeleteFunc(slices.Clone(settings.projects), isFromAbove), e.projectsOf(literal{x})...)
	case methodName(x) == "setTestIdAttribute":
		settings.TestIDAttribute, settings.projects = e.stringOrHole(x.with(x.Item(0))), nil
	case x.Callee() == "register" && subjectName(x.Receiver()) == "selectors":
		settings.CustomEngines = true
	}
}

func isProject(n *syntax.Node) bool {
	if !n.Is(syntax.Object) || n.Field("projects") != nil {
		return false
	}
	return n.Parent.Kind == syntax.Array || n.Field("name") != nil
}

func (e *Evaluator) projectsOf(config literal) (projects []project) {
	home := filepath.Dir(config.frame.file.Path)
	shared := e.projectOf(config, project{home: home, testDir: home})
	list, _ := e.member(config, "projects").(literal)
	if !list.Is(syntax.Array) {
		return []project{shared}
	}
	for _, item := range list.Items {
		projects = append(projects, e.projectOf(e.eval(list.with(item)), shared))
	}
	return projects
}

// projectOf returns a project with what an object sets.
func (e *Evaluator) projectOf(object value, p project) project {
	if folder, ok := e.member(object, "testDir").(constant); ok && !folder.Text.HasHole() {
		p.testDir = filepath.Join(p.home, folder.Text.Value)
	}
	if patterns := e.constantsIn(e.member(object, "testMatch")); patterns != nil {
		p.testMatch = patterns
	}
	if patterns := e.constantsIn(e.member(object, "testIgnore")); patterns != nil {
		p.testIgnore = patterns
	}
	use, _ := e.member(object, "use").(literal)
	if attribute := use.Field("testIdAttribute"); attribute != nil {
		p.testIDAttribute = e.stringOrHole(use.with(attribute))
	}
	return p
}

// constantsIn returns the items of a list, or a value that is none.
func (e *Evaluator) constantsIn(v value) (all []call.Value) {
	switch known := v.(type) {
	case constant:
		return []call.Value{known.Value}
	case literal:
		for _, item := range known.Items {
			all = append(all, e.constantOf(known.with(item)))
		}
	}
	return all
}

// mayRun goes by the folder alone for a file that is no test, such as a page object.
func (p project) mayRun(path string) bool {
	if _, isInside := disk.Relative(p.testDir, path); !isInside || !language.IsTest(path) {
		return isInside
	}
	fits := func(pattern call.Value) bool { return fitsPath(pattern, filepath.ToSlash(path)) }
	mayFit := func(pattern call.Value) bool {
		return pattern.Kind == call.Unknown || pattern.Text.HasHole() || fits(pattern)
	}
	isMatched := p.testMatch == nil || slices.ContainsFunc(p.testMatch, mayFit)
	return isMatched && !slices.ContainsFunc(p.testIgnore, fits)
}

func fitsPath(pattern call.Value, path string) bool {
	if pattern.Kind == call.Regexp {
		const mostSteps = 100_000
		compiled, err := jsregexp.Compile(pattern.Text.Value, pattern.Flags)
		return err == nil && compiled.Test(path, budget.Of(mostSteps))
	}
	return pattern.Kind == call.String && doublestar.MatchUnvalidated("**/"+strings.ToLower(pattern.Text.Value), strings.ToLower(path))
}

// chooseProject settles the attribute of test ids for a file. It is not known if the projects that may run it differ.
func (s *Settings) chooseProject(path string) {
	running := slices.DeleteFunc(slices.Clone(s.projects), func(p project) bool { return !p.mayRun(path) })
	if len(running) == 0 {
		running = s.projects
	}
	shared := s.TestIDAttribute
	for i, p := range running {
		own := cmp.Or(p.testIDAttribute, shared)
		if i > 0 && cmp.Or(own, "data-testid") != cmp.Or(s.TestIDAttribute, "data-testid") {
			own = call.Hole
		}
		s.TestIDAttribute = own
	}
	s.projects = nil
}
