package css

import (
	"strings"

	"github.com/andybalholm/cascadia"
)

// plainMatcher returns cascadia's matcher for a compound such as a.button[href^="/"],
// or nil if it has a part on which cascadia and browsers can differ.
func plainMatcher(c *Compound) cascadia.Matcher {
	// A name alone is quicker to compare than the parser's node is to fetch.
	if c.namespace != anyNamespace || len(c.Simples) == 1 && c.Simples[0].Kind == Type {
		return nil
	}
	var text strings.Builder
	for i := range c.Simples {
		switch s := &c.Simples[i]; {
		case s.Kind == Type:
			text.WriteString(Escape(s.Name))
		case s.Kind == ID:
			text.WriteString("#" + Escape(s.Name))
		case s.Kind == Class:
			text.WriteString("." + Escape(s.Name))
		case s.Kind != Attribute || s.namespace != noNamespace:
			return nil
		case s.Operator == "":
			text.WriteString("[" + Escape(s.Name) + "]")
		case comparesPlainly(s):
			text.WriteString("[" + Escape(s.Name) + s.Operator + Quote(s.Value) + "]")
		default:
			return nil
		}
	}
	matcher, err := cascadia.Parse(text.String())
	if err != nil {
		return nil
	}
	return matcher
}

// comparesPlainly leaves out blank values, which cascadia gets wrong, and case, which it folds beyond ASCII.
func comparesPlainly(s *Simple) bool {
	return !s.IgnoreCase && !ignoresCase(s.Name) && strings.TrimSpace(s.Value) != ""
}
