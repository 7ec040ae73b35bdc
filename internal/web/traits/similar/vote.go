package similar

import (
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/dgx-lint/dgx-lint/internal/base/jstext"
	"github.com/dgx-lint/dgx-lint/internal/web/dom"
)

// Recorded is what a recording knows of an element.
type Recorded struct {
	Tag, Text, XPath string
	// Attributes has the recorded attributes by their full names.
	Attributes map[string]string
	// Nearness says how near an element is to the recorded box, from 0 to 1. It is nil without layout.
	Nearness func(*dom.Node) float64
}

// leastVoteConfidence lets a tie between two good candidates pass, at 0.5, and stops one between two poor ones.
const leastVoteConfidence = 0.4

// Vote returns the element of a tree that most of the evidence points to.
func (x *Index) Vote(tree *dom.Tree, recorded Recorded) Answer {
	f := recorded.profile()
	var winner tally
	var element *dom.Node
	best, second := math.Inf(-1), math.Inf(-1)
	for _, candidate := range x.voters(f, tree) {
		t := x.weighRecorded(f, candidate, recorded.Nearness)
		if t.total > best {
			winner, element = t, candidate.node
			best, second = t.total, best
		} else {
			second = max(second, t.total)
		}
	}
	if best < enoughToVote {
		return Answer{Reasons: []string{"no element is enough like it"}}
	}
	sure := confidence(best-enoughToVote, best-second)
	if sure < leastVoteConfidence {
		return Answer{Reasons: []string{"the evidence is weak, and fits several elements"}}
	}
	return Answer{Element: element, Confidence: sure, Reasons: winner.reasons()}
}

func (r Recorded) profile() *profile {
	f := &profile{tag: strings.ToLower(r.Tag), place: &place{}}
	if f.tag != "textarea" {
		f.addText(jstext.Normalize(r.Text))
	}
	for _, name := range slices.Sorted(maps.Keys(r.Attributes)) {
		f.addAttribute(name, r.Attributes[name])
	}
	f.marks = sortedSet(f.marks)
	f.place.steps, f.place.path = parseSteps(r.XPath)
	return f
}

// voters adds every element with the recorded text or test id, however many, as no neighbour can narrow them.
func (x *Index) voters(f *profile, tree *dom.Tree) []*profile {
	voters := x.candidates(f)
	keys := []uint64{kindTestID.key(f.testID.key), kindName.key(f.name.key)}
	for _, caption := range f.captions {
		keys = append(keys, kindCaption.key(caption.key))
	}
	for _, key := range keys {
		if h := x.holders[key]; h != nil {
			for _, id := range h.ids {
				if x.listedIn[id] != x.searches {
					x.listedIn[id], voters = x.searches, append(voters, &x.profiles[id])
				}
			}
		}
	}
	return slices.DeleteFunc(voters, func(voter *profile) bool { return voter.node.Tree != tree })
}

func (x *Index) weighRecorded(f, candidate *profile, nearness func(*dom.Node) float64) tally {
	t := tally{to: x, explain: true}
	t.own(f, candidate)
	route := routeLikeness(f.place.steps, stepsOf(candidate.node))
	t.add(otherRecordedRoute+sameRecordedRoute*route*route, pick(route == 1, "same path", "similar path"))
	if nearness != nil {
		t.add(nearness(candidate.node), "near the recorded box")
	}
	// However little was recorded, all of it still holds here.
	if f.place.path == x.routes.paths[candidate.node.ID] && f.isUnchangedIn(candidate) {
		t.add(max(enoughToVote-t.total, 0)+unchangedRecord, "nothing recorded has changed")
		return t
	}
	// A person acted on it, so it could be seen.
	if t.total >= enoughToVote && !x.page.Aria().Visible(candidate.node) {
		t.add(hiddenSinceRecord, "")
	}
	return t
}

func (f *profile) isUnchangedIn(now *profile) bool {
	lacks := func(caption wording) bool {
		return !slices.ContainsFunc(now.captions, func(other wording) bool { return other.key == caption.key })
	}
	return f.tag == now.tag && f.id.key == now.id.key && f.name.key == now.name.key && f.testID.key == now.testID.key &&
		f.hasText == now.hasText && slices.Equal(f.marks, now.marks) && !slices.ContainsFunc(f.captions, lacks)
}
