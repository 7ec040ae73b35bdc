package css

import (
	"cmp"
	"strings"

	"github.com/dgx-lint/dgx-lint/internal/base/ascii"
	"github.com/dgx-lint/dgx-lint/internal/base/source"
	"github.com/dgx-lint/dgx-lint/internal/web/css/token"
)

func (p *parser) unknownPseudo(start int, s *Simple, call bool) {
	what, spelling := "pseudo-class", ":"+s.Name
	if s.Kind == PseudoElement {
		what, spelling = "pseudo-element", ":"+spelling
	}
	if call {
		spelling += "()"
	}
	hint := pseudoHint(s, call)
	if p.extension != nil && s.Kind == PseudoClass {
		hint = cmp.Or(p.extension.Hint(s.Name), hint)
	}
	p.fail(start, hint, "unknown %s %.40q", what, spelling)
}

// pseudoHint knows the extensions of other selector engines.
func pseudoHint(s *Simple, call bool) string {
	const useText = `; use a "text" strategy, or a "role" strategy with a name`
	name := s.Name
	if s.Kind == PseudoElement {
		switch {
		case strings.HasPrefix(name, "-p-"):
			return "::" + name + ` is Puppeteer's; use a "text", "role" or "xpath" strategy`
		case name == "text" || name == "attr":
			return "::" + name + " is Scrapy's; select the element itself"
		case stateOf(name) != nil:
			return "write :" + name + " with one colon"
		}
		return ""
	}
	switch name {
	case "contains", "icontains":
		return ":" + name + "() is jQuery's" + useText
	case "has-text", "text-is", "text-matches":
		return ":" + name + "() is Playwright's" + useText
	case "text":
		if call {
			return ":text() is Playwright's" + useText
		}
		return `:text is jQuery's; write input[type="text"]`
	case "eq", "nth", "gt", "lt":
		return ":" + name + "() is jQuery's; :nth-child() and :nth-of-type() count among siblings, from 1"
	case "first", "last":
		return ":" + name + " is jQuery's; :" + name + "-child and :" + name + "-of-type count among siblings"
	case "even", "odd":
		return ":" + name + " is jQuery's; :nth-child(" + name + ") counts among siblings, from 1"
	case "visible", "hidden":
		return ":" + name + ` is an extension of jQuery or Playwright; a "role" strategy leaves out hidden elements`
	case "checkbox", "radio", "password", "submit", "reset", "file", "image":
		return ":" + name + " is jQuery's; write [type=" + Quote(name) + "]"
	case "input":
		return ":input is jQuery's; write :is(input, select, textarea, button)"
	case "button", "header":
		return ":" + name + ` is jQuery's; use a "role" strategy`
	case "selected":
		return ":selected is jQuery's; write :checked"
	case "parent":
		return ":parent is jQuery's; write :not(:empty)"
	case "nth-match", "light", "right-of", "left-of", "above", "below", "near":
		return ":" + name + "() is Playwright's; narrow the search with a scopeKey"
	case "matches", "any", "-moz-any":
		return "write :is()"
	case "is", "where", "not", "has", "lang", "dir", "nth-child", "nth-last-child", "nth-of-type", "nth-last-of-type":
		return ":" + name + " needs an argument in parentheses"
	}
	switch {
	case call && stateOf(name) != nil:
		return "write :" + name + " without parentheses"
	case !call && isPseudoElement(name):
		return "write ::" + name + " with two colons"
	}
	return ""
}

// missingHint explains a token that stands where a compound should start.
func (p *parser) missingHint() string {
	switch {
	case p.tok.Is('>') && strings.HasPrefix(p.scanner.Rest(), ">"), strings.HasPrefix(p.scanner.Text[p.tok.Start:], "/deep/"):
		return `CSS cannot enter a shadow root; "role", "text" and "label" strategies do`
	case p.tok.Is('>') && strings.HasSuffix(p.scanner.Text[:p.tok.Start], ">"):
		return ">> is Playwright's; write a space, or use a scopeKey"
	case (p.tok.Is('>') || p.tok.Is('+') || p.tok.Is('~')) && ascii.Trim(p.scanner.Text[:p.tok.Start]) == "":
		return "put :scope before the combinator"
	}
	return ""
}

// strayHint explains a token that directly follows a compound.
func (p *parser) strayHint(compound []Simple) string {
	switch {
	case p.tok.Is(')') || p.tok.Is(']'):
		return "this bracket closes nothing"
	case p.tok.Kind == token.Ident && compound[len(compound)-1].Kind != Type:
		return "an element name comes first in a compound selector"
	}
	return ""
}

// explain adds the hints that depend on the selector as a whole.
func explain(err *source.SyntaxError, text string) {
	trimmed := ascii.Trim(text)
	engine, _, hasEngine := strings.Cut(trimmed, "=")
	switch {
	case trimmed == "":
		err.Message = "the selector is empty"
	case strings.HasPrefix(strings.TrimLeft(trimmed, "(."), "/"):
		err.Hint = `this looks like XPath; use an "xpath" strategy`
	case hasEngine && engine == "css":
		err.Hint = "css= is Playwright's; leave it out"
	case hasEngine && among(engine, "text xpath role id label"):
		err.Hint = engine + "= is Playwright's; use a strategy of type " + Quote(engine)
	case hasEngine && among(engine, "data-testid data-test-id data-test"):
		err.Hint = engine + `= is Playwright's; use a strategy of type "testId"`
	case trimmed[0] == '"' || trimmed[0] == '\'':
		err.Hint = `text in quotes is Playwright's; use a strategy of type "text"`
	case err.Hint == "":
		err.Hint = escapeHint(text, err.Offset)
	}
}

// escapeHint spells out an id or class with special characters, such as .md:flex or #:r1:.
func escapeHint(text string, offset int) string {
	const breaks = ascii.Space + ",>+~"
	start := strings.LastIndexAny(text[:offset], breaks) + 1
	word := text[start:]
	if end := strings.IndexAny(word, breaks); end >= 0 {
		word = word[:end]
	}
	mark := strings.IndexAny(word, "#.")
	for i := mark + 1; mark >= 0 && i+1 < len(word) && start+i <= offset; i++ {
		if next := word[i+1]; word[i] == '#' || word[i] == '.' && (next < '0' || next > '9') {
			mark = i
		}
	}
	if mark < 0 || start+mark > offset || mark+1 == len(word) || len(word) > 80 || strings.ContainsAny(word, `\()"'=`) {
		return ""
	}
	name := word[mark+1:]
	return "if the name is " + Quote(name) + ", write " + word[mark:mark+1] + Escape(name)
}
