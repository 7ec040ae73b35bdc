package eval

import (
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"unicode"

	"github.com/dgx-lint/dgx-lint/internal/base/memo"
	"github.com/dgx-lint/dgx-lint/internal/base/words"
	"github.com/dgx-lint/dgx-lint/internal/extract/language"
	"github.com/dgx-lint/dgx-lint/internal/extract/module"
	"github.com/dgx-lint/dgx-lint/internal/locator"
	"github.com/dgx-lint/dgx-lint/internal/locator/call"
)

// frameworks has a row for each framework. A call that several could have made goes to the first that knows it.
var frameworks []*Framework

// The rows are set here because their functions lead back to the table, which Go forbids in a declaration.
func init() {
	frameworks = []*Framework{
		seleniumEntry, selenideEntry, cypressEntry, testingLibraryEntry, webdriverIOEntry, puppeteerEntry, rodEntry,
		chromedpEntry, scraperEntry, playwrightEntry, seleniumLibraryEntry, browserLibraryEntry, wrapperEntry,
	}
}

// Framework is how the locators of one library are recognised, matched and written.
// An entry that makes locators needs isUsedIn, call, Compile and Spell. Any other field may be left out.
type Framework struct {
	dialect locator.Dialect

	// A file is parsed only if it has one of the hints, or has subject before a call with an argument.
	hints   []string
	subject string
	// isUsedIn guesses whether a file uses the framework, since others have methods of the same names.
	isUsedIn func(file clues) bool
	// startTypes are the declared types of what locators start from.
	startTypes []string

	// read is asked about each expression before its names are followed.
	// callback is asked about a function, for the value of its first parameter.
	// untraced is asked about a call of a function that the project does not define.
	// unknown is asked last, about any call that has no value yet.
	read, callback, untraced, unknown recogniser
	// call reads a call of a method of one of the framework's chains. The name is in JavaScript's spelling.
	call func(e *Evaluator, c *chain, name string, x expression) value
	// isFunction reports whether a method may also be called by its name alone.
	isFunction func(name string) bool
	// hasLists is set if a search can return a list of elements, which takes an index.
	hasLists bool
	// assertsOnLocators is set if an assertion runs the locator, and so decides how many matches it may have.
	// With assertsOnFirst it takes the first of several.
	assertsOnLocators, assertsOnFirst bool

	// readSetting is given each node of the files that set up tests and have one of the settingWords.
	// All files in its supportFolders set up tests.
	readSetting                  func(e *Evaluator, x expression, settings *Settings)
	settingWords, supportFolders []string

	Compile func(calls call.Chain, settings Settings) *locator.Locator
	// LastCallIsWhole is set if the last call is a locator by itself, whatever it is asked of.
	LastCallIsWhole bool

	// IsSpelledByLinks is set if package spell can write its links as calls again. It then needs no Spell.
	IsSpelledByLinks bool
	// Spell gives the calls for a strategy.
	Spell locator.Speller
	// Write spells calls that are to replace the old text of one. It returns "" if it cannot.
	// Without it, only the selector of an Implied call is ever replaced.
	Write func(w *language.Writer, old string, calls call.Chain) string
}

// recogniser returns what an expression is in one framework, or nil.
type recogniser func(e *Evaluator, x expression) value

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

func (e *Evaluator) read(x expression) value {
	return e.recognise(x, func(f *Framework) recogniser { return f.read })
}

func (e *Evaluator) readUnknown(x expression) value {
	return e.recognise(x, func(f *Framework) recogniser { return f.unknown })
}

func (f *Framework) hasFunction(name string) bool { return f.isFunction != nil && f.isFunction(name) }

// HasHint reports whether a text may make or use a locator.
func HasHint(text string) bool {
	return hints().IsIn(text) || slices.ContainsFunc(frameworks, func(f *Framework) bool { return callsWithArgument(text, f.subject) })
}

var hints = sync.OnceValue(func() *words.Search {
	var all []string
	for _, f := range frameworks {
		all = append(all, f.hints...)
	}
	return words.NewSearch(all...)
})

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

// clues tell which frameworks a file uses.
type clues struct {
	*module.File
	loader *module.Loader
}

func (c clues) has(parts ...string) bool { return words.ContainsAny(c.Source.Text, parts...) }

func (c clues) isJavaScript() bool { return c.Language == language.JavaScript }

func (c clues) hasOrDependsOn(name string) bool {
	lists := func(folder string) bool { return c.loader.Mentions(filepath.Join(folder, c.Language.Manifest), name) }
	return c.has(name) || slices.ContainsFunc(c.loader.Folders(filepath.Dir(c.Path)), lists)
}

// mayUse reports whether the file of an expression may be using a framework.
func (e *Evaluator) mayUse(x expression, dialect locator.Dialect) bool {
	f, file := FrameworkOf(dialect), x.frame.file
	return memo.Get(&e.used, scope{f, file.Path}, func() bool { return f.isUsedIn(clues{file, e.loader}) })
}

func writeChain(w *language.Writer, _ string, calls call.Chain) string { return w.Chain(calls) }
