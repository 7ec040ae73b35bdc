package htmlparse

import (
	"strconv"
	"strings"

	"golang.org/x/net/html"

	"github.com/dgx-lint/dgx-lint/internal/base/ascii"
	"github.com/dgx-lint/dgx-lint/internal/web/dom"
)

const offsetMark = "dgx-at"

// Offsets returns the byte offset in text of each element's start tag, given
// the document that Parse made of text. Implied elements have none.
//
// The parser keeps no positions, so text is parsed again with each tag's offset
// as an attribute. Where a mark lands in a comment, script or attribute value,
// it changes no element.
func Offsets(text string, src *dom.Source) map[*html.Node]int {
	offsets := map[*html.Node]int{}
	marked, err := Parse(markTags(text))
	if err != nil {
		return offsets
	}
	var pair func(plain, twin *html.Node)
	pair = func(plain, twin *html.Node) {
		if mark, ok := dom.SourceAttr(twin, offsetMark); ok {
			if offset, err := strconv.Atoi(mark); err == nil && offset >= 0 && offset < len(text) {
				offsets[plain] = offset
			}
		}
		if shadow, twinShadow := src.Shadows[plain].Root, marked.Shadows[twin].Root; shadow != nil && twinShadow != nil {
			pair(shadow, twinShadow)
		}
		a, b := nextElement(plain.FirstChild), nextElement(twin.FirstChild)
		for ; a != nil && b != nil; a, b = nextElement(a.NextSibling), nextElement(b.NextSibling) {
			if a.Data == b.Data {
				pair(a, b)
			}
		}
	}
	pair(src.Root, marked.Root)
	return offsets
}

func nextElement(n *html.Node) *html.Node {
	for n != nil && n.Type != html.ElementNode {
		n = n.NextSibling
	}
	return n
}

func markTags(text string) string {
	out := make([]byte, 0, len(text)+len(text)/2)
	copied := 0
	for at := 0; at+1 < len(text); at++ {
		if letter := text[at+1] | 0x20; text[at] != '<' || letter < 'a' || letter > 'z' {
			continue
		}
		length := strings.IndexAny(text[at:], ascii.Space+"/>")
		if length < 0 {
			break
		}
		// In a script, "a<b</script>" and "<b-->" end something; a mark inside would undo that.
		if name := text[at+1 : at+length]; !strings.ContainsAny(name, `<"'`) && !strings.HasSuffix(name, "--") && !strings.HasSuffix(name, "]]") {
			out = append(append(out, text[copied:at+length]...), " "+offsetMark+"="...)
			out = append(strconv.AppendInt(out, int64(at), 10), ' ')
			copied = at + length
		}
		at += length - 1
	}
	return string(append(out, text[copied:]...))
}
