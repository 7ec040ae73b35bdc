package snapshots

import (
	"errors"
	"fmt"
	"io/fs"

	"github.com/dgx-lint/dgx-lint/internal/dom"
	"github.com/dgx-lint/dgx-lint/internal/htmlparse"
	"github.com/dgx-lint/dgx-lint/internal/page"
	"github.com/dgx-lint/dgx-lint/internal/style"
)

const viewportWidth, viewportHeight = 1280, 720

// Options says how a page is loaded.
type Options struct {
	// Root is the project's folder: the page may load style sheets and frames from
	// inside it alone. If it is empty or does not hold the page, the page's own folder serves.
	Root string
}

// Load reads a saved page, with the local style sheets and frames that it links to.
func Load(path string, options Options) (*Page, error) {
	data, err := readLimited(path)
	if err != nil {
		return nil, named(path, err)
	}
	files, address, err := openFolder(path, options.Root)
	if err != nil {
		return nil, named(path, err)
	}
	return build(path, address, data, files)
}

// Parse reads a page from memory and opens no file. The name stands in messages and positions.
func Parse(name string, data []byte) (*Page, error) {
	if len(data) > maxPageBytes {
		return nil, named(name, errTooLarge)
	}
	return build(name, "file:///", data, noFiles{})
}

func build(name, address string, data []byte, files resources) (*Page, error) {
	text := htmlparse.Decode(data)
	if err := checkIsPage(text); err != nil {
		return nil, named(name, err)
	}
	loader := &frameLoader{resources: files, files: page.Files{}, bytesLeft: maxPageBytes}
	src, err := loader.document(name, address, text, nil)
	if err != nil {
		return nil, named(name, err)
	}
	tree := dom.Build(src)
	cascade := style.NewCascade(tree, style.Options{
		Load:  func(address string) (string, error) { return readStyleSheet(files, address) },
		Width: viewportWidth, Height: viewportHeight,
	})
	notes := func() (notes []string) {
		for _, sheet := range cascade.Unread() {
			notes = append(notes, fmt.Sprintf("the style sheet %s was not read: %v", displayAddress(sheet.Href), sheet.Err))
		}
		return notes
	}
	return (*Page)(page.New(page.Parts{Name: name, DOM: tree, Styles: cascade, Files: loader.files, Notes: notes})), nil
}

func named(name string, err error) error {
	return fmt.Errorf("%s: %w", name, withoutPath(err))
}

func withoutPath(err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return pathErr.Err
	}
	return err
}
