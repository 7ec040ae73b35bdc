package rules

import (
	"fmt"
	"path"
	"strings"
)

// URL returns the address of a built-in rule's page in the manual, and "" for any other rule.
func (r *Rule) URL() string {
	if r == nil || Lookup(r.ID) != r {
		return ""
	}
	return "https://github.com/dgx-lint/dgx-lint/blob/main/docs/rules/" + r.ID + ".md"
}

// Markdown returns the rule's page in the manual.
func (r *Rule) Markdown() string {
	return fmt.Sprintf("# %s\n\n%s Default level: %s.\n\n%s", r.ID, r.Doc.Summary, r.Severity, r.Doc.Markdown())
}

// Markdown returns the reason, the examples and the fix.
func (d Doc) Markdown() string {
	var b strings.Builder
	b.WriteString(d.Why + "\n")
	if d.Bad != "" {
		b.WriteString("\n## Example\n")
	}
	language := "json"
	if d.file != "" {
		language = strings.TrimPrefix(path.Ext(d.file), ".")
	}
	writeExample(&b, "On this page:", "html", d.Page)
	writeExample(&b, "With this `dgx-lint.json`:", "json", d.Config)
	if d.other != nil {
		writeExample(&b, "With this in the last commit:", strings.TrimPrefix(path.Ext(d.other.name), "."), d.other.before)
		writeExample(&b, "With this `"+d.other.name+"`:", strings.TrimPrefix(path.Ext(d.other.name), "."), d.other.text)
	}
	writeExample(&b, "Reported:", language, d.Bad)
	writeExample(&b, "Mended:", language, d.Good)
	if d.Fix != "" {
		b.WriteString("\n## Fix\n\n" + d.Fix + "\n")
	}
	return b.String()
}

func writeExample(b *strings.Builder, lead, language, code string) {
	if code != "" {
		fmt.Fprintf(b, "\n%s\n\n```%s\n%s\n```\n", lead, language, code)
	}
}
