package aria

import (
	"strconv"
	"strings"

	"github.com/dgx-lint/dgx-lint/internal/ascii"
	"github.com/dgx-lint/dgx-lint/internal/dom"
	"github.com/dgx-lint/dgx-lint/internal/style"
)

func (c *namer) pseudo(n *dom.Node, which style.Pseudo) {
	computed := c.styles.OfPseudo(n, which)
	if !showsContent(computed) {
		return
	}
	parts, _ := spokenParts(computed.Content)
	if text, ok := contentText(n, parts); ok {
		if computed.Display != "inline" && computed.Display != "" {
			text = " " + text + " "
		}
		c.write(text)
	}
}

// replacedText returns the alternative text of an element that the content property replaces.
func replacedText(n *dom.Node, computed style.Computed) (text string, ok bool) {
	if !showsContent(computed) {
		return "", false
	}
	if parts, isAlternative := spokenParts(computed.Content); isAlternative {
		return contentText(n, parts)
	}
	return "", false
}

func showsContent(c style.Computed) bool {
	return c.Content != "" && c.Content != "none" && c.Content != "normal" && c.Display != "none" && c.Visibility != "hidden"
}

// spokenParts returns what follows the slash of a content value, or else all of it.
func spokenParts(content string) (parts string, isAlternative bool) {
	for rest := content; rest != ""; {
		switch rest[0] {
		case '"', '\'':
			_, rest = cutString(rest)
		case '/':
			return rest[1:], true
		default:
			rest = rest[1:]
		}
	}
	return content, false
}

// contentText joins strings and attr() values. Anything else, such as a counter or an image, voids the whole.
func contentText(n *dom.Node, parts string) (text string, ok bool) {
	var out strings.Builder
	for parts = ascii.Trim(parts); parts != ""; parts = ascii.Trim(parts) {
		var part string
		if parts[0] == '"' || parts[0] == '\'' {
			part, parts = cutString(parts)
		} else if call, isAttr := strings.CutPrefix(parts, "attr("); isAttr {
			part, parts, _ = strings.Cut(call, ")")
			part, _ = n.GetAttribute(ascii.Trim(part))
		} else {
			return "", false
		}
		out.WriteString(part)
	}
	return out.String(), true
}

// cutString reads the CSS string that s starts with.
func cutString(s string) (value, rest string) {
	var out strings.Builder
	quote := s[0]
	for s = s[1:]; s != "" && s[0] != quote; {
		if s[0] == '\\' && len(s) > 1 {
			s = s[1:]
			digits := min(len(s)-len(strings.TrimLeft(s, "0123456789abcdefABCDEF")), 6)
			if code, err := strconv.ParseInt(s[:digits], 16, 32); err == nil {
				out.WriteRune(rune(code))
				s = strings.TrimPrefix(s[digits:], " ")
				continue
			}
		}
		out.WriteByte(s[0])
		s = s[1:]
	}
	return out.String(), strings.TrimPrefix(s, string(quote))
}
