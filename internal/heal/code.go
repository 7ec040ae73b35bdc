package heal

import (
	"slices"

	"github.com/dgx-lint/dgx-lint/internal/base/source"
	"github.com/dgx-lint/dgx-lint/internal/keys/site"
	"github.com/dgx-lint/dgx-lint/internal/locator"
	"github.com/dgx-lint/dgx-lint/internal/locator/brittle"
	"github.com/dgx-lint/dgx-lint/internal/locator/compile"
	"github.com/dgx-lint/dgx-lint/internal/locator/find"
	"github.com/dgx-lint/dgx-lint/internal/locator/spell"
	"github.com/dgx-lint/dgx-lint/internal/repair"
	"github.com/dgx-lint/dgx-lint/internal/sites/codesite"
	"github.com/dgx-lint/dgx-lint/internal/web/dom"
	"github.com/dgx-lint/dgx-lint/internal/web/page"
	"github.com/dgx-lint/dgx-lint/internal/web/traits/similar"
	"github.com/dgx-lint/dgx-lint/schema"
)

// leansOnPlace reports whether a locator that still matches may well have slid to another element.
func leansOnPlace(l *locator.Locator) bool {
	analysis := brittle.Analyze(l)
	return analysis.First(brittle.Positional) != nil || analysis.First(brittle.Absolute) != nil
}

func (s *subject) whereabouts() *repair.Whereabouts {
	text := s.file.Text
	var span source.Span
	if s.locator == nil {
		span = s.file.Sites[s.key.Index].Whole(site.OfKey).Span
	} else {
		span = s.origin(s.locator.LastSearch()).Locator().At.Span
	}
	return &repair.Whereabouts{File: text.Name, At: text.Position(span.Start), IsCode: s.locator != nil}
}

// healCode finds a locator's element again, and the least change of the source that leads to it.
func (m *mending) healCode(matcher *similar.Matcher, leastConfidence float64) {
	before, after := find.Run(m.OldPage, nil, m.locator).Elements, find.Run(m.NowPage, nil, m.locator).Elements
	answer := matcher.Find(before[0])
	m.Old, m.Element, m.Confidence, m.Reasons = before[0], answer.Element, answer.Confidence, answer.Reasons
	m.Status = repair.Missing
	if len(after) > 0 {
		m.Status, m.Found = repair.Misdirected, after[0]
	}
	accepts := func(found []*dom.Node) bool { return len(found) == len(before) && found[0] == m.Element }
	switch {
	case m.Element == nil:
		m.Status = repair.Gone
		return
	case m.Found == m.Element && (accepts(after) || m.several || len(before) > 1):
		m.Status, m.Sure = repair.Intact, true
		return
	case m.Found == m.Element:
		m.Status = repair.Ambiguous
	}
	if m.locator.Dialect == locator.Playwright {
		m.relink(accepts)
	} else {
		m.retarget(accepts)
	}
	switch {
	case m.Tries == nil:
		m.Reasons = append(m.Reasons, "no sturdy locator finds it alone")
	case m.edit == nil:
		m.Reasons = append(m.Reasons, "the part that has to change is not written out in one place")
	}
	m.Sure = m.edit != nil && m.Confidence >= leastConfidence
}

func (m *mending) relink(accepts func([]*dom.Node) bool) {
	written := m.origin(m.locator.LastSearch()).Locator()
	relinker := repair.Relinker{Page: m.NowPage, Root: m.NowPage.DOM().Top().Root, Locator: m.locator, TestIDAttribute: written.TestIDAttribute, Accepts: accepts}
	for _, relinked := range relinker.To(m.Element) {
		if m.Tries == nil {
			m.propose(relinked.Locator, nil, nil)
		}
		if origin := m.origin(relinked.Start); origin != nil {
			if edit := origin.Edit(m.locator, relinked.Start, relinked.End, relinked.Calls); edit != nil {
				m.propose(relinked.Locator, origin.File.Text, edit)
				return
			}
		}
	}
}

// retarget is relink for the other frameworks.
func (m *mending) retarget(accepts func([]*dom.Node) bool) {
	for _, alternative := range codesite.Retargeted(m.file.Code, m.key.Index, m.NowPage, m.Element) {
		if found := find.Run(m.NowPage, nil, alternative.Locator); found.Uncertain == "" && accepts(found.Elements) {
			m.propose(alternative.Locator, m.file.Text, &alternative.Edit)
			return
		}
	}
}

func (m *mending) propose(l *locator.Locator, text *source.File, edit *source.Edit) {
	m.mended, m.Tries, m.edit = l, []schema.Strategy{*l.Strategy}, edit
	m.Was, m.Becomes = m.key.Name, l.Strategy.Query
	if edit != nil {
		m.text, m.File, m.At = text, text.Name, text.Position(edit.Span.Start)
		m.Was, m.Becomes = text.Text[edit.Span.Start:edit.Span.End], edit.Text
	}
}

// findsOn reports whether the repaired subject matches on a page. A key is tried without its scope, which may change too.
func (m *mending) findsOn(p *page.Page) bool {
	if m.locator != nil {
		return len(find.Run(p, nil, m.mended).Elements) > 0
	}
	return slices.ContainsFunc(m.Tries, func(s schema.Strategy) bool {
		return len(find.Run(p, nil, compile.Strategy(&s, m.Definition.Params)).Elements) > 0
	})
}

// sharesLinkWith reports whether an edit changes a link that another locator is made of.
func (m *mending) sharesLinkWith(other *mending) bool {
	if other.locator == nil || other.locator.Dialect != locator.Playwright {
		return false
	}
	for i := range other.locator.Links {
		text := spell.Link(&other.locator.Links[i])
		if !slices.ContainsFunc(m.locator.Links, func(own locator.Link) bool { return spell.Link(&own) == text }) {
			continue
		}
		if origin := other.origin(i); origin != nil && origin.File.Text == m.text && m.edit.Span.Contains(origin.Links[i].At.Span.Start) {
			return true
		}
	}
	return false
}
