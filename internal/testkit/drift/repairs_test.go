package drift

import (
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/dgx-lint/dgx-lint/internal/check"
	"github.com/dgx-lint/dgx-lint/internal/heal"
	"github.com/dgx-lint/dgx-lint/internal/pages"
	"github.com/dgx-lint/dgx-lint/internal/project/config"
	"github.com/dgx-lint/dgx-lint/internal/testkit/browsertest"
	"github.com/dgx-lint/dgx-lint/internal/testkit/gittest"
)

const imports = "import { expect, test } from '@playwright/test';\n"

// healed runs heal --write on a folder of tests, and returns its results.
func healed(t *testing.T, tests, from, to string) (results []healedKey) {
	t.Helper()
	checker := check.NewChecker(&pages.Saved{}, &config.Finder{})
	report, err := heal.Heal(t.Context(), checker, heal.Options{Paths: []string{tests}, From: from, To: to, LeastConfidence: 0.8})
	if err != nil {
		t.Fatal(err)
	}
	var printed strings.Builder
	if err := errors.Join(report.Write(), report.WriteJSON(&printed)); err != nil {
		t.Fatal(err)
	}
	if err := json.Unmarshal([]byte(printed.String()), &struct{ Results *[]healedKey }{&results}); err != nil {
		t.Fatal(err)
	}
	return results
}

type healedKey struct {
	Key, Replacement, Element string
	Status                    heal.Status
	Line                      int
	Written                   bool
	Reasons                   []string
}

func healedBetween(t *testing.T, test, old, now string) []healedKey {
	t.Helper()
	dir := t.TempDir()
	gittest.Write(t, dir, map[string]string{"a.spec.ts": imports + "test('a', async ({ page }) => {\n" + test + "\n});\n", "old.html": old, "new.html": now})
	return healed(t, filepath.Join(dir, "a.spec.ts"), filepath.Join(dir, "old.html"), filepath.Join(dir, "new.html"))
}

func TestNoRegressionIsRepaired(t *testing.T) {
	for seed := range uint64(3) {
		for _, c := range regressions(rand.New(rand.NewPCG(seed, 1))) {
			for _, r := range healedBetween(t, c.test, c.sound, c.broken) {
				if r.Written {
					t.Errorf("%s: %s became %s", c.kind, r.Key, r.Replacement)
				}
			}
		}
	}
}

func TestRegressionsAreRedUnderPlaywrightAndStaySo(t *testing.T) {
	suite, all := browsertest.NewSuite(t, "empty"), regressions(rand.New(rand.NewPCG(0, 1)))
	spec := imports
	for i, c := range all {
		spec += fmt.Sprintf("test(%q, async ({ page }) => { await page.goto('/%d.html'); %s });\n", c.kind, i, c.test)
	}
	gittest.Write(t, suite.Dir, map[string]string{"e2e/a.spec.ts": spec})
	// A failure costs a new worker, and with it a new browser.
	play := func(output string, markup func(regression) string) (passed int) {
		for i, c := range all {
			gittest.Write(t, suite.Dir, map[string]string{fmt.Sprintf("app/%d.html", i): "<meta charset=utf-8>" + markup(c)})
		}
		_, printed := suite.Play(t, "--output", output)
		var report struct {
			Stats struct{ Expected, Unexpected int }
		}
		if err := json.Unmarshal([]byte(printed), &report); err != nil || report.Stats.Expected+report.Stats.Unexpected != len(all) {
			t.Fatal(err, printed)
		}
		return report.Stats.Expected
	}
	green, red := play("green", func(c regression) string { return c.sound }), play("red", func(c regression) string { return c.broken })
	if green != len(all) || red != 0 {
		t.Fatalf("of %d tests, %d pass on the sound pages and %d on the broken ones", len(all), green, red)
	}
	results := healed(t, filepath.Join(suite.Dir, "e2e"), filepath.Join(suite.Dir, "green"), filepath.Join(suite.Dir, "red"))
	if after, _ := os.ReadFile(filepath.Join(suite.Dir, "e2e/a.spec.ts")); string(after) != spec {
		t.Errorf("heal has changed a test: %+v", slices.DeleteFunc(results, func(r healedKey) bool { return !r.Written }))
	}
}

// testsOf acts on each control of an app, and asserts on its words, in the ways that people do.
func testsOf(a app) (tests []string, truths []string) {
	add := func(truth, test string) { tests, truths = append(tests, test), append(truths, truth) }
	for _, section := range a.sections {
		add("header "+section, fmt.Sprintf("await page.locator('header').getByRole('link', { name: '%s', exact: true }).click();", section))
	}
	for _, field := range []string{"Subject", "Email", "Phone"} {
		add("field "+field, fmt.Sprintf("await page.getByLabel('%s', { exact: true }).fill('a');", field))
		add("field "+field, fmt.Sprintf("await page.locator('.desk-compose').getByLabel('%s').fill('a');", field))
	}
	add("save", "await page.getByRole('button', { name: 'Save', exact: true }).click();")
	add("cancel", "await page.locator('main > form > button[type=reset]').click();")
	add("open", "await page.locator('.desk-filter').click();")
	add("menu Share", "await expect(page.locator('main > div > div').getByText('Share', { exact: true })).toBeVisible();")
	add("cancel", "await expect(page.locator('main > form').getByText('Cancel')).toBeVisible();")
	for _, t := range a.tickets[:3] {
		add(fmt.Sprint(t.number, " title"), fmt.Sprintf("await page.locator('.desk-title', { hasText: '%s' }).click();", t.title))
		add(fmt.Sprint(t.number, " remove"), fmt.Sprintf("await page.locator('.desk-ticket').filter({ hasText: '%s' }).getByRole('button', { name: 'Remove' }).click();", t.title))
	}
	return tests, truths
}

func TestHarmlessRedesignsNeedNoReview(t *testing.T) {
	var broken, mended int
	for seed := range uint64(apps) {
		r := rand.New(rand.NewPCG(seed, 2))
		before := newApp(r)
		after := before.redesigned(r)
		tests, truths := testsOf(before)
		now := parse(t, after)
		for _, result := range healedBetween(t, strings.Join(tests, "\n"), before.html(), after.html()) {
			want := now.DOM().Top().ByAttributeValue(truth, truths[result.Line-3])
			switch isBroken := result.Status != heal.Intact && result.Status != heal.Unknown; {
			case result.Written && (len(want) == 0 || want[0].Path() != result.Element):
				t.Errorf("%s became %s, which is another element", result.Key, result.Replacement)
			case result.Written:
				broken, mended = broken+1, mended+1
			case isBroken && len(want) > 0:
				broken++
				t.Logf("left: %s: %v", result.Key, result.Reasons)
			}
		}
	}
	if t.Logf("%d of %d broken tests are mended", mended, broken); percent(mended, broken) < 90 {
		t.Error("that is less than 90%")
	}
}
