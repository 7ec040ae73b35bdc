package report_test

import (
	"bytes"
	"encoding/json"
	"strings"
	"testing"

	"github.com/dgx-lint/dgx-lint/report"
	"github.com/dgx-lint/dgx-lint/rules"
)

func TestSARIFKeepsTheMostSevereThatGitHubTakes(t *testing.T) {
	r := &report.Report{}
	for i := range 25_003 {
		f := rules.Finding{Rule: "dead-fallback", Severity: rules.Note, File: "a.json"}
		if i >= 25_001 {
			f.Rule, f.Severity = "selector-miss", rules.Error
		}
		f.Range.Start.Offset = i
		r.Findings = append(r.Findings, f)
	}
	var out bytes.Buffer
	var log struct {
		Runs []struct {
			Results     []struct{ Level string }
			Invocations json.RawMessage
		}
	}
	if err := report.Write(&out, "sarif", r, report.Style{}); err != nil || json.Unmarshal(out.Bytes(), &log) != nil {
		t.Fatal(err)
	}
	results := log.Runs[0].Results
	if len(results) != 25_000 || results[24_998].Level != "error" || results[24_997].Level != "note" {
		t.Errorf("got %d results, ending with %v", len(results), results[len(results)-3:])
	}
	if said := string(log.Runs[0].Invocations); !strings.Contains(said, "leaves out 3 findings") || report.Omission("json", r) != "" {
		t.Errorf("the run says %s", said)
	}
}
