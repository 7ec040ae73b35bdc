package runpages

import (
	"maps"
	"slices"
	"strings"

	"github.com/dgx-lint/dgx-lint/internal/base/jstext"
	"github.com/dgx-lint/dgx-lint/internal/live"
	"github.com/dgx-lint/dgx-lint/internal/web/dom"
	"github.com/dgx-lint/dgx-lint/internal/web/page"
	"github.com/dgx-lint/dgx-lint/internal/web/secret"
	"github.com/dgx-lint/dgx-lint/internal/web/traits"
	"github.com/dgx-lint/dgx-lint/internal/web/traits/volatile"
)

// isAsGood reports whether a slot's file may stay for a page of the run: locators find the same on both, and nothing is reworded.
// A run catches a page now before and now after it has loaded, so neither markup counts, nor words that have only come or only gone.
func (s *saver) isAsGood(at *slot, c *candidate) bool {
	if at.old == nil || !s.open(at.old).IsLean() {
		return false
	}
	old, now := s.open(at.old), s.open(c.snapshot)
	// A locator that the source does not spell out may have other values in each run.
	faresOtherwise := func(n *need) bool { return n.origin != nil && n.isMetOn(now) != n.isMetOn(old) }
	if slices.ContainsFunc(c.needs, faresOtherwise) {
		return false
	}
	before, after := wordingOf(old), wordingOf(now)
	isGone := func(text string) bool { return !after[text] && !s.ofRun[text] }
	isNew := func(text string) bool { return !s.ofFolder[text] }
	isNewlyMasked := func(text string) bool { return !before[text] && strings.Contains(text, secret.Mask) }
	isReworded := before.has(isGone) && after.has(isNew)
	return !isReworded && !after.has(isNewlyMasked)
}

// wording is the texts, names and test ids of a page, without their numbers.
type wording map[string]bool

func wordingOf(p *page.Page) wording {
	w := wording{}
	add := func(text string) {
		if text = jstext.Collapse(text); volatile.MayChange(text) {
			text = live.WithoutNumbers(volatile.WithoutTimes(text))
		}
		w[text] = true
	}
	for _, n := range p.DOM().Elements {
		for _, a := range n.Attrs {
			if volatile.IsProse(a.Key) || a.Key == "placeholder" || traits.IsTestAttribute(a.Key) {
				add(a.Val)
			}
		}
		for child := n.FirstChild; child != nil && n.Name != "style"; child = child.Next {
			if child.Kind == dom.Text {
				add(child.Data())
			}
		}
	}
	return w
}

// addWording copies each text, since a piece of a page would keep all of it in memory.
func (s *saver) addWording(all wording, p *page.Page) {
	own := wordingOf(p)
	s.mutex.Lock()
	defer s.mutex.Unlock()
	for text := range own {
		if !all[text] {
			all[strings.Clone(text)] = true
		}
	}
}

func (w wording) has(test func(text string) bool) bool {
	return slices.ContainsFunc(slices.Collect(maps.Keys(w)), test)
}
