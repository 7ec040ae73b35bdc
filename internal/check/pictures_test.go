package check_test

import (
	"encoding/base64"
	"fmt"
	"math/rand/v2"
	"os"
	"strings"
	"testing"

	"github.com/dgx-lint/dgx-lint/internal/check"
	"github.com/dgx-lint/dgx-lint/internal/evidence/grid"
	"github.com/dgx-lint/dgx-lint/internal/pages"
	"github.com/dgx-lint/dgx-lint/internal/project/config"
)

// pictured checks a key on some pages. Only the last has a finding, unless it has a heading.
func pictured(t *testing.T, markups []string) *grid.Coverage {
	t.Helper()
	t.Chdir(t.TempDir())
	files, entries := map[string]string{"map.json": `{"title": {"tries": [{"type": "css", "css": "h1"}]}}`}, []string{}
	for i, markup := range markups {
		files[fmt.Sprint(i, ".html")] = markup
		entries = append(entries, fmt.Sprintf(`{"name": "%d", "snapshot": "%[1]d.html", "keys": ["*"]}`, i))
	}
	files[config.FileName] = `{"live": {"redact": [".private"]}, "maps": [{"files": ["map.json"], "pages": [` + strings.Join(entries, ",") + `]}]}`
	for name, text := range files {
		if err := os.WriteFile(name, []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	checker := check.NewChecker(&pages.Saved{}, &config.Finder{})
	checker.Coverage = true
	result, err := checker.Run(t.Context(), check.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return result.Coverage
}

// leftOut returns the names of the pages that have no picture.
func leftOut(t *testing.T, coverage *grid.Coverage) (names []string) {
	t.Helper()
	for _, visit := range coverage.Pages {
		view := visit.Views[0]
		if (view.Tree == nil) != (view.LeftOut != "") {
			t.Errorf("page %s has %d bytes, and the reason %q", visit.Name, len(view.Tree), view.LeftOut)
		}
		if view.Tree == nil {
			names = append(names, visit.Name)
		}
	}
	return names
}

func TestPicturesShareSheetsAndPreferFindings(t *testing.T) {
	const sheet = "<style>h1 { color: red }</style>"
	var markups []string
	for range 201 {
		markups = append(markups, sheet+"<h1>Shop</h1>")
	}
	coverage := pictured(t, append(markups, sheet+"<p>No heading"))
	if got := fmt.Sprint(leftOut(t, coverage), len(coverage.Sheets)); got != "[199 200] 1" {
		t.Errorf("left out, and sheets: %s", got)
	}
}

func TestPicturesKeepToTheirMegabytes(t *testing.T) {
	random := rand.NewChaCha8([32]byte{})
	weighing := func(kilobytes int) string {
		noise := make([]byte, kilobytes<<10)
		_, _ = random.Read(noise)
		return "<h1>Shop</h1><style>/*" + base64.StdEncoding.EncodeToString(noise) + "*/</style>"
	}
	markups := []string{weighing(2200)}
	for range 5 {
		markups = append(markups, weighing(1800))
	}
	if got := fmt.Sprint(leftOut(t, pictured(t, markups))); got != "[0 5]" {
		t.Errorf("left out: %s", got)
	}
}

func TestCoverageLeavesOutWhatIsRedacted(t *testing.T) {
	coverage := pictured(t, []string{`<h1>Hello <b class="private">Ada</b></h1>
		<table><tr><td>Order 7<td class="private">Grace<b>Hopper</b> <a href="/to/ghopper">Mail</a><td><button>Remove</button></table>`})
	got := fmt.Sprint(coverage.Pages[0].Unreached, coverage.Grids[0].Rows[0].Cells[0].Markup)
	for _, private := range []string{"Ada", "Grace", "opper", "Mail"} {
		if strings.Contains(got, private) {
			t.Errorf("%q is in %s", private, got)
		}
	}
	if !strings.Contains(got, `button "Remove" in the row "Order 7`) {
		t.Errorf("too little is left: %s", got)
	}
}
