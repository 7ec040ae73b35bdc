package browser

import (
	"context"
	"runtime"
	"slices"
	"strconv"

	"github.com/go-rod/rod/lib/input"
	"github.com/go-rod/rod/lib/proto"
)

// Type enters text at the focus, in place of what is selected, as an input method does.
func (t *Tab) Type(ctx context.Context, text string) error {
	return t.session(ctx, t.top.session).send(proto.InputInsertText{Text: text})
}

// Press presses and releases a key while modifiers are held. All have Playwright's names; any other key is one printable ASCII character.
func (t *Tab) Press(ctx context.Context, name string, modifiers ...string) error {
	var keys []input.Key
	for _, name := range append(slices.Clone(modifiers), name) {
		key := keyNamed(name)
		if shifted, ok := key.Shift(); ok && slices.Contains(modifiers, "Shift") {
			key = shifted
		}
		keys = append(keys, key)
	}
	var events []proto.Request
	held := 0
	for _, key := range keys {
		held |= key.Modifier()
		down := key.Encode(proto.InputDispatchKeyEventTypeKeyDown, held)
		// A shortcut types nothing.
		if held&^input.ModifierShift != 0 {
			down.Type, down.Text = proto.InputDispatchKeyEventTypeRawKeyDown, ""
		}
		events = append(events, withStandardName(down))
	}
	for _, key := range slices.Backward(keys) {
		held &^= key.Modifier()
		events = append(events, withStandardName(key.Encode(proto.InputDispatchKeyEventTypeKeyUp, held)))
	}
	return t.session(ctx, t.top.session).send(events...)
}

// withStandardName mends the two keys that rod names by their control characters.
func withStandardName(event *proto.InputDispatchKeyEvent) proto.Request {
	if event.Code == "Enter" || event.Code == "Tab" {
		event.Key = event.Code
	}
	return event
}

func keyNamed(name string) input.Key {
	keys := map[string]input.Key{
		"Enter": input.Enter, "Tab": input.Tab, "Escape": input.Escape, "Space": input.Space,
		"Backspace": input.Backspace, "Delete": input.Delete, "Insert": input.Insert,
		"Home": input.Home, "End": input.End, "PageUp": input.PageUp, "PageDown": input.PageDown,
		"ArrowUp": input.ArrowUp, "ArrowDown": input.ArrowDown, "ArrowLeft": input.ArrowLeft, "ArrowRight": input.ArrowRight,
		"Shift": input.ShiftLeft, "Control": input.ControlLeft, "Alt": input.AltLeft, "Meta": input.MetaLeft, "ControlOrMeta": input.ControlLeft,
	}
	if runtime.GOOS == "darwin" {
		keys["ControlOrMeta"] = input.MetaLeft
	}
	functionKeys := []input.Key{input.F1, input.F2, input.F3, input.F4, input.F5, input.F6, input.F7, input.F8, input.F9, input.F10, input.F11, input.F12}
	for i, key := range functionKeys {
		keys["F"+strconv.Itoa(i+1)] = key
	}
	if key, ok := keys[name]; ok {
		return key
	}
	return input.Key(name[0])
}
