package codesite

import (
	"slices"
	"strings"

	"github.com/dgx-lint/dgx-lint/internal/base/source"
	"github.com/dgx-lint/dgx-lint/internal/extract"
	"github.com/dgx-lint/dgx-lint/internal/keys/keyset"
	"github.com/dgx-lint/dgx-lint/internal/keys/site"
)

// suppressions takes the stretch of each key in spans.
func suppressions(text *source.File, comments []extract.Comment, keys []*keyset.Key, spans []source.Span) []site.Suppression {
	var all []site.Suppression
	// reach has the farthest end of each span and those before it.
	reach, farthest := make([]int, len(spans)), 0
	for i, span := range spans {
		farthest = max(farthest, span.End)
		reach[i] = farthest
	}
	isInOrder := slices.IsSortedFunc(spans, func(a, b source.Span) int { return a.Start - b.Start })
	for _, comment := range comments {
		covers := comment.Covers
		var covered []*keyset.Key
		first, _ := slices.BinarySearch(reach, comment.Covers.Start)
		for i := first; i < len(spans) && (!isInOrder || spans[i].Start <= comment.Covers.End); i++ {
			// A comment on any line of a key is for all of it.
			if span := spans[i]; span.Start <= comment.Covers.End && span.End >= comment.Covers.Start {
				covers.Start = min(covers.Start, span.Start)
				covers.End = max(covers.End, span.End)
				covered = append(covered, keys[i])
			}
		}
		for i, id := range comment.Rules {
			all = append(all, site.Suppression{
				Rule:   text.Text[id.Start:id.End],
				Covers: covers,
				Keys:   covered,
				At:     site.Place{Span: comment.Span},
				RuleAt: id,
				Remove: source.Edit{Span: removal(text, comment, i)},
			})
		}
	}
	return all
}

// removal returns what goes with one of a comment's rules: its id, or with the only one, the comment.
func removal(text *source.File, comment extract.Comment, index int) source.Span {
	switch ids := comment.Rules; {
	case index > 0:
		return source.Span{Start: ids[index-1].End, End: ids[index].End}
	case len(ids) > 1:
		return source.Span{Start: ids[0].Start, End: ids[1].Start}
	}
	number := text.Position(comment.Span.Start).Line
	line := text.Line(number)
	before := strings.TrimRight(text.Text[line.Start:comment.Span.Start], " \t")
	if before == "" && strings.TrimSpace(text.Text[comment.Span.End:line.End]) == "" {
		return source.Span{Start: line.Start, End: text.Line(number + 1).Start}
	}
	return source.Span{Start: line.Start + len(before), End: comment.Span.End}
}

func isIgnoredAt(code *extract.File, rule string, at site.Place) bool {
	return slices.ContainsFunc(code.ImportedComments[at.File], func(comment extract.Comment) bool {
		names := func(id source.Span) bool { return at.File.Text[id.Start:id.End] == rule }
		return comment.Covers.Contains(at.Span.Start) && slices.ContainsFunc(comment.Rules, names)
	})
}
