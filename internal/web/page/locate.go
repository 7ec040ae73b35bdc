package page

import (
	"slices"
	"sync"
	"unicode/utf8"

	"golang.org/x/net/html"

	"github.com/dgx-lint/dgx-lint/internal/web/dom"
)

// Location is the place of a start tag. Line and Column start at 1, and Column
// counts code points, Column16 UTF-16 code units. All are 0 on a page that no file holds.
type Location struct {
	File                   string
	Line, Column, Column16 int
}

// Files maps the root of each parsed document to the file that it came from.
type Files map[*html.Node]*File

// File is the text of one saved document.
type File struct {
	name   string
	places func() map[*html.Node]Location
}

// NewFile records the text of a file. offsets says where its start tags are, and is called when the first place is asked for.
func NewFile(name, text string, offsets func() map[*html.Node]int) *File {
	return &File{name: name, places: sync.OnceValue(func() map[*html.Node]Location {
		return locateAll(name, text, offsets())
	})}
}

// Locate returns where an element is written. For one that the parser implied,
// or one inside a srcdoc, that is the nearest ancestor with a tag in a file.
func (p *Page) Locate(n *dom.Node) Location {
	for at := n; at != nil; {
		file := p.parts.Files[at.Tree.Document.Root.Source]
		if file == nil {
			at = at.Tree.Document.Host
			continue
		}
		if place, ok := file.places()[at.Source]; ok {
			return place
		}
		at = at.ParentOrHost()
		if at == nil {
			return Location{File: file.name, Line: 1, Column: 1, Column16: 1}
		}
	}
	return Location{File: p.Name()}
}

// locateAll counts through the text once, since a minified page has all its tags on one line.
func locateAll(name, text string, offsets map[*html.Node]int) map[*html.Node]Location {
	type tag struct {
		node   *html.Node
		offset int
	}
	tags := make([]tag, 0, len(offsets))
	for n, offset := range offsets {
		tags = append(tags, tag{n, offset})
	}
	slices.SortFunc(tags, func(a, b tag) int { return a.offset - b.offset })
	places := make(map[*html.Node]Location, len(tags))
	here, read := Location{File: name, Line: 1, Column: 1, Column16: 1}, 0
	for _, t := range tags {
		for ; read < t.offset; read++ {
			if c := text[read]; c == '\n' || c == '\r' && text[read+1] != '\n' {
				here.Line, here.Column, here.Column16 = here.Line+1, 1, 1
			} else if utf8.RuneStart(c) {
				here.Column++
				if here.Column16++; c >= 0xF0 { // Four bytes of UTF-8 are a surrogate pair.
					here.Column16++
				}
			}
		}
		places[t.node] = here
	}
	return places
}
