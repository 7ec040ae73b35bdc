package rules

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"github.com/dgx-lint/dgx-lint/internal/application"
	"github.com/dgx-lint/dgx-lint/internal/base/memo"
	"github.com/dgx-lint/dgx-lint/internal/base/words"
	"github.com/dgx-lint/dgx-lint/internal/evidence"
	"github.com/dgx-lint/dgx-lint/internal/keys/site"
	"github.com/dgx-lint/dgx-lint/internal/locator"
)

// supplies reports whether a test may put a term on its page itself, as one of a component does.
func (p *pass) supplies(term locator.Term) bool {
	if p.File.Kind != site.Code {
		return false
	}
	if p.supplied == nil {
		var asked []int
		for t := range p.tries() {
			for _, other := range locator.Terms(t.locator) {
				if at := other.Text.Whole(); at.File == p.File.Text {
					asked = append(asked, at.Span.Start)
				}
			}
		}
		p.supplied = new(application.SuppliedBy(p.File.Text, asked))
	}
	return p.supplied.Has(term)
}

var (
	visitors       = []string{"goto", "visit", "navigate", "open", "URL", "url", "driver.get", "redirectPath"}
	visitedAddress = memo.Regexp(`^[(:]\s*f?['"` + "`" + `]([^'"` + "`" + `\s]*/[^'"` + "`" + `\s]*)`)
)

// lastVisit returns the last address that some code goes to, or "".
func lastVisit(code string) string {
	for at := strings.LastIndexAny(code, "(:"); at >= 0; at = strings.LastIndexAny(code[:at], "(:") {
		if !slices.ContainsFunc(visitors, func(name string) bool { return strings.HasSuffix(code[:at], name) }) {
			continue
		}
		if visit := visitedAddress().FindStringSubmatch(code[at:]); visit != nil {
			return visit[1]
		}
	}
	return ""
}

var fieldInAddress = memo.Regexp(`\$?\{[^}]*\}?`)

// contextOf gathers what tells which of several alike places in the application a term means.
func (p *pass) contextOf(t *try, term locator.Term) (c application.Context) {
	const reach = 8
	seen := map[string]bool{term.Text.Value: true}
	for distance := range reach + 1 {
		for _, i := range []int{t.key.Index - distance, t.key.Index + distance} {
			if i < 0 || i >= len(p.keys) || len(p.keys[i].tries) == 0 {
				continue
			}
			for _, other := range locator.Terms(p.keys[i].tries[0].locator) {
				if other.IsNeeded() && !seen[other.Text.Value] {
					seen[other.Text.Value] = true
					c.Neighbours = append(c.Neighbours, application.Neighbour{Term: other, Weight: 1 - float64(distance)/(reach+2)})
				}
			}
		}
	}
	names, _, _ := strings.Cut(filepath.Base(p.File.Text.Name), ".")
	const before = 4000
	end := t.place().Span.Start
	names += " " + fieldInAddress().ReplaceAllString(lastVisit(p.File.Text.Text[max(0, end-before):end]), "")
	for word := range strings.FieldsFuncSeq(strings.ToLower(words.SplitHumps(names, " ")), func(c rune) bool { return !unicode.IsLetter(c) }) {
		if len(word) > 3 && !slices.Contains(c.Words, word) && !slices.Contains([]string{"test", "tests", "page", "http", "https", "localhost"}, word) {
			c.Words = append(c.Words, word)
		}
	}
	return c
}

// excuseOldPages makes a note of a miss on something that the application has gained since the page was saved.
func (p *pass) excuseOldPages() {
	for _, f := range p.faults {
		isMiss := f.rule == selectorMiss || f.rule == fallbackUsed || f.rule == deadFallback
		if p.Application == nil || !isMiss || f.owner == nil {
			continue
		}
		i := slices.IndexFunc(p.judged(f.owner), func(o *evidence.Outcome) bool { return o.Page == f.page })
		if i < 0 {
			continue
		}
		if term, isNew := p.gainedTerm(f.owner, p.judged(f.owner)[i]); isNew {
			f.Message = fmt.Sprintf("%s asks for %s, which is newer than %s", f.owner, describeTerm(term), f.page)
			f.atMost, f.Related, f.fix, f.Help = Note, nil, nil, "save the page again, as dgx-lint snapshot does"
		}
	}
}

func (p *pass) gainedTerm(k *key, o *evidence.Outcome) (term locator.Term, isNew bool) {
	change := p.Application.SinceSaved(o.Page)
	for i := 0; change != nil && i < len(k.tries); i++ {
		terms := locator.Terms(k.tries[i].locator)
		if at := slices.IndexFunc(terms, func(t locator.Term) bool { return !t.Negated && change.Gains(t) }); at >= 0 && o.Attempts[i].Count == 0 {
			return terms[at], true
		}
	}
	return term, false
}
