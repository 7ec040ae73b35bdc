//go:build unix

package bench

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"testing"

	"github.com/dgx-lint/dgx-lint/internal/testkit/gittest"
)

var scale = flag.String("scale", "", "a pattern for the names of the generated projects to time at two sizes")

// project writes the files of a project at some size.
type project func(size int, write func(name, text string))

// work is a command on a generated project.
type work struct {
	name    string
	project project
	size    int
	command string
	// change, if it is set, is written after the project has been committed.
	change project
}

var works = []work{
	{"pages that link to a 3 MB sheet", sharingASheet(false), 20, "check shop.json", nil},
	{"pages that hold a 3 MB sheet", sharingASheet(true), 20, "check shop.json", nil},
	{"pages of a map", manyPages, 4, "check shop.json", nil},
	{"absolute XPaths: check", rowsByPath, 500, "check shop.json", nil},
	{"absolute XPaths: --unsafe-fixes", rowsByPath, 500, "check shop.json --unsafe-fixes --diff", nil},
	{"rows: suggest", rowsByPath, 500, "suggest -s snapshots/shop/0.html", nil},
	{"absolute XPaths: heal", rowsByPath, 500, "heal shop.json --from snapshots/shop/0.html --to after.html", nil},
	{"keys of a map with no page", keysWithoutPage, 2000, "check shop.json", nil},
	{"test files", testFiles, 200, "check", nil},
	{"modules behind one index.ts", behindIndex, 200, "check", nil},
	{"application files: unknown-test-id", listedComponents, 300, "check", nil},
	{"application files: broken-by-change", components, 300, "check", redesign},
	{"constants in one object", constants, 2000, "check", nil},
	{"locators in one Python class", pythonClass, 1000, "check", nil},
	{"locators in one Java class", javaClass, 1000, "check", nil},
	{"locators in one C# class", csharpClass, 1000, "check", nil},
	{"locators in one Go file", goTests, 1000, "check", nil},
	{"keywords of Robot Framework", robotKeywords, 1000, "check", nil},
	{"commands of Cypress", cypressCommands, 1000, "check", nil},
	{"tests with findings in one file", findings, 1000, "check", nil},
	{"traces: heal", tracedRuns, 20, "heal e2e --from before --to after", nil},
	{"traces: snapshot", tracedRuns, 20, "snapshot --trace before -o e2e/snapshots", nil},
}

// BenchmarkTenTimes runs a command on a generated project, and on one ten times its size.
func BenchmarkTenTimes(b *testing.B) {
	if *scale == "" {
		b.Skip("scripts/bench --scale runs this")
	}
	binary, isWanted := build(b), regexp.MustCompile(*scale).MatchString
	table := newTable("work\tsize\tms\t10x: ms\ttimes\tpeak MB\t10x: peak MB\ttimes\t")
	for _, w := range works {
		if !isWanted(w.name) {
			continue
		}
		small, large := w.atTwoSizes(b, binary)
		fmt.Fprintf(table, "%s\t%d\t%.0f\t%.0f\t%.1f\t", w.name, w.size, 1000*small.seconds, 1000*large.seconds, large.seconds/small.seconds)
		fmt.Fprintf(table, "%.0f\t%.0f\t%.1f\t\n", small.megabytes, large.megabytes, large.megabytes/small.megabytes)
	}
	table.Flush()
}

func (w work) atTwoSizes(b *testing.B, binary string) (small, large cost) {
	b.Helper()
	dirs := [2]string{w.write(b, w.size), w.write(b, 10*w.size)}
	var seconds [2][]float64
	var all [2]cost
	for range rounds {
		for i, dir := range dirs {
			cmd := exec.CommandContext(b.Context(), binary, strings.Fields(w.command)...)
			cmd.Dir = dir
			run := measure(b, cmd)
			seconds[i] = append(seconds[i], run.seconds)
			all[i] = cost{median(seconds[i]), max(all[i].megabytes, run.megabytes)}
		}
	}
	if err := errors.Join(os.RemoveAll(dirs[0]), os.RemoveAll(dirs[1])); err != nil {
		b.Fatal(err)
	}
	return all[0], all[1]
}

func (w work) write(b *testing.B, size int) (dir string) {
	b.Helper()
	dir = b.TempDir()
	write := func(name, text string) { gittest.Write(b, dir, map[string]string{name: text}) }
	w.project(size, write)
	if w.change != nil {
		gittest.Commit(b, dir, nil)
		w.change(size, write)
	}
	return dir
}

// each joins a text that is filled with each number from 1 to count.
func each(count int, format, separator string) string {
	texts := make([]string, count)
	for i := range texts {
		texts[i] = fmt.Sprintf(format, i+1)
	}
	return strings.Join(texts, separator)
}

const roleKey = `"item_%[1]d": {"tries": [{"type": "role", "role": "link", "name": "Item %[1]d", "exact": true}]}`

func sharingASheet(inline bool) project {
	return func(pages int, write func(name, text string)) {
		sheet := each(32_000, ".menu-%[1]d > .entry:not(.on), .item-%[1]d { display: flex; color: #123456; margin: 0 auto }", "\n")
		head := "<style>" + sheet + "</style>"
		if !inline {
			write("snapshots/shop/site.css", sheet)
			head = "<link rel=stylesheet href=site.css>"
		}
		body := each(30, `<p class="item-%[1]d"><a href="/%[1]d">Item %[1]d</a></p>`, "\n")
		for i := range pages {
			write(fmt.Sprintf("snapshots/shop/%d.html", i), fmt.Sprintf("<!doctype html>%s<h1>Page %d</h1>%s", head, i, body))
		}
		write("shop.json", "{"+each(10, roleKey, ",\n")+"}")
	}
}

func manyPages(pages int, write func(name, text string)) {
	body := each(3000, `<li class="item"><a href="/%[1]d">Item %[1]d</a> <span class="price">4.50</span></li>`, "\n")
	for i := range pages {
		write(fmt.Sprintf("snapshots/shop/%d.html", i), fmt.Sprintf("<!doctype html><h1>Page %d</h1><ul>%s</ul>", i, body))
	}
	write("shop.json", "{"+each(100, roleKey, ",\n")+"}")
}

// rowsByPath also writes the page after a redesign, which has put a wrapper around the table.
func rowsByPath(rows int, write func(name, text string)) {
	table := "<table>" + each(rows, "<tr><td>Order %[1]d</td><td><button>Open order %[1]d</button></td></tr>", "\n") + "</table>"
	write("snapshots/shop/0.html", "<!doctype html>"+table)
	write("after.html", "<!doctype html><main>"+table)
	key := `"order_%[1]d": {"tries": [{"type": "xpath", "xpath": "/html/body/table/tbody/tr[%[1]d]/td[2]/button"}]}`
	write("shop.json", "{"+each(rows, key, ",\n")+"}")
}
