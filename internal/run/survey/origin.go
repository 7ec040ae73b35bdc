package survey

import (
	"cmp"
	"slices"
	"strings"
	"sync"

	"github.com/dgx-lint/dgx-lint/internal/base/source"
	"github.com/dgx-lint/dgx-lint/internal/extract"
	"github.com/dgx-lint/dgx-lint/internal/locator"
	"github.com/dgx-lint/dgx-lint/internal/locator/call"
	"github.com/dgx-lint/dgx-lint/internal/locator/spell"
	"github.com/dgx-lint/dgx-lint/internal/project/config"
	"github.com/dgx-lint/dgx-lint/internal/sites/codesite"
	"github.com/dgx-lint/dgx-lint/internal/web/trace"
)

// Origin is the locator in the source from which a link of a call's selector came.
type Origin struct {
	File *extract.File
	// Index is the locator's place in File.
	Index int
	// Links has, for each link of the selector, the one in the source that stands for it, or nil.
	Links []*locator.Link
	// Whole is set if the source spells out all of the selector, and no more.
	Whole bool
}

// Locator returns the locator in the source.
func (o *Origin) Locator() *extract.Locator { return o.File.Locators[o.Index] }

// OriginOf returns the origin of a source file's locator, which is itself.
func OriginOf(file *extract.File, index int) *Origin {
	o := &Origin{File: file, Index: index, Whole: true}
	for i := range o.Locator().Compiled.Links {
		o.Links = append(o.Links, &o.Locator().Compiled.Links[i])
	}
	return o
}

// candidate is a Playwright locator of the source, ready to be held against selectors.
type candidate struct {
	file  *extract.File
	index int
	// texts has each link as it is spelled, with an ellipsis for each hole.
	texts []string
}

const hole = "…"

func newCandidate(file *extract.File, index int) *candidate {
	l := file.Locators[index].Compiled
	if l.Dialect != locator.Playwright {
		return nil
	}
	return &candidate{file: file, index: index, texts: spelled(l)}
}

func spelled(l *locator.Locator) []string {
	texts := make([]string, len(l.Links))
	for i := range l.Links {
		texts[i] = spell.Link(&l.Links[i])
	}
	return texts
}

func (c *candidate) locator() *extract.Locator { return c.file.Locators[c.index] }

var withoutQuotes = sync.OnceValue(func() *strings.Replacer { return strings.NewReplacer(`'`, "", `"`, "", `\`, "") })

// fits reports whether a link of the source can have been spelled so at run time.
func fits(written, used string) bool {
	if !strings.Contains(written, hole) {
		return written == used
	}
	// A value may bring the other quote with it, or be a pattern.
	plain := withoutQuotes()
	parts, rest := strings.Split(plain.Replace(strings.ReplaceAll(written, "page.()", hole)), hole), plain.Replace(used)
	rest, starts := strings.CutPrefix(rest, parts[0])
	for _, part := range parts[1 : len(parts)-1] {
		var found bool
		_, rest, found = strings.Cut(rest, part)
		if !found {
			return false
		}
	}
	return starts && strings.HasSuffix(rest, parts[len(parts)-1])
}

// align pairs the written links with the start of the used ones, so that the one at wanted has a partner.
// It returns each used link's partner, or -1, and nil if they do not fit. An unknown link stands for any number.
func align(written, used []string, wanted int) []int {
	const mostSteps = 1000
	partners, steps := slices.Repeat([]int{-1}, len(used)), 0
	var from func(w, u int) bool
	from = func(w, u int) bool {
		switch steps++; {
		case w == len(written):
			return u > wanted
		case steps > mostSteps:
			return false
		case written[w] == hole:
			takesOneMore := u < len(used) && u != wanted
			return takesOneMore && from(w, u+1) || from(w+1, u)
		case u == len(used) || !fits(written[w], used[u]) || !from(w+1, u+1):
			return false
		}
		partners[u] = w
		return true
	}
	if !from(0, 0) {
		return nil
	}
	return partners
}

// Find returns where a link of a call's locator is written, or nil.
func (s *Sources) Find(l *locator.Locator, link int, stack []trace.Place) *Origin {
	frames, used := s.Frames(stack), spelled(l)
	if l.Err != nil {
		return s.findInvalid(l, frames)
	}
	var best *candidate
	var bestRank rank
	for _, c := range s.candidates {
		partners := align(c.texts, used, link)
		if partners == nil {
			continue
		}
		next := c.rank(frames, partners)
		// A link that is nearly all hole fits anything, and counts only where the call was made.
		isVague := strings.Contains(c.texts[partners[link]], hole) && next.literal < leastLiteral
		if (!isVague || next.nearness > 0) && (best == nil || next.compare(bestRank) > 0) {
			best, bestRank = c, next
		}
	}
	if best == nil {
		return nil
	}
	return s.originOf(best, used, link)
}

// leastLiteral is more characters than the methods and options of a link have without their values.
const leastLiteral = 40

// originOf goes on to the locator that writes the link, which may be one in a page object that c builds on.
func (s *Sources) originOf(c *candidate, used []string, link int) *Origin {
	o := &Origin{File: c.file, Index: c.index, Links: make([]*locator.Link, len(used))}
	written := c.locator().Compiled
	for u, w := range align(c.texts, used, link) {
		if w >= 0 {
			o.Links[u] = &written.Links[w]
		}
	}
	at := o.Links[link].At
	if at.File != nil && s.byName[config.Absolute(at.File.Name)] != nil {
		file := s.byName[config.Absolute(at.File.Name)]
		if i := slices.IndexFunc(file.Locators, func(l *extract.Locator) bool { return !l.ByHelper && l.At.Span.Contains(at.Span.Start) }); i >= 0 {
			o.File, o.Index = file, i
		}
	}
	own := o.Locator().Compiled
	o.Whole = !own.Partial && slices.Equal(spelled(own), used)
	return o
}

// findInvalid finds a locator that has no links, since it is invalid, by its fault.
func (s *Sources) findInvalid(l *locator.Locator, frames []Frame) *Origin {
	var best *candidate
	for _, c := range s.candidates {
		written := c.locator().Compiled
		isSame := written.Err != nil && written.Err.Error() == l.Err.Error() && written.ErrAt.Value == l.ErrAt.Value
		if isSame && (best == nil || c.nearness(frames) > best.nearness(frames)) {
			best = c
		}
	}
	if best == nil {
		return nil
	}
	return &Origin{File: best.file, Index: best.index, Whole: true}
}

// Placed returns a selector's locator with the places that its links have in the source.
func (o *Origin) Placed(l *locator.Locator) *locator.Locator {
	if o.Whole {
		return o.Locator().Compiled
	}
	placed := *l
	placed.Links = slices.Clone(l.Links)
	for i, written := range o.Links {
		if written != nil && spell.Link(written) == spell.Link(&l.Links[i]) {
			placed.Links[i] = *written
		}
	}
	return &placed
}

// Edit returns what a change of the selector means for the source, or nil if those links are not all written out there.
func (o *Origin) Edit(l *locator.Locator, change locator.Change) *source.Edit {
	placeOf := func(link int) call.Place { return cmp.Or(o.Links[link], &locator.Link{}).At }
	return codesite.Edit(o.Locator(), placeOf, l, change)
}

// Reword is Edit for a term that comes through a variable: it changes the literal that the variable is given.
func (o *Origin) Reword(l *locator.Locator, change locator.Change) *source.Edit {
	return codesite.Reword(o.Locator(), o.Links[change.Start], l, change)
}
