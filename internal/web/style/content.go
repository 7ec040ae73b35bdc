package style

import (
	"strings"

	"github.com/dgx-lint/dgx-lint/internal/base/ascii"
	"github.com/dgx-lint/dgx-lint/internal/web/css"
	"github.com/dgx-lint/dgx-lint/internal/web/css/token"
)

// parseContent returns a value of content as getComputedStyle spells it, or "" if it is invalid.
// Images stay as they are written, since they add nothing to a name.
func parseContent(text string) string {
	if words := keywords(text); len(words) == 1 && (words[0] == "none" || words[0] == "normal") {
		return words[0]
	}
	s := &token.Scanner{Text: text}
	value := contentList(s, false)
	if value == "" || s.NextSolid().Kind == token.EOF {
		return value
	}
	if alternative := contentList(s, true); alternative != "" && s.Done() {
		return value + " / " + alternative
	}
	return ""
}

// contentList reads up to a slash or the end. Outside alternative text, strings in a row become one.
func contentList(s *token.Scanner, alternative bool) string {
	var items []string
	for !s.Done() && !s.PeekSolid().Is('/') {
		t := s.NextSolid()
		var item string
		switch name := ascii.Lower(t.Value); {
		case t.Kind == token.String:
			parts := []string{t.Value}
			for !alternative && s.PeekSolid().Kind == token.String {
				parts = append(parts, s.NextSolid().Value)
			}
			item = css.Quote(strings.Join(parts, ""))
		case t.Kind == token.Function && (name == "counter" || name == "counters"):
			item = counter(name, token.Split(s.Block(')')))
		case alternative:
		case t.Kind == token.URL:
			item = "url(" + css.Quote(t.Value) + ")"
		case t.Kind == token.Function && isImageFunction(name):
			item = name + "(" + s.Block(')') + ")"
		case t.Kind == token.Ident && isQuote(name):
			item = name
		}
		if item == "" {
			return ""
		}
		items = append(items, item)
	}
	return strings.Join(items, " ")
}

func isQuote(word string) bool {
	word = strings.TrimPrefix(word, "no-")
	return word == "open-quote" || word == "close-quote"
}

func isImageFunction(name string) bool {
	return name == "url" || name == "-webkit-cross-fade" || strings.HasSuffix(name, "image-set") ||
		strings.HasSuffix(name, "-gradient") && !hasForeignPrefix(name)
}

// counter spells counter(name, style) or counters(name, separator, style).
func counter(function string, arguments []string) string {
	kinds := []token.Kind{token.Ident, token.Ident}
	if function == "counters" {
		kinds = []token.Kind{token.Ident, token.String, token.Ident}
	}
	if len(arguments) < len(kinds)-1 || len(arguments) > len(kinds) {
		return ""
	}
	var spelled []string
	for i, argument := range arguments {
		s := token.Scanner{Text: argument}
		switch t := s.NextSolid(); {
		case t.Kind != kinds[i] || !s.Done():
			return ""
		case t.Kind == token.String:
			spelled = append(spelled, css.Quote(t.Value))
		case i == 0 || !t.IsIdent("decimal"):
			spelled = append(spelled, css.Escape(t.Value))
		}
	}
	return function + "(" + strings.Join(spelled, ", ") + ")"
}
