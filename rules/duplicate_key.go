package rules

import (
	"reflect"

	"github.com/dgx-lint/dgx-lint/internal/base/words"
	"github.com/dgx-lint/dgx-lint/internal/finding"
	"github.com/dgx-lint/dgx-lint/internal/jsonfile/jsonedit"
)

var duplicateKey = &Rule{
	ID:       "duplicate-key",
	Severity: Error,
	Doc: Doc{
		Summary: "A member appears twice in one object.",
		Why: `JSON parsers keep the last member of a name and drop the others without a word, so an edit to the
earlier one has no effect. This is often left over from a merge.`,
		Bad: `{
  "pay": { "tries": [{ "type": "testId", "testId": "pay" }] },
  "pay": { "tries": [{ "type": "testId", "testId": "pay" }] }
}`,
		Good: `{
  "pay": { "tries": [{ "type": "testId", "testId": "pay" }] }
}`,
		Fix: "Of two members with equal values, one is removed.",
	},
	needs: wellFormedFile,
	check: func(p *pass) {
		for _, duplicate := range p.Document.Duplicates {
			earlier, later := duplicate.Earlier, duplicate.Later
			fault := p.report(later, later.NameSpan(), "%s appears twice, and only the last counts", words.Quote(later.Name))
			fault.Subject, fault.Help = later.Name, "rename or remove one of them"
			fault.Related = []finding.Related{p.related(earlier.NameSpan(), "this one is ignored")}
			if reflect.DeepEqual(earlier.Plain(), later.Plain()) {
				fault.fix = &proposal{title: "Remove the repeat", edit: jsonedit.Remove(later)}
				// Of three, the middle one may equal the first, and must not go in place of the last.
				if later.Overridden {
					fault.fix.edit = jsonedit.Remove(earlier)
				}
			}
		}
	},
}
