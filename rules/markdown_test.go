package rules

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

var update = flag.Bool("update", false, "rewrite the pages of the rules")

func TestPagesAreFresh(t *testing.T) {
	const docs, tableStart = "../docs", "| Rule |"
	index, err := os.ReadFile(filepath.Join(docs, "rules.md"))
	if err != nil {
		t.Fatal(err)
	}
	introduction, _, _ := strings.Cut(string(index), tableStart)
	want := map[string]string{"rules.md": introduction + table()}
	for _, r := range All() {
		want["rules/"+r.ID+".md"] = r.Markdown()
	}
	for name, text := range want {
		if *update {
			if err := os.WriteFile(filepath.Join(docs, name), []byte(text), 0o666); err != nil {
				t.Fatal(err)
			}
		}
		if got, _ := os.ReadFile(filepath.Join(docs, name)); string(got) != text {
			t.Errorf("docs/%s is out of date; run go test ./rules -update", name)
		}
	}
	if pages, _ := os.ReadDir(filepath.Join(docs, "rules")); len(pages) != len(All()) {
		t.Errorf("docs/rules has %d pages for %d rules", len(pages), len(All()))
	}
}

func table() string {
	var b strings.Builder
	b.WriteString("| Rule | Level | Fix | Reports |\n|---|---|---|---|\n")
	for _, r := range All() {
		fix := ""
		if r.Doc.Fix != "" {
			fix = "yes"
		}
		fmt.Fprintf(&b, "| [`%[1]s`](rules/%[1]s.md) | %s | %s | %s |\n", r.ID, r.Severity, fix, r.Doc.Summary)
	}
	return b.String()
}

// ExampleFiles lets the tests of examples, which need the driver, see the files that an example names.
func (d Doc) ExampleFiles() (name string, others map[string]string) {
	if d.other == nil {
		return d.file, nil
	}
	return d.file, map[string]string{d.other.name: d.other.text}
}

// NeedsBrowser reports whether the rule's examples must be checked live.
func (r *Rule) NeedsBrowser() bool { return r.needs == livePages }

// Committed returns the name and the text of the file that the examples need in a commit, or "".
func (d Doc) Committed() (name, text string) {
	if d.other == nil {
		return "", ""
	}
	return d.other.name, d.other.before
}
