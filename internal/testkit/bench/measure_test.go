//go:build unix

package bench

import (
	"bytes"
	"encoding/json"
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"golang.org/x/net/html"
)

var pages = flag.String("pages", "", "a folder in which each NAME.html has NAME.map.json beside it, or one such page")

// subject is a page and its map.
type subject struct{ page, selectors string }

func subjects(b *testing.B) []subject {
	b.Helper()
	if *pages == "" {
		b.Skip("scripts/bench runs this on a folder")
	}
	files, _ := filepath.Glob(filepath.Join(*pages, "*.html"))
	var found []subject
	for _, page := range append(files, *pages) {
		selectors := strings.TrimSuffix(page, ".html") + ".map.json"
		if _, err := os.Stat(selectors); err == nil {
			found = append(found, subject{page, selectors})
		}
	}
	if found == nil {
		b.Fatalf("%s has no NAME.html with NAME.map.json beside it", *pages)
	}
	return found
}

func (s subject) name() string { return strings.TrimSuffix(filepath.Base(s.page), ".html") }

func (s subject) definitions(b *testing.B) (byKey map[string]json.RawMessage) {
	b.Helper()
	if err := json.Unmarshal(read(b, s.selectors), &byKey); err != nil {
		b.Fatal(err)
	}
	delete(byKey, "$schema")
	return byKey
}

func read(b *testing.B, path string) []byte {
	b.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		b.Fatal(err)
	}
	return data
}

func build(b *testing.B) (binary string) {
	b.Helper()
	binary = filepath.Join(b.TempDir(), "dgx-lint")
	if output, err := exec.CommandContext(b.Context(), "go", "build", "-o", binary, "../../../cmd/dgx-lint").CombinedOutput(); err != nil {
		b.Fatalf("%v\n%s", err, output)
	}
	return binary
}

// rounds is how often each measurement is made, for its median.
const rounds = 5

func median(values []float64) float64 {
	slices.Sort(values)
	return values[len(values)/2]
}

// cost is the time and peak memory of a whole process.
type cost struct{ seconds, megabytes float64 }

// costs takes the subjects in turns, so that a busy moment of the machine slows them alike.
func costs(b *testing.B, binary string, subjects ...subject) []cost {
	b.Helper()
	all, seconds := make([]cost, len(subjects)), make([][]float64, len(subjects))
	for range rounds {
		for i, s := range subjects {
			run := s.resolve(b, binary)
			seconds[i] = append(seconds[i], run.seconds)
			all[i] = cost{median(seconds[i]), max(all[i].megabytes, run.megabytes)}
		}
	}
	return all
}

func (s subject) resolve(b *testing.B, binary string) cost {
	b.Helper()
	return measure(b, exec.CommandContext(b.Context(), binary, "resolve", s.selectors, "-s", s.page, "--format", "json"))
}

func measure(b *testing.B, cmd *exec.Cmd) cost {
	b.Helper()
	var stderr bytes.Buffer
	cmd.Stderr = &stderr
	started := time.Now()
	// Exit 1 is a key that missed, or a finding.
	if err := cmd.Run(); err != nil && cmd.ProcessState.ExitCode() != 1 {
		b.Fatalf("%s: %v\n%s", cmd, err, &stderr)
	}
	usage, _ := cmd.ProcessState.SysUsage().(*syscall.Rusage)
	c := cost{time.Since(started).Seconds(), float64(usage.Maxrss) / 1024}
	if runtime.GOOS == "darwin" { // which counts bytes, not kilobytes
		c.megabytes /= 1024
	}
	return c
}

func (s subject) parse(b *testing.B) float64 {
	b.Helper()
	data, seconds := read(b, s.page), make([]float64, rounds)
	for i := range seconds {
		started := time.Now()
		if _, err := html.Parse(bytes.NewReader(data)); err != nil {
			b.Fatal(err)
		}
		seconds[i] = time.Since(started).Seconds()
	}
	return median(seconds)
}
