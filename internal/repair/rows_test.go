package repair_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/dgx-lint/dgx-lint/internal/keys/predict"
	"github.com/dgx-lint/dgx-lint/internal/locator/bridge"
	"github.com/dgx-lint/dgx-lint/internal/repair"
	"github.com/dgx-lint/dgx-lint/internal/web/page"
)

// rowKinds are the rows of a long table, each with a control in its last cell.
var rowKinds = [...]struct{ name, cells string }{
	{"buttons", `<td>Order %d</td><td><button type=button class=remove>Remove</button></td>`},
	{"named", `<td>Customer %dx</td><td>open</td><td><button>Edit</button></td>`},
	{"links", `<td>Order %d</td><td><a href="https://shop.example/orders/%[1]d">Receipt %[1]d</a></td>`},
}

func table(cells string, rows int, wrapper string) string {
	var out strings.Builder
	out.WriteString(wrapper + "<table>")
	for i := range rows {
		fmt.Fprintf(&out, "<tr>"+cells, i+1)
	}
	return out.String()
}

// eachTable runs a benchmark on 500 rows and on 5,000. Ten times the rows should take about ten times as long.
func eachTable(b *testing.B, run func(b *testing.B, cells string, rows int)) {
	b.Helper()
	for _, kind := range rowKinds {
		for _, rows := range [...]int{500, 5000} {
			b.Run(fmt.Sprint(kind.name, "/", rows), func(b *testing.B) { run(b, kind.cells, rows) })
		}
	}
}

func BenchmarkRowsSuggest(b *testing.B) {
	eachTable(b, func(b *testing.B, cells string, rows int) {
		markup := table(cells, rows, "")
		for b.Loop() {
			p := bridge.Page(parsePage(b, markup))
			if m, omissions := repair.Suggest([]*page.Page{p}, repair.Controls(p), predict.Browser); len(m.Definitions) < rows || len(omissions) > 0 {
				b.Fatalf("%d keys, and %d omitted", len(m.Definitions), len(omissions))
			}
		}
	})
}

// BenchmarkRowsFix makes the strategies that --unsafe-fixes asks for.
func BenchmarkRowsFix(b *testing.B) {
	eachTable(b, func(b *testing.B, cells string, rows int) {
		markup := table(cells, rows, "")
		for b.Loop() {
			p := bridge.Page(parsePage(b, markup))
			for _, n := range repair.Controls(p) {
				if len(repair.Strategies([]repair.Target{{Page: p, Element: n}})) == 0 {
					b.Fatalf("no strategy for %s", n.Path())
				}
			}
		}
	})
}
