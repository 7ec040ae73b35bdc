package aria

import (
	"strings"

	"github.com/dgx-lint/dgx-lint/internal/web/css/token"
	"github.com/dgx-lint/dgx-lint/internal/web/dom"
	"github.com/dgx-lint/dgx-lint/internal/web/style"
)

func (c *namer) pseudo(n *dom.Node, which style.Pseudo) {
	computed := c.styles.OfPseudo(n, which)
	if !showsContent(computed) {
		return
	}
	parts, _ := spokenParts(computed.Content)
	if text, ok := contentText(parts); ok {
		if computed.Display != "inline" && computed.Display != "" {
			text = " " + text + " "
		}
		c.write(text)
	}
}

// replacedText returns the alternative text of an element that the content property replaces.
func replacedText(computed style.Computed) (text string, ok bool) {
	if !showsContent(computed) {
		return "", false
	}
	if parts, isAlternative := spokenParts(computed.Content); isAlternative {
		return contentText(parts)
	}
	return "", false
}

func showsContent(c style.Computed) bool {
	return c.Content != "" && c.Content != "none" && c.Content != "normal" && c.Display != "none" && c.Visibility != "hidden"
}

// spokenParts returns what follows the slash of a content value, or else all of it.
func spokenParts(content string) (parts string, isAlternative bool) {
	for s := (token.Scanner{Text: content}); !s.Done(); {
		switch t := s.NextSolid(); {
		case t.Is('/'):
			return s.Rest(), true
		case t.Kind == token.Function:
			s.Block(')')
		}
	}
	return content, false
}

// contentText joins strings. Anything else, such as a counter or an image, voids the whole.
func contentText(parts string) (text string, ok bool) {
	var out strings.Builder
	for s := (token.Scanner{Text: parts}); !s.Done(); {
		t := s.NextSolid()
		if t.Kind != token.String {
			return "", false
		}
		out.WriteString(t.Value)
	}
	return out.String(), true
}
