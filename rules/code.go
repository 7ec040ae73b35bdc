package rules

import (
	"path"
	"path/filepath"
	"slices"

	"github.com/dgx-lint/dgx-lint/internal/base/source"
	"github.com/dgx-lint/dgx-lint/internal/keys/site"
)

// dropRepeats leaves one fault for a part that several locators in code share. It stays with the locator that writes it.
func (p *pass) dropRepeats() {
	type written struct {
		rule *Rule
		file *source.File
		span source.Span
	}
	seen, sharers := map[written]bool{}, map[written][]*key{}
	p.faults = slices.DeleteFunc(p.faults, func(f *fault) bool {
		if !f.isPart || p.File.Kind != site.Code {
			return false
		}
		at := written{rule: f.rule, file: f.at.File, span: f.at.Span}
		if f.at.Inherited || seen[at] {
			sharers[at] = append(sharers[at], f.owner)
			return true
		}
		seen[at] = true
		return f.at.File != nil && p.File.IgnoredAt != nil && p.File.IgnoredAt(f.rule.ID, f.at)
	})
	for _, f := range p.faults {
		f.sharers = append(f.sharers, sharers[written{rule: f.rule, file: f.at.File, span: f.at.Span}]...)
	}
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
