// Package snapshots reads saved HTML as Chromium does at 1280x720, with
// scripting on and no script run. It never touches the network.
package snapshots

import "github.com/dgx-lint/dgx-lint/internal/web/page"

// Page is a parsed page with its frames, shadow roots and styles. It never
// changes, and many goroutines may share it.
type Page page.Page

// Name returns the file or address that the page came from.
func (p *Page) Name() string { return (*page.Page)(p).Name() }

// Notes names what could not be read, such as a style sheet or an encoding.
// Answers may then differ from a browser's.
func (p *Page) Notes() []string { return (*page.Page)(p).Notes() }

// Element is an element of a Page. Two pointers are equal when they mean the same element.
type Element page.Element

// Path names the element within its page, as in /html[1]/body[1]/x-card[2]/#shadow-root/button[1].
func (e *Element) Path() string { return (*page.Element)(e).Node().Path() }

// String returns the element's start tag and text, shortened to one line.
func (e *Element) String() string {
	model := (*page.Element)(e)
	return model.Page().Excerpt(model.Node())
}

// Position returns where the element's start tag is written. Line and column
// start at 1, and are 0 on a live page. The column counts code points.
func (e *Element) Position() (file string, line, column int) {
	model := (*page.Element)(e)
	place := model.Page().Locate(model.Node())
	return place.File, place.Line, place.Column
}
