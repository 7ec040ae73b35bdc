package selectorfile

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/net/html/atom"

	"github.com/dgx-lint/dgx-lint/internal/base/memo"
	"github.com/dgx-lint/dgx-lint/internal/base/words"
	"github.com/dgx-lint/dgx-lint/internal/locator"
	"github.com/dgx-lint/dgx-lint/internal/locator/call"
	"github.com/dgx-lint/dgx-lint/internal/locator/compile"
	"github.com/dgx-lint/dgx-lint/internal/locator/dialect/cypress"
	"github.com/dgx-lint/dgx-lint/internal/locator/dialect/selenium"
	"github.com/dgx-lint/dgx-lint/internal/web/css"
	"github.com/dgx-lint/dgx-lint/schema"
)

// wordsOf splits a name at separators and humps, and returns its words in lower case.
func wordsOf(name string) []string {
	isSeparator := func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }
	return strings.FieldsFunc(strings.ToLower(words.SplitHumps(name, " ")), isSeparator)
}

func startsWithAny(text string, starts ...string) bool {
	return slices.ContainsFunc(starts, func(start string) bool { return strings.HasPrefix(text, start) })
}

// kindNamed returns the kind that a word stands for, as selenium.Method names it, or "".
func kindNamed(word string) string {
	name := strings.TrimPrefix(strings.Join(wordsOf(word), ""), "by")
	others := map[string]string{
		"class": "className", "tag": "tagName", "link": "linkText", "partiallink": "partialLinkText",
		"testid": schema.TestID, "datatestid": schema.TestID, "text": schema.Text,
	}
	return cmp.Or(others[name], selenium.Method(name))
}

// kindBySuffix returns the kind that a key ends in, as login_XPATH and help.linkText do, or "".
func kindBySuffix(key string) string {
	const mostWords = 3
	parts := wordsOf(key)
	for start := max(0, len(parts)-mostWords); start < len(parts); start++ {
		if kind := kindNamed(strings.Join(parts[start:], "")); kind != "" && kind != "text" {
			return kind
		}
	}
	return ""
}

var (
	prefix       = memo.Regexp(`^\s*([A-Za-z][A-Za-z _.-]*?)\s*(=|:-?|~|\|\|?|@@)\s*`)
	placeholders = memo.Regexp(`\{\{[^{}]*\}\}|\$?\{[\w.]*\}|%(\d\$)?[sd]`)
	playwrights  = memo.Regexp(`^(text|role|data-test-?id|data-test|internal:[a-z-]+)=|\s>>\s|` +
		`:(has-text|text-is|text-matches|text|nth-match)\(`)
	// scrapyEnding is what Scrapy and its kin put after a selector to take a text or an attribute.
	scrapyEnding = memo.Regexp(`\s*::(text|attr\([^)]*\))\s*$`)
)

// guess takes a string's kind from its prefix, its key's suffix or its shape. It returns nil for what is no selector.
func (f *File) guess(written call.Text, key string) (l *locator.Locator, isUnclear bool) {
	if match := prefix().FindStringSubmatch(written.Value); match != nil && match[0] != written.Value {
		// "link:hover" is CSS, and "text=Save" is Playwright's.
		kind, isLinkTag := kindNamed(match[1]), strings.EqualFold(match[1], "link") && match[2] != "="
		if kind != "" && kind != "text" && !isLinkTag {
			return compileAs(kind, written.Slice(len(match[0]), len(written.Value))), false
		}
	}
	value, suffix := strings.TrimSpace(written.Value), kindBySuffix(key)
	isPlain := !strings.ContainsAny(value, "#[>/=") && !strings.HasPrefix(value, ".")
	meansSuffix := f.hasSuffixes || endsInCapitals(key)
	switch {
	case value == "", strings.Contains(value, "://") && !strings.Contains(value, "["):
		return nil, false
	case suffix == "xpath", suffix == "css" && !looksLikeXPath(value), suffix != "" && isPlain && meansSuffix:
		return compileAs(suffix, written), false
	case looksLikeXPath(value):
		return compileAs("xpath", written), false
	case playwrights().MatchString(value):
		return compile.PlaywrightSelector(withHoles(written), compile.Options{}), false
	}
	isSelectorWord := func(word string) bool { return strings.HasPrefix(word, "selector") }
	return asCSS(written, slices.ContainsFunc(wordsOf(key), isSelectorWord))
}

