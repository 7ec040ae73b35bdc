package lsp

import (
	"context"
	"os"
	"path/filepath"
	"slices"

	"github.com/dgx-lint/dgx-lint/internal/base/words"
	"github.com/dgx-lint/dgx-lint/internal/check"
	"github.com/dgx-lint/dgx-lint/internal/keys/site"
	"github.com/dgx-lint/dgx-lint/internal/project/baseline"
	"github.com/dgx-lint/dgx-lint/internal/project/config"
	"github.com/dgx-lint/dgx-lint/report"
	"github.com/dgx-lint/dgx-lint/rules"
)

// checked is the check of one version of a document.
type checked struct {
	// file is nil if the document is not ours, or could not be checked.
	file     *check.File
	failures []error
	// causes are the lines of an application's file that break tests.
	causes []rules.Finding
	// stamps has the state of each other file that the check depends on.
	stamps    map[string]stamp
	published bool
}

// stamp is zero for a file that is missing.
type stamp struct{ size, modified int64 }

func stampOf(path string) stamp {
	info, err := os.Stat(path)
	if err != nil {
		return stamp{}
	}
	return stamp{info.Size(), info.ModTime().UnixNano()}
}

func (c *checked) watch(path string) {
	if path != "" {
		c.stamps[path] = stampOf(path)
	}
}

func (c *checked) isOutdated() bool {
	for path, old := range c.stamps {
		if stampOf(path) != old {
			return true
		}
	}
	return false
}

// current returns the check of a document as it is now.
func (s *server) current(ctx context.Context, d *document) *checked {
	if d.checked != nil {
		return d.checked
	}
	c, checker := &checked{stamps: map[string]stamp{}}, check.NewChecker(s.pages, &config.Finder{Path: s.Config})
	checker.SkipsAccepted = true
	checker.Surroundings = s.surroundings
	d.checked = c
	// Stamps come first, so that a change during the check brings another.
	for _, path := range []string{s.Config, config.Find(filepath.Dir(d.text.Name)), config.Find(".")} {
		c.watch(path)
	}
	if project, pages, err := checker.PagesOf(d.text.Name); err == nil {
		c.watch(project.Baseline)
		for _, page := range pages {
			c.watch(page.Snapshot)
		}
	}
	file, err := checker.File(ctx, d.text, d.recognized)
	if err != nil && (d.recognized || check.HasClue(d.text.Text)) {
		c.failures = []error{err}
	}
	if file == nil {
		c.causes = slices.DeleteFunc(report.AtCauses(checker.BrokenBy(d.text)), func(f rules.Finding) bool {
			return config.Absolute(f.File) != config.Absolute(d.text.Name)
		})
	} else {
		d.recognized, c.file, c.failures = true, file, file.Failures
		c.leaveOutAccepted()
		c.bringHome()
		for _, path := range file.Inputs {
			c.watch(path)
		}
		for _, page := range file.Pages {
			c.watch(page.Snapshot)
		}
	}
	return c
}

// bringHome moves a finding that lies in an imported file to the locator that has it, and points from there.
func (c *checked) bringHome() {
	for i := range c.file.Findings {
		f := &c.file.Findings[i]
		if f.File == c.file.Text.Name {
			continue
		}
		f.Related = append(f.Related, rules.Related{File: f.File, Range: f.Range, Message: "written here"})
		f.Range = rules.Range{Start: rules.Position{Line: 1, Column16: 1}, End: rules.Position{Line: 1, Column16: 1}}
		if k := c.file.Keys.Lookup(f.Key); k != nil {
			span := c.file.Sites[k.Index].Whole(site.OfKey).Span
			f.Range = rules.Range{Start: c.position(span.Start), End: c.position(span.End)}
		}
	}
}

func (c *checked) position(offset int) rules.Position {
	at := c.file.Text.Position(offset)
	return rules.Position{Line: at.Line, Column: at.Column, Column16: at.Column16, Offset: offset}
}

func (c *checked) leaveOutAccepted() {
	if c.file.Config.Baseline == "" {
		return
	}
	accepted, err := baseline.Load(c.file.Config.Baseline)
	if err != nil {
		c.failures = append(c.failures, err)
		return
	}
	c.file.Findings, _ = accepted.Filter(c.file.Findings, nil)
}

func (c *checked) diagnostics(d *document) []diagnostic {
	list := []diagnostic{}
	for _, err := range c.failures {
		list = append(list, diagnostic{Severity: severityOf(rules.Error), Source: "dgx-lint", Message: "not fully checked: " + words.Printable(words.Error(err))})
	}
	for i := range c.causes {
		list = append(list, toDiagnostic(d, &c.causes[i]))
	}
	if c.file != nil {
		for i := range c.file.Findings {
			list = append(list, toDiagnostic(d, &c.file.Findings[i]))
		}
	}
	return list
}

// severityOf gives 1 for an error, 2 for a warning and 3 for information.
func severityOf(s rules.Severity) int { return int(rules.Error-s) + 1 }

func toDiagnostic(d *document, f *rules.Finding) diagnostic {
	out := diagnostic{
		Range: rangeOf(f.Range), Severity: severityOf(f.Severity), Source: "dgx-lint",
		Code: f.Rule, CodeDescription: &codeDescription{rules.Lookup(f.Rule).URL()}, Message: words.Printable(f.Message),
	}
	if f.Help != "" {
		out.Message += "\nhelp: " + words.Printable(f.Help)
	}
	for _, related := range f.Related {
		if related.Range.Start.Line > 0 {
			out.Related = append(out.Related, relatedInformation{d.locate(related.File, rangeOf(related.Range)), words.Printable(related.Message)})
		}
	}
	return out
}
