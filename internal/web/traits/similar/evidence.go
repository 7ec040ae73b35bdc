package similar

import (
	"cmp"
	"slices"

	"github.com/dgx-lint/dgx-lint/internal/base/guess"
)

// between returns the worth of a fact that changed in part. Below the floor, likeness is chance.
func (w weight) between(likeness, floor float64) float64 {
	share := max(likeness-floor, 0) / (1 - floor)
	return w.changed + share*(nearlySame*w.same-w.changed)
}

func (w weight) amongSiblings() weight {
	return weight{same: siblingShare * w.same, changed: w.changed}
}

// tally adds up the evidence that an element of the old page is one of the new.
type tally struct {
	// from is nil for a recorded element.
	from, to *Index
	total    float64
	// facts is kept only when explain is set.
	explain bool
	facts   []fact
}

type fact struct {
	reason string
	worth  float64
}

func (t *tally) add(worth float64, reason string) {
	t.total += worth
	if t.explain {
		t.facts = append(t.facts, fact{reason, worth})
	}
}

// reasons lists what spoke for the match, the weightiest first, then what spoke against it.
func (t *tally) reasons() []string {
	const negligible = 0.75
	slices.SortStableFunc(t.facts, func(a, b fact) int { return cmp.Compare(b.worth, a.worth) })
	var reasons []string
	for _, f := range t.facts {
		if f.reason != "" && (f.worth >= negligible || f.worth <= -negligible) {
			reasons = append(reasons, f.reason)
		}
	}
	return reasons
}

func (t *tally) same(w weight, k kind, value uint64, reason string) {
	t.add(w.same*rarity(k.key(value), t.from, t.to), reason)
}

// own weighs what the two elements say of themselves.
func (t *tally) own(a, b *profile) {
	t.identifier(&a.testID, &b.testID, testIDWeight, kindTestID, "test id")
	t.identifier(&a.id, &b.id, idWeight, kindID, "id")
	t.identifier(&a.name, &b.name, nameWeight, kindName, "name attribute")
	t.links(a.link, b.link)
	// A link or button is what it says. With other words and nothing else to vouch for it, it is another one in the same spot.
	unvouched := t.total <= 0
	reworded := t.captions(a, b)
	if reworded && unvouched && a.isPressed() {
		t.add(rewordedControl, "")
	}
	t.kinds(a, b)
	t.marks(a, b)
	if a.image != 0 && a.image == b.image {
		t.same(imageWeight, kindImage, a.image, "same image")
	} else if a.image != 0 && b.image != 0 {
		t.add(imageWeight.changed, "other image")
	}
	if a.choice != "" && a.choice == b.choice {
		t.add(choiceWeight.same, "same value")
	} else if a.choice != "" && b.choice != "" {
		t.add(choiceWeight.changed, "other value")
	}
}

func (t *tally) identifier(a, b *wording, w weight, k kind, what string) {
	switch {
	case a.key == 0 && b.key == 0:
	case a.key == 0 || b.key == 0:
		t.add(lostIdentifierShare*w.changed, "")
	case a.key == b.key:
		t.same(w, k, a.key, "same "+what)
	default:
		worth := w.amongSiblings().between(a.likeness(b), identifierChance)
		t.add(worth, pick(worth > 0, "similar ", "other ")+what)
	}
}

// captions reports whether the two have nothing in common in what they say.
func (t *tally) captions(a, b *profile) (contradict bool) {
	if len(a.captions) == 0 || len(b.captions) == 0 {
		switch {
		case a.hasText || b.hasText:
			t.add(lostTextShare*captionWeight.changed, "only one has text")
		case len(a.captions) == 0 && (len(b.captions) == 0 || a.node == nil):
			t.add(bothWithoutText, "")
		}
		return false
	}
	best, reason := captionWeight.changed, "other text"
	for i := range a.captions {
		for j := range b.captions {
			old, now := &a.captions[i], &b.captions[j]
			rare := rarity(kindCaption.key(now.key), t.from, t.to)
			worth, why := captionWeight.same*rare, "same text"
			if old.key != now.key && (areOpposites(old, now) || t.areNumberedApart(old, now)) {
				continue
			}
			if old.key != now.key {
				worth = captionWeight.between(old.likeness(now), captionChance)
				worth, why = min(worth, worth*rare), pick(worth > 0, "similar text", "other text")
			}
			if worth > best {
				best, reason = worth, why
			}
		}
	}
	t.add(best, reason)
	return best == captionWeight.changed
}

// areNumberedApart tells "Order 12" from "Order 13" in a list of orders. A lone "Cart (2)" may become "Cart (3)".
func (t *tally) areNumberedApart(a, b *wording) bool {
	key := kindNumbered.key(a.withoutNumbers)
	return a.withoutNumbers == b.withoutNumbers && a.withoutNumbers != a.key && max(t.from.count(key), t.to.count(key)) > 2
}

