package extract

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/dgx-lint/dgx-lint/internal/base/memo"
	"github.com/dgx-lint/dgx-lint/internal/base/source"
	"github.com/dgx-lint/dgx-lint/internal/base/words"
)

// unsupported has the frameworks in languages that are not read, with what gives their files away.
var unsupported = []struct {
	name, extensions string
	marks            []string
}{
	{"Capybara", ".rb", []string{"Capybara", "click_on", "click_button", "click_link", "fill_in", "have_css", "have_selector", "assert_selector"}},
	{"Selenium or Watir in Ruby", ".rb", []string{"find_element", "Watir"}},
	{"Dusk, Mink, Panther or Codeception", ".php", []string{`Laravel\Dusk`, `Behat\Mink`, `\Panther`, "WebDriverBy", "AcceptanceTester"}},
	{"Selenium, Selenide or Playwright in Kotlin, Scala or Groovy", ".kt .scala .groovy", []string{"openqa.selenium", "codeborne.selenide", "microsoft.playwright"}},
	{"Geb", ".groovy", []string{"import geb."}},
	{"Wallaby", ".ex .exs", []string{"Wallaby"}},
}

var testPath = memo.Regexp(`(?i)spec|test|feature|e2e|page|step`)

// MayBeUnsupported reports by its path whether a file may be a test in a language that is not read.
func MayBeUnsupported(path string) bool {
	for _, framework := range unsupported {
		if slices.Contains(strings.Fields(framework.extensions), filepath.Ext(path)) {
			return testPath().MatchString(path)
		}
	}
	return false
}

// UnsupportedIn returns the name of the framework that such a file uses, or "".
func UnsupportedIn(text *source.File) string {
	for _, framework := range unsupported {
		if slices.Contains(strings.Fields(framework.extensions), filepath.Ext(text.Name)) && words.ContainsAny(text.Text, framework.marks...) {
			return framework.name
		}
	}
	return ""
}
