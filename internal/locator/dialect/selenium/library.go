package selenium

import (
	"cmp"
	"strings"

	"github.com/dgx-lint/dgx-lint/internal/base/memo"
	"github.com/dgx-lint/dgx-lint/internal/locator"
	"github.com/dgx-lint/dgx-lint/internal/locator/call"
	"github.com/dgx-lint/dgx-lint/internal/locator/dialect"
	"github.com/dgx-lint/dgx-lint/internal/web/dom"
	"github.com/dgx-lint/dgx-lint/schema"
)

// Library is the dialect of Robot Framework's SeleniumLibrary, where a prefix names the kind of a locator.
const Library locator.Dialect = "seleniumlibrary"

var (
	strategyPrefix = memo.Regexp(`^([a-zA-Z][\w ]*?)\s*[:=]\s*`)
	webStrategy    = memo.Regexp(`^(\(*//|(?i:xpath|css|id|name|link) ?[:=])`)
	// nextLocator is the >> by which one locator searches under another.
	nextLocator = memo.Regexp(` >> (?i:identifier|id|name|xpath|dom|link|partial link|css|class|jquery|sizzle|tag|scLocator|data) ?[:=]`)
)

// HasWebStrategy reports whether a locator names one of the common strategies of the web.
func HasWebStrategy(text string) bool { return webStrategy().MatchString(text) }

// CompileLibrary compiles the call of a keyword, whose name is in lower case and has no spaces.
func CompileLibrary(calls call.Chain) *locator.Locator {
	l := dialect.Searches(Library, calls, func(b *dialect.Builder, keyword *call.Call) (links []locator.Link) {
		text, done := b.Text(keyword.Arg(0)), 0
		for _, at := range nextLocator().FindAllStringIndex(text.Value, -1) {
			links = append(links, libraryLink(b, "", text.Slice(done, at[0])), locator.Link{Kind: locator.Nth})
			done = at[0] + len(" >> ")
		}
		return append(links, libraryLink(b, keyword.Name, text.Slice(done, len(text.Value))))
	})
	l.Strategy.Query = calls[0].Args[0].String()
	return l
}

func libraryLink(b *dialect.Builder, keyword string, text call.Text) locator.Link {
	if strings.HasPrefix(strings.TrimLeft(text.Value, "("), "//") {
		return b.XPath(text)
	}
	match := strategyPrefix().FindStringSubmatch(text.Value)
	if match == nil {
		return byDefault(b, keyword, text)
	}
	kind := strings.ToLower(strings.ReplaceAll(match[1], " ", ""))
	kind = cmp.Or(map[string]string{"class": "className", "tag": "tagName", "link": "linkText", "partiallink": "partialLinkText"}[kind], kind)
	query := text.Slice(len(match[0]), len(text.Value))
	switch {
	case Method(kind) == "":
		return b.Unknown("only the library can run the strategy " + match[1])
	case kind == "className":
		return className(b, query, Python)
	}
	return By(b, kind, query)
}

// byDefault takes a locator without a prefix for an id or a name, or for what else the keyword's kind of element is known by.
func byDefault(b *dialect.Builder, keyword string, text call.Text) locator.Link {
	if text.HasHole() {
		return b.Unknown("")
	}
	subjects := []string{"@id", "@name"}
	switch {
	case strings.HasSuffix(keyword, "button"):
		subjects = append(subjects, "@value", "normalize-space(self::button)")
	case strings.HasSuffix(keyword, "link"):
		subjects = append(subjects, "@href", "normalize-space(self::a)")
	case strings.HasSuffix(keyword, "image"):
		subjects = append(subjects, "@src", "@alt")
	case strings.HasPrefix(keyword, "input"), strings.Contains(keyword, "checkbox"), strings.Contains(keyword, "textfield"):
		subjects = append(subjects, "@value")
	}
	mark := `"`
	if strings.Contains(text.Value, mark) {
		mark = "'"
	}
	if strings.Contains(text.Value, mark) {
		return b.Unknown("it has both kinds of quote")
	}
	own := func(part string) call.Text { return call.Verbatim(part, text.Whole()) }
	parts := []call.Text{own(".//*[")}
	for _, subject := range subjects {
		parts = append(parts, own(subject+"="+mark), text, own(mark), own(" or "))
	}
	parts[len(parts)-1] = own("]")
	return b.XPath(call.Join(parts...))
}

// SpellLibrary is SeleniumLibrary's locator.Speller.
func SpellLibrary(calls call.Chain, s *schema.Strategy, n *dom.Node) (spellings []call.Chain) {
	for _, by := range Spell(nil, s, n) {
		prefix := strings.TrimSuffix(by[0].Name, "Text")
		spellings = append(spellings, dialect.Spelling(calls[0].Name, prefix+":"+by[0].Args[0].Text.Value)...)
	}
	return spellings
}
