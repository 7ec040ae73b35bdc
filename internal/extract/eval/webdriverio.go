package eval

import (
	"slices"
	"strings"

	"github.com/dgx-lint/dgx-lint/internal/base/words"
	"github.com/dgx-lint/dgx-lint/internal/extract/syntax"
	"github.com/dgx-lint/dgx-lint/internal/locator/dialect/webdriverio"
)

var webdriverIOEntry = &Framework{
	dialect:           webdriverio.Dialect,
	hints:             slices.Concat([]string{"wdio", "webdriverio", "return $("}, webdriverIOHabits),
	isUsedIn:          usesWebdriverIO,
	untraced:          (*Evaluator).untracedWebdriverIO,
	call:              (*Evaluator).webdriverIOCall,
	isFunction:        webdriverIOMethods.isSearch,
	hasLists:          true,
	assertsOnLocators: true,
	assertsOnFirst:    true,
	Compile:           withoutSettings(webdriverio.Compile),
	Spell:             webdriverio.Spell,
}

var (
	webdriverIOMethods = vocabulary{
		first:  []string{"$", "shadow$"},
		all:    []string{"$$", "shadow$$"},
		probes: []string{"isExisting", "isDisplayed", "isClickable"},
		keeps:  []string{"getElement", "getElements"},
	}
	// webdriverIOHabits are what jQuery's users do not write.
	webdriverIOHabits = []string{"await $(", "$$(", "browser.$", "browser.url(", "browser.pause(", ").setValue(", ".waitForDisplayed(", ".waitForExist("}
)

func usesWebdriverIO(file clues) bool {
	if isNamed := file.has("@wdio/", "webdriverio"); isNamed || file.has("cheerio", "protractor", "puppeteer", "playwright", "page.$") {
		return isNamed
	}
	isListed := file.isJavaScript() && (file.hasOrDependsOn("@wdio/") || file.hasOrDependsOn("webdriverio"))
	hasGetter := file.has("get ") && file.has("return $(") && !file.has("jquery", "jQuery")
	return isListed && (hasGetter || file.has(webdriverIOHabits...))
}

func (e *Evaluator) webdriverIOCall(c *chain, name string, x expression) value {
	e.allowMissIf(c, x, "reverse")
	return webdriverIOMethods.call(e, c, name, x)
}

func (e *Evaluator) untracedWebdriverIO(x expression) value {
	if !webdriverIOMethods.isSearch(x.Callee()) || !e.mayUse(x, webdriverio.Dialect) {
		return nil
	}
	// A function that is sent to the page has the page's own $.
	for f := x.Enclosing(syntax.Function); f != nil; f = f.Enclosing(syntax.Function) {
		if strings.HasPrefix(f.Parent.Callee(), "execute") {
			return nil
		}
	}
	isStart := x.Receiver() == nil || words.ContainsAny(subjectName(x.Receiver()), "browser", "driver", "client")
	return e.webdriverIOCall(startIf(isStart, webdriverio.Dialect), x.Callee(), x)
}
