package snapshots

import (
	"golang.org/x/net/html"

	"github.com/dgx-lint/dgx-lint/internal/web/dom"
	"github.com/dgx-lint/dgx-lint/internal/web/htmlparse"
	"github.com/dgx-lint/dgx-lint/internal/web/snapfile"
)

// parse parses a document, and with a restorer undoes what dgx-lint snapshot did to write it.
func parse(text string, restorer *snapfile.Restorer) (*dom.Source, error) {
	src, err := htmlparse.Parse(text)
	if err == nil && restorer != nil {
		// The markup was written from a tree, and its tags say nothing of who owned a control.
		src.FormOwners = nil
		err = restorer.Restore(src)
	}
	return src, err
}

func (l *frameLoader) restoredFrame(element *html.Node, base string, outer []string) (*dom.Source, error) {
	frame, ok := l.restorer.Frame(element)
	if !ok {
		return nil, nil
	}
	src, err := l.document("", base, frame.Markup, outer)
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
