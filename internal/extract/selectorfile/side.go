package selectorfile

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/dgx-lint/dgx-lint/internal/base/guess"
	"github.com/dgx-lint/dgx-lint/internal/base/words"
	"github.com/dgx-lint/dgx-lint/internal/jsonfile/jsondoc"
	"github.com/dgx-lint/dgx-lint/internal/keys/keyset"
	"github.com/dgx-lint/dgx-lint/internal/locator"
	"github.com/dgx-lint/dgx-lint/internal/locator/call"
	"github.com/dgx-lint/dgx-lint/internal/locator/dialect"
	"github.com/dgx-lint/dgx-lint/internal/locator/find"
	"github.com/dgx-lint/dgx-lint/internal/web/dom"
)

// The commands of Selenium IDE whose target is a locator, and the others. Any that is in neither list is a plugin's.
var (
	ideLocating = strings.Fields(`addSelection assertChecked assertEditable assertElementNotPresent assertElementPresent assertNotChecked
		assertNotEditable assertNotSelectedValue assertNotText assertSelectedLabel assertSelectedValue assertText assertValue check click
		clickAt doubleClick doubleClickAt dragAndDropToObject editContent mouseDown mouseDownAt mouseMoveAt mouseOut mouseOver mouseUp
		mouseUpAt removeSelection select selectFrame sendKeys storeAttribute storeElementCount storeText storeValue storeXpathCount submit
		type uncheck verifyChecked verifyEditable verifyElementNotPresent verifyElementPresent verifyNotChecked verifyNotEditable
		verifyNotSelectedValue verifyNotText verifySelectedLabel verifySelectedValue verifyText verifyValue waitForElementEditable
		waitForElementNotEditable waitForElementNotPresent waitForElementNotVisible waitForElementPresent waitForElementVisible waitForText`)
	ideOthers = strings.Fields(`acceptAlert acceptConfirmation answerPrompt assert assertAlert assertConfirmation assertPrompt assertTitle
		close debugger dismissConfirmation dismissPrompt do echo else elseIf end executeAsyncScript executeScript forEach if open pause
		repeatIf run runScript selectWindow setSpeed setWindowSize store storeJson storeTitle storeWindowHandle times verify verifyTitle while`)
)

// The prefixes of Selenium IDE's locators: those that are run here, and those that only its browser extension can run.
var (
	idePrefixes        = []string{"id", "name", "link", "linkText", "partialLinkText", "css", "xpath", "class"}
	ideForeignPrefixes = []string{"identifier", "dom", "alt", "ui", "implicit", "index", "relative"}
)

// ideTest is where a test stands when a command runs: in how many frames, and in how many blocks that may not run.
type ideTest struct{ frames, blocks int }

// readSeleniumIDE makes a key of each locator of a command. It is named by its test and its number there.
func (f *File) readSeleniumIDE(root *jsondoc.Value) {
	f.HasSteps = true
	for _, test := range root.Get("tests").Elements() {
		var at ideTest
		for i, command := range test.Get("commands").Elements() {
			name, skip := command.Get("command").Str(), command.Get("skip")
			if strings.HasPrefix(name, "//") || skip != nil && skip.Text == "true" {
				continue
			}
			number := fmt.Sprintf("%s.%d", label(test), i+1)
			if !slices.Contains(ideOthers, name) {
				f.readIDELocator(command, "target", number, at)
			}
			if name == "dragAndDropToObject" {
				f.readIDELocator(command, "value", number+".value", at)
			}
			at.pass(name, command.Get("target").Str())
		}
	}
}

func (t *ideTest) pass(command, target string) {
	switch command {
	case "if", "while", "forEach", "times":
		t.blocks++
	case "end":
		t.blocks = max(0, t.blocks-1)
	case "open", "selectWindow":
		t.frames = 0
	case "selectFrame":
		switch target {
		case "relative=top":
			t.frames = 0
		case "relative=parent":
			t.frames = max(0, t.frames-1)
		default:
			t.frames += 1 + strings.Count(target, `\`) // As in index=0\1.
		}
	}
}

func (f *File) readIDELocator(command *jsondoc.Value, field, name string, at ideTest) {
	action, written := command.Get("command").Str(), command.Get(field)
	text := f.textOf(written)
	if end := strings.LastIndexByte(text.Value, '@'); action == "storeAttribute" && end >= 0 {
		text = text.Slice(0, end)
	}
	l := ideLocator(text, slices.Contains(ideLocating, action))
	if l == nil {
		return
	}
	if at.frames > 0 {
		l.Partial, l.Unsupported = true, "it is in a frame that an earlier command chose"
	}
	key := &Key{Name: name, At: written.Span(), Tries: []Try{{l, written.Span()}}, Expect: keyset.Expect{Count: keyset.First}}
	f.Keys = append(f.Keys, key)
	if words.ContainsAny(action, "NotPresent", "NotVisible", "Count") {
		key.Expect = keyset.Expect{Count: keyset.Many, Miss: keyset.Optional}
		return
	}
	if at.blocks > 0 {
		key.Expect.Miss = keyset.Optional
	}
	for _, recorded := range command.Get("targets").Elements() {
		other := recorded.Step("0")
		if field != "target" || l.Partial || other.Str() == written.Str() {
			continue
		}
		if fallback := ideLocator(f.textOf(other), false); fallback != nil && fallback.Err == nil && !fallback.Partial {
			key.Tries = append(key.Tries, Try{unjudged(fallback), other.Span()})
		}
	}
}

// ideLocator returns nil for a text that is no locator, or one that cannot be run here.
func ideLocator(text call.Text, isSurelyLocator bool) *locator.Locator {
	if strings.HasPrefix(text.Value, "//") {
		return compileAs("xpath", text)
	}
	prefix, _, hasPrefix := strings.Cut(text.Value, "=")
	isWord := hasPrefix && len(wordsOf(prefix)) > 0 && !strings.ContainsAny(prefix, "$.([ ")
	switch {
	case hasPrefix && slices.Contains(idePrefixes, prefix):
		return compileAs(kindNamed(prefix), text.Slice(len(prefix)+1, len(text.Value)))
	case !isWord, !isSurelyLocator, slices.Contains(ideForeignPrefixes, prefix):
		return nil
	}
	b := dialect.NewBuilder(locator.Selenium, text.Value)
	b.Reject(text, 0, cmp.Or(guess.Help(prefix, idePrefixes), "use css= or xpath="), "Selenium IDE has no kind of locator named %q", prefix)
	return b.Finish()
}

// unjudged hides a locator's parts from the rules. The recorder lists every way to an element, the brittle ones too, and
// the IDE tries them only when the target misses.
func unjudged(l *locator.Locator) *locator.Locator {
	b := dialect.NewBuilder(locator.Selenium, l.String())
	b.Add(dialect.Foreign(locator.Link{}, &call.Call{Name: "fallback"}, func(r *dialect.Run, _ []*dom.Node) []*dom.Node {
		return find.Run(r.Page, nil, l).Elements
	}), call.Place{})
	return b.Finish()
}
