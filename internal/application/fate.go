package application

import (
	"cmp"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/dgx-lint/dgx-lint/internal/application/facts"
	"github.com/dgx-lint/dgx-lint/internal/base/words"
	"github.com/dgx-lint/dgx-lint/internal/locator"
	"github.com/dgx-lint/dgx-lint/internal/locator/call"
)

// match is a fact that a term fits.
type match struct {
	*Fact
	fit fit
	// users are the files that may show it: its own, or for a message those that use it.
	users []*file
}

// fate is what a change did to a term. It has lost nothing unless the term may be broken.
type fate struct {
	// lost has only the best fits.
	lost, left []match
	// isLeftIn has the names of the files of left.
	isLeftIn             map[string]bool
	mayComeFromElsewhere func() bool
	scene                func() *scene
}

func (c *Change) newFate(s *sought, lost, left []match) *fate {
	best := bestFit(lost)
	f := &fate{lost: slices.DeleteFunc(slices.Clone(lost), func(m match) bool { return m.fit < best }), left: left, isLeftIn: map[string]bool{}}
	for _, m := range left {
		f.isLeftIn[m.file.text.Name] = true
	}
	f.mayComeFromElsewhere = sync.OnceValue(func() bool {
		return slices.ContainsFunc(f.lost, func(m match) bool { return c.mayComeFromElsewhere(s, m, left) })
	})
	f.scene = sync.OnceValue(func() *scene { return c.newScene(slices.Concat(f.lost, left)) })
	return f
}

func bestFit(matches []match) (best fit) {
	for _, m := range matches {
		best = max(best, m.fit)
	}
	return best
}

func (s *sought) among(all []*Fact) (matches []match) {
	for _, f := range all {
		if fit := s.fit(f); fit > none {
			matches = append(matches, match{Fact: f, fit: fit, users: []*file{f.file}})
		}
	}
	return matches
}

func (c *Change) fateOf(s *sought) *fate {
	found, _ := c.fates.Get(s.id(), func() (*fate, error) {
		lost := c.lostBy(s)
		isData := func(m match) bool { return c.app.isInFixture(s, m) }
		if lost = slices.DeleteFunc(lost, isData); len(lost) == 0 || c.regains(s, lost) {
			return &fate{}, nil
		}
		return c.newFate(s, lost, c.leftOf(s, lost)), nil
	})
	return found
}

// lostBy returns the removed facts that a term may have been written for.
func (c *Change) lostBy(s *sought) []match {
	mayBeLost := s.mayBeIn(c.removedText) || s.Regexp == nil && strings.Contains(c.removedText, call.Hole) &&
		slices.ContainsFunc(s.words, func(word string) bool { return len(word) >= leastLetters && strings.Contains(c.removedText, word) })
	if !mayBeLost {
		return nil
	}
	lost := slices.DeleteFunc(s.among(c.removed), func(m match) bool { return !s.isEvidence(m) || m.hunk.isUnfinished() })
	// Another language counts only for a term that is its own.
	if slices.ContainsFunc(lost, func(m match) bool { return m.file.language == "" }) {
		lost = slices.DeleteFunc(lost, func(m match) bool { return m.file.language != "" })
	}
	for i := range lost {
		if m := &lost[i]; m.Kind == facts.Message {
			m.users = c.formerUsersOf(m.Fact)
		} else if m.hunk.after != nil {
			m.users = []*file{m.hunk.after}
		}
	}
	return slices.DeleteFunc(lost, func(m match) bool { return m.users == nil })
}

// isEvidence asks more of a removed fact than of one that stays, since a term may come from data or a library too.
func (s *sought) isEvidence(m match) bool {
	value, isTemplate := m.Value, strings.Contains(strings.Trim(m.Value, call.Hole+" "), call.Hole)
	if s.IgnoreCase {
		value = strings.ToLower(value)
	}
	isFilled := s.IsLiteral() && !strings.Contains(value, s.value)
	switch {
	case m.file.language != "":
		return m.fit == whole
	case s.IsProse() && m.fit == remote && m.Kind == facts.String && m.message == nil && !isTranslated(&m.Fact.Fact):
		// A word or two in a sentence of the code, such as an error's, are there by chance.
		return len(wordsOf(s.value)) > 2 && standsAlone(value, s.value)
	case s.IsProse() && s.IsLiteral() && !isFilled:
		return standsAlone(value, s.value)
	case s.IsProse():
		return !isFilled || isTemplate || 2*letters(value) >= letters(s.value)
	case m.Kind == facts.Selected, m.fit == whole:
		return true
	case isFilled || s.Text.HasHole():
		return s.bearingOfToken(m.Fact) == whole
	}
	// A plain word in some string may have been anything.
	return s.bearingOfToken(m.Fact) == whole || len(wordsOf(words.SplitHumps(s.value, " "))) > 1
}

// formerUsersOf returns nil for a message that nothing showed at the base, or that a page still shows as its key.
func (c *Change) formerUsersOf(message *Fact) (users []*file) {
	for _, f := range c.removed {
		if f.message != nil && f.message.Name == message.Name {
			users = append(users, cmp.Or(f.hunk.after, f.file))
		}
	}
	u := c.app.usageOf(message)
	for _, use := range u.uses {
		isNew := func(f *Fact) bool { return f.file == use.file && f.Span == use.Span }
		if !slices.ContainsFunc(c.added, isNew) {
			users = append(users, use.file)
		}
	}
	if len(u.uses) > 0 || message.Value == message.Name {
		return users
	}
	last := strings.ToLower(longestWord(message.Name[strings.LastIndexByte(message.Name, '.')+1:]))
	wasNamed := func(e *edit) bool {
		return e.before != nil && !e.before.isCatalogue && strings.Contains(e.before.lower(), last)
	}
	if users == nil && (u.byTemplate || u.byName || slices.ContainsFunc(c.edits, wasNamed)) {
		return []*file{message.file}
	}
	return users
}