func (t *tally) kinds(a, b *profile) {
	switch {
	case a.node == nil && a.tag == b.tag, a.tag == b.tag && a.role == b.role && a.control == b.control:
		t.add(kindWeight.same, "same kind of element")
	case a.node == nil && isControlTag(a.tag) && isControlTag(b.tag):
		t.add(otherTagShare*kindWeight.changed, "other tag")
	case a.role != "" && a.role == b.role, family(a.role) != "" && family(a.role) == family(b.role):
	case a.tag == b.tag && a.control == "":
	case a.role == "" && b.role == "" && a.node != nil:
		t.add(otherTagShare*kindWeight.changed, "other tag")
	default:
		t.add(kindWeight.changed, "other kind of element")
	}
}

// family groups the roles that a redesign swaps for one another.
func family(role string) string {
	switch role {
	case "link", "button", "menuitem", "tab":
		return "press"
	case "textbox", "searchbox", "combobox", "spinbutton":
		return "enter"
	case "checkbox", "switch":
		return "toggle"
	}
	return ""
}

func (f *profile) isPressed() bool {
	return f.tag == "a" || f.tag == "button" || family(f.role) == "press"
}

func isControlTag(tag string) bool {
	return tag == "a" || tag == "button" || tag == "input" || tag == "textarea" || tag == "select"
}

// marks counts the rarest shared class or data attribute, and the share that is the same.
func (t *tally) marks(a, b *profile) {
	if len(a.marks) == 0 && len(b.marks) == 0 {
		t.add(bothWithoutMarks, "")
		return
	}
	rarest := 0.0
	for _, mark := range a.marks {
		if _, shared := slices.BinarySearch(b.marks, mark); shared {
			rarest = max(rarest, rarity(kindMark.key(mark), t.from, t.to))
		}
	}
	cubed := rarest * rarest * rarest
	t.add(rareMark*cubed+sameClassWords*guess.Dice(a.classWords, b.classWords), "shared classes")
}

func (t *tally) links(a, b link) {
	switch {
	case a.whole == 0 || b.whole == 0:
	case a.whole == b.whole:
		t.same(linkWeight, kindLink, a.whole, "same link")
	case a.place == b.place:
		t.same(weight{same: samePageShare * linkWeight.same}, kindLinkPlace, a.place, "link to the same page")
	case a.leaf != 0 && a.leaf == b.leaf:
		t.same(weight{same: sameLeafShare * linkWeight.same}, kindLinkLeaf, a.leaf, "similar link")
	default:
		worth := linkWeight.amongSiblings().between(guess.Dice(a.words, b.words), linkChance)
		t.add(worth, pick(worth > 0, "similar link", "other link"))
	}
}

// surroundings weighs where the two elements stand on their pages.
func (t *tally) surroundings(a, b *place, isLink bool) {
	route := routeLikeness(a.steps, b.steps)
	t.add(sameRoute*route*route, pick(a.path == b.path, "same path", "similar path"))
	t.add(sameNeighbours*neighbourLikeness(a, b), "same neighbours")
	if len(a.regions) > 0 {
		t.add(otherRegion+sameRegion*guess.Dice(a.regions, b.regions), "same part of the page")
	}
	t.add(samePeers*pick(len(a.peers)+len(b.peers) == 0, noNeighbours, guess.Dice(a.peers, b.peers)), "")
	if a.visible != b.visible {
		t.add(otherVisibility, "")
	}
	shared := overlap(a.group, b.group)
	sameTitles := overlap(a.titles, b.titles)
	mayBeRetitled := overlap(a.titleWords, b.titleWords) == 1 && len(a.titleWords) != len(b.titleWords)
	switch {
	case len(a.titles) > 0 && len(b.titles) > 0 && sameTitles < leastSharedTitles && !mayBeRetitled:
		t.add(otherRecord, "other row or item")
	case sameTitles >= leastSharedTitles:
		t.add(sharedRow+sameRow*sameTitles, "same row or item")
	case !a.repeated || len(a.group) == 0:
		t.add(sameGroup*shared, "")
	case shared > 0:
		t.add(sharedRow+sameRow*shared, "same row or item")
	default:
		t.add(pick(isLink, otherRowOfLink, otherRow), "other row or item")
	}
}

// overlap is the share of the shorter of two sorted lists that the other has too.
func overlap(a, b []uint64) float64 {
	return float64(guess.CountShared(a, b)) / float64(max(min(len(a), len(b)), 1))
}

func pick[T any](first bool, a, b T) T {
	if first {
		return a
	}
	return b
}
