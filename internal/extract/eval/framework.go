package eval

import (
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"github.com/dgx-lint/dgx-lint/internal/extract/language"
	"github.com/dgx-lint/dgx-lint/internal/locator"
	"github.com/dgx-lint/dgx-lint/internal/locator/call"
)

// frameworks has a row for each framework. A call that several could have made goes to the first that knows it.
var frameworks []*Framework

// The rows are set here because their functions lead back to the table, which Go forbids in a declaration.
func init() {
	frameworks = []*Framework{seleniumEntry, cypressEntry, testingLibraryEntry, playwrightEntry, puppeteerEntry}
}

// Framework is how the locators of one library are recognised, matched and written.
// An entry that makes locators needs call, Compile, TestID and Write. Any other field may be left out.
type Framework struct {
	dialect locator.Dialect

	// A file is parsed only if it has one of the hints, or calls a method with an argument on a name that ends as subject does.
	hints   []string
	subject string
	// isUsedIn guesses whether a file uses the framework, since others have methods of the same names.
	isUsedIn func(file clues) bool
	// isStartType reports whether a declared type is one that locators start from.
	isStartType func(name string, isUsed bool) bool
	// global reads a name that no function declares, and callback the first parameter of a function.
	global, callback recogniser
	// builtIn reads a call before anything else is tried. start reads one that gives what locators start from, and
	// untraced one of a function that the project does not define.
	builtIn, start, untraced recogniser
	// call reads a call that is made on one of the framework's chains.
	call func(e *Evaluator, c *chain, x expression) value
	// hasLists is set if a search can return a list of elements, which takes an index.
	hasLists bool
	// assertsOnLocators is set if an assertion runs the locator, and so decides how many matches it may have.
	assertsOnLocators bool

	// readSetting is given each node of a file that has one of the settingWords.
	settingWords []string
	readSetting  func(e *Evaluator, x expression, settings *Settings)

	// TestID returns the attribute of test ids that the project sets.
	TestID  func(Settings) string
	Compile func(calls call.Chain, options Options) *locator.Locator
	// LastCallIsWhole is set if the last call is a locator by itself, whatever it is asked of.
	LastCallIsWhole bool

	// Write spells calls that are to replace the old text of one. It returns "" if it cannot.
	Write func(w *language.Writer, old string, calls call.Chain) string
	// TakesOnlySelector reports whether only the string of a call can be replaced, given its name and its text.
	TakesOnlySelector func(name, written string) bool
}

// recogniser returns what an expression is in one framework, or nil.
type recogniser func(e *Evaluator, x expression) value

// Options are what compiling needs besides the calls.
type Options struct {
	Settings
	Language        *language.Language
	TestIDAttribute string
}

// FrameworkOf returns the entry of a dialect that a locator in source can have.
func FrameworkOf(dialect locator.Dialect) *Framework {
	return frameworks[slices.IndexFunc(frameworks, func(f *Framework) bool { return f.dialect == dialect })]
}

// recognise asks one recogniser of each framework, and returns the first answer.
func (e *Evaluator) recognise(x expression, pick func(*Framework) recogniser) value {
	for _, f := range frameworks {
		if try := pick(f); try != nil {
			if known := try(e, x); known != nil {
				return known
			}
		}
	}
	return nil
}

// HasHint reports whether a text may make or use a locator.
func HasHint(text string) bool {
	return slices.ContainsFunc(frameworks, func(f *Framework) bool {
		return containsAny(text, f.hints...) || callsWithArgument(text, f.subject)
	})
}

// callsWithArgument reports whether a text has the end of a name followed by a call such as fill('#a').
func callsWithArgument(text, name string) bool {
	isInName := func(r rune) bool { return unicode.IsLetter(r) || r == '_' || r == '$' }
	_, rest, found := strings.Cut(text, name)
	for ; found && name != ""; _, rest, found = strings.Cut(rest, name) {
		arguments, isCall := strings.CutPrefix(strings.TrimLeftFunc(rest, isInName), "(")
		if isCall && !strings.HasPrefix(arguments, ")") {
			return true
		}
	}
	return false
}

// clues are what tells which frameworks a file uses.
type clues struct {
	language *language.Language
	// manifests is the text of each package.json above a file of JavaScript.
	text, manifests string
}

func (c clues) has(words ...string) bool { return containsAny(c.text, words...) }

func (c clues) hasOrDependsOn(name string) bool {
	return c.has(name) || strings.Contains(c.manifests, name)
}

// mayUse reports whether the file of an expression may be using a framework.
func (e *Evaluator) mayUse(x expression, dialect locator.Dialect) bool {
	file := x.frame.file
	if e.used[file] == nil {
		found := clues{language: file.Language, text: file.Source.Text}
		if file.Language == language.JavaScript {
			found.manifests = e.projectOf(filepath.Dir(file.Path)).manifests
		}
		e.used[file] = map[locator.Dialect]bool{}
		for _, f := range frameworks {
			e.used[file][f.dialect] = f.isUsedIn == nil || f.isUsedIn(found)
		}
	}
	return e.used[file][dialect]
}

func writeChain(w *language.Writer, _ string, calls call.Chain) string { return w.Chain(calls) }
