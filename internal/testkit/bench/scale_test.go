//go:build unix

package bench

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

var scale = flag.Bool("scale", false, "time generated projects at two sizes")

// project writes a map, shop.json, and its pages at some size.
type project func(size int, write func(name, text string))

// BenchmarkTenTimes runs a command on a generated project, and on one ten times its size.
func BenchmarkTenTimes(b *testing.B) {
	if !*scale {
		b.Skip("scripts/bench --scale runs this")
	}
	binary := build(b)
	table := newTable("work\tsize\tms\t10x: ms\ttimes\tpeak MB\t")
	for _, c := range []struct {
		name    string
		project project
		size    int
		command string
	}{
		{"pages that link to a 3 MB sheet", sharingASheet(false), 20, "check shop.json"},
		{"pages that hold a 3 MB sheet", sharingASheet(true), 20, "check shop.json"},
		{"pages of a map", manyPages, 4, "check shop.json"},
		{"absolute XPaths: check", rowsByPath, 500, "check shop.json"},
		{"absolute XPaths: --unsafe-fixes", rowsByPath, 500, "check shop.json --unsafe-fixes --diff"},
		{"rows: suggest", rowsByPath, 500, "suggest -s snapshots/shop/0.html"},
		{"absolute XPaths: heal", rowsByPath, 500, "heal shop.json --from snapshots/shop/0.html --to after.html"},
	} {
		dirs := [2]string{c.project.write(b, c.size), c.project.write(b, 10*c.size)}
		var seconds [2][]float64
		peak := 0.0
		for range rounds {
			for i, dir := range dirs {
				cmd := exec.CommandContext(b.Context(), binary, strings.Fields(c.command)...)
				cmd.Dir = dir
				run := measure(b, cmd)
				seconds[i], peak = append(seconds[i], run.seconds), max(peak, run.megabytes)
			}
		}
		small, large := median(seconds[0]), median(seconds[1])
		fmt.Fprintf(table, "%s\t%d\t%.0f\t%.0f\t%.1f\t%.0f\t\n", c.name, c.size, 1000*small, 1000*large, large/small, peak)
		if err := errors.Join(os.RemoveAll(dirs[0]), os.RemoveAll(dirs[1])); err != nil {
			b.Fatal(err)
		}
	}
	table.Flush()
}

func (p project) write(b *testing.B, size int) (dir string) {
	b.Helper()
	dir = b.TempDir()
	p(size, func(name, text string) {
		path := filepath.Join(dir, name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, []byte(text), 0o600)); err != nil {
			b.Fatal(err)
		}
	})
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
