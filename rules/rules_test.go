package rules_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/dgx-lint/dgx-lint/internal/check"
	"github.com/dgx-lint/dgx-lint/internal/finding"
	"github.com/dgx-lint/dgx-lint/internal/project/config"
	"github.com/dgx-lint/dgx-lint/rules"
)

// project is a map with an optional page and configuration.
type project struct{ selectors, page, config string }

// run checks a project. With fix it applies every fix, and returns the findings that are left.
func (p project) run(t *testing.T, fix bool) (findings []finding.Finding, selectors string) {
	t.Helper()
	dir := t.TempDir()
	for name, text := range map[string]string{"shop.json": p.selectors, "shop.html": p.page, config.FileName: p.config} {
		if text == "" {
			continue
		}
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	path := filepath.Join(dir, "shop.json")
	result, err := check.NewChecker(&check.Saved{}, &config.Finder{}).Run(t.Context(), check.Options{Paths: []string{path}, Fix: fix, Write: true, UpTo: finding.Unsafe})
	if err != nil || result.Failures != nil {
		t.Fatal(err, result)
	}
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return result.Findings, string(data)
}

func ids(findings []finding.Finding) string {
	var list []string
	for _, f := range findings {
		list = append(list, f.Rule)
	}
	slices.Sort(list)
	return strings.Join(list, " ")
}

func TestExamples(t *testing.T) {
	for _, r := range rules.All() {
		if r.Doc.Bad == "" {
			continue
		}
		t.Run(r.ID, func(t *testing.T) {
			bad := project{r.Doc.Bad, r.Doc.Page, r.Doc.Config}
			if findings, _ := bad.run(t, false); ids(findings) != r.ID {
				t.Errorf("the bad example gives %q", ids(findings))
			}
			if findings, _ := (project{r.Doc.Good, r.Doc.Page, r.Doc.Config}).run(t, false); findings != nil {
				t.Errorf("the good example gives %q", ids(findings))
			}
			if findings, fixed := bad.run(t, true); (findings == nil) != (r.Doc.Fix != "") {
				t.Errorf("the documented fix is %q, and fixing leaves %q in %s", r.Doc.Fix, ids(findings), fixed)
			}
		})
	}
}
