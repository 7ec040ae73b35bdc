package module

import (
	"path/filepath"
	"strings"

	"github.com/dgx-lint/dgx-lint/internal/base/disk"
	"github.com/dgx-lint/dgx-lint/internal/extract/language"
	"github.com/dgx-lint/dgx-lint/internal/extract/syntax"
)

// request is an import as the files of a folder write it.
type request struct {
	language     *language.Language
	folder, name string
}

// resolution is the search for one import. It is the language's view of the disk, so it sees every path that is tried.
type resolution struct {
	*Loader
	path string
	// tried has the watched paths that the search asked for.
	tried []string
}

func (r *resolution) IsFile(path string) bool {
	if r.watched[path] {
		r.tried = append(r.tried, path)
	}
	return r.exists(path)
}

func (r *resolution) JSON(path string) *syntax.Node {
	if !r.IsFile(path) || r.File(path) == nil {
		return nil
	}
	return r.File(path).Exports[0].X
}

// Resolve returns the path of the file that an import names, or "".
// It leads neither into installed packages nor out of the repository.
func (l *Loader) Resolve(from *File, name string) string {
	return l.resolve(request{from.Language, filepath.Dir(from.Path), name}).path
}

func (l *Loader) resolve(asked request) *resolution {
	if known := l.resolved[asked]; known != nil {
		return known
	}
	r := &resolution{Loader: l}
	l.resolved[asked] = r
	if path := asked.language.Resolve(r, asked.folder, asked.name); path != "" && l.sameRepository(asked.folder, path) {
		r.path = path
	}
	return r
}

func (l *Loader) sameRepository(folder, path string) bool {
	folders := l.Folders(folder)
	inside, err := disk.Holds(folders[len(folders)-1], path)
	return err == nil && inside && !strings.Contains(filepath.ToSlash(path), "/node_modules/")
}

// Watch makes Imports report a path. Call it before any import is resolved.
func (l *Loader) Watch(path string) { l.watched[path] = true }

// Imports returns the files that a file may import, and the watched paths that were tried in finding them.
func (l *Loader) Imports(path string) (files, watched []string) {
	written, text := language.Of(path), l.Text(path)
	if written == nil || text == nil || IsGenerated(path, text.Text) {
		return nil, nil
	}
	for _, name := range written.Imports(text) {
		r := l.resolve(request{written, filepath.Dir(path), name})
		watched = append(watched, r.tried...)
		if r.path != "" {
			files = append(files, r.path)
		}
	}
	return files, watched
}
