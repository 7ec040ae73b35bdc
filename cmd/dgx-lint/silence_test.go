package main

import (
	"encoding/json"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/dgx-lint/dgx-lint/internal/testkit/gittest"
)

// However a test with an invalid selector is saved, the run reports the selector or says why it did not read the file.
func TestNoTestPassesInSilence(t *testing.T) {
	tests := [][2]string{
		{"a.spec.ts", playwrightTest("", "await page.locator('li[').click();")},
		{"cart-page.ts", "import type { Page } from '@playwright/test';\nexport const items = (page: Page) => page.locator('li[');\n"},
		{"a.cy.js", "it('a', () => {\n  cy.get('li[').click()\n})\n"},
		{"test_a.py", "from playwright.sync_api import Page\n\ndef test_a(page):\n    page.locator('li[').click()\n"},
	}
	folders := []string{"", "e2e/", "e2e/vendor/", "tests/build/", "src/app/"}
	starts := []string{"", "\ufeff", "¦ DO NOT MODIFY the order\n", "¦ DO NOT EDIT\n", "¦ @generated\n", "¦ \xe9\n"}
	ends := []string{"", "}\n", "picture = '" + strings.Repeat("A", 20_000) + "'\n", "\x00", "(\n"}
	random := rand.New(rand.NewPCG(3, 4))
	for range 60 {
		s := &testSite{T: t, dir: t.TempDir()}
		test := tests[random.IntN(len(tests))]
		name, opener := folders[random.IntN(len(folders))]+test[0], "//"
		if strings.HasSuffix(name, ".py") {
			opener = "#"
		}
		text := strings.ReplaceAll(starts[random.IntN(len(starts))], "¦", opener) + test[1] + ends[random.IntN(len(ends))]
		if random.IntN(2) == 0 {
			text = strings.ReplaceAll(text, "\n", "\r\n")
		}
		gittest.Write(t, s.dir, map[string]string{name: text, "shop.json": payMap})
		_, stdout, _ := s.exec([]string{"check", s.dir, "--format", "json"})
		var report struct {
			Findings []struct{ Rule string }
			Summary  struct{ Unread []struct{ File string } }
		}
		if err := json.Unmarshal([]byte(stdout), &report); err != nil {
			t.Fatal(err)
		}
		isReported := slices.ContainsFunc(report.Findings, func(f struct{ Rule string }) bool { return f.Rule == "invalid-css" })
		if !isReported && len(report.Summary.Unread) == 0 {
			t.Errorf("%s passes in silence: %.120q", name, text)
		}
	}
}
