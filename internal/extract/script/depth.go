package script

import (
	"fmt"
	"strings"

	"github.com/dgx-lint/dgx-lint/internal/extract/syntax"
)

// maxUnfinished bounds the tokens of the expressions and statements that are open at one place, and the open JSX elements.
const maxUnfinished = 50_000

// checkDepth keeps from esbuild what would overflow its stack: deep brackets, and runs such as !!!…a or a.b.c.….
// It does not parse, so comments count too, which the limits allow for.
func checkDepth(text string) *syntax.Error {
	// outer has the count of unfinished tokens at each open bracket.
	outer := []int{0}
	unfinished, tags := 0, 0
	for i := 0; i < len(text); i++ {
		switch b := text[i]; {
		case b == '"' || b == '\'':
			i += quotedLength(text[i:]) - 1
		case depthChange(b) > 0:
			unfinished++
			outer = append(outer, unfinished)
		case depthChange(b) < 0 && len(outer) > 1:
			unfinished, outer = outer[len(outer)-1], outer[:len(outer)-1]
		case b == ';' || b == ',':
			unfinished = outer[len(outer)-1]
		case strings.HasPrefix(text[i:], "</"), strings.HasPrefix(text[i:], "/>"):
			tags = max(0, tags-1)
		case b == '<':
			tags++
		case b > ' ' && (i == 0 || !isNameByte(b) || !isNameByte(text[i-1])):
			unfinished++
		}
		if len(outer) > syntax.MaxDepth {
			return syntax.TooDeep(i)
		}
		if unfinished > maxUnfinished || tags > maxUnfinished {
			return &syntax.Error{Offset: i, Reason: fmt.Sprintf("it goes on for more than %d tokens without a semicolon or a comma", maxUnfinished)}
		}
	}
	return nil
}

// quotedLength returns the length of the string that a text starts with, or 1 if its line does not close it.
func quotedLength(text string) int {
	const longest = 1000
	for i := 1; i < min(len(text), longest) && text[i] != '\n'; i++ {
		if text[i] == text[0] {
			return i + 1
		}
		if text[i] == '\\' {
			i++
		}
	}
	return 1
}
