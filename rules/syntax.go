package rules

import "github.com/dgx-lint/dgx-lint/internal/jsonfile/jsonedit"

var syntax = &Rule{
	ID:       "syntax",
	Severity: Error,
	Doc: Doc{
		Summary: "The file is not JSON.",
		Why: `The runtime cannot read the file at all. Comments and trailing commas are not JSON either; they are
reported, and the rest of the file is still checked. After any other mistake, only the keys before it
are checked, and against no page.`,
		Bad: `{
  "pay": { "tries": [{ "type": "testId", "testId": "pay" },] }
}`,
		Good: `{
  "pay": { "tries": [{ "type": "testId", "testId": "pay" }] }
}`,
		Fix: "A trailing comma is removed.",
	},
	needs: anyFile,
	check: func(p *pass) {
		for _, mistake := range p.Document.Mistakes {
			fault := p.report(nil, mistake.Span, "%s", mistake.Message)
			if fault.Help = mistake.Help; mistake.Removable {
				fault.fix = &proposal{title: "Remove it", edit: jsonedit.Edit{Span: mistake.Span}}
			}
		}
	},
}
