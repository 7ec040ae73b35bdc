package application

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/dgx-lint/dgx-lint/internal/application/facts"
	"github.com/dgx-lint/dgx-lint/internal/base/guess"
	"github.com/dgx-lint/dgx-lint/internal/base/words"
	"github.com/dgx-lint/dgx-lint/internal/locator"
	"github.com/dgx-lint/dgx-lint/internal/locator/call"
)

// successorOf returns the one added fact that has clearly taken the place of a removed one, or nil.
func (c *Change) successorOf(old *Fact) *Fact {
	next, _ := c.successors.Get(fmt.Sprintf("%p", old), func() (*Fact, error) { return c.findSuccessor(old), nil })
	return next
}

func (c *Change) findSuccessor(old *Fact) *Fact {
	isNew := func(f *Fact) bool {
		isBareKey := isTranslated(&f.Fact) && f.message == nil && looksLikeKey(f.Value)
		return f.Value != old.Value && letters(f.Value) > 0 && !isBareKey
	}
	rivals := func(all []*Fact) []*Fact {
		return slices.DeleteFunc(slices.Clone(all), func(f *Fact) bool { return !fillSameSlot(old, f) || f != old && !isNew(f) })
	}
	if i := slices.IndexFunc(old.hunk.edit.added, func(f *Fact) bool { return keyOfFact(f) != "" && keyOfFact(f) == keyOfFact(old) }); i >= 0 {
		return old.hunk.edit.added[i]
	}
	const likeInHunk, likeInFile, likeAnywhere = 0.4, 0.55, 0.75
	removed, added := rivals(old.hunk.removed), rivals(old.hunk.added)
	if next := cmp.Or(inSamePlace(old, removed, added), mostAlike(old, removed, added, likeInHunk)); next != nil {
		return next
	}
	if next := mostAlike(old, rivals(old.hunk.edit.removed), rivals(old.hunk.edit.added), likeInFile); next != nil {
		return next
	}
	// A large change has too many facts to compare each with each.
	near := func(all []*Fact) (found []*Fact) {
		word := longestWord(old.Value)
		for _, f := range all {
			if tagOf(f) == tagOf(old) && len(f.Value) < 2*len(old.Value) && strings.Contains(f.Value, word) {
				found = append(found, f)
			}
		}
		return rivals(found)
	}
	return mostAlike(old, near(c.removed), near(c.added), likeAnywhere)
}

func keyOfFact(f *Fact) string {
	if m := cmp.Or(f.message, f); m.Kind == facts.Message {
		return m.Name
	}
	return ""
}

// fillSameSlot reports whether one fact could stand for another. Words can move between a text, a prop and a message.
func fillSameSlot(a, b *Fact) bool {
	isWords := func(f *Fact) bool {
		isCode := f.Kind == facts.String || f.Kind == facts.Attribute
		return f.Kind == facts.Text || f.message != nil || isCode && !isToken(f.Value) && !isMachineName(f.Name)
	}
	switch {
	case a.file.language != b.file.language:
		return false
	case isWords(a) && isWords(b):
		return true
	case isNative(tagOf(a)) && isNative(tagOf(b)) && a.Kind == facts.Attribute && b.Kind == facts.Attribute && isField(tagOf(a)) != isField(tagOf(b)):
		return false
	case isTestIDName(a.Name) && isTestIDName(b.Name):
		return true
	case a.Kind == facts.String || a.Kind == facts.Attribute:
		return a.Kind == b.Kind && a.Name == b.Name
	}
	return a.Kind == b.Kind
}

// inSamePlace pairs facts by their order, where little else around them has changed.
func inSamePlace(old *Fact, removed, added []*Fact) *Fact {
	const smallHunk = 4
	h := old.hunk
	if len(removed) != len(added) {
		return nil
	}
	next := added[slices.Index(removed, old)]
	isSmall := len(removed) == 1 && max(len(h.removed), len(h.added)) <= smallHunk
	hasSameShape := slices.EqualFunc(h.removed, h.added, fillSameSlot)
	isCloser := func(other *Fact) bool {
		return likeness(old, other) > likeness(old, next)+clearLead && likeness(old, other) > 0.7
	}
	// The entries of a catalogue are sorted, so a neighbour says nothing.
	if old.Kind == facts.Message || !isSmall && !hasSameShape || slices.ContainsFunc(added, isCloser) || tagOf(old) != tagOf(next) && likeness(old, next) < 0.3 {
		return nil
	}
	return next
}

func tagOf(f *Fact) string {
	if f.Element == nil {
		return ""
	}
	return f.Element.Tag
}

// clearLead is by how much a successor must be more alike than the next.
const clearLead = 0.08

// mostAlike returns the added fact that is most like an old one, unless it is more like another of the removed.
func mostAlike(old *Fact, removed, added []*Fact, least float64) *Fact {
	if len(added) == 0 {
		return nil
	}
	best := slices.MaxFunc(added, func(a, b *Fact) int { return cmp.Compare(likeness(old, a), likeness(old, b)) })
	alike := likeness(old, best)
	isAsAlike := func(other *Fact) bool { return other.Value != best.Value && likeness(old, other) > alike-clearLead }
	hasBetterClaim := func(other *Fact) bool { return other.Value != old.Value && likeness(other, best) > alike }
	if alike < least || slices.ContainsFunc(added, isAsAlike) || slices.ContainsFunc(removed, hasBetterClaim) {
		return nil
	}
	return best
}

func likeness(a, b *Fact) float64 {
	pairs := func(f *Fact) guess.Pairs {
		return guess.PairsOf(strings.ToLower(strings.Join(wordsOf(words.SplitHumps(f.Value, " ")), " ")))
	}
	return guess.Dice(pairs(a), pairs(b))
}

// reworded returns what a term should ask for once one value has become another, or "".
func (s *sought) reworded(old, now string) string {
	if !s.IsLiteral() {
		return ""
	}
	if s.Kind == locator.ClassTerm || s.Kind == locator.IDTerm {
		old, now = strings.TrimLeft(old, ".#"), strings.TrimLeft(now, ".#")
	}
	old, now = strings.Trim(old, call.Hole+" "), strings.Trim(now, call.Hole+" ")
	// A term that left out the start or the end still does.
	if at := strings.Index(strings.ToLower(old), strings.ToLower(s.value)); at >= 0 && len(strings.ToLower(old)) == len(old) {
		now = strings.TrimSuffix(strings.TrimPrefix(now, old[:at]), old[at+len(s.value):])
	} else if fills(old, s.value) && strings.Count(old, call.Hole) == 1 {
		before, after, _ := strings.Cut(old, call.Hole)
		now = strings.Replace(now, call.Hole, strings.TrimSuffix(s.value[len(before):], after), 1)
	} else {
		return ""
	}
	if strings.Contains(now, call.Hole) || letters(now) == 0 {
		return ""
	}
	star := s.Text.Value[len(strings.TrimRight(s.Text.Value, "* ")):]
	if !strings.Contains(star, "*") || strings.HasSuffix(now, "*") {
		star = ""
	}
	return strings.TrimSpace(now) + star
}

func isField(tag string) bool { return tag == "input" || tag == "textarea" }
