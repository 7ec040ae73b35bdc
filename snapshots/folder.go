package snapshots

import (
	"errors"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/dgx-lint/dgx-lint/internal/base/disk"
	"github.com/dgx-lint/dgx-lint/internal/base/source"
)

const maxPageBytes = 128 << 20

var pageLimit = source.Limit{Megabytes: maxPageBytes >> 20, Of: "a page"}

var (
	errTooLarge = errors.New("with its frames the page is over the limit of 128 MB")
	errRemote   = errors.New("it is on the network, which is not used offline")
	errNoFile   = errors.New("there is no such file in the project")
	errOutside  = errors.New("it is a link to a file outside the project")
)

// folder serves a page the files of its project, as a web server rooted there would.
// So addresses are the same on every machine, and ".." never leads out.
type folder struct {
	// root has its symbolic links resolved. pageDir is the page's folder, relative to it.
	root, pageDir string
	// shownDir is the page's folder as the caller spelled it.
	shownDir string

	mutex sync.Mutex
	spent int
	asked []string
}

// openFolder returns the files that the page at path may load, and the page's address among them.
func openFolder(path, root string) (*folder, string, error) {
	dir, err := disk.Real(filepath.Dir(path))
	if err != nil {
		return nil, "", err
	}
	f := &folder{root: dir, pageDir: ".", shownDir: filepath.Dir(path)}
	if project, err := disk.Real(root); root != "" && err == nil {
		if inside, ok := disk.Relative(project, dir); ok {
			f.root, f.pageDir = project, inside
		}
	}
	address := url.URL{Scheme: "file", Path: "/" + filepath.ToSlash(filepath.Join(f.pageDir, filepath.Base(path)))}
	return f, address.String(), nil
}

// linkedFile is one state of a file that a page may load.
type linkedFile struct {
	path     string
	size     int64
	modified time.Time
}

func (l linkedFile) read() ([]byte, error) {
	data, err := pageLimit.ReadFile(l.path)
	return data, disk.Cause(err)
}

func (f *folder) read(address *url.URL) ([]byte, string, error) {
	file, name, err := f.find(address)
	if err != nil {
		return nil, "", err
	}
	data, err := file.read()
	return data, name, err
}

// find returns the file at an address, and its name for positions.
func (f *folder) find(address *url.URL) (linkedFile, string, error) {
	if address.Scheme != "file" || address.Host != "" {
		return linkedFile{}, "", errRemote
	}
	wanted := filepath.FromSlash(strings.TrimLeft(address.Path, "/"))
	if !filepath.IsLocal(wanted) {
		return linkedFile{}, "", errNoFile
	}
	file, err := f.findInside(wanted)
	found := wanted
	// A link such as /css/site.css starts at the site's root, which may be any folder above the page.
	for dir := f.pageDir; errors.Is(err, errNoFile) && dir != "."; dir = filepath.Dir(dir) {
		found = filepath.Join(dir, wanted)
		file, err = f.findInside(found)
	}
	if err != nil {
		return linkedFile{}, "", err
	}
	fromPage, err := filepath.Rel(f.pageDir, found)
	return file, filepath.Join(f.shownDir, fromPage), err
}

func (f *folder) findInside(relative string) (linkedFile, error) {
	wanted := filepath.Join(f.root, relative)
	path, err := filepath.EvalSymlinks(wanted)
	f.noteAsked(wanted, path)
	if errors.Is(err, fs.ErrNotExist) {
		return linkedFile{}, errNoFile
	} else if err != nil {
		return linkedFile{}, disk.Cause(err)
	}
	if _, ok := disk.Relative(f.root, path); !ok {
		return linkedFile{}, errOutside
	}
	info, err := os.Stat(path)
	if err != nil || !info.Mode().IsRegular() {
		return linkedFile{}, errNoFile
	}
	if !f.spend(info.Size()) {
		return linkedFile{}, errors.New("with the other linked files it is larger than the limit of 128 MB")
	}
	return linkedFile{path, info.Size(), info.ModTime()}, nil
}

func (f *folder) noteAsked(paths ...string) {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	f.asked = append(f.asked, slices.Compact(paths)...)
}

// askedFor returns each path that has been asked for, and where it leads if it is a link.
func (f *folder) askedFor() []string {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	return slices.DeleteFunc(slices.Clone(f.asked), func(path string) bool { return path == "" })
}

// spend bounds all that one page loads, since it may link to one file under many addresses.
func (f *folder) spend(size int64) bool {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	if size > int64(maxPageBytes-f.spent) {
		return false
	}
	f.spent += int(size)
	return true
}
