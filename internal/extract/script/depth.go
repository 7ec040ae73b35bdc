package script

import (
	"fmt"
	"strings"

	"github.com/dgx-lint/dgx-lint/internal/base/source"
	"github.com/dgx-lint/dgx-lint/internal/extract/syntax"
	"github.com/dgx-lint/dgx-lint/internal/locator/call"
)

// maxUnfinished bounds the tokens since the last comma or semicolon, and the open JSX elements.
const maxUnfinished = 50_000

// checkDepth keeps from esbuild what would overflow its stack: deep brackets, and runs such as !!!…a or a.b.c.….
// It does not parse, so comments count too, which the limits allow for.
func checkDepth(text string) *source.SyntaxError {
	const longestString = 1000
	// outer has the count of unfinished tokens at each open bracket.
	outer := []int{0}
	unfinished, tags := 0, 0
	for i := 0; i < len(text); i++ {
		switch b := text[i]; {
		case b <= ' ', splitsName(text, i):
			continue
		case b == '"' || b == '\'':
			// A quote that its line does not close is an apostrophe in a comment or in JSX.
			line, _, _ := strings.Cut(text[i:min(len(text), i+longestString)], "\n")
			i += max(call.QuotedLength(line)-1, 0)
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
		default:
			unfinished++
		}
		if len(outer) > syntax.MaxDepth {
			return syntax.TooDeep(i)
		}
		if unfinished > maxUnfinished || tags > maxUnfinished {
			message := fmt.Sprintf("it goes on for more than %d tokens without a semicolon or a comma", maxUnfinished)
			return &source.SyntaxError{Offset: i, Message: message}
		}
	}
	return nil
}
