package rules

import (
	"cmp"
	"slices"
	"strings"

	"github.com/dgx-lint/dgx-lint/internal/base/ascii"
	"github.com/dgx-lint/dgx-lint/internal/base/jstext"
	"github.com/dgx-lint/dgx-lint/internal/keys/site"
	"github.com/dgx-lint/dgx-lint/internal/web/css"
	"github.com/dgx-lint/dgx-lint/internal/web/xpath"
	"github.com/dgx-lint/dgx-lint/schema"
)

var shadowedStrategy = &Rule{
	ID:       "shadowed-strategy",
	Severity: Warning,
	Doc: Doc{
		Summary: "An earlier, wider strategy always beats this one.",
		Why: `Whenever this strategy would match, the earlier one matches too, and wins. So this one is no fallback,
and the key lands on whatever the wider one finds first. Put the narrower strategy first.`,
		Bad: `{
  "pay": { "tries": [
    { "type": "role", "role": "button" },
    { "type": "role", "role": "button", "name": "Pay now" }
  ] }
}`,
		Good: `{
  "pay": { "tries": [
    { "type": "role", "role": "button", "name": "Pay now" },
    { "type": "testId", "testId": "pay" }
  ] }
}`,
	},
	kinds: site.Map,
	check: func(p *pass) {
		// Comparing every pair would be quadratic, and no real key has this many strategies.
		const compared = 32
		for t := range p.tries() {
			earlier := t.key.tries[:min(t.index, compared)]
			if !t.Valid || slices.ContainsFunc(earlier, func(e try) bool { return e.search() == t.search() }) {
				continue
			}
			if i := slices.IndexFunc(earlier, func(e try) bool { return e.Valid && covers(&e, t) }); i >= 0 {
				f := p.reportTry(t, "never uses %s, since %s comes first and matches whenever it does", t, &earlier[i])
				f.Related = []Related{p.related(earlier[i].place(), "the wider strategy")}
				f.Help = "put the narrower strategy first, or remove one of them"
			}
		}
	},
}

// covers reports whether wide has a match on every page on which narrow has one.
func covers(wide, narrow *try) bool {
	name, value := attributeOf(wide.Strategy, wide.CSS)
	otherName, _ := attributeOf(narrow.Strategy, narrow.CSS)
	switch {
	case name != "" && name == otherName:
		return value == nil
	case name != "" && narrow.CSS != nil:
		return selectorNeeds(narrow.CSS, wide.search())
	case wide.Type != narrow.Type:
		return false
	case wide.Type == schema.Role:
		return ascii.EqualFold(wide.Query, narrow.Query) && wide.Label == nil && wide.Text == nil &&
			(wide.Name == nil || narrow.Name != nil && phraseCovers(wide, narrow, *wide.Name, *narrow.Name))
	case wide.Type == schema.Text || wide.Type == schema.Label:
		return wide.NormalizeWhitespace == nil && phraseCovers(wide, narrow, wide.Query, narrow.Query)
	case wide.Type == schema.CSS:
		return selectorCovers(wide.CSS, narrow.CSS)
	case wide.Type == schema.XPath:
		return pathCovers(wide, narrow)
	}
	return false
}

func phraseCovers(wide, narrow *try, widePhrase, narrowPhrase string) bool {
	wideWhole, wideCase := comparisonOf(wide.Strategy)
	narrowWhole, narrowCase := comparisonOf(narrow.Strategy)
	if wideWhole && !narrowWhole || wideCase && !narrowCase {
		return false
	}
	if !wideCase {
		widePhrase, narrowPhrase = jstext.Lower(widePhrase), jstext.Lower(narrowPhrase)
	}
	return widePhrase == narrowPhrase || !wideWhole && strings.Contains(narrowPhrase, widePhrase)
}

// comparisonOf says whether a strategy compares the whole text, and whether case counts.
func comparisonOf(s *schema.Strategy) (whole, matchCase bool) {
	whole = *cmp.Or(s.Exact, new(s.Type != schema.Text))
	return whole, *cmp.Or(s.CaseSensitive, s.Exact, new(false))
}

// selectorNeeds reports whether each element that a selector matches passes the given search for an attribute.
func selectorNeeds(selector *css.Selector, search string) bool {
	return len(selector.List) == 1 && slices.ContainsFunc(selector.List[0].Subject().Simples, func(s css.Simple) bool {
		name, value := attributeOfSimple(&s)
		return name != "" && (attributeSearch(name, value) == search || attributeSearch(name, nil) == search)
	})
}

// selectorCovers reports whether narrow is an entry of wide with more conditions, or with more compounds before it.
func selectorCovers(wide, narrow *css.Selector) bool {
	// The cost is the product of the lengths.
	if len(narrow.List) != 1 || len(wide.Text) > 1000 {
		return false
	}
	return slices.ContainsFunc(wide.List, func(entry *css.Complex) bool {
		compounds := narrow.List[0].Compounds
		if len(entry.Compounds) > len(compounds) || entry.Tail != nil {
			return false
		}
		compounds = compounds[len(compounds)-len(entry.Compounds):]
		for i, compound := range entry.Compounds {
			other := compounds[i]
			if i > 0 && compound.Combinator != other.Combinator && (compound.Combinator != css.Descendant || other.Combinator != css.Child) {
				return false
			}
			for _, s := range compound.Simples {
				same := func(o css.Simple) bool { return narrow.Text[o.Start:o.End] == wide.Text[s.Start:s.End] }
				if s.Kind != css.Universal && !slices.ContainsFunc(other.Simples, same) {
					return false
				}
			}
		}
		return true
	})
}

// pathCovers reports whether narrow is the path wide with more predicates.
func pathCovers(wide, narrow *try) bool {
	widePath, isPath := wide.XPath.Root.(*xpath.Path)
	narrowPath, isAlsoPath := narrow.XPath.Root.(*xpath.Path)
	return isPath && isAlsoPath && len(widePath.Steps) == len(narrowPath.Steps) && strings.HasPrefix(narrow.Query, wide.Query+"[")
}
