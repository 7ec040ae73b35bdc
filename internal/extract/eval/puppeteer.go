package eval

import (
	"github.com/dgx-lint/dgx-lint/internal/locator"
)

const puppeteer locator.Dialect = "puppeteer"

// Puppeteer is known only so that its calls are not taken for Playwright's, which match differently.
var puppeteerEntry = &Framework{dialect: puppeteer, isUsedIn: usesPuppeteer}

func usesPuppeteer(file clues) bool {
	if !file.isJavaScript() || file.has("playwright") {
		return false
	}
	isOnlyOne := file.hasOrDependsOn("puppeteer") && !file.hasOrDependsOn("playwright")
	return isOnlyOne || file.has("puppeteer")
}
