package snapshots

import (
	"bytes"
	"errors"
	"net/url"
	"strings"

	"golang.org/x/net/html/charset"

	"github.com/dgx-lint/dgx-lint/internal/base/ascii"
	"github.com/dgx-lint/dgx-lint/internal/web/htmlparse"
	"github.com/dgx-lint/dgx-lint/internal/web/mhtml"
	"github.com/dgx-lint/dgx-lint/internal/web/snapfile"
)

// savedPage is the top document of a file, whichever tool saved it.
type savedPage struct {
	text, address string
	resources     resources
	// data is text as it was saved, which says how its style sheets are encoded.
	data []byte
	// header is set for a file of dgx-lint snapshot, and archived for MHTML.
	header   *snapfile.Header
	archived bool
	xml      bool
}

func unpack(saved savedPage, data []byte) (savedPage, error) {
	if mhtml.Is(data) {
		archive, err := mhtml.Parse(data)
		if err != nil {
			return saved, err
		}
		data = dataOf(archive.Root)
		return savedPage{text: htmlparse.Decode(data), data: data, address: archive.Root.Address, resources: archived{archive}, archived: true,
			xml: archive.Root.MediaType == "application/xhtml+xml"}, nil
	}
	head := data[:min(len(data), 4<<10)]
	if bytes.HasPrefix(head, []byte("bplist")) {
		return saved, errors.New("the file is a Safari web archive; save the page as HTML or MHTML")
	}
	if bytes.Contains(head, []byte("<html data-sfz")) {
		return saved, errors.New("the file is a self-extracting archive of SingleFile; choose its plain HTML format")
	}
	saved.text, saved.data = htmlparse.Decode(data), data
	if bytes.Contains(head, []byte("Page saved with SingleFile")) {
		saved.text = withStandardShadowRoots(saved.text)
	}
	var err error
	if saved.header, err = snapfile.ReadHeader(saved.text); saved.header != nil {
		// The parser would add the file's last line end to the body.
		saved.text = strings.TrimRight(saved.text, ascii.Space)
	}
	return saved, err
}

// withStandardShadowRoots renames the attributes that Chromium's archives and
// older versions of SingleFile mark a shadow root with.
func withStandardShadowRoots(text string) string {
	const standard = "<template shadowrootmode="
	return strings.NewReplacer("<template shadowmode=", standard, "<template shadowroot=", standard).Replace(text)
}

// archived serves a page the other parts of its archive.
type archived struct{ archive *mhtml.Archive }

func (a archived) read(address *url.URL) ([]byte, string, error) {
	part := a.archive.Lookup(address.String())
	if part == nil {
		return nil, "", errors.New("it is not in the archive")
	}
	return dataOf(part), "", nil
}

// dataOf returns a part in UTF-8 if its header names an encoding, and else as it is.
func dataOf(part *mhtml.Part) []byte {
	data := part.Data
	if encoding, _ := charset.Lookup(part.Charset); encoding != nil {
		if decoded, err := encoding.NewDecoder().Bytes(data); err == nil {
			data = decoded
		}
	}
	return []byte(withStandardShadowRoots(string(data)))
}
