package rules

import (
	"path"
	"path/filepath"
	"slices"

	"github.com/dgx-lint/dgx-lint/internal/base/source"
	"github.com/dgx-lint/dgx-lint/internal/evidence"
	"github.com/dgx-lint/dgx-lint/internal/keys/site"
	"github.com/dgx-lint/dgx-lint/internal/locator"
	"github.com/dgx-lint/dgx-lint/internal/locator/call"
	"github.com/dgx-lint/dgx-lint/internal/web/page"
)

// dropRepeats leaves one fault for a part that several locators in code share. It stays with the locator that writes it.
func (p *pass) dropRepeats() {
	type written struct {
		rule *Rule
		file *source.File
		span source.Span
	}
	seen := map[written]bool{}
	p.faults = slices.DeleteFunc(p.faults, func(f *fault) bool {
		if !f.isPart || p.File.Kind != site.Code {
			return false
		}
		at := written{rule: f.rule, file: f.at.File, span: f.at.Span}
		if f.at.Inherited || seen[at] {
			return true
		}
		seen[at] = true
		return f.at.File != nil && p.File.IgnoredAt != nil && p.File.IgnoredAt(f.rule.ID, f.at)
	})
}

// isImported reports whether a fault lies in a constant of another file. It is the same fault for each file that imports it.
func (p *pass) isImported(f *fault) bool {
	return f.isPart && f.at.File != nil && p.File.Kind == site.Code
}

// pathOf returns the path, within the project, of the file that a fault lies in.
func (p *pass) pathOf(f *fault) string {
	if !p.isImported(f) {
		return p.Path
	}
	folder, _ := filepath.Abs(filepath.Dir(p.File.Text.Name))
	other, _ := filepath.Abs(f.at.File.Name)
	relative, _ := filepath.Rel(folder, other)
	return path.Join(path.Dir(p.Path), filepath.ToSlash(relative))
}

// askToMend has the site propose what to write for a brittle part.
func (f *fault) askToMend(t *try, mender site.Mender, part call.Place) {
	fix := &proposal{safety: Unsafe}
	fix.replacement = &evidence.Replacement{Key: t.key.Key, Index: t.index, Propose: func(p *page.Page) (locators []*locator.Locator) {
		fix.alternatives = mender.Alternatives(p, part)
		for _, alternative := range fix.alternatives {
			locators = append(locators, alternative.Locator)
		}
		return locators
	}}
	f.fix = fix
}

// mend offers the first of the site's proposals that has been verified.
func (f *fault) mend(verified []*locator.Locator) {
	alternatives := f.fix.alternatives
	f.fix = nil
	for _, alternative := range alternatives {
		if slices.Contains(verified, alternative.Locator) {
			f.offer("Replace with "+alternative.Edit.Text, Unsafe, &alternative.Edit)
			f.Help = "use " + alternative.Edit.Text + ", which finds the same element"
			return
		}
	}
}
