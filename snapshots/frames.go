package snapshots

import (
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/dgx-lint/dgx-lint/internal/base/ascii"
	"github.com/dgx-lint/dgx-lint/internal/web/dom"
	"github.com/dgx-lint/dgx-lint/internal/web/htmlparse"
	"github.com/dgx-lint/dgx-lint/internal/web/page"
	"github.com/dgx-lint/dgx-lint/internal/web/snapfile"
)

const (
	// Chromium leaves every further frame of a page empty.
	maxFrames     = 1000
	maxFrameDepth = 512
	// Memory goes by elements, at about 300 bytes each, and a page may be nothing but short tags.
	maxTags = 8_000_000
)

// frameLoader parses a document and, to any depth, those in its frames.
type frameLoader struct {
	resources resources
	files     page.Files
	bytesLeft int
	frames    int
	tags      int
	notes     []string
	// restorer is set for a file of dgx-lint snapshot, which holds its frames.
	restorer *snapfile.Restorer
}

// markup is the text of one document. file is empty unless the text's lines are that file's.
type markup struct {
	file, address, text string
	xml                 bool
}

// isXHTML goes by the extension, as a browser does for a file.
func isXHTML(name string) bool {
	extension := ascii.Lower(path.Ext(name))
	return extension == ".xhtml" || extension == ".xht"
}

// document parses a document. outer has the addresses of those around it.
func (l *frameLoader) document(m markup, outer []string) (*dom.Source, error) {
	address, text := m.address, m.text
	l.bytesLeft -= len(text)
	l.tags += strings.Count(text, "<")
	if l.bytesLeft < 0 && len(outer) > 0 {
		return nil, errTooLarge
	}
	if l.tags > maxTags {
		return nil, errors.New("the page has more tags than the limit of 8,000,000")
	}
	if len(outer) > maxFrameDepth {
		return nil, errors.New("frames are nested deeper than the limit of 512 levels")
	}
	src, offsets, err := l.parse(m)
	if err != nil {
		return nil, err
	}
	if m.file != "" {
		l.files[src.Root] = page.NewFile(m.file, text, offsets)
	}
	var frames []*html.Node
	src.URL, frames = baseAndFrames(src, address)
	src.Frames = make(map[*html.Node]*dom.Source, len(frames))
	outer = append(outer[:len(outer):len(outer)], address)
	for _, frame := range frames {
		l.frames++
		if l.frames > maxFrames {
			break
		}
		if src.Frames[frame], err = l.frame(frame, src.URL, outer); err != nil {
			return nil, err
		}
	}
	return src, nil
}

func baseAndFrames(src *dom.Source, address string) (base string, frames []*html.Node) {
	src.Walk(func(n *html.Node) {
		switch {
		case n.Namespace != "":
		case n.DataAtom == atom.Iframe || n.DataAtom == atom.Frame:
			frames = append(frames, n)
		case n.DataAtom == atom.Base && base == "":
			if href, ok := dom.SourceAttr(n, "href"); ok {
				base = resolveAddress(address, href)
			}
		}
	})
	if base == "" {
		base = address
	}
	return base, frames
}

// frame returns the document in a frame element, or nil if that was not saved.
func (l *frameLoader) frame(element *html.Node, base string, outer []string) (*dom.Source, error) {
	if l.restorer != nil {
		return l.restoredFrame(element, base, outer)
	}
	if srcdoc, ok := dom.SourceAttr(element, "srcdoc"); ok && element.DataAtom == atom.Iframe {
		// The doctype keeps a srcdoc out of quirks mode, as the standard has it.
		return l.document(markup{address: base, text: "<!doctype html>" + srcdoc}, outer)
	}
	link, _ := dom.SourceAttr(element, "src")
	link = ascii.Trim(link)
	if link == "" || strings.HasPrefix(link, "about:blank") || strings.HasPrefix(link, "javascript:") {
		return l.document(markup{address: base}, outer)
	}
	address := resolveAddress(base, link)
	if !strings.HasPrefix(address, "data:") {
		address, _, _ = strings.Cut(address, "#")
	}
	name, text, ok := l.savedDocument(address)
	if !ok || slices.Contains(outer, address) {
		return nil, nil
	}
	src, err := l.document(markup{file: name, address: address, text: text, xml: isXHTML(name)}, outer)
	if errors.Is(err, htmlparse.ErrTooDeep) && name != "" {
		return nil, fmt.Errorf("in the frame %s: %v", name, err) //nolint:errorlint // only the innermost frame is named
	}
	return src, err
}

func (l *frameLoader) savedDocument(address string) (name, text string, ok bool) {
	data, name, err := fetch(l.resources, address)
	if err != nil {
		return "", "", false
	}
	text = htmlparse.Decode(data)
	if strings.HasPrefix(ascii.Trim(text), "<") && htmlparse.IsUndeclared(data) {
		l.noteEncoding("the frame " + displayAddress(address))
	}
	if strings.HasPrefix(address, "data:") {
		return "", text, strings.HasPrefix(ascii.Lower(address), "data:text/html")
	}
	extension := ascii.Lower(path.Ext(name))
	return name, text, strings.Contains(extension, "htm") || extension != ".svg" && strings.HasPrefix(ascii.Trim(text), "<")
}

func (l *frameLoader) noteEncoding(document string) {
	l.notes = append(l.notes, document+" is not UTF-8 and declares no encoding, so it was read as windows-1252; add <meta charset> if its text looks wrong")
}
