package lint_test

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"log"

	"github.com/dgx-lint/dgx-lint/lint"
	"github.com/dgx-lint/dgx-lint/report"
	"github.com/dgx-lint/dgx-lint/rules"
	"github.com/dgx-lint/dgx-lint/schema"
)

func ExampleCheck() {
	result, err := lint.Check(context.Background(), lint.Options{Paths: []string{"testdata"}})
	if err != nil || len(result.Failures) > 0 {
		log.Fatal(err, result)
	}
	for _, f := range result.Findings {
		fmt.Printf("line %d: %s: %s [%s]\n", f.Range.Start.Line, f.Severity, f.Message, f.Rule)
	}
	// Output:
	// line 3: error: "pay" matches nothing on cart: the nearest button is named "Pay now" [selector-miss]
}

func ExampleCheck_sarif() {
	result, err := lint.Check(context.Background(), lint.Options{Paths: []string{"testdata"}})
	if err != nil {
		log.Fatal(err)
	}
	var file bytes.Buffer
	if err := report.Write(&file, "sarif", result, report.Style{}); err != nil {
		log.Fatal(err)
	}

	var sarif struct {
		Version string
		Runs    []struct{ Results []struct{ RuleID string } }
	}
	if err := json.Unmarshal(file.Bytes(), &sarif); err != nil {
		log.Fatal(err)
	}
	fmt.Println(sarif.Version, sarif.Runs[0].Results)
	// Output: 2.1.0 [{selector-miss}]
}

func ExampleCheck_ownRule() {
	byText := &rules.Rule{
		ID:       "untranslated-text",
		Severity: rules.Warning,
		Doc:      rules.Doc{Summary: "A key is found by text, which differs in each language."},
		Check: func(pass *rules.Pass) {
			for _, key := range pass.Keys() {
				for i, strategy := range key.Strategies {
					if strategy.Type == schema.Text {
						pass.ReportStrategy(key, i, "is found by its English text")
					}
				}
			}
		},
	}
	result, err := lint.Check(context.Background(), lint.Options{Paths: []string{"testdata"}, Rules: []*rules.Rule{byText}})
	if err != nil {
		log.Fatal(err)
	}
	for _, f := range result.Findings {
		if f.Rule == byText.ID {
			fmt.Printf("line %d: %s\n", f.Range.Start.Line, f.Message)
		}
	}
	// Output: line 2: "total" is found by its English text
}
