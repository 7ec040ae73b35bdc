package module

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/dgx-lint/dgx-lint/internal/base/disk"
	"github.com/dgx-lint/dgx-lint/internal/base/memo"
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
	if r.Watched[path] {
		r.tried = append(r.tried, path)
	}
	return r.exists(path)
}

func (r *resolution) JSON(path string) *syntax.Node {
	if !r.IsFile(path) {
		return nil
	}
	if exports := r.File(path).Exports; len(exports) > 0 {
		return exports[0].X
	}
	return nil
}

func (r *resolution) Text(path string) string { return r.text(path).Text }

func (r *resolution) Workspaces(root string) []language.Workspace {
	return memo.Get(&r.workspaces, root, func() []language.Workspace { return language.Workspaces(r, root) })
}

// Resolve returns the path of the file that an import names, or "".
// It leads neither into installed packages nor out of the repository.
func (l *Loader) Resolve(from *File, name string) string {
	return l.resolve(request{from.Language, filepath.Dir(from.Path), name}).path
}

func (l *Loader) resolve(asked request) *resolution {
	return memo.Get(&l.resolved, asked, func() *resolution {
		r, folders := &resolution{Loader: l}, l.Folders(asked.folder)
		path := asked.language.Resolve(r, asked.folder, asked.name)
		if path == "" || strings.Contains(filepath.ToSlash(path), "/node_modules/") {
			return r
		}
		if _, isInside := disk.Relative(l.real(folders[len(folders)-1]), l.real(path)); isInside {
			r.path = path
		}
		return r
	})
}

// real follows the links in the path of something that exists, and those of each folder only once.
func (l *Loader) real(path string) string {
	return memo.Get(&l.reals, path, func() string {
		info, err := os.Lstat(path)
		if isPlain := err == nil && (info.IsDir() || info.Mode().IsRegular()); isPlain && filepath.Dir(path) != path {
			return filepath.Join(l.real(filepath.Dir(path)), filepath.Base(path))
		}
		return disk.RealSoFar(path)
	})
}

// Imports returns the files that a file may import, and the watched paths that were tried in finding them.
func (l *Loader) Imports(path string) (files, watched []string) {
	written := language.Of(path)
	if language.IsRunnerJSON(path) {
		written = language.JavaScript // It may name set-up files.
	}
	if written == nil {
		return nil, nil
	}
	for _, name := range written.Imports(written, l.text(path)) {
		r := l.resolve(request{written, filepath.Dir(path), name})
		watched = append(watched, r.tried...)
		if r.path != "" {
			files = append(files, r.path)
		}
	}
	return files, watched
}

// Reach returns some files, and after them all that they may import, also through others.
func (l *Loader) Reach(paths ...string) []string {
	reached, isReached := slices.Clone(paths), map[string]bool{}
	for _, path := range paths {
		isReached[path] = true
	}
	for i := 0; i < len(reached); i++ {
		imports := memo.Get(&l.imports, reached[i], func() []string {
			files, _ := l.Imports(reached[i])
			return files
		})
		for _, path := range imports {
			if !isReached[path] {
				isReached[path], reached = true, append(reached, path)
			}
		}
	}
	return reached
}
