package flow

import (
	"cmp"
	"net/url"
	"path"
	"path/filepath"
	"strings"

	"github.com/dgx-lint/dgx-lint/internal/base/disk"
	"github.com/dgx-lint/dgx-lint/internal/base/words"
)

// Address returns the address of a path on a site. An origin from the environment is left out.
func Address(baseURL, path string) string {
	if strings.HasPrefix(baseURL, "${") {
		_, baseURL, _ = strings.Cut(baseURL, "}")
	}
	return strings.TrimSuffix(baseURL, "/") + path
}

// Folder is a folder that stands in for a site.
type Folder string

// File returns the file that serves a path; that may lack its .html, and a folder's is its index.html. A missing page is an *Error.
func (f Folder) File(sitePath string) (string, error) {
	name := sitePath[:strings.IndexAny(sitePath+"?", "?#")]
	if decoded, err := url.PathUnescape(name); err == nil {
		name = decoded
	}
	name = filepath.FromSlash(strings.TrimPrefix(path.Clean("/"+name), "/"))
	for _, candidate := range [...]string{name, name + ".html", filepath.Join(name, "index.html")} {
		if file := filepath.Join(string(f), candidate); f.holds(file) {
			return file, nil
		}
	}
	return "", Fail(NotFound, "there is no page "+words.Quote(cmp.Or(name, "index.html"))+" in "+string(f))
}

// holds reports whether file is a regular one inside the folder, once links are followed.
func (f Folder) holds(file string) bool {
	inside, _ := disk.Holds(string(f), file)
	return inside && disk.IsRegular(file)
}
