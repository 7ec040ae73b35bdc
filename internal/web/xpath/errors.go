package xpath

import (
	"fmt"
	"strings"

	"github.com/dgx-lint/dgx-lint/internal/base/source"
	"github.com/dgx-lint/dgx-lint/internal/base/words"
)

// The limits of an expression.
const (
	maxBytes = 64 << 10
	maxDepth = 128
)

// fail keeps the first error and moves to the end, where every loop of the parser stops.
func (p *parser) fail(offset int, message, hint string) {
	if p.err == nil {
		p.err = &source.SyntaxError{Offset: offset, Message: message, Hint: hint}
	}
	p.token = scan(p.text, len(p.text))
}

// unexpected reports the current token, where wanted should be.
func (p *parser) unexpected(wanted string) {
	t := p.token
	switch t.kind {
	case endToken:
		p.fail(t.Start, "the expression ends where "+wanted+" should be", "")
	case unclosedToken:
		p.fail(t.Start, "the string is never closed", quoteHint)
	default:
		p.fail(t.Start, fmt.Sprintf("found %q where %s should be", words.Shorten(t.text, quotedLength), wanted), p.hint())
	}
}

const quoteHint = "XPath has no escapes: put the string in the other kind of quote, or build it with concat()"

// hint knows the habits that people bring from other languages.
func (p *parser) hint() string {
	before := strings.TrimRight(p.text[:p.token.Start], space)
	switch text := p.token.text; {
	case text == "=" && strings.HasSuffix(before, "="):
		return "XPath compares with a single ="
	case text == "=" && strings.TrimRight(before, "^$*~") != before:
		return "that operator is CSS: use contains() or starts-with()"
	case text == "&":
		return `write "and"`
	case text == "|" && strings.HasSuffix(before, "|"):
		return `write "or"`
	case text == "!":
		return "write not(…)"
	case text == "(" && strings.HasSuffix(before, "/"):
		return "a step in parentheses is XPath 2.0: write *[self::a or self::b]"
	case text == "[" && strings.HasSuffix(before, "/"):
		return "a predicate needs a name or * before it"
	case text == "[" && strings.HasSuffix(before, "."):
		return "write self::*[…] or parent::*[…]"
	case p.token.kind == nameToken && p.token.Start == len(before) && strings.TrimRight(before, `'"`) != before:
		return quoteHint
	case p.depth <= 1 && !strings.Contains(p.text, "/"):
		return `if this is a CSS selector, give it the type "css"`
	}
	return tokenHint(p.token.text)
}

func tokenHint(text string) string {
	switch text {
	case "eq", "ne", "lt", "le", "gt", "ge":
		return "that is XPath 2.0, which browsers lack: use =, !=, <, <=, > or >="
	case "except", "intersect", "union", "to", "idiv":
		return "that is XPath 2.0, which browsers lack"
	case "AND", "OR":
		return "operators are in lower case"
	case "“", "”", "‘", "’", "`":
		return `use the straight quotes ' or "`
	case `\`:
		return quoteHint
	case "^", "$", "~":
		return "that operator is CSS: use contains() or starts-with()"
	case ">":
		return "Playwright's >> is not XPath: use a scopeKey"
	}
	return ""
}

func functionHint(name string) string {
	const later = "that is XPath 2.0, which browsers lack"
	switch name {
	case "ends-with":
		return later + ": write substring(a, string-length(a) - string-length(b) + 1) = b"
	case "lower-case", "upper-case":
		return later + ": use translate()"
	case "matches", "replace", "tokenize":
		return later + ": use contains(), starts-with() or translate()"
	case "exists", "empty":
		return later + ": use the path itself, or not(path)"
	case "string-join", "distinct-values", "min", "max", "avg", "abs", "compare", "reverse":
		return later
	case "has-class", "hasclass":
		return "write contains(concat(' ', normalize-space(@class), ' '), ' name ')"
	case "first":
		return "write [1]"
	}
	lower := strings.ReplaceAll(strings.ToLower(name), "_", "-")
	for _, guess := range []string{lower, lower + "s", strings.Replace(lower, "with", "-with", 1), strings.Replace(lower, "-", "s-", 1)} {
		if _, ok := signatureOf(guess); ok {
			return fmt.Sprintf("did you mean %s()?", guess)
		}
	}
	return ""
}

// quotedLength is how many characters of a token a message shows.
const quotedLength = 40
