package drift

import (
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"path/filepath"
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

// All kinds are in one test of Playwright's, since each failed test costs it a new browser.
func TestEachRegressionPassesAndThenFailsUnderPlaywright(t *testing.T) {
	spec := `import { expect as patient, test } from '@playwright/test';
test('regressions', async ({ page }) => {
  test.setTimeout(0);
  const passes = async (markup, timeout, body) => {
    page.setDefaultTimeout(timeout);
    await page.setContent(markup, { timeout: 0 });
    return body(patient.configure({ timeout })).then(() => true, () => false);
  };
`
	for _, c := range regressions(rand.New(rand.NewPCG(0, 1))) {
		spec += fmt.Sprintf("  patient.soft(await passes(%q, 30000, async expect => { %s }), %q).toBe(true);\n", c.sound, c.test, c.kind)
		spec += fmt.Sprintf("  patient.soft(await passes(%q, 300, async expect => { %s }), %q).toBe(false);\n", c.broken, c.test, c.kind)
	}
	suite := browsertest.NewSuite(t, "empty")
	gittest.Write(t, suite.Dir, map[string]string{"e2e/a.spec.ts": spec + "});\n"})
	if passed, printed := suite.Play(t); !passed {
		t.Error(printed)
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
