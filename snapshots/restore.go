package snapshots

import (
	"cmp"
	"errors"
	"fmt"

	"golang.org/x/net/html"

	"github.com/dgx-lint/dgx-lint/internal/web/dom"
	"github.com/dgx-lint/dgx-lint/internal/web/htmlparse"
	"github.com/dgx-lint/dgx-lint/internal/web/snapfile"
)

// parse parses a document, and with a restorer undoes what dgx-lint snapshot did to write it.
// offsets finds its start tags.
func (l *frameLoader) parse(m markup) (src *dom.Source, offsets func() map[*html.Node]int, err error) {
	if m.xml {
		src, found, err := htmlparse.ParseXML(m.text)
		if err == nil || errors.Is(err, htmlparse.ErrTooDeep) {
			return src, func() map[*html.Node]int { return found }, err
		}
		l.notes = append(l.notes, fmt.Sprintf("%s is not well-formed XHTML (%v), so it was read as HTML", cmp.Or(m.file, "the page"), err))
	}
	src, err = htmlparse.Parse(m.text)
	if err == nil && l.restorer != nil {
		// The markup was written from a tree, and its tags say nothing of who owned a control.
		src.FormOwners = nil
		err = l.restorer.Restore(src)
	}
	return src, l.offsets(m.text, src), err
}

func (l *frameLoader) restoredFrame(element *html.Node, base string, outer []string) (*dom.Source, error) {
	frame, ok := l.restorer.Frame(element)
	if !ok {
		return nil, nil
	}
	src, err := l.document(markup{address: base, text: frame.Markup}, outer)
	if err == nil {
		src.Quirks = frame.Quirks
	}
	return src, err
}

// offsets returns a function that finds the start tags of src in its text.
func (l *frameLoader) offsets(text string, src *dom.Source) func() map[*html.Node]int {
	if l.restorer == nil {
		return func() map[*html.Node]int { return htmlparse.Offsets(text, src) }
	}
	// Offsets needs the tree as it was parsed, so a twin is measured first and restored after.
	return func() map[*html.Node]int {
		twin, err := htmlparse.Parse(text)
		if err != nil {
			return nil
		}
		ofTwin := htmlparse.Offsets(text, twin)
		if new(snapfile.Restorer).Restore(twin) != nil {
			return nil
		}
		var twins []*html.Node
		twin.Walk(func(n *html.Node) { twins = append(twins, n) })
		offsets := map[*html.Node]int{}
		src.Walk(func(n *html.Node) {
			if offset, ok := ofTwin[twins[0]]; ok {
				offsets[n] = offset
			}
			twins = twins[1:]
		})
		return offsets
	}
}
