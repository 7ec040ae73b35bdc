package snapshots

import (
	"errors"
	"fmt"
	"slices"

	"github.com/dgx-lint/dgx-lint/internal/base/disk"
	"github.com/dgx-lint/dgx-lint/internal/base/source"
	"github.com/dgx-lint/dgx-lint/internal/web/dom"
	"github.com/dgx-lint/dgx-lint/internal/web/htmlparse"
	"github.com/dgx-lint/dgx-lint/internal/web/page"
	"github.com/dgx-lint/dgx-lint/internal/web/snapfile"
	"github.com/dgx-lint/dgx-lint/internal/web/style"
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
	data, err := pageLimit.ReadFile(path)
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
	if err := pageLimit.Check(name, int64(len(data))); err != nil {
		return nil, err
	}
	return build(name, "file:///", data, noFiles{})
}

func build(name, address string, data []byte, files resources) (*Page, error) {
	saved, err := unpack(savedPage{address: address, resources: files, xml: isXHTML(name)}, data)
	if err == nil {
		err = checkIsPage(saved.text)
	}
	if err != nil {
		return nil, named(name, err)
	}
	style.ReadAhead(htmlparse.LongStyles(saved.text))
	loader := &frameLoader{resources: saved.resources, files: page.Files{}, bytesLeft: maxPageBytes}
	options := style.Options{
		Load:  saved.readStyleSheet,
		Width: viewportWidth, Height: viewportHeight,
	}
	if saved.header != nil {
		loader.restorer = &snapfile.Restorer{}
		options = style.Options{Sheets: loader.restorer.Sheets, Width: saved.header.Width, Height: saved.header.Height, Settled: true}
	}
	// An archive's lines are not those of the document in it.
	file := name
	if saved.archived {
		file = ""
	}
	src, err := loader.document(markup{file: file, address: saved.address, text: saved.text, xml: saved.xml && saved.header == nil}, nil)
	if err != nil {
		return nil, named(name, err)
	}
	if htmlparse.IsUndeclared(saved.data) {
		loader.noteEncoding("the page")
	}
	tree := dom.Build(src)
	cascade := style.NewCascade(tree, options)
	parts := page.Parts{Name: name, DOM: tree, Styles: cascade, Styling: options, Files: loader.files}
	parts.Notes = func() []string {
		notes := slices.Concat(loader.notes, notesOf(cascade))
		if saved.header == nil && !saved.archived {
			notes = append(notes, page.Unfinished(tree.Top())...)
		}
		return notes
	}
	if from, ok := files.(*folder); ok {
		parts.Linked = func() []string {
			cascade.Unread() // Style sheets are read on first use.
			return from.askedFor()
		}
	}
	if saved.header != nil {
		parts.Styles, parts.Format = loader.restorer.Styles(cascade), saved.header.Format
		parts.Measured = parts.Format == snapfile.Live
	}
	parts.Restyle = func(tree *dom.Forest) style.Styles {
		if saved.header != nil {
			return loader.restorer.Styles(style.NewCascade(tree, options))
		}
		return style.NewCascade(tree, options)
	}
	return (*Page)(page.New(parts)), nil
}

func notesOf(cascade *style.Cascade) (notes []string) {
	for _, sheet := range cascade.Unread() {
		notes = append(notes, fmt.Sprintf("the style sheet %s was not read: %v", displayAddress(sheet.Href), sheet.Err))
	}
	if style.Err(cascade) != nil {
		notes = append(notes, "the style rules exceeded their work budget, and some elements were styled without them")
	}
	return notes
}

func named(name string, err error) error {
	if _, isNamed := errors.AsType[*source.LimitError](err); isNamed {
		return err
	}
	return fmt.Errorf("%s: %w", name, disk.Cause(err))
}
