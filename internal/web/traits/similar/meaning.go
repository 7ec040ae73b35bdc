package similar

import (
	"slices"
	"sync"

	"github.com/dgx-lint/dgx-lint/internal/base/guess"
)

// opposites pairs the English words that turn an action around while its caption stays much the same.
var opposites = sync.OnceValue(func() (pairs [][2]uint64) {
	for _, pair := range [...][2]string{
		{"in", "out"}, {"in", "up"}, {"on", "off"}, {"up", "down"}, {"login", "logout"}, {"open", "close"}, {"show", "hide"},
		{"enable", "disable"}, {"add", "remove"}, {"add", "delete"}, {"save", "delete"}, {"edit", "delete"}, {"create", "delete"},
		{"save", "discard"}, {"save", "cancel"}, {"confirm", "cancel"}, {"place", "cancel"}, {"accept", "reject"},
		{"accept", "decline"}, {"approve", "reject"}, {"allow", "deny"}, {"allow", "block"}, {"next", "previous"},
		{"first", "last"}, {"more", "less"}, {"yes", "no"}, {"start", "stop"}, {"import", "export"}, {"upload", "download"},
		{"increase", "decrease"}, {"expand", "collapse"}, {"buy", "sell"}, {"billing", "shipping"},
	} {
		pairs = append(pairs, [2]uint64{hash(pair[0]), hash(pair[1])}, [2]uint64{hash(pair[1]), hash(pair[0])})
	}
	return pairs
})

// areOpposites reports whether two short captions differ by a word and its opposite, as Subscribe and Unsubscribe do.
func areOpposites(a, b *wording) bool {
	const mostWords = 8
	if len(a.words) != len(b.words) || len(a.words) > mostWords || guess.CountShared(a.words, b.words) != len(a.words)-1 {
		return false
	}
	one, other := wordNotIn(a, b), wordNotIn(b, a)
	for _, prefix := range [...]string{"un", "dis", "de", "non"} {
		if one == prefix+other || other == prefix+one {
			return true
		}
	}
	return slices.Contains(opposites(), [2]uint64{hash(one), hash(other)})
}

func wordNotIn(w, other *wording) (found string) {
	eachWord(w.shown, func(word string) {
		if !slices.Contains(other.words, hash(word)) {
			found = word
		}
	})
	return found
}

// synonyms are the English captions that redesigns swap for one another.
var synonyms = [...][]string{
	{"remove", "delete"}, {"sign in", "log in", "log on"}, {"sign out", "log out", "log off"},
	{"sign up", "register", "join", "create account", "create an account"}, {"submit", "send"}, {"search", "find"},
	{"cart", "basket", "bag"}, {"add to cart", "add to basket", "add to bag"}, {"next", "continue", "proceed"},
	{"back", "previous"}, {"close", "dismiss"}, {"edit", "change", "modify"}, {"settings", "preferences", "options"},
	{"help", "support"}, {"jobs", "careers"}, {"pay", "pay now", "place order", "complete purchase"},
}

// meanings numbers the synonyms by their keys.
var meanings = sync.OnceValue(func() map[uint64]int {
	meanings := map[uint64]int{}
	for i, group := range synonyms {
		for _, caption := range group {
			meanings[wordingOf(caption).key] = i + 1
		}
	}
	return meanings
})

func areSynonyms(a, b *wording) bool {
	return meanings()[a.key] != 0 && meanings()[a.key] == meanings()[b.key]
}
