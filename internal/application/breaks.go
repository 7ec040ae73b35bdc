package application

import (
	"slices"
	"strings"

	"github.com/dgx-lint/dgx-lint/internal/application/facts"
	"github.com/dgx-lint/dgx-lint/internal/base/words"
	"github.com/dgx-lint/dgx-lint/internal/locator"
	"github.com/dgx-lint/dgx-lint/internal/locator/call"
)

// Question is a term of a locator, with what tells which place in the application it means.
type Question struct {
	Term locator.Term
	// Context is asked only if the term is left somewhere else.
	Context func() Context
}

// Context is what a test does around a locator.
type Context struct {
	Neighbours []Neighbour
	// Words are those of the test's name and of the addresses that it visits, in lower case.
	Words []string
}

// Neighbour is a term of the same chain or of a locator near it. Its weight is 1 for the nearest.
type Neighbour struct {
	Term   locator.Term
	Weight float64
}

// Break is the loss of a term.
type Break struct {
	// IsNowhere is set if nothing in the application has the term any more.
	IsNowhere bool
	// Changed is the line that took it away. It is in the file as it was if that IsDeleted.
	Changed   Place
	IsDeleted bool
	// Now is what stands in its place, and Successor what the term should say for that. Each may be "".
	Now, Successor string
	// Key is that of the message that had the words, and Message and Use are where it is written and used. Each may be zero.
	Key          string
	Message, Use Place
}

// Breaks returns nil unless the change has taken a term away from the place that it most likely means.
func (c *Change) Breaks(q Question) *Break {
	s := newSought(q.Term)
	if s == nil {
		return nil
	}
	fate := c.fateOf(s)
	// A term may be written in a file that the application shares.
	if own := q.Term.Text.Whole().File; own != nil && fate.isLeftIn[own.Name] {
		isOwn := func(m match) bool { return m.file.text.Name == own.Name }
		fate = c.newFate(s, fate.lost, slices.DeleteFunc(slices.Clone(fate.left), isOwn))
	}
	if len(fate.lost) == 0 || fate.mayComeFromElsewhere() {
		return nil
	}
	lost := slices.Clone(fate.lost)
	if len(fate.left) > 0 || len(lost) > 1 {
		if lost = meant(s, q.Context(), fate.scene(), lost, fate.left); len(lost) == 0 {
			return nil
		}
	}
	return c.describe(s, lost, len(fate.left) == 0)
}

// mayComeFromElsewhere reports whether a component, a library or a function may now supply what a file used to spell out.
func (c *Change) mayComeFromElsewhere(s *sought, lost match, left []match) bool {
	if lost.Kind == facts.Selected {
		// A style sheet names a library's class, which goes only if that library has renamed it.
		return len(left) > 0 || !c.dropsDependency || c.successorOf(lost.Fact) == nil
	}
	for _, added := range lost.hunk.edit.added {
		isComponent := added.Kind == facts.Tag && !isNative(added.Value)
		if isComponent && slices.ContainsFunc(left, func(m match) bool { return m.fit >= partial && m.isIn(added.Value) }) {
			return true
		}
		isAddress := slices.Contains([]string{"href", "src", "action"}, s.Attribute)
		if isAddress && added.hunk == lost.hunk && strings.Contains(added.Value, call.Hole) {
			return true
		}
	}
	return false
}

// isIn reports whether a match may be a part of a component.
func (m match) isIn(component string) bool {
	name := plainName(component)
	return slices.ContainsFunc(m.users, func(f *file) bool {
		defines := words.ContainsAny(f.text.Text, "function "+component+"(", "const "+component+" ", "const "+component+":", "class "+component+" ")
		return defines || strings.HasSuffix(name, plainName(stemOf(f.path)))
	})
}

func (c *Change) describe(s *sought, lost []match, isNowhere bool) *Break {
	chosen, next := lost[0], (*Fact)(nil)
	var successors []string
	// A test is mostly written with the application's own capitals.
	if isSame := func(m match) bool { return m.Value == s.Text.Value && c.successorOf(m.Fact) != nil }; slices.ContainsFunc(lost, isSame) {
		lost = slices.DeleteFunc(lost, func(m match) bool { return !isSame(m) })
	}
	for _, m := range lost {
		if f := c.successorOf(m.Fact); f != nil {
			if next == nil {
				chosen, next = m, f
			}
			successors = append(successors, s.reworded(m.Value, f.Value))
		}
	}
	b := &Break{IsNowhere: isNowhere && chosen.Kind != facts.Selected, Changed: chosen.place(), IsDeleted: chosen.hunk.after == nil}
	if !b.IsDeleted {
		b.Changed = Place{File: chosen.hunk.after.text, Span: chosen.hunk.at}
	}
	if next != nil {
		b.Changed, b.IsDeleted, b.Now = next.place(), false, strings.ReplaceAll(next.Value, call.Hole, "…")
		if next.message != nil {
			b.Key, b.Message = next.message.Name, next.message.place()
		}
		if len(slices.Compact(successors)) == 1 {
			b.Successor = successors[0]
		}
	}
	if chosen.Kind == facts.Message {
		if uses := c.app.usageOf(chosen.Fact).uses; len(uses) > 0 {
			b.Key, b.Use = chosen.Name, uses[0].place()
		}
	}
	return b
}
