// Package traced runs the locator of a trace's call on the page that decided
// it, and holds the answer against what the trace says that Playwright found.
package traced

import (
	"cmp"
	"fmt"
	"sync"

	lru "github.com/hashicorp/golang-lru/v2"

	"github.com/dgx-lint/dgx-lint/internal/base/words"
	"github.com/dgx-lint/dgx-lint/internal/locator"
	"github.com/dgx-lint/dgx-lint/internal/locator/call"
	"github.com/dgx-lint/dgx-lint/internal/locator/compile"
	"github.com/dgx-lint/dgx-lint/internal/locator/find"
	"github.com/dgx-lint/dgx-lint/internal/locator/spell"
	"github.com/dgx-lint/dgx-lint/internal/web/dom"
	"github.com/dgx-lint/dgx-lint/internal/web/page"
	"github.com/dgx-lint/dgx-lint/internal/web/trace"
	"github.com/dgx-lint/dgx-lint/schema"
)

// Judge answers for the calls of one trace. It serves one goroutine.
type Judge struct {
	Trace *trace.Trace

	locators map[string]*locator.Locator
	// selectors has those of all calls.
	selectors func() map[string]bool
	// views are kept by their shape. Calls come in order, so few are needed.
	views *lru.Cache[uint64, *trace.View]
}

const keptViews = 3

// NewJudge returns the judge of a trace.
func NewJudge(t *trace.Trace) *Judge {
	selectors := sync.OnceValue(func() map[string]bool {
		all := map[string]bool{}
		for _, c := range t.Calls {
			all[c.Selector] = true
		}
		return all
	})
	views, _ := lru.New[uint64, *trace.View](keptViews) // It fails only for a size below 1.
	return &Judge{Trace: t, locators: map[string]*locator.Locator{}, selectors: selectors, views: views}
}

// Locator returns the locator of a call, named as a test would write it.
func (j *Judge) Locator(c *trace.Call) *locator.Locator {
	l := j.locators[c.Selector]
	if l != nil {
		return l
	}
	// An engine that Playwright rejected is not one of the project's own.
	options := compile.Options{TestIDAttribute: j.Trace.TestIDAttribute, CustomEngines: !c.NamesUnknownEngine()}
	l = compile.PlaywrightSelector(call.InField("", c.Selector), options)
	if l.Err == nil && !l.Partial {
		l.Strategy = &schema.Strategy{Type: schema.Playwright, Query: spell.Links(l.Links).String()}
	}
	j.locators[c.Selector] = l
	return l
}

// View returns the page of a moment.
func (j *Judge) View(m *trace.Moment) (*trace.View, error) {
	if view, isKept := j.views.Get(m.ViewShape); isKept {
		return view, nil
	}
	view, err := m.View()
	if err == nil {
		j.views.Add(m.ViewShape, view)
	}
	return view, err
}

// Verdict is what a call's locator finds.
type Verdict struct {
	find.Found
	// Moment, Page and Root are nil if the trace has no page for the call.
	Moment *trace.Moment
	Page   *page.Page
	// Root is the document that the call was made in.
	Root *dom.Node
	// IsAmbiguous is set if the call failed since several elements matched. They may be the frames that it was to enter.
	IsAmbiguous bool
}

// Verdict runs a call's locator. Of the moments around the call and their frames, it takes
// the first on which the answer is one that Playwright can have had. If there is none, the answer is uncertain.
func (j *Judge) Verdict(c *trace.Call) (Verdict, error) {
	l := j.Locator(c)
	first := Verdict{Found: find.Found{Err: l.Err, Uncertain: "the trace has no snapshot of this call"}}
	for i, m := range c.Moments {
		view, err := j.View(m)
		if err != nil {
			return Verdict{}, err
		}
		marks := m.Marks(c, view)
		for _, root := range documents(view.Page) {
			v := Verdict{Found: find.Run(view.Page, root, l), Moment: m, Page: view.Page, Root: root}
			if v.Err != nil || l.Partial {
				return v, nil //nolint:nilerr // The locator's own error is a part of the verdict.
			}
			v.findAmbiguity(c, l)
			difference := differs(c, v.Elements, marks)
			switch {
			case c.Outcome == trace.Failed && root.Tree.Host != nil && len(v.Elements) == 0:
				// That some frame has no match says nothing of where the call failed.
			case c.OnHandle:
				v.Uncertain = "the call searched under an element handle, which a trace does not identify"
				return v, nil
			case difference == "" && (len(marks) > 0 || c.Found.Least == c.Found.Most):
				v.Uncertain = ""
				return v, nil
			case difference == "":
				return v, nil
			case i == 0 && first.Page == nil:
				first = v
				first.Uncertain = difference + "; " + cmp.Or(v.Uncertain, usualCauses)
			}
		}
	}
	return first, nil
}

func (v *Verdict) findAmbiguity(c *trace.Call, l *locator.Locator) {
	if c.Outcome != trace.Failed || !c.Ambiguous() && !c.MayBeAmbiguous() {
		return
	}
	for i, link := range l.Links {
		if link.Kind != locator.EnterFrame {
			continue
		}
		if frames := find.Run(v.Page, v.Root, l.Prefix(i)); len(frames.Elements) > 1 {
			v.Found = frames
			break
		}
	}
	v.IsAmbiguous = len(v.Elements) > 1
}

const usualCauses = "the page may have changed meanwhile, and a trace leaves out scripts, layout and focus"

// documents lists the top document first. A call on a Frame object does not say which frame that was.
func documents(p *page.Page) (roots []*dom.Node) {
	for _, tree := range p.DOM().Trees {
		if !tree.IsShadow() {
			roots = append(roots, tree.Root)
		}
	}
	return roots
}

// differs says how Playwright's answer was another, or returns "".
func differs(c *trace.Call, found, marks []*dom.Node) string {
	// A call that reads one element marks only that.
	marksFirst := len(marks) == 1 && len(found) > 0 && found[0] == marks[0]
	marksAll := len(marks) == len(found) && len(find.Among(found, marks)) == len(found)
	switch {
	case len(marks) > 0 && !marksFirst && !marksAll && len(marks) == len(found):
		return "Playwright found other elements"
	case len(marks) > 0 && !marksFirst && !marksAll:
		return "Playwright found " + words.Count(len(marks), "element")
	case c.Found.Holds(len(found)):
		return ""
	case c.Found.Least == c.Found.Most:
		return "Playwright found " + words.Count(c.Found.Least, "element")
	case len(found) < c.Found.Least:
		return fmt.Sprintf("Playwright found at least %d", c.Found.Least)
	}
	return fmt.Sprintf("Playwright found at most %d", c.Found.Most)
}

// Identity returns what an element keeps from one state of its page to the next: its tag and role, and those of its nearest ancestors.
func Identity(p *page.Page, n *dom.Node) (identity string) {
	const levels = 3
	for level := 0; level < levels && n != nil; level, n = level+1, n.ParentOrHost() {
		identity += n.Name + "/" + p.Aria().Role(n) + " "
	}
	return identity
}
