package check

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"runtime/metrics"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/dgx-lint/dgx-lint/internal/pages"
	"github.com/dgx-lint/dgx-lint/internal/project/config"
)

// repository is the size of a generated project, in which every map is sound.
type repository struct {
	maps, keysPerMap int
	// pages is shared out among the maps. Each has items of 90 bytes, and style rules.
	pages, items, styleRules int
}

func (r repository) write(tb testing.TB) string {
	dir := tb.TempDir()
	write := func(text string, path ...string) {
		file := filepath.Join(dir, filepath.Join(path...))
		if err := errors.Join(os.MkdirAll(filepath.Dir(file), 0o777), os.WriteFile(file, []byte(text), 0o666)); err != nil {
			tb.Fatal(err)
		}
	}
	var filler strings.Builder
	filler.WriteString("<ul>" + strings.Repeat(`<li class="item"><a href="/green-tea">Green tea</a> <span class="price">4.50</span></li>`+"\n", r.items) + "</ul><style>")
	for i := range r.styleRules {
		fmt.Fprintf(&filler, ".menu-%d > li .entry-%[1]d { display: none }\n", i)
	}
	for m := range r.maps {
		pages, keys := make([]strings.Builder, (r.pages+m)/r.maps), make([]string, r.keysPerMap)
		for k := range keys {
			fmt.Fprintf(&pages[k%len(pages)], `<button data-testid="buy-%d">Buy %[1]d</button>`, k)
			keys[k] = fmt.Sprintf(`"buy_%d": {"tries": [{"type": "testId", "testId": "buy-%[1]d"}, {"type": "role", "role": "button", "name": "Buy %[1]d"}]}`, k)
		}
		write("{"+strings.Join(keys, ",\n")+"}", fmt.Sprint("shop", m, ".json"))
		for i := range pages {
			write(pages[i].String()+filler.String(), "snapshots", fmt.Sprint("shop", m), fmt.Sprint(i, ".html"))
		}
	}
	return dir
}

func TestAChangedPageChecksOnlyItsMap(t *testing.T) {
	changed := filepath.Join(repository{maps: 4, keysPerMap: 10, pages: 12}.write(t), "snapshots", "shop1", "0.html")
	result, err := NewChecker(&pages.Saved{}, &config.Finder{}).Run(t.Context(), Options{Paths: []string{changed}, Changed: true})
	if err != nil || result.Summary.Files != 1 || result.Summary.Pages != 3 || result.Findings != nil {
		t.Errorf("%v: %+v", err, result)
	}
}

func TestNoFixIsSoughtForWhatABaselineAccepts(t *testing.T) {
	dir := repository{maps: 1, keysPerMap: 1, pages: 1}.write(t)
	file, accepted := filepath.Join(dir, "shop0.json"), filepath.Join(dir, "accepted.json")
	if err := os.WriteFile(file, []byte(`{"buy": {"tries": [{"type": "xpath", "xpath": "/html/body/button"}]}}`), 0o666); err != nil {
		t.Fatal(err)
	}
	for _, isAccepted := range []bool{false, true} {
		checker := NewChecker(&pages.Saved{}, &config.Finder{})
		checker.Baseline, checker.SkipsAccepted = accepted, true
		result, err := checker.Run(t.Context(), Options{Paths: []string{file}})
		if err != nil || len(result.Findings) == 0 || (result.Findings[0].Fix == nil) != isAccepted {
			t.Fatalf("accepted is %v: %v, %+v", isAccepted, err, result)
		}
		if err := result.WriteBaseline(accepted); err != nil {
			t.Fatal(err)
		}
	}
}

// BenchmarkScale checks a usual project, and then ten times each of its sizes. It
// reports the most memory that was live after a collection while files were being checked.
func BenchmarkScale(b *testing.B) {
	for _, c := range []struct {
		name string
		repository
	}{
		{"usual", repository{20, 100, 50, 550, 500}},
		{"maps", repository{200, 100, 500, 550, 500}},
		{"keys", repository{20, 1000, 50, 550, 500}},
		{"pages", repository{20, 100, 500, 550, 500}},
		{"size", repository{20, 100, 50, 5500, 500}},
		{"styles", repository{20, 100, 50, 550, 5000}},
	} {
		b.Run(c.name, func(b *testing.B) {
			var peak atomic.Uint64
			options := Options{Paths: []string{c.write(b)}, Progress: func(int, int) {
				sample := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
				metrics.Read(sample)
				peak.Store(max(peak.Load(), sample[0].Value.Uint64()))
			}}
			runtime.GC()
			for b.Loop() {
				result, err := NewChecker(&pages.Saved{Budget: pages.SharedBudget}, &config.Finder{}).Run(b.Context(), options)
				if err != nil || result.Summary.Keys != c.maps*c.keysPerMap || result.Summary.Pages != c.pages || result.Findings != nil {
					b.Fatal(err, result.Summary)
				}
			}
			b.ReportMetric(float64(peak.Load()>>20), "live-MB")
		})
	}
}
