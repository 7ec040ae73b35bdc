package similar

import (
	"cmp"
	"slices"
)

// weight is what one fact counts, roughly in log-odds, when it stayed the same and when it changed.
type weight struct{ same, changed float64 }

var (
	testIDWeight  = weight{6, -3}
	idWeight      = weight{4.5, -1.5}
	nameWeight    = weight{4, -2.5}
	captionWeight = weight{4.5, -2.5}
	linkWeight    = weight{4.5, -1.5}
	imageWeight   = weight{2.5, -0.3}
	choiceWeight  = weight{2, -4}
	kindWeight    = weight{1, -2.5}
)

// between returns the worth of a fact that changed in part. Below the floor, likeness is chance.
func (w weight) between(likeness, floor float64) float64 {
	const nearlySame = 0.7
	share := max(likeness-floor, 0) / (1 - floor)
	return w.changed + share*(nearlySame*w.same-w.changed)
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
	t.identifier(&a.testID, &b.testID, testIDWeight, kindTestID, [3]string{"same test id", "similar test id", "other test id"})
	t.identifier(&a.id, &b.id, idWeight, kindID, [3]string{"same id", "similar id", "other id"})
	t.identifier(&a.name, &b.name, nameWeight, kindName, [3]string{"same name attribute", "similar name attribute", "other name attribute"})
	t.links(a.link, b.link)
	// A link or button is what it says. With other words and nothing else to vouch for it, it is another one in the same spot.
	if unvouched := t.total <= 0; t.captions(a, b) && unvouched && (a.tag == "a" || a.tag == "button" || family(a.role) == "press") {
		t.add(-3.5, "")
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

func (t *tally) identifier(a, b *wording, w weight, k kind, reasons [3]string) {
	switch {
	case a.key == 0 && b.key == 0:
	case a.key == 0 || b.key == 0:
		t.add(w.changed/6, "")
	case a.key == b.key:
		t.same(w, k, a.key, reasons[0])
	default:
		// The ids of siblings share most of their letters, so a likeness proves less here than in a caption.
		worth := weight{w.same / 2, w.changed}.between(a.likeness(b), 0.4)
		t.add(worth, pick(worth > 0, reasons[1], reasons[2]))
	}
}

// captions reports whether the two have nothing in common in what they say.
func (t *tally) captions(a, b *profile) (contradict bool) {
	if len(a.captions) == 0 || len(b.captions) == 0 {
		switch {
		case a.hasText || b.hasText:
			t.add(captionWeight.changed/2, "only one has text")
		case len(a.captions) == 0 && (len(b.captions) == 0 || a.node == nil):
			t.add(0.5, "")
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
				worth = captionWeight.between(old.likeness(now), 0.25)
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
		t.add(kindWeight.changed/3, "other tag")
	case a.role != "" && a.role == b.role, family(a.role) != "" && family(a.role) == family(b.role):
	case a.tag == b.tag && a.control == "":
	case a.role == "" && b.role == "" && a.node != nil:
		t.add(kindWeight.changed/3, "other tag")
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

func isControlTag(tag string) bool {
	return tag == "a" || tag == "button" || tag == "input" || tag == "textarea" || tag == "select"
}

// marks counts the rarest shared class or data attribute, and the share that is the same.
func (t *tally) marks(a, b *profile) {
	if len(a.marks) == 0 && len(b.marks) == 0 {
		t.add(0.3, "")
		return
	}
	rarest := 0.0
	for _, mark := range a.marks {
		if _, shared := slices.BinarySearch(b.marks, mark); shared {
			rarest = max(rarest, rarity(kindMark.key(mark), t.from, t.to))
		}
	}
	t.add(2*rarest*rarest*rarest+0.8*dice(a.classWords, b.classWords), "shared classes")
}

func (t *tally) links(a, b link) {
	switch {
	case a.whole == 0 || b.whole == 0:
	case a.whole == b.whole:
		t.same(linkWeight, kindLink, a.whole, "same link")
	case a.place == b.place:
		t.same(weight{same: 0.6 * linkWeight.same}, kindLinkPlace, a.place, "link to the same page")
	case a.leaf != 0 && a.leaf == b.leaf:
		t.same(weight{same: 0.5 * linkWeight.same}, kindLinkLeaf, a.leaf, "similar link")
	default:
		worth := weight{linkWeight.same / 2, linkWeight.changed}.between(dice(a.words, b.words), 0.3)
		t.add(worth, pick(worth > 0, "similar link", "other link"))
	}
}

// mostFromPlace bounds what surroundings can add, so that a hopeless candidate is dropped before they are looked at.
const mostFromPlace = 8.5

// surroundings weighs where the two elements stand on their pages.
func (t *tally) surroundings(a, b *place, isLink bool) {
	route := routeLikeness(a.steps, b.steps)
	t.add(1.2*route*route, pick(a.path == b.path, "same path", "similar path"))
	t.add(1.6*neighbourLikeness(a, b), "same neighbours")
	if len(a.regions) > 0 {
		t.add(1.8*dice(a.regions, b.regions)-0.3, "same part of the page")
	}
	if a.visible != b.visible {
		t.add(-0.6, "")
	}
	shared := float64(countShared(a.group, b.group)) / float64(max(min(len(a.group), len(b.group)), 1))
	switch {
	case !a.repeated || len(a.group) == 0:
		t.add(0.8*shared, "")
	case shared > 0:
		t.add(1+3*shared, "same row or item")
	default:
		// All that tells one Remove button from the next is its row. A link at least says where it leads.
		t.add(pick(isLink, -4.0, -7.0), "other row or item")
	}
}

func pick[T any](first bool, a, b T) T {
	if first {
		return a
	}
	return b
}
