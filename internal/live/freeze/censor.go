package freeze

import (
	"github.com/dgx-lint/dgx-lint/internal/base/memo"
	"github.com/dgx-lint/dgx-lint/internal/web/aria"
	"github.com/dgx-lint/dgx-lint/internal/web/secret"
)

var anyWord = memo.Regexp(`[\pL\pN]+`)

// Censor returns what takes a page's redactions out of a text about it, however that has joined or cut the page's words.
// It keeps the words that a snapshot would have, roles, and those of a wording.
func Censor(in Input, wording string) (func(string) string, error) {
	c, err := newCleaner(in)
	if err != nil {
		return nil, err
	}
	if len(c.redacted) == 0 {
		return func(text string) string { return text }, nil
	}
	kept := map[string]bool{}
	keep := func(text string) {
		for _, word := range anyWord().FindAllString(text, -1) {
			kept[word] = true
		}
	}
	keep(wording)
	c.copy(in.Page.DOM().Top().Root, false).eachText(keep)
	return func(text string) string {
		return anyWord().ReplaceAllStringFunc(text, func(word string) string {
			if kept[word] || aria.IsRole(word) {
				return word
			}
			return secret.Mask
		})
	}, nil
}

func (n *node) eachText(visit func(string)) {
	if n == nil {
		return
	}
	visit(n.data)
	for _, a := range n.attrs {
		visit(a.Key + " " + a.Val)
	}
	for _, child := range n.children {
		child.eachText(visit)
	}
	n.shadow.eachText(visit)
	n.frame.eachText(visit)
}
