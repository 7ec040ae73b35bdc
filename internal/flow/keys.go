package flow

import (
	"errors"
	"slices"
	"strings"

	"github.com/dgx-lint/dgx-lint/internal/base/words"
)

// Chord is a key and the modifiers that are held down for it, by Playwright's names.
type Chord struct {
	Modifiers []string
	// Key is one of NamedKeys, or one printable ASCII character.
	Key string
}

// NamedKeys returns the keys that are not written as their character.
func NamedKeys() []string {
	return strings.Fields(`Enter Tab Escape Backspace Delete Insert Space Home End PageUp PageDown
		ArrowUp ArrowDown ArrowLeft ArrowRight F1 F2 F3 F4 F5 F6 F7 F8 F9 F10 F11 F12`)
}

// parseChord reads the likes of Enter, Control+k and Shift++.
func parseChord(text string) (Chord, error) {
	chord := Chord{Key: text}
	for len(chord.Key) > 1 && strings.Contains(chord.Key, "+") {
		modifier, rest, _ := strings.Cut(chord.Key, "+")
		if !slices.Contains([]string{"Shift", "Control", "Alt", "Meta", "ControlOrMeta"}, modifier) {
			return chord, errors.New(words.Quote(modifier) + " is no modifier; there are Shift, Control, Alt, Meta and ControlOrMeta")
		}
		chord = Chord{Modifiers: append(chord.Modifiers, modifier), Key: rest}
	}
	if letter, ok := strings.CutPrefix(chord.Key, "Key"); ok {
		chord.Key = strings.ToLower(letter)
	}
	chord.Key = strings.TrimPrefix(chord.Key, "Digit")
	if chord.Key == " " {
		chord.Key = "Space"
	}
	isCharacter := len(chord.Key) == 1 && ' ' < chord.Key[0] && chord.Key[0] <= '~'
	if !isCharacter && !slices.Contains(NamedKeys(), chord.Key) {
		return chord, errors.New(words.Quote(text) + " is no key; write one ASCII character, or a name such as Enter, Escape or ArrowDown")
	}
	return chord, nil
}
