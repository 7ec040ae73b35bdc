//go:build unix

package bench

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"testing"
	"text/tabwriter"
	"time"

	"github.com/dgx-lint/dgx-lint/internal/testkit/browsertest"
)

func newTable(header string) *tabwriter.Writer {
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', tabwriter.AlignRight)
	fmt.Fprintln(table, "\n"+header)
	return table
}

// BenchmarkGrowth repeats ten times the body of each page, the keys of its map, and its style elements.
// It runs first, while this process is small: on Linux a child's peak memory starts at its parent's.
func BenchmarkGrowth(b *testing.B) {
	all, binary := subjects(b), build(b)
	table := newTable("page\t10x page: time\tmemory\t10x map: time\tmemory\t10x rules: time\tmemory\t")
	for _, s := range all {
		measured := costs(b, binary, s, s.withTenBodies(b), s.withTenMaps(b), s.withTenStyles(b))
		fmt.Fprintf(table, "%s\t", s.name())
		for _, larger := range measured[1:] {
			fmt.Fprintf(table, "%.1fx\t%.1fx\t", larger.seconds/measured[0].seconds, larger.megabytes/measured[0].megabytes)
		}
		fmt.Fprintln(table)
	}
	table.Flush()
}

func BenchmarkPeers(b *testing.B) {
	type row struct {
		name              string
		keys              int
		ours              cost
		playwright, parse float64
	}
	all, binary := subjects(b), build(b)
	var rows []row
	var requests []browsertest.Request
	for _, s := range all {
		rows = append(rows, row{name: s.name(), keys: len(s.definitions(b)), ours: costs(b, binary, s)[0]})
		requests = append(requests, browsertest.Request{Map: read(b, s.selectors), Page: browsertest.Page{Path: s.page}})
	}
	started := time.Now()
	answers := browsertest.Oracle[struct{ Seconds float64 }](b, "time", requests)
	total := row{name: "all, with the browser's start", playwright: time.Since(started).Seconds()}
	for i, s := range all {
		r := &rows[i]
		r.playwright, r.parse = answers[i].Seconds, s.parse(b)
		total.keys, total.parse = total.keys+r.keys, total.parse+r.parse
		total.ours = cost{total.ours.seconds + r.ours.seconds, max(total.ours.megabytes, r.ours.megabytes)}
	}
	table := newTable("page\tkeys\tdgx-lint ms\tpeak MB\tPlaywright ms\ttimes faster\tbare parse ms\ttimes the parse\t")
	for _, r := range append(rows, total) {
		fmt.Fprintf(table, "%s\t%d\t%.1f\t%.0f\t%.0f\t%.0f\t%.1f\t%.1f\t\n", r.name, r.keys, 1000*r.ours.seconds, r.ours.megabytes,
			1000*r.playwright, r.playwright/r.ours.seconds, 1000*r.parse, r.ours.seconds/r.parse)
	}
	table.Flush()
}

func (s subject) withTenBodies(b *testing.B) subject {
	b.Helper()
	text := read(b, s.page)
	start := max(bytes.Index(text, []byte("<body")), bytes.Index(text, []byte("<BODY")), 0)
	s.page = write(b, "page.html", text[:start], text[start:], 10)
	return s
}

func (s subject) withTenStyles(b *testing.B) subject {
	b.Helper()
	text := read(b, s.page)
	styles := regexp.MustCompile(`(?is)<style\b.*?</style>`).FindAll(text, -1)
	s.page = write(b, "page.html", text, bytes.Join(styles, nil), 9)
	return s
}

func (s subject) withTenMaps(b *testing.B) subject {
	b.Helper()
	larger := s.definitions(b)
	for key, definition := range s.definitions(b) {
		for i := range 9 {
			larger[fmt.Sprint(key, "#", i)] = definition
		}
	}
	text, err := json.Marshal(larger)
	if err != nil {
		b.Fatal(err)
	}
	s.selectors = write(b, "page.map.json", nil, text, 1)
	return s
}

// write never holds the whole file, which would add to the peak memory of later children.
func write(b *testing.B, name string, head, body []byte, times int) (path string) {
	b.Helper()
	defer runtime.GC()
	file, err := os.Create(filepath.Join(b.TempDir(), name))
	if err != nil {
		b.Fatal(err)
	}
	defer file.Close()
	for _, part := range append([][]byte{head}, slices.Repeat([][]byte{body}, times)...) {
		if _, err := file.Write(part); err != nil {
			b.Fatal(err)
		}
	}
	return file.Name()
}
