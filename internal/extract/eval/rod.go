package eval

import (
	"strings"

	"github.com/dgx-lint/dgx-lint/internal/base/memo"
	"github.com/dgx-lint/dgx-lint/internal/base/words"
	"github.com/dgx-lint/dgx-lint/internal/extract/language"
	"github.com/dgx-lint/dgx-lint/internal/extract/syntax"
	"github.com/dgx-lint/dgx-lint/internal/locator/dialect/rod"
)

var rodEntry = &Framework{
	dialect:    rod.Dialect,
	hints:      []string{"go-rod/", ".MustElement"},
	isUsedIn:   func(file clues) bool { return file.Language == language.Go && file.has("go-rod/", ".MustElement") },
	startTypes: []string{"Page"},
	untraced:   (*Evaluator).untracedRod,
	call:       (*Evaluator).rodCall,
	hasLists:   true,
	Compile:    withoutSettings(rod.Compile),
	Spell:      rod.Spell,
}

var rodMethods = vocabulary{
	first: []string{"element", "elementX", "elementR"},
	maybe: []string{"has", "hasX", "hasR"},
	all:   []string{"elements", "elementsX"},
	keeps: []string{"timeout", "context", "sleeper", "waitVisible", "waitLoad", "waitStable"},
}

func (e *Evaluator) rodCall(c *chain, name string, x expression) value {
	if name == "page" {
		return startOf(rod.Dialect)
	}
	found, ok := rodMethods.call(e, c, name, x).(*chain)
	if !ok {
		return nil
	}
	if strings.HasSuffix(name, "R") && found != c && found.hasSearch() {
		last := &found.calls[len(found.calls)-1]
		last.Args = append(last.Args, e.constantOf(x.with(x.Item(1))))
	}
	return found
}

// untracedRod takes Has only from a page, since sets have that method too.
func (e *Evaluator) untracedRod(x expression) value {
	name, receiver := methodName(x), x.Receiver()
	switch {
	case receiver == nil, !e.mayUse(x, rod.Dialect):
	case looksLikePage(receiver), x.Callee() == "MustPage":
		return e.rodCall(startOf(rod.Dialect), name, x)
	case rodMethods.isSearch(name) && name != "has":
		return e.rodCall(untraced(rod.Dialect), name, x)
	}
	return nil
}

var chromedpEntry = &Framework{
	dialect:  rod.Chromedp,
	hints:    []string{"chromedp."},
	untraced: (*Evaluator).chromedpAction,
	call:     noMethods,
	Compile:  withoutSettings(rod.CompileChromedp),
	Spell:    rod.Spell,
}

var chromedpActions = memo.Regexp(`^chromedp\.((Double)?Click|Wait(Ready|(Not)?Visible|NotPresent|Enabled|Selected)|SendKeys|(Set)?Value|` +
	`Text(Content)?|(Inner|Outer)HTML|Node(s|IDs)|(Set)?Attribute(Value|s|sAll)|Focus|Blur|Clear|Submit|Reset|Screenshot|ScrollIntoView|SetUploadFiles|Query)$`)

// chromedpAction names a search by the option that says how its selector is read.
func (e *Evaluator) chromedpAction(x expression) value {
	if x.frame.file.Language != language.Go || len(x.Items) == 0 || !chromedpActions().MatchString(qualifiedName(x.X)) {
		return nil
	}
	kind, start := "bySearch", startOf(rod.Chromedp)
	for _, option := range x.Items[1:] {
		if strings.HasPrefix(qualifiedName(option), "chromedp.By") {
			kind = language.Go.MethodName(option.Text)
		}
		// An option that is not written out may change the search in any way.
		if isPassedOn := option.Kind == syntax.Name && words.ContainsAny(strings.ToLower(option.Text), "opt", "by"); isPassedOn || option.Callee() == "FromNode" {
			start = untraced(rod.Chromedp)
		}
	}
	found, _ := (&vocabulary{}).search(e, start, kind, x, x.Items[0]).(*chain)
	return e.use(found, Use{miss: strings.Contains(x.Callee(), "Not"), gone: x.Callee() == "WaitNotPresent"})
}
