//go:build unix

package bench

import (
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/dgx-lint/dgx-lint/internal/testkit/tracetest"
)

var suite = flag.String("suite", "", "a project with Playwright Test; the other arguments go to playwright test")

// BenchmarkTraces runs a project's tests and checks their traces. Then it checks ten copies of those, and a long test.
func BenchmarkTraces(b *testing.B) {
	if *suite == "" {
		b.Skip("scripts/bench --suite runs this on a project")
	}
	binary, results, copies := build(b), b.TempDir(), b.TempDir()
	play := exec.CommandContext(b.Context(), "npx", append([]string{"playwright", "test", "--trace", "on", "--output", results}, flag.Args()...)...)
	play.Dir, play.Stdout = *suite, os.Stderr
	played := measure(b, play)
	for i := range 10 {
		if err := os.CopyFS(filepath.Join(copies, fmt.Sprint(i)), os.DirFS(results)); err != nil {
			b.Fatal(err)
		}
	}
	check := func(traces string) cost {
		var whole cost
		var seconds []float64
		for range 3 {
			cmd := exec.CommandContext(b.Context(), binary, "check", "--trace", traces)
			cmd.Dir = *suite
			run := measure(b, cmd)
			seconds = append(seconds, run.seconds)
			whole = cost{median(seconds), max(whole.megabytes, run.megabytes)}
		}
		return whole
	}
	table := newTable("what\tms\tpeak MB\ttime against the line above\tmemory\t")
	compare := func(name, largerName string, usual, larger cost) {
		fmt.Fprintf(table, "%s\t%.0f\t%.0f\t\t\t\n", name, 1000*usual.seconds, usual.megabytes)
		fmt.Fprintf(table, "%s\t%.0f\t%.0f\t%.1fx\t%.1fx\t\n", largerName, 1000*larger.seconds, larger.megabytes,
			larger.seconds/usual.seconds, larger.megabytes/usual.megabytes)
	}
	checked := check(results)
	compare("the check", "the suite", checked, played)
	compare("the check", "10x traces", checked, check(copies))
	compare("200 calls", "10x calls", check(longTest(b, 200)), check(longTest(b, 2000)))
	table.Flush()
}

// longTest records calls that each have a selector and a state of the page of their own, so that no answer serves twice.
// It writes a context for each 50, since this process's peak memory would count as the check's.
func longTest(b *testing.B, calls int) (folder string) {
	b.Helper()
	const perContext = 50
	var rows strings.Builder
	for i := range 100 {
		fmt.Fprintf(&rows, "<tr><td>Order %d<td><a href=/orders/%d>Open</a><td><button>Remove</button>", i, i)
	}
	folder = b.TempDir()
	for first := 0; first < calls; first += perContext {
		var steps strings.Builder
		for i := first; i < first+perContext; i++ {
			fmt.Fprintf(&steps, "open https://shop.test/orders %d\n", i)
			fmt.Fprintf(&steps, "orders.spec.ts:%d click internal:role=button[name=\"Page %d\"s]\n", i+1, i)
		}
		files := tracetest.Record(steps.String(), func(number string) string {
			return "<table>" + rows.String() + "</table><button>Page " + number + "</button>"
		})
		for name, text := range files {
			if err := os.WriteFile(filepath.Join(folder, fmt.Sprint(first, "-", name)), []byte(text), 0o600); err != nil {
				b.Fatal(err)
			}
		}
	}
	return folder
}
