package extract

import (
	"os"
	"regexp"
	"strings"
	"testing"
)

// remarksOn adds, for the lists of each framework's calls, what the word for a use leaves out.
func remarksOn(l *Locator) (remarks string) {
	if expect := l.Use.Expect(); expect.String() == "many" && expect.MayMiss() {
		remarks += ", may miss"
	}
	if l.Compiled.Unsupported != "" {
		remarks += ", not run"
	}
	return remarks
}

// TestTheListsHaveEveryCall fails when a framework's types gain a call or an option that its list in testdata lacks.
func TestTheListsHaveEveryCall(t *testing.T) {
	const (
		method   = `(?m)^  ([\w$]+)[<(]`
		option   = `(?m)^  (\w+)\?:`
		core     = "playwright-core/types/types.d.ts"
		library  = "@testing-library/dom/types/"
		selector = `(?m)^  ([\w$]+)(?:<.*>)?\((?:selector|source|locator|ref|role|testId|text): `
	)
	for _, c := range []struct{ list, types, declaration, member string }{
		{"playwright", core, "export interface Locator {", method},
		{"playwright", core, "export interface FrameLocator {", method},
		{"playwright", core, "export interface Page {", selector},
		{"playwright", "playwright/types/test.d.ts", "interface LocatorAssertions {", method},
		{"testing-library", library + "queries.d.ts", "export interface ByRoleOptions", option},
		{"testing-library", library + "queries.d.ts", "", `(?m)^export function (getBy\w+)`},
		{"testing-library", library + "matches.d.ts", "export interface MatcherOptions", option},
		{"testing-library", library + "query-helpers.d.ts", "export interface SelectorMatcherOptions", option},
		{"selenium", "selenium-webdriver/lib/by.js", "class By {", `(?m)^  static (\w+)\(`},
	} {
		types, err := os.ReadFile("../../node_modules/" + c.types)
		if err != nil && os.Getenv("CI") == "" {
			t.Skip("run npm ci")
		}
		list, _ := os.ReadFile("testdata/api-" + c.list + ".txtar")
		_, body, _ := strings.Cut(string(types), c.declaration)
		if c.declaration != "" {
			body, _, _ = strings.Cut(body, "\n}")
		}
		members := regexp.MustCompile(c.member).FindAllStringSubmatch(body, -1)
		if members == nil {
			t.Errorf("%s has no members under %q", c.types, c.declaration)
		}
		for _, member := range members {
			if !regexp.MustCompile(`[. ]` + regexp.QuoteMeta(member[1]) + `[(:]`).Match(list) {
				t.Errorf("the list of %s lacks %s, of %q", c.list, member[1], c.declaration)
			}
		}
	}
}
