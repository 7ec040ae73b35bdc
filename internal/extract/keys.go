package extract

import (
	"slices"
	"strings"

	"github.com/dgx-lint/dgx-lint/internal/base/source"
	"github.com/dgx-lint/dgx-lint/internal/extract/eval"
	"github.com/dgx-lint/dgx-lint/internal/extract/module"
	"github.com/dgx-lint/dgx-lint/internal/locator/call"
)

// KeyUses is what some code says about the keys of maps.
type KeyUses struct {
	// Asked has the keys that it passes to a resolver.
	Asked []call.Text
	// Complete is false if a file does not parse.
	Complete bool
	// mentions has every string and every name of a member in it.
	mentions map[string]bool
}

// ReadKeyUses reads the code that uses some maps.
func ReadKeyUses(texts []*source.File) *KeyUses {
	uses := &KeyUses{Complete: true, mentions: map[string]bool{}}
	loader := &module.Loader{}
	for _, text := range texts {
		loader.Open(text)
	}
	evaluator := eval.New(loader)
	for _, text := range texts {
		if IsGenerated(text) {
			uses.Complete = false
			continue
		}
		file := loader.File(loader.Open(text))
		uses.Complete = uses.Complete && file.Err == nil
		uses.Asked = append(uses.Asked, evaluator.Keys(file, uses.mentions)...)
	}
	return uses
}

// Mentions reports whether the code may name a key: in any string, as a member, or through a template.
func (u *KeyUses) Mentions(key string) bool {
	return u.mentions[key] || slices.ContainsFunc(u.Asked, func(asked call.Text) bool {
		parts := strings.Split(asked.Value, call.Hole)
		if len(parts) == 1 {
			return asked.Value == key
		}
		return strings.HasPrefix(key, parts[0]) && strings.HasSuffix(key, parts[len(parts)-1])
	})
}
