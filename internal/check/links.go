package check

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/dgx-lint/dgx-lint/internal/application/facts"
	"github.com/dgx-lint/dgx-lint/internal/base/disk"
	"github.com/dgx-lint/dgx-lint/internal/base/memo"
	"github.com/dgx-lint/dgx-lint/internal/base/source"
	"github.com/dgx-lint/dgx-lint/internal/extract"
	"github.com/dgx-lint/dgx-lint/internal/extract/selectorfile"
	"github.com/dgx-lint/dgx-lint/internal/locator/bridge"
	"github.com/dgx-lint/dgx-lint/internal/project/config"
	"github.com/dgx-lint/dgx-lint/internal/web/snapfile"
	"github.com/dgx-lint/dgx-lint/internal/web/trace"
	"github.com/dgx-lint/dgx-lint/snapshots"
)

// mayBeLinked reports whether a page may load a file as a style sheet or a frame. Browsers save those under any name in a _files folder.
func mayBeLinked(path string) bool {
	extension := strings.ToLower(filepath.Ext(path))
	return config.IsSnapshot(path) || slices.Contains([]string{".css", ".php", ".aspx", ".jsp", ".svg", ""}, extension) ||
		strings.Contains(filepath.ToSlash(path), "_files/")
}

// linkFinder tells which of some files a saved page loads. It is safe to use from many goroutines.
type linkFinder struct {
	// wanted has each file's path by the one under which a page would ask for it.
	wanted map[string]string
	// onlyPages is set if all of them are pages, which only a frame loads.
	onlyPages bool

	byPage memo.Shared[[]string]
}

func newLinkFinder(paths []string) *linkFinder {
	f := &linkFinder{wanted: map[string]string{}, onlyPages: true}
	for _, path := range paths {
		f.wanted[withRealFolder(path)] = path
		f.onlyPages = f.onlyPages && config.IsSnapshot(path)
	}
	return f
}

// withRealFolder follows the links above a file, which may be gone, and not the file itself.
func withRealFolder(path string) string {
	return filepath.Join(disk.RealSoFar(filepath.Dir(path)), filepath.Base(path))
}

func (f *linkFinder) loadedBy(entry config.Page) []string {
	if len(f.wanted) == 0 {
		return nil
	}
	paths, _ := f.byPage.Get(entry.Snapshot, func() ([]string, error) { return f.read(entry), nil })
	return paths
}

// read returns nothing for a page that cannot be read, since that is so whatever it links to.
func (f *linkFinder) read(entry config.Page) (paths []string) {
	if !f.mayLink(entry.Snapshot) {
		return nil
	}
	loaded, err := snapshots.Load(entry.Snapshot, snapshots.Options{Root: entry.Root})
	if err != nil {
		return nil
	}
	for _, linked := range bridge.Page(loaded).Linked() {
		if path, ok := f.wanted[linked]; ok {
			paths = append(paths, path)
		}
	}
	return paths
}

// mayLink saves parsing a page that holds all its parts, or has no frame where only a frame would count.
func (f *linkFinder) mayLink(file string) bool {
	data, err := source.ReadFile(file)
	if err != nil {
		return true
	}
	text := source.Decode(file, data).Text
	if header, _ := snapfile.ReadHeader(text); header != nil {
		return false
	}
	return !f.onlyPages || strings.Contains(strings.ToLower(text), "frame")
}

// MayRead reports by a file's name whether a check may read it.
func MayRead(path string) bool {
	return facts.CanRead(path) || extract.IsSource(path) || selectorfile.Is(path) || mayBeLinked(path) || trace.IsZip(path)
}
