package lsp

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/dgx-lint/dgx-lint/internal/base/source"
	"github.com/dgx-lint/dgx-lint/internal/base/words"
	"github.com/dgx-lint/dgx-lint/internal/check"
	"github.com/dgx-lint/dgx-lint/rules"
)

const (
	quickFix = "quickfix"
	fixAll   = "source.fixAll"
)

func codeActions(d *document, file *check.File, p *params) []codeAction {
	start, end := d.offset(p.Range.Start), d.offset(p.Range.End)
	actions := []codeAction{}
	var ignores []codeAction
	var safe []textEdit
	safeEnd := 0
	for i := range file.Findings {
		f := &file.Findings[i]
		if f.Fix != nil && f.Fix.Safety == rules.Safe && f.Fix.Range.Start.Offset >= safeEnd {
			safe, safeEnd = append(safe, textEdit{rangeOf(f.Fix.Range), f.Fix.Text}), f.Fix.Range.End.Offset
		}
		if f.Range.Start.Offset > end || f.Range.End.Offset < start {
			continue
		}
		if f.Fix != nil {
			action := newAction(d, quickFix, f.Fix.Title, textEdit{rangeOf(f.Fix.Range), f.Fix.Text})
			if f.Fix.File != d.text.Name {
				action.Edit.Changes = map[string][]textEdit{uriOf(f.Fix.File): action.Edit.Changes[d.uri]}
			}
			action.Diagnostics, action.IsPreferred = []diagnostic{toDiagnostic(d, f)}, f.Fix.Safety == rules.Safe
			actions = append(actions, action)
		}
		if edit := ignoreEdit(file, f); edit != nil {
			title := fmt.Sprintf("Ignore %s for %s", f.Rule, words.Quote(f.Key))
			if !slices.ContainsFunc(ignores, func(a codeAction) bool { return a.Title == title }) {
				ignores = append(ignores, newAction(d, quickFix, title, textEdit{rangeOfSpan(d.text, edit.Span), edit.Text}))
			}
		}
	}
	actions = append(actions, ignores...)
	if safe != nil {
		actions = append(actions, newAction(d, fixAll, "Apply dgx-lint's safe fixes", safe...))
	}
	return slices.DeleteFunc(actions, func(a codeAction) bool {
		return len(p.Context.Only) > 0 && !slices.ContainsFunc(p.Context.Only, func(kind string) bool { return strings.HasPrefix(a.Kind, kind) })
	})
}

func newAction(d *document, kind, title string, edits ...textEdit) codeAction {
	action := codeAction{Title: words.Printable(title), Kind: kind}
	action.Edit.Changes = map[string][]textEdit{d.uri: edits}
	return action
}

// ignoreEdit suppresses a finding's rule for its key. An error is to be mended, so it gets no such offer.
func ignoreEdit(file *check.File, f *rules.Finding) *source.Edit {
	k := file.Keys.Lookup(f.Key)
	if file.Code != nil && k != nil {
		k = cmp.Or(keyWrittenAt(file, f.Range.Start.Offset), k) // Code may have one locator twice.
	}
	if k == nil || f.Severity == rules.Error || f.Rule == "unused-ignore" {
		return nil
	}
	return file.Sites[k.Index].Ignore(f.Rule)
}
