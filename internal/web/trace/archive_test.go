package trace

import (
	"archive/zip"
	"bytes"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/dgx-lint/dgx-lint/internal/testkit/tracetest"
)

func sampleEvents() string {
	return lines(opening(newestFormat), before("c", "click", click), shows("c", "before", body(aButton)), passes("c"))
}

func sampleZip() []byte { return tracetest.Zip(map[string]string{"trace.trace": sampleEvents()}) }

func save(t *testing.T, path string, data []byte) {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, data, 0o644); err != nil {
		t.Fatal(err)
	}
}

func TestTracesAreFoundInResultsAndReports(t *testing.T) {
	t.Chdir(t.TempDir())
	download := tracetest.Zip(map[string]string{"invoice.txt": "paid"})
	save(t, "blob/report.zip", tracetest.Zip(map[string]string{"resources/1.zip": string(sampleZip()), "resources/2.zip": string(download)}))
	save(t, "killed/traces/a.trace", []byte(sampleEvents()))
	save(t, "passed/trace.zip", sampleZip())
	save(t, "passed/download.zip", download)
	save(t, "passed/attachments/cut.zip", download[:20])
	refs, err := Find(".")
	if err != nil {
		t.Fatal(err)
	}
	var names []string
	for _, ref := range refs {
		if trace, err := ref.Read(); err != nil || len(trace.Calls) != 1 {
			t.Errorf("%s: %v", ref, err)
		}
		names = append(names, filepath.ToSlash(ref.String()))
	}
	if want := []string{"blob/report.zip/resources/1.zip", "killed/traces", "passed/trace.zip"}; !slices.Equal(names, want) {
		t.Errorf("got %q, want %q", names, want)
	}
}

// claiming returns a trace with entries that say how large they are, and hold nothing.
func claiming(packed, expanded uint64, names ...string) []byte {
	var data bytes.Buffer
	z := zip.NewWriter(&data)
	for _, name := range names {
		_, _ = z.CreateRaw(&zip.FileHeader{Name: name, Method: zip.Deflate, CompressedSize64: packed, UncompressedSize64: expanded})
	}
	_ = z.Close()
	return data.Bytes()
}

func TestBadZipsGetOneLine(t *testing.T) {
	t.Chdir(t.TempDir())
	for want, data := range map[string][]byte{
		"is not a zip, or is cut off":   sampleZip()[:100],
		"holds no Playwright trace":     tracetest.Zip(map[string]string{"a.txt": "x"}),
		"record it with trace: 'on'":    tracetest.Zip(map[string]string{"a.trace": lines(before("c", "click", click), passes("c"))}),
		"300 times its packed size":     claiming(1<<20, 1<<30, "a.trace"),
		"2 GB once unpacked":            claiming(1<<29, 1<<30, "a.trace", "b.trace", "c.trace"),
		`"short.trace" cannot be read:`: claiming(10, 10, "short.trace"),
	} {
		save(t, "trace.zip", data)
		refs, err := Find("trace.zip")
		if err == nil {
			_, err = refs[0].Read()
		}
		if err == nil || !strings.Contains(err.Error(), want) || !strings.HasPrefix(err.Error(), "trace.zip") || strings.Contains(err.Error(), "\n") {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}
