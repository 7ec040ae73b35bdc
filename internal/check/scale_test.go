package check

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime/metrics"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/dgx-lint/dgx-lint/internal/config"
)

// writeRepository writes sound maps of 100 keys, with five pages of 50 KB for every two maps.
func writeRepository(tb testing.TB, maps int) string {
	dir := tb.TempDir()
	write := func(text string, path ...string) {
		file := filepath.Join(dir, filepath.Join(path...))
		if err := errors.Join(os.MkdirAll(filepath.Dir(file), 0o777), os.WriteFile(file, []byte(text), 0o666)); err != nil {
			tb.Fatal(err)
		}
	}
	filler := strings.Repeat(`<li class="item"><a href="/tea">Green tea</a> <span class="price">4.50</span></li>`+"\n", 550)
	for m := range maps {
		pages, keys := make([]string, 2+m%2), make([]string, 100)
		for k := range keys {
			pages[k%len(pages)] += fmt.Sprintf(`<button data-testid="buy-%d">Buy %[1]d</button>`, k)
			keys[k] = fmt.Sprintf(`"buy_%d": {"tries": [{"type": "testId", "testId": "buy-%[1]d"}, {"type": "role", "role": "button", "name": "Buy %[1]d"}]}`, k)
		}
		write("{"+strings.Join(keys, ",\n")+"}", fmt.Sprint("shop", m, ".json"))
		for i, page := range pages {
			write(page+"<ul>"+filler, "snapshots", fmt.Sprint("shop", m), fmt.Sprint(i, ".html"))
		}
	}
	return dir
}

func TestAChangedPageChecksOnlyItsMap(t *testing.T) {
	changed := filepath.Join(writeRepository(t, 4), "snapshots", "shop1", "0.html")
	result, err := NewChecker(&Saved{}, &config.Finder{}).Run(t.Context(), Options{Paths: []string{changed}, Changed: true})
	if err != nil || result.Summary.Files != 1 || result.Summary.Pages != 3 || result.Findings != nil {
		t.Errorf("%v: %+v", err, result)
	}
}

// BenchmarkRepository checks 20 and 200 maps, and reports the most memory that was live after a collection.
func BenchmarkRepository(b *testing.B) {
	for _, maps := range []int{20, 200} {
		b.Run(fmt.Sprint(maps, "maps"), func(b *testing.B) {
			var peak atomic.Uint64
			options := Options{Paths: []string{writeRepository(b, maps)}, Progress: func(int, int) {
				sample := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
				metrics.Read(sample)
				peak.Store(max(peak.Load(), sample[0].Value.Uint64()))
			}}
			for b.Loop() {
				result, err := NewChecker(&Saved{Budget: SharedBudget}, &config.Finder{}).Run(b.Context(), options)
				if err != nil || result.Summary.Keys != 100*maps || result.Findings != nil {
					b.Fatal(err, result.Summary)
				}
			}
			b.ReportMetric(float64(peak.Load()>>20), "live-MB")
		})
	}
}
