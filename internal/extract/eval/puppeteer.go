package eval

import (
	"slices"

	"github.com/dgx-lint/dgx-lint/internal/extract/syntax"
	"github.com/dgx-lint/dgx-lint/internal/locator/dialect/puppeteer"
)

var puppeteerEntry = &Framework{
	dialect:    puppeteer.Dialect,
	hints:      []string{"uppeteer"},
	isUsedIn:   usesPuppeteer,
	startTypes: []string{"Page", "IPage"},
	untraced:   (*Evaluator).untracedPuppeteer,
	call:       (*Evaluator).puppeteerCall,
	hasLists:   true,
	Compile:    withoutSettings(puppeteer.Compile),
	Spell:      puppeteer.Spell,
}

var puppeteerMethods = vocabulary{
	first:  []string{"$eval", "waitForSelector", "waitForXPath", "locator"},
	maybe:  []string{"$"},
	all:    []string{"$$", "$$eval", "$x"},
	onPage: []string{"click", "type", "hover", "focus", "tap", "select"},
}

func usesPuppeteer(file clues) bool {
	if !file.isJavaScript() || file.has("playwright") {
		return file.has("PuppeteerSharp")
	}
	isOnlyOne := file.hasOrDependsOn("puppeteer") && !file.hasOrDependsOn("playwright")
	return isOnlyOne || file.has("puppeteer")
}

func (e *Evaluator) puppeteerCall(c *chain, name string, x expression) value {
	made := puppeteerMethods.call(e, c, name, x)
	if found, ok := made.(*chain); ok {
		e.allowMissIf(found, x, "hidden", "Hidden")
	}
	return made
}

// untracedPuppeteer goes by the name of what a method is called on, as untracedPlaywright does.
func (e *Evaluator) untracedPuppeteer(x expression) value {
	name, receiver := methodName(x), x.Receiver()
	isSearch := puppeteerMethods.isSearch(name)
	if receiver == nil || !isSearch && !slices.Contains(puppeteerMethods.onPage, name) || !e.mayUse(x, puppeteer.Dialect) {
		return nil
	}
	// The $ of a window or of a test's context is jQuery's or Cheerio's.
	isPage := subjectName(receiver) == "page" || looksLikePage(receiver) && (isSearch || takesSelector(x))
	if name == "$" && (receiver.Kind == syntax.This || subjectName(receiver) == "window") {
		return nil
	}
	return e.puppeteerCall(startIf(isPage, puppeteer.Dialect), name, x)
}
