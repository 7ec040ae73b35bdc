package config

import (
	"path/filepath"
	"strings"

	"github.com/dgx-lint/dgx-lint/internal/web/trace"
)

// CutMoment splits trace.zip#call@12 into the trace and the name of one page in it. Any other path is left whole.
func CutMoment(path string) (file, moment string) {
	if i := strings.LastIndexByte(path, '#'); i >= 0 && trace.IsZip(path[:i]) {
		return path[:i], path[i+1:]
	}
	return path, ""
}

// PagesIn returns the saved pages in a folder, and if it holds traces, the folder itself to stand for those.
func PagesIn(dir string) ([]string, error) {
	files, err := Walk(dir, IsSnapshot)
	if refs, _ := trace.Find(dir); len(refs) == 0 {
		return files, err
	}
	// The HTML of a report is none of the application's.
	if IsFolder(filepath.Join(dir, "trace")) && IsFolder(filepath.Join(dir, "data")) {
		files = nil
	}
	return append(files, dir), err
}
