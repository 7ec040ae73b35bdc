package compile

import (
	"encoding/json"
	"math"
	"strconv"
	"strings"

	"github.com/dgx-lint/dgx-lint/internal/base/jstext"
	"github.com/dgx-lint/dgx-lint/internal/locator"
	"github.com/dgx-lint/dgx-lint/internal/locator/call"
	"github.com/dgx-lint/dgx-lint/schema"
)

// selector adds the links of a selector string.
func (c *compiler) selector(built *chain, text call.Text) {
	c.depth++
	defer func() { c.depth-- }()
	if len(text.Value) > call.MaxLength || c.depth > call.MaxDepth {
		c.Reject(text, 0, "", "the selector is over the limit of %d KB or %d levels", call.MaxLength>>10, call.MaxDepth)
		return
	}
	c.Result.Partial = c.Result.Partial || text.HasHole()
	for start := 0; start <= len(text.Value); {
		end := start + partLength(text.Value[start:])
		c.part(built, text.Slice(start, end).Trim())
		start = end + len(">>")
	}
}

// partLength returns how far it is to the first >> outside quotes. In text=it's, the quote is a letter.
func partLength(text string) int {
	name, body, _ := strings.Cut(text, "=")
	bareText := jstext.Trim(name) == "text" && strings.IndexAny(body, "\"'`") != 0
	var quote byte
	for i := 0; i < len(text); i++ {
		switch c := text[i]; {
		case c == '\\':
			i++
		case quote != 0:
			if c == quote {
				quote, bareText = 0, jstext.Trim(name) == "text"
			}
		case !bareText && (c == '"' || c == '\'' || c == '`'):
			quote = c
		case strings.HasPrefix(text[i:], ">>"):
			return i
		}
	}
	return len(text)
}

func isQuoted(text string) bool {
	return len(text) > 1 && (text[0] == '"' || text[0] == '\'') && text[len(text)-1] == text[0]
}

// engineOf splits "name=body", or tells the engine from the shape of the part.
func engineOf(part call.Text) (name string, body call.Text) {
	const nameCharacters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+:*"
	before, _, hasEquals := strings.Cut(part.Value, "=")
	name = jstext.Trim(before)
	switch {
	case hasEquals && name != "" && strings.Trim(name, nameCharacters) == "":
		return name, part.Slice(len(before)+1, len(part.Value))
	case isQuoted(part.Value):
		return "text", part
	case strings.HasPrefix(strings.TrimLeft(part.Value, "("), "//") || strings.HasPrefix(part.Value, ".."):
		return "xpath", part
	}
	return "css", part
}

func (c *compiler) part(built *chain, part call.Text) {
	name, body := engineOf(part)
	name, captures := strings.CutPrefix(name, "*")
	at := part.Whole()
	if kind, negated, nests := nestingEngine(name); nests {
		built.add(c.nest(built, locator.Link{Kind: kind, Negated: negated, At: at}, c.nestedSelector(body)), at)
	} else if name != "internal:describe" {
		built.add(c.engine(name, body, part), at)
	}
	if captures && built.captured > 0 {
		c.Reject(part, 0, "", "only one part can capture with *")
	}
	if captures {
		built.captured = len(built.links)
	}
}

func nestingEngine(name string) (kind locator.Kind, negated, nests bool) {
	switch name {
	case "internal:has", "internal:has-not":
		return locator.Has, name != "internal:has", true
	case "internal:and":
		return locator.And, false, true
	case "internal:or":
		return locator.Or, false, true
	case "internal:chain":
		return locator.Under, false, true
	}
	return 0, false, false
}

func (c *compiler) nestedSelector(body call.Text) *chain {
	inner := &chain{}
	c.selector(inner, c.jsonString(body.Trim()))
	return inner
}

func (c *compiler) jsonString(text call.Text) call.Text {
	if !strings.HasPrefix(text.Value, `"`) || !json.Valid([]byte(text.Value)) {
		c.Reject(text, 0, "", "expected a string in double quotes, as JSON writes it")
		return call.Text{Value: call.Hole}
	}
	return text.Unquote(call.JavaScriptEscape)
}

func (c *compiler) engine(name string, body, part call.Text) locator.Link {
	switch name {
	case "css", "css:light":
		link := c.css(body)
		link.Light = name != "css"
		return link
	case "xpath":
		return c.xpath(body)
	case "text":
		return byWords(schema.Text, c.textPattern(body, false))
	case "id":
		return byAttribute(name, literal(body, true))
	case "data-testid", "data-test-id", "data-test":
		return byTestID(name, literal(body, true))
	case "nth":
		return c.nthEngine(body)
	case "visible":
		return locator.Link{Kind: locator.Visible, Negated: body.Value != "true"}
	case "role", "internal:role":
		return c.roleEngine(body, name != "role")
	case "internal:text":
		return byWords(schema.Text, c.textPattern(body, true))
	case "internal:label":
		return byWords(schema.Label, c.textPattern(body, true))
	case "internal:has-text", "internal:has-not-text":
		return locator.Link{Kind: locator.HasText, Pattern: c.textPattern(body, true), Negated: name != "internal:has-text"}
	case "internal:attr":
		return byAttribute(c.attributeEngine(body))
	case "internal:testid":
		return byTestID(c.attributeEngine(body))
	case "internal:control":
		return c.control(body)
	case "aria-ref", "aria-template":
		return c.Unknown("the engine " + name + " needs a running Playwright")
	}
	if !c.CustomEngines {
		c.Reject(part, 0, engineHint(name), "Playwright has no engine %.40q", name)
	}
	return c.Unknown("the engine " + strconv.Quote(name) + " is not one of Playwright's own")
}

func (c *compiler) control(body call.Text) locator.Link {
	switch body.Value {
	case "enter-frame":
		return locator.Link{Kind: locator.EnterFrame}
	case "any-frame":
		return locator.Link{Kind: locator.AnyFrame}
	case "return-empty":
		return nth(math.Inf(1))
	case "component":
		return c.Unknown("it starts at a mounted component")
	}
	c.Reject(body, 0, "", "internal:control has no %.40q", body.Value)
	return c.Unknown("")
}

func nth(index float64) locator.Link {
	return locator.Link{Kind: locator.Nth, Index: int(max(min(index, math.MaxInt32), -math.MaxInt32))}
}

// nthEngine follows Playwright in taking an empty index for 0, and a word for one that matches nothing.
func (c *compiler) nthEngine(body call.Text) locator.Link {
	index, err := strconv.ParseFloat(jstext.Trim(body.Value), 64)
	switch {
	case body.HasHole():
		return c.Unknown("")
	case err != nil && !jstext.IsBlank(body.Value) || math.IsNaN(index):
		return nth(math.Inf(1))
	}
	return nth(index)
}

// textPattern reads /pattern/flags, a quoted text or a bare one. The internal engines put i or s after the quotes.
func (c *compiler) textPattern(body call.Text, internal bool) *locator.Pattern {
	text := body.Value
	last := len(text) - 1
	switch slash := strings.LastIndexByte(text, '/'); {
	case slash > 0 && text[0] == '/':
		return c.Regexp(body.Slice(1, slash), text[slash+1:])
	case !internal && isQuoted(text):
		return &locator.Pattern{Text: body.Unquote(call.PlainEscape), Comparison: locator.OwnText}
	case internal && isQuoted(text):
		return literal(c.jsonString(body), true)
	case internal && last > 0 && text[0] == '"' && isQuoted(text[:last]) && (text[last] == 'i' || text[last] == 's'):
		return literal(c.jsonString(body.Slice(0, last)), text[last] == 's')
	}
	return literal(body, false)
}
