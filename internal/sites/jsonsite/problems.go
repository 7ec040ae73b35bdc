// Package jsonsite gives the sites of the locators in dgx-lint's own JSON files: maps, recordings and flows.
package jsonsite

import (
	"reflect"

	"github.com/dgx-lint/dgx-lint/internal/base/source"
	"github.com/dgx-lint/dgx-lint/internal/base/words"
	"github.com/dgx-lint/dgx-lint/internal/jsonfile/jsondoc"
	"github.com/dgx-lint/dgx-lint/internal/jsonfile/jsonedit"
	"github.com/dgx-lint/dgx-lint/internal/jsonfile/validate"
	"github.com/dgx-lint/dgx-lint/internal/keys/site"
)

// Place returns a stretch of the file that belongs to a value.
func Place(v *jsondoc.Value, span source.Span) site.Place {
	return site.Place{Span: span, Pointer: v.Pointer()}
}

// inString returns the bytes of a string value that a part stands for, or all of the value for an empty part at 0.
func inString(doc *jsondoc.Document, v *jsondoc.Value, part source.Span) source.Span {
	if part == (source.Span{}) || !v.Is(jsondoc.String) {
		return v.Span()
	}
	return doc.Inside(v, part.Start, part.End)
}

// keyNamer names the key that holds a value, or returns "".
type keyNamer func(*jsondoc.Value) string

func noKey(*jsondoc.Value) string { return "" }

// problemsOf returns what is wrong with a file as JSON, and then the ways in which it does not fit its schema.
func problemsOf(doc *jsondoc.Document, misfits func() []validate.Problem, keyOf keyNamer) []site.Problem {
	var problems []site.Problem
	for _, mistake := range doc.Mistakes {
		problems = append(problems, syntaxProblem(mistake))
	}
	if doc.Fatal() != nil {
		return problems
	}
	for _, duplicate := range doc.Duplicates {
		problems = append(problems, duplicateProblem(duplicate, keyOf))
	}
	for _, misfit := range misfits() {
		problems = append(problems, schemaProblem(misfit, keyOf))
	}
	return problems
}

func syntaxProblem(mistake jsondoc.Mistake) site.Problem {
	problem := site.Problem{Rule: "syntax", At: site.Place{Span: mistake.Span}, Message: mistake.Message, Help: mistake.Help}
	if mistake.Removable {
		problem.Fix = &site.Fix{Title: "Remove it", Edit: source.Edit{Span: mistake.Span}}
	}
	return problem
}

func duplicateProblem(duplicate jsondoc.Duplicate, keyOf keyNamer) site.Problem {
	earlier, later := duplicate.Earlier, duplicate.Later
	problem := site.Problem{
		Rule:      "duplicate-key",
		At:        Place(later, later.NameSpan()),
		Key:       keyOf(later),
		Message:   words.Quote(later.Name) + " appears twice, and only the last counts",
		Help:      "rename or remove one of them",
		Subject:   later.Name,
		Other:     &site.Place{Span: earlier.NameSpan()},
		OtherNote: "this one is ignored",
	}
	if reflect.DeepEqual(earlier.Plain(), later.Plain()) {
		repeat := later
		// Of three, the middle one may equal the first, and must not go in place of the last.
		if later.Overridden {
			repeat = earlier
		}
		problem.Fix = &site.Fix{Title: "Remove the repeat", Edit: jsonedit.Remove(repeat)}
	}
	return problem
}

func schemaProblem(misfit validate.Problem, keyOf keyNamer) site.Problem {
	problem := site.Problem{
		Rule:    "schema",
		At:      Place(misfit.Value, misfit.Span),
		Key:     keyOf(misfit.Value),
		Message: misfit.Message,
		Help:    misfit.Help,
		Subject: misfit.Value.Name,
	}
	if misfit.Unknown {
		problem.Rule = "unknown-field"
	}
	if problem.Key != "" {
		problem.Message = "in " + words.Quote(problem.Key) + ", " + problem.Message
	}
	if misfit.Meant != "" {
		edit := source.Edit{Span: misfit.Span, Text: jsondoc.Quote(misfit.Meant)}
		problem.Fix = &site.Fix{Title: "Change to " + words.Quote(misfit.Meant), Edit: edit, IsGuess: true}
	}
	return problem
}
