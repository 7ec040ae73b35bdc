package htmlparse

import (
	"crypto/rand"
	"iter"
	"strconv"
	"strings"
	"sync"

	"golang.org/x/net/html"

	"github.com/dgx-lint/dgx-lint/internal/base/ascii"
)

// longRawText is the size from which the text of a style or script is kept from the
// tokenizer, which reads it byte by byte and copies it several times.
const longRawText = 2 << 10

// rawTextMark stands in for such a text, with its number. No page can hold it.
var rawTextMark = sync.OnceValue(rand.Text)

// parseAroundRawText is parseWhole, but faster on pages that hold their style sheets and scripts.
func parseAroundRawText(text string) (*html.Node, error) {
	short, held := cutRawText(text)
	if len(held) > 0 {
		if root, err := parseWhole(short); err == nil && restoreRawText(root, held) {
			return root, nil
		}
	}
	return parseWhole(text)
}

// cutRawText only guesses at tags. restoreRawText learns whether the parser agreed.
func cutRawText(text string) (short string, held []string) {
	var parts []string
	copied := 0
	for raw := range longRawTexts(text) {
		parts = append(parts, text[copied:raw.start], rawTextMark(), strconv.Itoa(len(held)))
		held = append(held, text[raw.start:raw.end])
		copied = raw.end
	}
	return strings.Join(append(parts, text[copied:]), ""), held
}

// LongStyles yields what seem to be the long style sheets of a page, without parsing it.
func LongStyles(text string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for raw := range longRawTexts(text) {
			if raw.tag == "style" && !yield(text[raw.start:raw.end]) {
				return
			}
		}
	}
}

type rawText struct {
	tag        string
	start, end int
}

func longRawTexts(text string) iter.Seq[rawText] {
	return func(yield func(rawText) bool) {
		for start, tag := nextRawText(text, 0); start >= 0; {
			end := start + indexEndTag(text[start:], tag)
			content := text[start:end]
			// After "<!--", the end of a script is harder to tell.
			isPlain := len(content) >= longRawText && !strings.Contains(content, "\x00") && !strings.Contains(content, "<!--")
			if isPlain && !yield(rawText{tag: tag, start: start, end: end}) {
				return
			}
			start, tag = nextRawText(text, end)
		}
	}
}

// nextRawText returns where the content of the next style or script starts, or -1.
func nextRawText(text string, from int) (start int, name string) {
	for {
		found := strings.Index(text[from:], "<s")
		if found < 0 {
			return -1, ""
		}
		from += found + 1
		for _, name := range [...]string{"style", "script"} {
			if !strings.HasPrefix(text[from:], name+">") && !strings.HasPrefix(text[from:], name+" ") {
				continue
			}
			length := strings.IndexByte(text[from:], '>')
			if length < 0 {
				return -1, ""
			}
			return from + length + 1, name
		}
	}
}

// indexEndTag returns the length of text if the element does not end.
func indexEndTag(text, name string) int {
	for at := 0; ; at++ {
		found := strings.IndexByte(text[at:], '<')
		at += found
		if found < 0 || len(text)-at < len("</")+len(name) {
			return len(text)
		}
		if text[at+1] == '/' && ascii.EqualFold(text[at+2:at+2+len(name)], name) {
			return at
		}
	}
}

// restoreRawText reports whether each mark became the whole text of a style or script, as its text would have.
func restoreRawText(root *html.Node, held []string) bool {
	restored := 0
	for n := range root.Descendants() {
		number, isMark := strings.CutPrefix(n.Data, rawTextMark())
		if !isMark {
			continue
		}
		i, err := strconv.Atoi(number)
		if err != nil || i >= len(held) || n.Type != html.TextNode || !isRawText(n.Parent, held[i]) {
			return false
		}
		n.Data = strings.ReplaceAll(strings.ReplaceAll(held[i], "\r\n", "\n"), "\r", "\n")
		restored++
	}
	return restored == len(held)
}

// isRawText knows that in SVG, tags and character references count inside these elements too.
func isRawText(element *html.Node, text string) bool {
	if element.Data != "style" && element.Data != "script" {
		return false
	}
	return element.Namespace == "" || !strings.ContainsAny(text, "<&")
}