// regains reports whether the change has put the term somewhere else, whole or in pieces.
func (c *Change) regains(s *sought, lost []match) bool {
	added := slices.DeleteFunc(s.among(c.added), func(m match) bool {
		isForeign := m.file.language != "" && m.file.language != lost[0].file.language
		return isForeign || m.Kind == facts.Message && c.usersOf(m.Fact) == nil
	})
	if bestFit(added) >= bestFit(lost) {
		return true
	}
	// Where other words have plainly taken its place, something that merely could hold the term is not meant.
	isReworded := slices.ContainsFunc(lost, func(m match) bool {
		if m.fit != whole {
			return false
		}
		next := c.successorOf(m.Fact)
		return next != nil && s.fit(next) == none && !strings.Contains(next.Value, call.Hole)
	})
	for _, m := range added {
		isInPlace := m.bearsWords(s) && slices.ContainsFunc(lost, func(gone match) bool { return gone.hunk == m.hunk || c.successorOf(gone.Fact) == m.Fact })
		isInFile := slices.ContainsFunc(lost, func(gone match) bool { return gone.hunk.edit == m.hunk.edit && gone.Kind != facts.Message })
		mayHoldIt := m.fit == partial && (isInFile || !s.IsProse() || strings.Contains(m.Value, call.Hole))
		if !isReworded && (mayHoldIt || isInPlace) {
			return true
		}
	}
	return s.IsLiteral() && slices.ContainsFunc(lost, func(m match) bool { return c.assembles(s, m.hunk.edit.added, !isReworded) })
}

func (m match) bearsWords(s *sought) bool { return s.IsProse() && s.bearingOfWords(m.Fact) == whole }

// assembles reports whether some new strings are the pieces of a term, by themselves or, if that is allowed, in a template that was there before.
func (c *Change) assembles(s *sought, added []*Fact, mayUseTemplate bool) bool {
	rest, isCut := strings.ToLower(s.value), false
	for _, f := range added {
		piece := strings.ToLower(strings.Trim(f.Value, call.Hole+" "))
		isPassedOn := f.Kind == facts.String || f.Kind == facts.Attribute && (!isNative(tagOf(f)) || f.Callee != "")
		if isPassedOn && len(piece) < len(s.value) && letters(piece) >= leastLetters && standsAlone(rest, piece) {
			rest, isCut = strings.Replace(rest, piece, call.Hole, 1), true
		}
	}
	if !isCut || letters(rest) == 0 || !mayUseTemplate {
		return isCut && letters(rest) == 0
	}
	word := longestWord(rest)
	return slices.ContainsFunc(c.app.factsOf(c.app.corpusOf("").with(word)), func(f *Fact) bool {
		return strings.Contains(f.Value, call.Hole) && fills(strings.ToLower(f.Value), rest) && s.fit(f) > none
	})
}

// leftOf returns the facts that a term still fits.
func (c *Change) leftOf(s *sought, lost []match) []match {
	left := c.app.matchesOf(s, "")
	if language := lost[0].file.language; language != "" {
		left = append(left, c.app.matchesOf(s, language)...)
	}
	for i := range left {
		if m := &left[i]; m.Kind == facts.Message {
			m.users = c.usersOf(m.Fact)
		}
	}
	return slices.DeleteFunc(left, func(m match) bool {
		// A copy of a page as it was is a fixture.
		isCopy := path.Ext(m.file.path) == ".html" && slices.ContainsFunc(lost, func(gone match) bool { return gone.file.text.Text == m.file.text.Text })
		return m.users == nil || isCopy
	})
}

// usersOf returns the files that may show a message now, or nil if none does.
func (c *Change) usersOf(message *Fact) (users []*file) {
	u := c.app.usageOf(message)
	for _, use := range u.uses {
		users = append(users, use.file)
	}
	lostItsUse := slices.ContainsFunc(c.removed, func(f *Fact) bool { return f.message != nil && f.message.Name == message.Name })
	if users == nil && (u.byTemplate || u.byName && !lostItsUse) {
		return []*file{message.file}
	}
	return users
}

// Gains reports whether the change has given the application a term that it did not have there.
func (c *Change) Gains(t locator.Term) bool {
	s := newSought(t)
	if s == nil {
		return false
	}
	own := t.Text.Whole().File
	count := func(all []*Fact) int {
		return len(slices.DeleteFunc(s.among(all), func(m match) bool {
			isOnlyTheTests := own != nil && m.file.text.Name == own.Name && !c.app.isImportedByMarkup(m.file)
			return m.file.language != "" || !s.isEvidence(m) || isOnlyTheTests
		}))
	}
	return count(c.added) > count(c.removed)
}

// isImportedByMarkup tells a file of constants that the application shares from one that only tests read.
func (a *Application) isImportedByMarkup(constants *file) bool {
	name := "/" + strings.ToLower(stemOf(constants.path))
	return slices.ContainsFunc(a.factsNear(name+`"`, name+"'", name+"."), func(f *Fact) bool { return f.Kind == facts.Tag })
}

// stemOf returns the name by which a file is imported.
func stemOf(file string) string {
	stem, _, _ := strings.Cut(path.Base(strings.TrimSuffix(file, "/index"+path.Ext(file))), ".")
	return stem
}
