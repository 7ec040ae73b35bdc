package eval

import (
	"slices"
	"strings"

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
	maybe:  []string{"$", "querySelector"},
	all:    []string{"$$", "$$eval", "$x", "querySelectorAll"},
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
	// The $ of a window or of a test's context is jQuery's or Cheerio's, and querySelector is the DOM's except in C#.
	isPage := subjectName(receiver) == "page" || looksLikePage(receiver) && (isSearch || takesSelector(x))
	isJQuery := name == "$" && (receiver.Kind == syntax.This || subjectName(receiver) == "window")
	if isJQuery || strings.HasPrefix(x.Callee(), "querySelector") {
		return nil
	}
	return e.puppeteerCall(startIf(isPage, puppeteer.Dialect), name, x)
}
