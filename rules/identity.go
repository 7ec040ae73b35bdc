package rules

import (
	"crypto/sha256"
	"encoding/hex"
	"slices"
	"strconv"
	"strings"

	"github.com/dgx-lint/dgx-lint/internal/base/memo"
	"github.com/dgx-lint/dgx-lint/internal/keys/site"
)

// identify gives each fault its id and its fingerprint. Nobody will see one that is off or accepted, so it needs no fix.
func (p *pass) identify() {
	p.faults = slices.DeleteFunc(p.faults, func(f *fault) bool { return p.level(f.rule) == Off })
	repeats := map[string]int{}
	numbered := func(identity string) string {
		repeats[identity]++
		return digest(identity, strconv.Itoa(repeats[identity]-1))[:16]
	}
	for _, f := range p.faults {
		f.id = numbered(p.identity(f))
		if f.fix != nil && p.File.IsAccepted != nil && p.File.IsAccepted(p.fileOf(f.at).Name, f.id) {
			f.fix = nil
		}
	}
	// Uses that nothing tells apart are counted from the end, since people mend a file from its start.
	for _, f := range slices.Backward(p.faults) {
		use := f.id
		if p.File.Kind == site.Code && f.owner != nil && !p.isImported(f) {
			use = numbered(digest(p.identity(f), f.owner.site.Whole(site.OfKey).Within))
		}
		f.fingerprint = digest(p.pathOf(f), use)
	}
}

var wordsWithDigits = memo.Regexp(`\w*\d\w*`)

// identity is what baselines know a finding by, so what goes into it must never change.
// Of a call it leaves out what each run makes anew: the name of its page, and the ids and times in its values.
func (p *pass) identity(f *fault) string {
	isStep, call := f.owner != nil && p.File.Kind&(site.Flow|site.Recording) != 0, p.callOf(f.owner)
	switch {
	case p.isImported(f):
		line := f.at.File.Line(f.at.File.Position(f.at.Span.Start).Line)
		return digest(f.rule.ID, "", strings.Join(strings.Fields(f.at.File.Text[line.Start:line.End]), ""))
	case isStep && (f.rule == invalidCSS || f.rule == invalidRole):
		return digest(f.rule.ID, "", "")
	case isStep:
		return digest(f.rule.ID, f.keyName, "")
	case call != nil && call.Computed:
		return digest(f.rule.ID, wordsWithDigits().ReplaceAllString(f.keyName, "#"))
	case call != nil:
		return digest(f.rule.ID, f.keyName, f.subject)
	}
	return digest(f.rule.ID, f.keyName, f.subject+f.boundTo)
}

func digest(parts ...string) string {
	sum := sha256.Sum256([]byte(strings.Join(parts, "\x00")))
	return hex.EncodeToString(sum[:16])
}
