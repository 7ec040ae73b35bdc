package page

import (
	"slices"

	"github.com/dgx-lint/dgx-lint/internal/web/aria"
	"github.com/dgx-lint/dgx-lint/internal/web/extent"
	"github.com/dgx-lint/dgx-lint/internal/web/style"
)

// Doubt says why a browser might give another answer than this page does, or returns "". differs is asked
// about other readings of the page: the same nodes, styled under the rules that only a browser can decide.
// Most pages have none; live pages and the files of dgx-lint snapshot never do.
func (p *Page) Doubt(differs func(other *Page) bool) (reason string) {
	all := style.Doubts(p.Styles())
	if all == 0 || !slices.ContainsFunc(p.readings(all), differs) {
		return ""
	}
	for _, one := range all.Each() {
		if one == all || slices.ContainsFunc(p.readings(one), differs) {
			return one.Reason()
		}
	}
	return all.Reason()
}

func (p *Page) readings(doubt style.Doubt) []*Page {
	p.readingsMutex.Lock()
	defer p.readingsMutex.Unlock()
	if p.readingsOf[doubt] == nil {
		for _, styles := range style.Readings(p.Styles(), doubt) {
			other := &Page{parts: p.parts, aria: aria.New(p.DOM(), styles), text: p.text, elements: p.elements, masker: p.masker}
			other.parts.Styles, other.extents = styles, extent.New(styles, other.aria)
			p.readingsOf[doubt] = append(p.readingsOf[doubt], other)
		}
	}
	return p.readingsOf[doubt]
}
