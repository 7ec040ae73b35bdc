package rules

import (
	"github.com/dgx-lint/dgx-lint/internal/base/words"
	"github.com/dgx-lint/dgx-lint/internal/jsonfile/validate"
)

var invalidSchema = &Rule{
	ID:       "schema",
	Severity: Error,
	Doc: Doc{
		Summary: "The file does not fit its schema.",
		Why: "A value has the wrong type, or a required field is missing. A strategy with such a mistake cannot run.\n" +
			"The other strategies and keys are still checked. `dgx-lint schema` prints the schema.",
		Bad: `{
  "pay": { "tries": [{ "type": "testId" }] }
}`,
		Good: `{
  "pay": { "tries": [{ "type": "testId", "testId": "pay" }] }
}`,
	},
	needs: wellFormedFile,
	check: func(p *pass) {
		for _, problem := range p.problems() {
			if !problem.Unknown {
				p.reportProblem(problem)
			}
		}
	},
}

func (p *pass) reportProblem(problem validate.Problem) {
	fault := p.report(problem.Value, problem.Span, "%s", problem.Message)
	if top := problem.Value.Top(); top != nil && p.Map != nil && top.Name != "$schema" {
		fault.Message = "in " + words.Quote(top.Name) + ", " + fault.Message
	}
	fault.Help, fault.Subject = problem.Help, problem.Value.Name
	fault.guess(problem.Span, problem.Meant)
}
