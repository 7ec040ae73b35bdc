package style

import (
	_ "embed"
	"strings"
	"sync"

	"github.com/dgx-lint/dgx-lint/internal/base/ascii"
	"github.com/dgx-lint/dgx-lint/internal/web/css"
	"github.com/dgx-lint/dgx-lint/internal/web/css/token"
)

// truth is ordered so that "and" is min and "or" is max.
type truth int8

const (
	isFalse truth = iota - 1
	isUnknown
	isTrue
)

func truthOf(b bool) truth {
	if b {
		return isTrue
	}
	return isFalse
}

// leaf judges what a condition has in parentheses, with the name of the function that they belong to.
type leaf func(function, arguments string) truth

// condition evaluates the not, and, or and parentheses of @media and @supports.
func condition(text string, judge leaf, depth int) (result truth, valid bool) {
	s := &token.Scanner{Text: text}
	if s.PeekSolid().IsIdent("not") {
		s.NextSolid()
		result, valid = operand(s, judge, depth)
		return -result, valid && s.Done()
	}
	result, valid = operand(s, judge, depth)
	for first := s.PeekSolid(); valid && !s.Done(); {
		joiner := s.NextSolid()
		next, ok := operand(s, judge, depth)
		switch {
		case ok && joiner.IsIdent("and") && first.IsIdent("and"):
			result = min(result, next)
		case ok && joiner.IsIdent("or") && first.IsIdent("or"):
			result = max(result, next)
		default:
			valid = false
		}
	}
	return result, valid
}

func operand(s *token.Scanner, judge leaf, depth int) (truth, bool) {
	opener := s.NextSolid()
	if opener.Closer() != ')' || depth > css.MaxDepth {
		return isFalse, false
	}
	inside := s.Block(')')
	if opener.Kind != token.Function {
		if result, valid := condition(inside, judge, depth+1); valid {
			return result, true
		}
	}
	return judge(ascii.Lower(opener.Value), inside), true
}

func supports(text string) bool {
	result, valid := condition(text, func(function, arguments string) truth {
		switch function {
		case "":
			return truthOf(supportsDeclaration(arguments))
		case "selector":
			selector, err := css.ParseRule(arguments, css.Context{Strict: true})
			return truthOf(err == nil && len(selector.List) == 1)
		}
		return truthOf(function == "font-tech" || function == "font-format" || function == "at-rule")
	}, 0)
	return valid && result == isTrue
}

// propertyNames lists the properties that Chromium has.
//
//go:embed properties.txt
var propertyNames string

var knownProperties = sync.OnceValue(func() map[string]bool {
	known := map[string]bool{}
	for name := range strings.FieldsSeq(propertyNames) {
		known[name] = true
	}
	return known
})

// supportsDeclaration checks the values of the properties that are computed here. For
// any other property that Chromium has, it takes every value but another browser's.
func supportsDeclaration(text string) bool {
	if d := splitDeclaration(text); d.property < onDemand || isCustom(d.name) {
		_, ok := d.prepare()
		return ok
	}
	s := token.Scanner{Text: text}
	if name := s.NextSolid(); name.Kind != token.Ident || !knownProperties()[ascii.Lower(name.Value)] || !s.NextSolid().Is(':') || s.Done() {
		return false
	}
	for t := s.Next(); t.Kind != token.EOF; t = s.Next() {
		if t.Kind != token.String && hasForeignPrefix(ascii.Lower(t.Value)) || t.IsIdent("masonry") {
			return false
		}
	}
	return true
}

func hasForeignPrefix(name string) bool {
	for _, prefix := range []string{"-moz-", "-ms-", "-o-", "-apple-", "-webkit-named-image"} {
		if strings.HasPrefix(name, prefix) {
			return true
		}
	}
	return false
}
