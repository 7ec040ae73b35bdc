package codesite_test

import (
	"path/filepath"
	"testing"

	"github.com/dgx-lint/dgx-lint/internal/base/source"
	"github.com/dgx-lint/dgx-lint/internal/check"
	"github.com/dgx-lint/dgx-lint/internal/pages"
	"github.com/dgx-lint/dgx-lint/internal/project/config"
)

func TestAnIgnoreCommentIsNeverPutIntoAText(t *testing.T) {
	for name, c := range map[string][2]string{
		"plain.spec.ts":    {"  page.locator('a')", "  // dgx-lint-ignore some-rule\n  page.locator('a')"},
		"template.spec.ts": {"log(`one\ntwo ${page.locator('a')}`)", "log(`one\ntwo ${/* dgx-lint-ignore some-rule */ page.locator('a')}`)"},
		"markup.spec.tsx":  {"const a = <p>\n{page.locator('a')}</p>", "const a = <p>\n{/* dgx-lint-ignore some-rule */ page.locator('a')}</p>"},
		"test_text.py":     {"log('''one\ntwo''', page.locator('a'))", "log('''one\ntwo''', page.locator('a'))  # dgx-lint-ignore some-rule"},
	} {
		read := func(text *source.File) *check.File {
			f, err := check.NewChecker(&pages.Saved{}, &config.Finder{}).Read(text, true)
			if err != nil {
				t.Fatal(err)
			}
			return f
		}
		text := source.Decode(filepath.Join(t.TempDir(), name), []byte(c[0]))
		edited, _ := text.Apply([]source.Edit{*read(text).Sites[0].Ignore("some-rule")})
		if found := read(edited).Suppressions; edited.Text != c[1] || len(found) != 1 || len(found[0].Keys) != 1 {
			t.Errorf("%s: got %q, which suppresses %v", name, edited.Text, found)
		}
	}
}
