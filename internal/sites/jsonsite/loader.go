package jsonsite

import (
	"fmt"
	"slices"
	"strings"

	"github.com/dgx-lint/dgx-lint/internal/base/jstext"
	"github.com/dgx-lint/dgx-lint/internal/base/source"
	"github.com/dgx-lint/dgx-lint/internal/base/words"
	"github.com/dgx-lint/dgx-lint/internal/jsonfile/jsondoc"
	"github.com/dgx-lint/dgx-lint/internal/jsonfile/jsonedit"
	"github.com/dgx-lint/dgx-lint/internal/jsonfile/spelling"
	"github.com/dgx-lint/dgx-lint/internal/keys/predict"
	"github.com/dgx-lint/dgx-lint/internal/keys/site"
)

// Refusals returns the ways in which a map is written that the DGX loader refuses, though they fit dgx-lint's schema.
// keepsElement reports whether a key would find the same element whatever the order of its strategies.
func Refusals(doc *jsondoc.Document, keepsElement func(key string) bool) (problems []site.Problem) {
	for definition := range doc.Root.Members() {
		if definition.Name == "$schema" {
			problem := refusal(definition, definition.NameSpan(), `takes "$schema" for a key`)
			problem.Help = "remove it, and name the schema in your editor's settings"
			problem.Fix = &site.Fix{Title: `Remove "$schema"`, Edit: jsonedit.Remove(definition)}
			problems = append(problems, problem)
			continue
		}
		problems = append(problems, blankNames(definition)...)
		tries := definition.Get("tries").Elements()
		for _, try := range tries {
			problems = append(problems, otherSpelling(try)...)
		}
		if at := outOfOrder(tries); at > 0 {
			problem := orderProblem(doc, tries, at)
			problem.Fix.IsGuess = !keepsElement(definition.Name)
			problems = append(problems, problem)
		}
	}
	return problems
}

func refusal(at *jsondoc.Value, span source.Span, reason string) site.Problem {
	problem := site.Problem{Rule: "runtime-rejects", At: Place(at, span), Key: keyInMap(at), Subject: reason}
	problem.Message = "the dgx runtime would not load the map: it " + reason
	if problem.Key != "" {
		problem.Message = "for " + words.Quote(problem.Key) + ", " + problem.Message
	}
	return problem
}

func blankNames(definition *jsondoc.Value) (problems []site.Problem) {
	if jstext.IsBlank(definition.Name) {
		problems = append(problems, refusal(definition, definition.NameSpan(), "takes no blank key"))
	}
	for _, owner := range append([]*jsondoc.Value{definition}, definition.Get("tries").Elements()...) {
		for _, tag := range owner.Get("tags").Elements() {
			if tag.Is(jsondoc.String) && jstext.IsBlank(tag.Text) {
				problems = append(problems, refusal(tag, tag.Span(), "takes no blank tag"))
			}
		}
	}
	return problems
}

func otherSpelling(try *jsondoc.Value) []site.Problem {
	kind := try.Get("type").Str()
	usual, wanted := spelling.Of(kind)
	field := try.Get(usual)
	if wanted == "" || field == nil || try.Get(wanted) != nil || !slices.Contains(predict.DGX.Order(), kind) {
		return nil
	}
	problem := refusal(field, field.NameSpan(), fmt.Sprintf("wants %q in the place of %q", wanted, usual))
	problem.Fix = &site.Fix{Title: "Change to " + words.Quote(wanted), Edit: source.Edit{Span: field.NameSpan(), Text: jsondoc.Quote(wanted)}}
	return []site.Problem{problem}
}

func compareTries(a, b *jsondoc.Value) int {
	return predict.DGX.Compare(a.Get("type").Str(), b.Get("type").Str())
}

// outOfOrder returns the position of the first strategy that comes too late, or 0. A type that the runtime lacks must be mended first.
func outOfOrder(tries []*jsondoc.Value) int {
	isUnknown := func(try *jsondoc.Value) bool { return !slices.Contains(predict.DGX.Order(), try.Get("type").Str()) }
	if slices.ContainsFunc(tries, isUnknown) {
		return 0
	}
	for i := 1; i < len(tries); i++ {
		if compareTries(tries[i-1], tries[i]) > 0 {
			return i
		}
	}
	return 0
}

func orderProblem(doc *jsondoc.Document, tries []*jsondoc.Value, at int) site.Problem {
	late, early := tries[at].Get("type"), tries[at-1].Get("type")
	problem := refusal(tries[at], tries[at].Span(), fmt.Sprintf("wants %s before %s", late.Text, early.Text))
	problem.Subject = "order"
	problem.Help = "its order is " + strings.Join(predict.DGX.Order(), ", ")

	// The strategies change places, and what stands between them stays.
	var text strings.Builder
	for i, try := range slices.SortedStableFunc(slices.Values(tries), compareTries) {
		if i > 0 {
			text.WriteString(doc.File.Text[tries[i-1].Span().End:tries[i].Span().Start])
		}
		text.WriteString(doc.Raw(try))
	}
	all := source.Span{Start: tries[0].Span().Start, End: tries[len(tries)-1].Span().End}
	problem.Fix = &site.Fix{Title: "Sort the strategies", Edit: source.Edit{Span: all, Text: text.String()}, IsUnsafe: true}
	return problem
}
