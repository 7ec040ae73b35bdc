package selectorfile

import (
	"strings"

	"github.com/dgx-lint/dgx-lint/internal/base/memo"
	"github.com/dgx-lint/dgx-lint/internal/locator"
	"github.com/dgx-lint/dgx-lint/internal/locator/call"
	"github.com/dgx-lint/dgx-lint/internal/locator/shape"
)

// Compile compiles a string for which IsSelector holds.
func Compile(written call.Text) *locator.Locator {
	l, _ := (&File{}).guess(written, "selector")
	return l
}

var (
	kindPrefix = memo.Regexp(`^(xpath|css)[=:]\s*`)
	// goesOn is the end of a piece that code will add to.
	goesOn = memo.Regexp(`([=(\[,/>:@|\s]|[=(,]\s*("[^"\]]*|'[^'\]]*))$`)
)

// IsSelector reports whether a string in code can only be a selector. With isNamed, a class or an id is enough.
// Its user may have additions of its own, so one that is invalid counts only if it is in every dialect.
func IsSelector(written call.Text, isNamed bool) bool {
	value := kindPrefix().ReplaceAllString(withHoles(written).Value, "")
	if !shape.IsSurelySelector(value) && (!isNamed || !shape.MayBeCSS(value)) {
		return false
	}
	isOpen := shape.Unclosed(value, !shape.IsXPath(value)) >= 0
	if isOpen && goesOn().MatchString(value) && !strings.HasSuffix(value, "]") {
		return false
	}
	l := Compile(written)
	hasStrayBracket := strings.Count(value, "]") > strings.Count(value, "[") || strings.Count(value, ")") > strings.Count(value, "(")
	return l != nil && (l.Err == nil || isOpen || hasStrayBracket)
}
