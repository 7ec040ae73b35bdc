package main

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/dgx-lint/dgx-lint/internal/testkit/tracetest"
)

// record writes a trace from tracetest's steps.
func (s *testSite) record(name, steps string) {
	s.Helper()
	if err := os.WriteFile(filepath.Join(s.dir, name), tracetest.Zip(tracetest.Record(steps, s.read)), 0o644); err != nil {
		s.Fatal(err)
	}
}

func (s *testSite) fingerprints(code int, args ...string) (all []string) {
	s.Helper()
	var report struct {
		Findings []struct{ Fingerprint string }
	}
	stdout, _ := s.expect(code, append(args, "--format", "json", "--fail-on", "error")...)
	if err := json.Unmarshal([]byte(stdout), &report); err != nil {
		s.Fatal(err)
	}
	for _, f := range report.Findings {
		all = append(all, f.Fingerprint)
	}
	return all
}

func TestAUseKeepsItsFingerprintWhenAnotherIsMended(t *testing.T) {
	s := &testSite{T: t, dir: t.TempDir()}
	const spec = `import { test, expect } from '@playwright/test';
		test('pays', async ({ page }) => { await page.locator('#%s').click(); await page.locator('#%s').click() });
		test('asks', async ({ page }) => { await page.locator('#%s').click(); await expect(page.locator('#%s')).toBeVisible() });
		class Cart { pay = this.page.locator('#%s'); ask = this.page.locator('#%s') }`
	brittle := slices.Repeat([]any{"ember12"}, 6)
	s.write("a.spec.ts", fmt.Sprintf(spec, brittle...))
	before := s.fingerprints(0, "$DIR/a.spec.ts")
	if len(slices.Compact(slices.Sorted(slices.Values(before)))) != len(brittle) {
		t.Fatalf("the fingerprints are %v", before)
	}
	// Nothing but its place tells the second use from the first.
	for _, mended := range []int{0, 2, 3, 4, 5} {
		ids := slices.Replace(slices.Clone(brittle), mended, mended+1, "pay")
		s.write("a.spec.ts", "\n"+strings.ReplaceAll(fmt.Sprintf(spec, ids...), ".click", "\n.click"))
		if got, want := s.fingerprints(0, "$DIR/a.spec.ts"), slices.Delete(slices.Clone(before), mended, mended+1); !slices.Equal(got, want) {
			t.Errorf("with use %d mended: got %v, want %v", mended, got, want)
		}
	}
}

func TestAFailedCallKeepsItsIdentityInTheNextRun(t *testing.T) {
	s := &testSite{T: t, dir: t.TempDir()}
	s.write("page.html", "<h1>Cart</h1>")
	s.write("package.json", "{}")
	s.write("a.spec.ts", "import { test } from '@playwright/test';\ntest('pays', async ({ page }) => {\n"+
		"await page.getByTestId('pay').click();\nawait page.getByText(`Order ${Date.now()}`).click();\n});")
	const open = "open https://shop.test/cart page.html\n"
	const calls = "a.spec.ts:3 click:timeout internal:testid=[data-testid=\"pay\"s]\na.spec.ts:4 click:timeout internal:text=\"Order %d\"i"
	s.record("first.zip", open+fmt.Sprintf(calls, 1771))
	s.record("second.zip", open+"a.spec.ts:2 click h1\n"+fmt.Sprintf(calls, 1998))
	if first, second := s.fingerprints(1, "--trace", "$DIR/first.zip"), s.fingerprints(1, "--trace", "$DIR/second.zip"); len(first) != 2 || !slices.Equal(first, second) {
		t.Errorf("the fingerprints are %v, and then %v", first, second)
	}
	s.expect(0, "--trace", "$DIR/first.zip", "--write-baseline", "$DIR/accepted.json")
	s.expect(0, "--trace", "$DIR/second.zip", "--baseline", "$DIR/accepted.json")
}
