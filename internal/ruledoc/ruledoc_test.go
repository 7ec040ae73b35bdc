package ruledoc

import (
	"flag"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/dgx-lint/dgx-lint/rules"
)

var update = flag.Bool("update", false, "rewrite the pages of the rules")

func TestPagesAreFresh(t *testing.T) {
	const docs, tableStart = "../../docs", "| Rule |"
	index, err := os.ReadFile(filepath.Join(docs, "rules.md"))
	if err != nil {
		t.Fatal(err)
	}
	introduction, _, _ := strings.Cut(string(index), tableStart)
	want := map[string]string{"rules.md": introduction + Table("rules")}
	for _, r := range rules.All() {
		want["rules/"+r.ID+".md"] = Page(r)
	}
	for name, text := range want {
		if *update {
			if err := os.WriteFile(filepath.Join(docs, name), []byte(text), 0o666); err != nil {
				t.Fatal(err)
			}
		}
		if got, _ := os.ReadFile(filepath.Join(docs, name)); string(got) != text {
			t.Errorf("docs/%s is out of date; run go test ./internal/ruledoc -update", name)
		}
	}
	if pages, _ := os.ReadDir(filepath.Join(docs, "rules")); len(pages) != len(rules.All()) {
		t.Errorf("docs/rules has %d pages for %d rules", len(pages), len(rules.All()))
	}
}
