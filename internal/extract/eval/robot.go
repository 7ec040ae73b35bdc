package eval

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/dgx-lint/dgx-lint/internal/base/memo"
	"github.com/dgx-lint/dgx-lint/internal/base/words"
	"github.com/dgx-lint/dgx-lint/internal/extract/language"
	"github.com/dgx-lint/dgx-lint/internal/extract/reader"
	"github.com/dgx-lint/dgx-lint/internal/extract/syntax"
	"github.com/dgx-lint/dgx-lint/internal/locator"
	"github.com/dgx-lint/dgx-lint/internal/locator/call"
	"github.com/dgx-lint/dgx-lint/internal/locator/dialect/selenium"
)

var seleniumLibraryEntry = &Framework{
	dialect: selenium.Library,
	isUsedIn: func(file clues) bool {
		return importsLibrary(file, "SeleniumLibrary", "Selenium2Library", "RPA.Browser.Selenium")
	},
	unknown: (*Evaluator).seleniumKeyword,
	call:    noMethods,
	Compile: withoutSettings(selenium.CompileLibrary),
	Spell:   selenium.SpellLibrary,
}

// The Browser library hands its selectors to Playwright, so its locators are Playwright's.
const browserLibrary locator.Dialect = "browser"

var browserLibraryEntry = &Framework{
	dialect:  browserLibrary,
	isUsedIn: func(file clues) bool { return importsLibrary(file, "Browser", "RPA.Browser.Playwright") },
	unknown:  (*Evaluator).browserKeyword,
}

func noMethods(*Evaluator, *chain, string, expression) value { return nil }

var (
	// These have the keywords whose first argument is a locator.
	seleniumKeywords = memo.Regexp(`^(click(element.*|button|link|image)|doubleclickelement|input(text|password)|clearelementtext|choosefile|` +
		`mouse(over|out|down|up)|(un)?select(checkbox|(all)?fromlist.*|frame)|(checkbox|element|text(field|area)|table).*should.*|` +
		`get(text|value|webelements?|element(attribute|count|size)|listitems|selectedlist.*|tablecell)|waituntilelement.*|` +
		`(waituntilpage(contains|doesnotcontain)|pageshould(not)?contain)(element|button|link|image|checkbox|textfield|list|radiobutton)|` +
		`scrollelementintoview|setfocustoelement|draganddrop.*|submitform|presskeys|captureelementscreenshot|opencontextmenu)$`)
	browserKeywords = memo.Regexp(`^(click|clickwithoptions|hover|focus|tap|(fill|type)(text|secret)|cleartext|presskeys|(un)?checkcheckbox|` +
		`get(text|property|attribute|classes|elements?|element(count|states)|checkboxstate|selectedoptions|style)|selectoptionsby|` +
		`waitforelementsstate|scrolltoelement|uploadfilebyselector|draganddrop)$`)
)

// importsLibrary reports whether a file of Robot Framework imports one of some libraries, also through its resources.
func importsLibrary(file clues, names ...string) bool {
	return slices.ContainsFunc(file.loader.Reach(file.Path), func(path string) bool {
		other := file.loader.File(path)
		return slices.ContainsFunc(names, func(name string) bool { return other.Lookup(other.Root, reader.RobotLibrary+name) != nil })
	})
}

// keywordCall returns the call of a library's keyword with its locator alone. It has no name for any other call.
func (e *Evaluator) keywordCall(x expression, keywords func() *regexp.Regexp) (made call.Call) {
	if x.frame.file.Language != language.Robot || len(x.Items) == 0 || !keywords().MatchString(methodName(x)) {
		return made
	}
	named := x.Items[len(x.Items)-1]
	given := x.with(cmp.Or(named.Field("locator"), named.Field("selector"), x.Items[0]))
	selector := e.constantOf(given)
	if own, _ := e.helperOf(x); own.Node != nil || given.Keywords || strings.EqualFold(selector.Text.Value, "none") {
		return made
	}
	if selector.Kind != call.String {
		selector = call.Value{At: given.place()}
	}
	return call.Call{Name: methodName(x), Args: []call.Value{selector}, At: x.place(), Implied: true}
}

func (e *Evaluator) seleniumKeyword(x expression) value {
	made := e.keywordCall(x, seleniumKeywords)
	if made.Name == "" {
		return nil
	}
	// A resource may leave the import to its user, and other libraries have keywords of the same names.
	isImported, isShared := e.mayUse(x, selenium.Library), browserKeywords().MatchString(made.Name)
	isPlain := !isShared && selenium.HasWebStrategy(made.Args[0].Text.Value)
	if !isImported && !isPlain || isShared && e.mayUse(x, browserLibrary) {
		return nil
	}
	return e.use(startOf(selenium.Library).extend(x, made), keywordUse(x))
}

func (e *Evaluator) browserKeyword(x expression) value {
	made := e.keywordCall(x, browserKeywords)
	if made.Name == "" || !e.mayUse(x, browserLibrary) || seleniumKeywords().MatchString(made.Name) && e.mayUse(x, selenium.Library) {
		return nil
	}
	// The library's own >>> goes into a frame.
	found, rest := startOf(locator.Playwright), made.Args[0].Text
	for end := strings.Index(rest.Value, ">>>"); end >= 0; end = strings.Index(rest.Value, ">>>") {
		frame := call.Value{Kind: call.String, Text: rest.Slice(0, end).Trim()}
		found, rest = found.then(call.Call{Name: "frameLocator", Args: []call.Value{frame}}), rest.Slice(end+len(">>>"), len(rest.Value)).Trim()
		made.Args[0].Text, made.Implied = rest, false
	}
	made.Name = "locator"
	found = e.use(found.extend(x, made), keywordUse(x))
	e.allowMissIf(found, x, "hidden", "detached")
	return found
}

func keywordUse(x expression) Use {
	name := methodName(x)
	isList := words.ContainsAny(name, "getwebelements", "getelements", "count")
	isGone := words.ContainsAny(name, "pageshouldnot", "pagedoesnot")
	// Such keywords as Run Keyword And Return Status let the one that they run fail.
	isTried := words.ContainsAny(x.frame.file.Language.MethodName(x.Enclosing(syntax.Block).Parent.Callee()), "status", "error")
	mayMiss := isList || isGone || isTried || words.ContainsAny(name, "notvisible", "notbevisible")
	return Use{first: !isList, several: isList, gone: isGone, miss: mayMiss}
}