func endsInCapitals(key string) bool {
	last := key[strings.LastIndexAny(key, "_.-")+1:]
	return last == strings.ToUpper(last) && key != strings.ToUpper(key)
}

// looksLikeXPath tells one from the path of a file or an address.
func looksLikeXPath(value string) bool {
	path := strings.TrimLeft(value, "( ")
	isPathWithTest := startsWithAny(path, "/", "./", "../") && strings.ContainsAny(path, "[@")
	return startsWithAny(path, "//", ".//", "/html", "html/") || isPathWithTest || strings.Contains(path, "[@")
}

// asCSS judges by shape. Nothing says who will run the selector, so jQuery's and Scrapy's additions are no fault.
func asCSS(written call.Text, isNamedSelector bool) (l *locator.Locator, isUnclear bool) {
	if at := scrapyEnding().FindStringIndex(written.Value); at != nil && at[0] > 0 {
		written = written.Slice(0, at[0])
	}
	l = compileAs("css", written)
	if l.Err != nil && strings.Contains(written.Value, ":") {
		get := call.Call{Name: "get", Args: []call.Value{{Kind: call.String, Text: withHoles(written)}}}
		if lenient := cypress.Compile(call.Chain{get}, cypress.Options{}); lenient.Err == nil {
			lenient.Strategy = l.Strategy
			l = lenient
		}
	}
	value := strings.TrimSpace(written.Value)
	startsAsCSS := startsWithAny(value, "#", ".") && !strings.Contains(value, "/")
	mayBeCSS := l.Err == nil || strings.ContainsAny(value, "#.:")
	switch {
	case isColour(value) && !isNamedSelector:
		return nil, false
	case startsAsCSS, words.ContainsAny(value, "[", " > "), isNamedSelector && mayBeCSS:
		return l, false
	case l.Err != nil || len(l.Links) == 0 || l.Links[0].CSS == nil:
		return nil, false
	case hasOnlyKnownTags(l.Links[0].CSS):
		return l, false
	}
	return nil, !strings.ContainsAny(value, " .")
}

func isColour(value string) bool {
	return len(value) == len("#rrggbb") && value[0] == '#' && strings.Trim(value[1:], "0123456789abcdefABCDEF") == ""
}

// notTags are the names in package atom that are only attributes, and likely as an id or a name.
var notTags = []string{
	"name", "type", "value", "id", "class", "action", "content", "size", "start", "open", "list", "target", "default",
	"color", "method", "step", "max", "min",
}

func hasOnlyKnownTags(selector *css.Selector) bool {
	simples := slices.Collect(selector.Simples())
	return !slices.ContainsFunc(simples, func(s *css.Simple) bool {
		isCustom := strings.Contains(s.Name, "-") && len(simples) > 1
		isKnown := atom.Lookup([]byte(selector.Text[s.Start:s.End])) != 0 && !slices.Contains(notTags, s.Name)
		return s.Kind == css.Type && !isKnown && !isCustom
	})
}

// withHoles takes {name}, ${name} and %s for parts that a program fills in.
func withHoles(written call.Text) call.Text {
	if !strings.ContainsAny(written.Value, "{%") {
		return written
	}
	var parts []call.Text
	done := 0
	for _, at := range placeholders().FindAllStringIndex(written.Value, -1) {
		parts = append(parts, written.Slice(done, at[0]), call.Verbatim(call.Hole, written.Place(at[0], at[1])))
		done = at[1]
	}
	return call.Join(append(parts, written.Slice(done, len(written.Value)))...)
}

// compileAs compiles a selector of a kind that kindNamed returns. A class may be several, as some clients allow.
func compileAs(kind string, written call.Text) *locator.Locator {
	text := withHoles(written)
	strategy := &schema.Strategy{Type: kind, Query: written.Value}
	if kind == schema.TestID || kind == schema.Text {
		links := []locator.Link{{Search: strategy, Query: text}}
		return &locator.Locator{Strategy: strategy, Partial: text.HasHole(), Links: links}
	}
	by := call.Call{Name: kind, Args: []call.Value{{Kind: call.String, Text: text}}}
	l := selenium.Compile(call.Chain{by}, selenium.JavaScript)
	l.Strategy = strategy
	return l
}
