//go:build unix

package bench

import (
	"cmp"
	"flag"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/dgx-lint/dgx-lint/internal/live/browser"
	"github.com/dgx-lint/dgx-lint/internal/testkit/browsertest"
)

var timesReport = flag.Bool("report", false, "time the HTML report in the browser")

// BenchmarkReport opens the HTML report of a generated project, and of one ten times its size.
func BenchmarkReport(b *testing.B) {
	if !*timesReport {
		b.Skip("scripts/bench --report runs this")
	}
	binary := build(b)
	chromium, err := browser.Start(b.Context(), browser.Options{Path: browsertest.Browser(b)})
	must(b, err)
	defer chromium.Close()
	table := newTable("keys\tpages\tKB\tms to open\ttimes\tms to show a page\t")
	smallest := 0.0
	for _, size := range []int{5, 50} {
		dir := work{project: pagesOfKeys}.write(b, size)
		cmd := exec.CommandContext(b.Context(), binary, "check", "--format", "html=index.html")
		cmd.Dir = dir
		measure(b, cmd)
		server := httptest.NewServer(http.FileServer(http.Dir(dir)))
		var opening, showing []float64
		for range rounds {
			opened, shown := timeReport(b, chromium, server.URL)
			opening, showing = append(opening, opened), append(showing, shown)
		}
		server.Close()
		info, err := os.Stat(filepath.Join(dir, "index.html"))
		must(b, err)
		smallest = cmp.Or(smallest, median(opening))
		fmt.Fprintf(table, "%d\t%d\t%d\t%.0f\t%.1f\t%.0f\t\n", size*keysOfPage, size, info.Size()>>10, median(opening), median(opening)/smallest, median(showing))
	}
	table.Flush()
}

// timeReport returns the milliseconds from the request until the findings are drawn, and from a click until a finding is shown on its page.
func timeReport(b *testing.B, chromium *browser.Browser, address string) (opened, shown float64) {
	b.Helper()
	ctx := b.Context()
	tab, err := chromium.NewTab(ctx, browser.TabOptions{Width: 1280, Height: 720})
	must(b, err)
	defer tab.Close()
	must(b, tab.Navigate(ctx, address+"#view=findings"))
	must(b, tab.Settle(ctx))
	view, err := tab.Capture(ctx)
	must(b, err)
	var times [2]float64
	must(b, view.Eval(ctx, view.Page.DOM().Elements[0], `async function() {
		while (!document.querySelector('article')) await new Promise(requestAnimationFrame);
		const [{startTime}] = performance.getEntriesByName('drawn'), clicked = performance.now();
		document.querySelector('article a[href*=picture]').click();
		while (!document.querySelector('figure[aria-busy=false] iframe')) await new Promise(requestAnimationFrame);
		return [startTime, performance.now() - clicked];
	}`, &times))
	return times[0], times[1]
}

const keysOfPage = 100

// pagesOfKeys has a map for each page. Each key has a finding, and each row a control that none reaches.
func pagesOfKeys(size int, write func(name, text string)) {
	var maps []string
	for page := range size {
		var markup strings.Builder
		var keys []string
		markup.WriteString("<style>")
		for i := range 10 * keysOfPage {
			fmt.Fprintf(&markup, ".row-%d-%d td { padding: %dpx }", page, i, i%9)
		}
		markup.WriteString("</style><table>")
		for i := range keysOfPage {
			id := 100 + page*keysOfPage + i
			fmt.Fprintf(&markup, `<tr class="row-%d-%d"><td>Order %d<td><a id="ember%[3]d" href="/%[3]d">Open %[3]d</a><td><button>Remove</button>`, page, i, id)
			keys = append(keys, fmt.Sprintf(`"order_%d": {"tries": [{"type": "id", "id": "ember%[1]d"}, {"type": "role", "role": "link", "name": "Open %[1]d"}]}`, id))
		}
		write(fmt.Sprint(page, ".html"), markup.String())
		write(fmt.Sprint(page, ".json"), "{"+strings.Join(keys, ",\n")+"}")
		maps = append(maps, fmt.Sprintf(`{"files": ["%d.json"], "pages": [{"name": "%[1]d", "snapshot": "%[1]d.html"}]}`, page))
	}
	write("dgx-lint.json", `{"maps": [`+strings.Join(maps, ",")+"]}")
}

func must(b *testing.B, err error) {
	b.Helper()
	if err != nil {
		b.Fatal(err)
	}
}
