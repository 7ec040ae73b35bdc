package repair

import (
	"sync"

	"github.com/dgx-lint/dgx-lint/internal/keys/predict"
	"github.com/dgx-lint/dgx-lint/internal/locator"
	"github.com/dgx-lint/dgx-lint/internal/locator/find"
	"github.com/dgx-lint/dgx-lint/internal/web/dom"
	"github.com/dgx-lint/dgx-lint/internal/web/page"
	"github.com/dgx-lint/dgx-lint/internal/web/traits/record"
)

// Target is an element that a strategy must find, and find alone.
type Target struct {
	Page *page.Page
	// Root is where the search starts, as find.All takes it.
	Root    *dom.Node
	Element *dom.Node
	// Runtime must find it too, as a browser does.
	Runtime predict.Runtime
	// Earlier is the element on an older version of the page, if that is known.
	Earlier Appearance
}

func (t Target) appearance() Appearance { return Appearance{Page: t.Page, Element: t.Element} }

func (t Target) foundAloneWith(inBrowser *locator.Locator) bool {
	found := t.findUnlessCrowded(inBrowser)
	if len(found) != 1 || found[0] != t.Element {
		return false
	}
	predicted := t.Runtime.Locator(inBrowser)
	return predicted == inBrowser || t.isAllOf(predicted)
}

// crowds has the searches that found many elements, so that each row of a long list does not run them again.
type crowds struct{ searches sync.Map }

func (t Target) findUnlessCrowded(l *locator.Locator) []*dom.Node {
	const fewestInCrowd = 20
	type search struct {
		page     *page.Page
		root     *dom.Node
		strategy string
	}
	written, _ := l.Strategy.MarshalJSON() // It cannot fail.
	this := search{page: t.Page, root: t.Root, strategy: string(written)}
	known := dom.Derived(t.Element.Tree, func(*dom.Tree) *crowds { return &crowds{} })
	if _, isCrowded := known.searches.Load(this); isCrowded {
		return nil
	}
	found := find.Run(t.Page, t.Root, l).Elements
	if len(found) >= fewestInCrowd {
		known.searches.Store(this, true)
	}
	return found
}

func (t Target) isAllOf(l *locator.Locator) bool {
	found := find.Run(t.Page, t.Root, l).Elements
	return len(found) == 1 && found[0] == t.Element
}

// isAloneByChance reports whether the search covers a list in which tomorrow's record may have an element like the target.
func (t Target) isAloneByChance() bool {
	if !record.IsIncidental(t.Page, t.Element) {
		return false
	}
	return t.Root == nil || !record.Of(t.Page, t.Element).Contains(t.Root)
}
