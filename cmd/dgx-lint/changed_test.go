package main

import (
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// projectFile is a file of a sound project. To put spoilt in the place of sound must fail a full check.
type projectFile struct{ name, text, sound, spoilt string }

func playwrightTest(imports, body string) string {
	return "import { test } from '@playwright/test';\n" + imports + "\ntest('shops', async ({ page }) => {\n" + body + "\n});\n"
}

// mixedProject has each way in which a finding can depend on another file.
// No file is named after one that it depends on, so a guess from names does not pass.
func mixedProject() []projectFile {
	const onBasket = "// dgx-lint page: basket\n"
	return []projectFile{
		{"dgx-lint.json", `{
			"maps": [{"files": ["maps/*.json"], "usedBy": ["scripts/*.ts"], "pages": [{"snapshot": "saved/till.html"}]}],
			"sources": [{"files": ["listed"], "pages": [{"snapshot": "saved/shelf.html"}]}, {"files": ["e2e", "py", "cypress/e2e"]}]}`,
			"saved/till.html", "saved/shelf.html"},

		{"maps/shop.json", payMap, `"Pay"`, `"Leave"`},
		{"saved/till.html", `<link rel="stylesheet" href="look.css"><h1>Till</h1><button>Pay</button>`, "Pay", "Leave"},
		{"saved/look.css", `button { display: block }`, "block", "none"},
		{"scripts/buy.ts", "resolveSelector(map, 'pay')\n", "pay", "leave"},

		{"listed/a.spec.ts", playwrightTest("", "await page.getByRole('link', { name: 'Tea' }).click();"), ", { name: 'Tea' }", ""},
		{"saved/shelf.html", `<a href="/tea">Tea</a><a href="/jam">Jam</a>`, "Jam", "Tea"},

		{"snapshots/basket.html", `<button id="order">Order</button><a id="back" href="/">Back</a><input name="code"><b data-qa="total">Free</b>
			<p class="hint">Ask</p><ul><li>Tea</li><li>Jam</li></ul><nav><a href="/terms">Terms</a></nav>`, "order", "buy"},
		{"playwright.config.ts", "export default { use: { testIdAttribute: 'data-qa' } };\n", "data-qa", "data-cy"},
		{"e2e/b.spec.ts", playwrightTest("", onBasket+"await page.getByTestId('total').click();"), "total", "sum"},

		{"e2e/c.spec.ts", playwrightTest("import { ORDER } from '../shared';", onBasket+"await page.locator(ORDER).click();"), "(ORDER)", "(ORDER + ' b')"},
		{"shared/index.ts", "export * from './buttons';\n", "buttons", "retired"},
		{"shared/buttons.ts", "export const ORDER = '#order';\n", "#order", "#order["},
		{"shared/retired.ts", "export const ORDER = '#buy';\nexport const BACK = '#home';\n", "", ""},

		{"e2e/d.spec.ts", playwrightTest("import { BACK } from '@ids';", onBasket+"await page.locator(BACK).click();"), "basket\n", "basket\npage.locator('a[');"},
		{"tsconfig.json", `{"compilerOptions": {"baseUrl": ".", "paths": {"@ids": ["shared/links.ts"]}}}`, "links", "retired"},
		{"shared/links.ts", "export const BACK = '#back';\n", "#back", "#home"},

		{"e2e/e.spec.ts", playwrightTest("import texts from '../shared/words.json';", onBasket+"await page.getByText(texts.terms).click();"), "getByText", "getByRole"},
		{"shared/words.json", `{"terms": "Terms"}`, "Terms", "Rules"},

		// The spec says how many elements the page object's locator may find.
		{"e2e/f.spec.ts", playwrightTest("import { List } from './objects';", "await new List(page).items.count();"), "count", "click"},
		{"e2e/objects.ts", "import type { Page } from '@playwright/test';\nexport class List {\n" + onBasket +
			"constructor(readonly page: Page) {}\nreadonly items = this.page.getByRole('listitem');\n}\n", "listitem", "listitme"},

		{"py/test_g.py", "from names import CODE\n\ndef test_types(page):\n    # dgx-lint page: basket\n    page.locator(CODE).fill('a')\n", "(CODE)", "(CODE + ' b')"},
		{"py/names.py", "from fields import CODE\n", "from fields import CODE", "CODE = '#none'"},
		{"py/fields.py", "CODE = '[name=code]'\n", "code", "coupon"},

		{"cypress/e2e/h.cy.js", "it('hints', () => {\n" + onBasket + "cy.byClass('hint').click()\n})\n", "'hint'", "'tip'"},
		{"cypress/support/commands.js", "Cypress.Commands.add('byClass', (name) => cy.get(`.${name}`))\n", "`.$", "`#$"},

		{"e2e/i.spec.ts", playwrightTest("", "const ask = page.getByRole('button', { name: 'Ask us' });\nawait ask.click();"), "Ask us", "Write"},
		{"e2e/pages/dgx-bindings.json", `{"version": 1, "snapshots": ["help.html", "terms.html"], "sources": {"../i.spec.ts": [
			{"locator": "getByRole('button', { name: 'Ask us' })", "declared": "ask", "pages": ["help.html"]}]}}`, `["help.html"]`, `["terms.html"]`},
		{"e2e/pages/help.html", `<h1>Help</h1><button>Ask us</button>`, "Ask us", "Write"},
		{"e2e/pages/terms.html", `<h1>Terms</h1><button>Agree</button>`, "", ""},

		{"README.md", "A shop\n", "", ""},
	}
}

// repository is a Git repository in the working directory.
type repository struct{ *testSite }

func (r repository) git(args ...string) {
	r.Helper()
	settings := []string{"-c", "user.name=Tester", "-c", "user.email=tester@example.com", "-c", "commit.gpgsign=false", "-c", "core.autocrlf=false"}
	if output, err := exec.CommandContext(r.Context(), "git", append(settings, args...)...).CombinedOutput(); err != nil {
		r.Fatalf("git %q: %v\n%s", args, err, output)
	}
}

// put writes a file, or deletes it if there is no text.
func (r repository) put(name string, text *string) {
	r.Helper()
	err := os.MkdirAll(filepath.Dir(name), 0o755)
	if text == nil {
		err = os.Remove(name)
	}
	if err != nil {
		r.Fatal(err)
	}
	if text != nil {
		r.write(name, *text)
	}
}

// compareHooks makes one change, holds --changed and --staged to the exit code of a full check, and returns that check's code and output.
// With onlyInIndex, the working tree has the old text again by the time of --staged.
func (r repository) compareHooks(f projectFile, what string, text *string, onlyInIndex bool) (int, string) {
	r.Helper()
	r.put(f.name, text)
	r.git("add", "--all")
	full, printed := r.output("check")
	changed, _ := r.output("check --changed " + f.name)
	if onlyInIndex {
		r.put(f.name, &f.text)
	}
	staged, _ := r.output("check --staged")
	if changed != full || staged != full {
		first, _, _ := strings.Cut(printed, "\n")
		r.Errorf("%s, %s: a full check exits with %d, --changed with %d, --staged with %d\n%s", f.name, what, full, changed, staged, first)
	}
	r.put(f.name, &f.text)
	return full, printed
}

// damage cuts a text short or takes a line out of it.
func damage(random *rand.Rand, text string) (what, damaged string) {
	lines := slices.Collect(strings.Lines(text))
	if random.IntN(2) == 0 {
		end := random.IntN(len(text))
		return fmt.Sprint("cut at byte ", end), text[:end]
	}
	i := random.IntN(len(lines))
	return fmt.Sprint("without line ", i+1), strings.Join(slices.Delete(lines, i, i+1), "")
}

func TestHooksExitAsAFullCheckDoes(t *testing.T) {
	if _, err := exec.LookPath("git"); err != nil {
		t.Skip(err)
	}
	r := repository{&testSite{T: t, dir: t.TempDir()}}
	t.Chdir(r.dir)
	files := mixedProject()
	for _, f := range files {
		r.put(f.name, &f.text)
	}
	r.git("init")
	r.git("add", "--all")
	r.git("commit", "--message", "Start")
	r.expect(exitClean, "check", "--fail-on", "note")

	random := rand.New(rand.NewPCG(1, 2))
	try := func(f projectFile, what string, text *string) (int, string) {
		return r.compareHooks(f, what, text, random.IntN(3) == 0)
	}
	blindChangesThatFail := 0
	for _, f := range files {
		if f.sound != "" {
			if code, printed := try(f, "spoilt", new(strings.Replace(f.text, f.sound, f.spoilt, 1))); code != exitFindings {
				t.Errorf("%s: with %q for %q, a full check exits with %d\n%s", f.name, f.spoilt, f.sound, code, printed)
			}
		}
		what, damaged := damage(random, f.text)
		ofDamaged, _ := try(f, what, &damaged)
		ofDeleted, _ := try(f, "deleted", nil)
		blindChangesThatFail += min(ofDamaged, 1) + min(ofDeleted, 1)
	}
	if blindChangesThatFail < len(files)/3 {
		t.Errorf("only %d deletions and random changes fail a full check", blindChangesThatFail)
	}
}
