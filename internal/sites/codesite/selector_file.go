package codesite

import (
	"github.com/dgx-lint/dgx-lint/internal/base/source"
	"github.com/dgx-lint/dgx-lint/internal/base/words"
	"github.com/dgx-lint/dgx-lint/internal/extract"
	"github.com/dgx-lint/dgx-lint/internal/extract/selectorfile"
	"github.com/dgx-lint/dgx-lint/internal/keys/keyset"
	"github.com/dgx-lint/dgx-lint/internal/keys/site"
	"github.com/dgx-lint/dgx-lint/internal/locator"
	"github.com/dgx-lint/dgx-lint/internal/locator/call"
)

// SelectorFile returns a file of selectors as the rules take a map.
func SelectorFile(read *selectorfile.File) *site.File {
	file := &site.File{Text: read.Text, Kind: site.Map, IsRecorded: read.IsRecorded, Advice: map[string]string{
		"multiple-matches": "narrow the selector; if several are meant, give the key a name in the plural",
		"unused-ignore":    "remove the comment",
	}}
	// Two steps may well be for one element, and nobody orders a recorder's selectors.
	if read.HasSteps {
		file.Exempt = []string{"duplicate-definition", "same-element", "strategy-order", "shadowed-strategy", "no-fallback"}
	}
	var keys []*keyset.Key
	var spans []source.Span
	for _, key := range read.Keys {
		var locators []*locator.Locator
		for _, try := range key.Tries {
			locators = append(locators, try.Locator)
		}
		keys = append(keys, keyset.NewKey(key.Name, key.Expect, locators...))
		spans = append(spans, source.Span{Start: key.At.Start, End: key.Tries[len(key.Tries)-1].At.End})
		file.Sites = append(file.Sites, selectorSite{Fixed: site.Fixed{Name: words.Quote(key.Name), At: site.Place{Span: key.At}}, key: key})
	}
	file.Keys = keyset.New(keys)
	file.Suppressions = suppressions(read.Text, extract.HashComments(read.Text), keys, spans)
	file.Problems = func() []site.Problem { return problemsOf(read) }
	return file
}

func problemsOf(read *selectorfile.File) (problems []site.Problem) {
	for _, unclear := range read.Unclear {
		value := unclear.Text.Value
		problems = append(problems, site.Problem{
			Rule:    "unclear-selector",
			At:      site.Place{Span: unclear.Text.Place(0, len(value)).Span},
			Key:     unclear.Key,
			Message: words.Quote(unclear.Key) + " is not checked, since " + words.Quote(value) + " may be an id, a name, a class or no selector",
			Help:    "say which with a prefix, as in id=" + words.Shorten(value, 40) + ", or end the key in _ID, _NAME or _CLASS",
		})
	}
	for _, dropped := range read.Commented {
		problems = append(problems, site.Problem{
			Rule:    "syntax",
			At:      site.Place{Span: dropped.Text.Whole().Span},
			Key:     dropped.Key,
			Message: "YAML reads " + words.Quote(dropped.Text.Value) + " as a comment, and not as a selector",
			Help:    "put the value in quotes, or a space after the # of a comment",
		})
	}
	for _, repeat := range read.Repeats {
		problems = append(problems, site.Problem{
			Rule:      "duplicate-key",
			At:        site.Place{Span: repeat.Later},
			Key:       repeat.Key,
			Message:   words.Quote(repeat.Key) + " appears twice, and only the last counts",
			Help:      "rename or remove one of them",
			Other:     &site.Place{Span: repeat.Earlier},
			OtherNote: "the earlier one",
		})
	}
	return problems
}

type selectorSite struct {
	site.Fixed
	key *selectorfile.Key
}

func (s selectorSite) Whole(index int) site.Place {
	if index == site.OfKey {
		return s.At
	}
	return site.Place{Span: s.key.Tries[index].At}
}

func (s selectorSite) Part(index int, part call.Place) site.Place {
	if part.File == nil {
		return s.Whole(index)
	}
	return site.Place{Span: part.Span}
}

// Rewrite takes only a text that every format can hold as it is.
func (selectorSite) Rewrite(_ int, part call.Place, text string) *source.Edit {
	if part.File == nil || words.ContainsAny(text, "'", `"`, `\`, ": ", " #", ",", "[", "]", "{", "}") {
		return nil
	}
	return &source.Edit{Span: part.Span, Text: text}
}
