package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/dgx-lint/dgx-lint/internal/testkit/browsertest"
)

func TestOneRedRunOfPlaywrightTestMendsTheSuite(t *testing.T) {
	suite := browsertest.NewSuite(t, "suite")
	s := &testSite{T: t, dir: suite.Dir}
	play := func(want bool) {
		t.Helper()
		if passed, output := suite.Play(t); passed != want {
			t.Fatalf("the suite passes: %t\n%s", passed, output)
		}
	}

	play(true)
	for _, traces := range []string{"test-results", "playwright-report", "blob-report"} {
		s.findings(0, "", "check", "--trace", "$DIR/"+traces, "--fail-on", "note")
	}
	s.expect(0, "snapshot", "--trace", "$DIR/test-results", "-o", "$DIR/pages")
	s.findings(0, "unverified-locator:", "check", "$DIR/e2e")
	saved, _ := filepath.Glob(filepath.Join(s.dir, "pages", "*"))
	for _, path := range saved {
		if text := s.read(filepath.Join("pages", filepath.Base(path))); strings.Contains(text, "typed-Secret") || strings.Contains(text, "c00k1e") {
			t.Errorf("%s holds a secret", path)
		}
	}
	if err := os.Rename(filepath.Join(s.dir, "test-results"), filepath.Join(s.dir, "green")); err != nil {
		t.Fatal(err)
	}

	// The run stops at the first of these.
	renames := strings.NewReplacer("Apply coupon", "Apply your coupon", `data-testid="checkout"`, `data-testid="place-order"`)
	s.write("app/cart.html", renames.Replace(s.read("app/cart.html")))
	play(false)
	if stdout, _ := s.expect(1, "check", "--trace", "$DIR/test-results"); !strings.Contains(stdout, "cart-page.ts:12:24: error") {
		t.Errorf("the page object is not blamed:\n%s", stdout)
	}

	before := s.read("e2e/cart-page.ts")
	s.expect(0, "heal", "$DIR/e2e", "--from", "$DIR/green", "--to", "$DIR/test-results", "--write")
	want := strings.NewReplacer("Apply coupon", "Apply your coupon", "'checkout'", "'place-order'").Replace(before)
	if got := s.read("e2e/cart-page.ts"); got != want {
		t.Errorf("the page object is now\n%s", got)
	}
	play(true)
}
