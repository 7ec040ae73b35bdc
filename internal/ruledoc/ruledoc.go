// Package ruledoc renders the documentation of rules, for the manual, the terminal and SARIF.
package ruledoc

import (
	"fmt"
	"strings"

	"github.com/dgx-lint/dgx-lint/rules"
)

// Home is the project's address.
const Home = "https://github.com/dgx-lint/dgx-lint"

// URL returns the address of a rule's page in the manual.
func URL(id string) string { return Home + "/blob/main/docs/rules/" + id + ".md" }

// Page returns a rule's page, in Markdown.
func Page(r *rules.Rule) string {
	return fmt.Sprintf("# %s\n\n%s Default level: %s.\n\n%s", r.ID, r.Doc.Summary, r.Severity, Body(r))
}

// Body is Page without its heading and summary.
func Body(r *rules.Rule) string {
	var b strings.Builder
	b.WriteString(r.Doc.Why + "\n")
	if r.Doc.Bad != "" {
		b.WriteString("\n## Example\n")
	}
	for _, example := range []struct{ lead, language, code string }{
		{"On this page:", "html", r.Doc.Page},
		{"With this `dgx-lint.json`:", "json", r.Doc.Config},
		{"Reported:", "json", r.Doc.Bad},
		{"Mended:", "json", r.Doc.Good},
	} {
		if example.code != "" {
			fmt.Fprintf(&b, "\n%s\n\n```%s\n%s\n```\n", example.lead, example.language, example.code)
		}
	}
	if r.Doc.Fix != "" {
		b.WriteString("\n## Fix\n\n" + r.Doc.Fix + "\n")
	}
	return b.String()
}

// Table returns a Markdown table of all rules, with links to their pages in a folder.
func Table(folder string) string {
	var b strings.Builder
	b.WriteString("| Rule | Level | Fix | Reports |\n|---|---|---|---|\n")
	for _, r := range rules.All() {
		fix := ""
		if r.Doc.Fix != "" {
			fix = "yes"
		}
		fmt.Fprintf(&b, "| [`%s`](%s/%s.md) | %s | %s | %s |\n", r.ID, folder, r.ID, r.Severity, fix, r.Doc.Summary)
	}
	return b.String()
}
