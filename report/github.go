package report

import (
	"bufio"
	"fmt"
	"strings"

	"github.com/dgx-lint/dgx-lint/internal/base/words"
)

// writeGitHub writes workflow commands, which GitHub Actions shows as annotations.
func writeGitHub(w *bufio.Writer, r *Report, o settings) error {
	message := strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A")
	property := strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A", ":", "%3A", ",", "%2C")
	for _, f := range withCauses(r.Findings) {
		start, end := f.Range.Start, f.Range.End
		fmt.Fprintf(w, "::%s file=%s,line=%d,endLine=%d", [...]string{"debug", "notice", "warning", "error"}[f.Severity],
			words.Printable(property.Replace(o.inRepository(f.File))), start.Line, end.Line)
		// GitHub drops an annotation that has columns and spans lines.
		if start.Line == end.Line {
			fmt.Fprintf(w, ",col=%d,endColumn=%d", start.Column, end.Column)
		}
		fmt.Fprintf(w, ",title=dgx-lint (%s)::%s\n", f.Rule, words.Inert(message.Replace(details(&f, o))))
	}
	for _, failure := range r.Failures {
		fmt.Fprintf(w, "::error title=dgx-lint::%s\n", message.Replace(words.Inert(failure)))
	}
	return nil
}
