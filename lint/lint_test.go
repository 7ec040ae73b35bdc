package lint_test

import (
	"os"
	"strings"
	"testing"

	"github.com/dgx-lint/dgx-lint/lint"
	"github.com/dgx-lint/dgx-lint/report"
	"github.com/dgx-lint/dgx-lint/rules"
)

func reportsEveryKey(id string) *rules.Rule {
	return &rules.Rule{ID: id, Severity: rules.Note, Check: func(pass *rules.Pass) {
		for _, key := range pass.Keys() {
			pass.Report(key, "is on "+key.Results[0].Page)
		}
	}}
}

func TestAnOwnRuleIsConfiguredSuppressedAndWrittenLikeAnyOther(t *testing.T) {
	t.Chdir(t.TempDir())
	for name, text := range map[string]string{
		"dgx-lint.json": `{"rules": {"own": "error"}}`,
		"cart.html":     `<p id="a">A</p><p id="b">B</p>`,
		"cart.json":     `{"a": {"tries": [{"type": "id", "id": "a"}]}, "b": {"tags": ["lint-ignore:own"], "tries": [{"type": "id", "id": "b"}]}}`,
	} {
		if err := os.WriteFile(name, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	result, err := lint.Check(t.Context(), lint.Options{Rules: []*rules.Rule{reportsEveryKey("own")}})
	if err != nil {
		t.Fatal(err)
	}
	if found := result.Findings; len(found) != 1 || found[0].Severity != rules.Error || found[0].Message != `"a" is on cart.html` {
		t.Fatalf("got %+v", found)
	}
	for _, format := range report.Formats() {
		var out strings.Builder
		if err := report.Write(&out, format, result, report.Style{}); err != nil || !strings.Contains(out.String(), "own") || strings.Contains(out.String(), `"ruleIndex": -1`) {
			t.Errorf("%s: %v\n%s", format, err, &out)
		}
	}
}

func TestRulesThatCannotRunAreRefused(t *testing.T) {
	for want, own := range map[string][]*rules.Rule{
		"has no id":          {nil},
		"has no Check":       {{ID: "own"}},
		`is a rule "own"`:    {reportsEveryKey("own"), reportsEveryKey("own")},
		`is a rule "syntax"`: {reportsEveryKey("syntax")},
	} {
		if _, err := lint.Check(t.Context(), lint.Options{Rules: own}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
