package rules

import (
	"slices"
	"strings"

	"github.com/dgx-lint/dgx-lint/internal/base/guess"
	"github.com/dgx-lint/dgx-lint/internal/base/words"
	"github.com/dgx-lint/dgx-lint/internal/evidence"
	"github.com/dgx-lint/dgx-lint/internal/jsonfile/jsondoc"
	"github.com/dgx-lint/dgx-lint/internal/jsonfile/jsonedit"
)

var unusedIgnore = &Rule{
	ID:       "unused-ignore",
	Severity: Note,
	Doc: Doc{
		Summary: "A lint-ignore tag suppresses nothing.",
		Why: `Its finding has been mended, or the rule's id is misspelt. Left in place, it would hide the next real
finding. A tag for a rule that did not run, for lack of a page or because it is off, is not reported.`,
		Bad: `{
  "pay": { "tags": ["lint-ignore:absolute-xpath"], "tries": [{ "type": "testId", "testId": "pay" }] }
}`,
		Good: `{
  "pay": { "tries": [{ "type": "testId", "testId": "pay" }] }
}`,
		Fix: "The tag is removed.",
	},
	needs: wholeMap,
}

const ignorePrefix = "lint-ignore:"

// suppress drops the faults that a tag on their strategy or key ignores, and reports the tags that drop none.
func (p *pass) suppress(all []*Rule) {
	if p.Map == nil {
		return
	}
	used := map[*jsondoc.Value]bool{}
	p.faults = slices.DeleteFunc(p.faults, func(f draft) bool {
		tag := findTag(f.At, ignorePrefix+f.Rule)
		used[tag] = true
		return tag != nil
	})
	if p.rule = unusedIgnore; !p.canRun(p.rule) {
		return
	}
	for _, k := range p.keys {
		tags := slices.Clone(k.node.Get("tags").Elements())
		for i := range k.tries {
			tags = append(tags, k.tries[i].node.Get("tags").Elements()...)
		}
		for _, tag := range tags {
			if id, ok := strings.CutPrefix(tag.Str(), ignorePrefix); ok && !used[tag] && findTag(tag, ignorePrefix+p.rule.ID) == nil {
				p.reportUnused(k, tag, id, all)
			}
		}
	}
}

// findTag returns a tag of the strategy or the definition that holds a value, or nil.
func findTag(v *jsondoc.Value, text string) *jsondoc.Value {
	for ; v != nil && v.Parent != nil; v = v.Parent {
		for _, tag := range v.Get("tags").Elements() {
			if tag.Str() == text {
				return tag
			}
		}
	}
	return nil
}

func (p *pass) reportUnused(k *key, tag *jsondoc.Value, id string, all []*Rule) {
	i := slices.IndexFunc(all, func(r *Rule) bool { return r.ID == id })
	if i < 0 {
		fault := p.report(tag, tag.Span(), "%s ignores %s, which is not a rule", k, words.Quote(id))
		fault.Subject = id
		if meant := guess.Closest(id, IDs()); meant != "" {
			fault.Help = guess.Ask(meant)
			fault.guess(tag.Span(), ignorePrefix+meant)
		}
		return
	}
	if r := all[i]; p.level(r) == Off || !p.canRun(r) || r.needs == pages && !p.wasSearched(k) {
		return
	}
	fault := p.report(tag, tag.Span(), "%s ignores %s, which does not fire here", k, id)
	fault.Subject, fault.Help = id, "remove the tag"
	if len(tag.Parent.Items) == 1 {
		tag = tag.Parent
	}
	fault.fix = &proposal{title: "Remove the tag", edit: jsonedit.Remove(tag)}
}

// wasSearched reports whether the rules about pages have seen all that there is to see of a key.
func (p *pass) wasSearched(k *key) bool {
	return p.Evidence.Complete() && !slices.ContainsFunc(p.Evidence.Judged[k.Definition], func(o *evidence.Outcome) bool { return o.Blocked })
}
