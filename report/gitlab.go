package report

import (
	"bufio"
	"crypto/sha256"
	"encoding/hex"

	"github.com/dgx-lint/dgx-lint/internal/base/words"
	"github.com/dgx-lint/dgx-lint/rules"
)

// gitlabIssue is an entry of a GitLab Code Quality report.
type gitlabIssue struct {
	Description string `json:"description"`
	CheckName   string `json:"check_name"`
	Fingerprint string `json:"fingerprint"`
	Severity    string `json:"severity"`
	Location    struct {
		Path  string `json:"path"`
		Lines struct {
			Begin int `json:"begin"`
			End   int `json:"end"`
		} `json:"lines"`
	} `json:"location"`
}

func writeGitLab(w *bufio.Writer, r *Report, o settings) error {
	issues := make([]gitlabIssue, len(r.Findings))
	for i := range r.Findings {
		f, issue := &r.Findings[i], &issues[i]
		issue.Description, issue.CheckName, issue.Fingerprint = f.Message, f.Rule, repositoryFingerprint(f, o)
		issue.Severity = [...]string{"info", "info", "minor", "major"}[f.Severity]
		issue.Location.Path = o.inRepository(f.File)
		issue.Location.Lines.Begin, issue.Location.Lines.End = f.Range.Start.Line, f.Range.End.Line
	}
	return words.WriteJSON(w, issues)
}

// repositoryFingerprint is unique even among the projects of one repository. GitLab shows equal ones as one finding.
func repositoryFingerprint(f *rules.Finding, o settings) string {
	sum := sha256.Sum256([]byte(o.inRepository(f.File) + "\x00" + f.ID))
	return hex.EncodeToString(sum[:16])
}
