package check

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/dgx-lint/dgx-lint/internal/base/guess"
	"github.com/dgx-lint/dgx-lint/internal/base/parallel"
	"github.com/dgx-lint/dgx-lint/internal/base/source"
	"github.com/dgx-lint/dgx-lint/internal/base/words"
	"github.com/dgx-lint/dgx-lint/internal/extract"
	"github.com/dgx-lint/dgx-lint/internal/extract/language"
	"github.com/dgx-lint/dgx-lint/internal/keys/keyset"
	"github.com/dgx-lint/dgx-lint/internal/keys/site"
	"github.com/dgx-lint/dgx-lint/internal/project/config"
	"github.com/dgx-lint/dgx-lint/internal/sites/codesite"
	"github.com/dgx-lint/dgx-lint/report"
)

// extractCode reads the source files among the jobs together, since one may say what another's locators are for.
func extractCode(configs *config.Finder, jobs []job, edited map[string]*source.File) {
	inputs := make([]extract.Input, len(jobs))
	parallel.Each(parallel.Cores(), len(jobs), func(_, i int) {
		if extract.IsSource(jobs[i].path) {
			inputs[i] = jobs[i].codeInput(configs)
		} else if jobs[i].isPlain {
			jobs[i].noteUnsupported()
		}
	})
	isWanted := func(input extract.Input) bool { return input.Text != nil }
	files := extract.Read(slices.DeleteFunc(slices.Clone(inputs), func(input extract.Input) bool { return !isWanted(input) }), edited)
	for i := range jobs {
		if isWanted(inputs[i]) {
			jobs[i].code, files = files[0], files[1:]
		}
	}
}

// codeInput returns an input without a text for a file that is passed over or fails. Such a job has been read.
func (j *job) codeInput(configs *config.Finder) extract.Input {
	project, err := configs.For(j.path)
	if err == nil {
		err = j.load()
	}
	if _, overLimit := errors.AsType[*source.LimitError](err); overLimit && !j.named {
		j.notes, err = []string{words.Error(err) + ", so it is not checked"}, nil
		j.leaveUnread("it is too large")
	}
	text := cmp.Or(j.text, &source.File{})
	if mayBeMeant := j.named || language.IsTest(j.path) || isPageObject(text); mayBeMeant && err == nil && extract.IsGenerated(text) {
		j.leaveUnread("it is minified or generated")
		if j.named {
			err = fmt.Errorf("%s: not checked, since %s", j.path, j.unread.Reason)
		}
	}
	if err != nil || extract.IsGenerated(text) || !j.named && !extract.MayHaveLocators(text) {
		j.isRead, j.text, j.err = true, nil, err
		return extract.Input{}
	}
	return extract.Input{Text: text, TestIDAttribute: project.TestIDAttribute(j.path)}
}

// isPageObject goes by what a file imports at its top, which a bundle does not.
func isPageObject(text *source.File) bool {
	const imports = 1024
	return words.ContainsAny(text.Text[:min(len(text.Text), imports)], "@playwright/test", "from playwright", "selenium")
}

func (j *job) leaveUnread(reason string) {
	j.unread = &report.Unread{File: filepath.ToSlash(j.path), Reason: reason}
}

// noteUnsupported names the framework of a test in a language that is not read. All its files share one note.
func (j *job) noteUnsupported() {
	if j.isRead = true; j.load() != nil {
		return // It is not known to be a test at all.
	}
	if framework := extract.UnsupportedIn(j.text); framework != "" {
		j.leaveUnread("it uses " + framework)
		j.notes = []string{"tests that use " + framework + " are not read"}
	}
}

// ReadCode returns the locators of the source files among some paths, or with none, of the project.
// Its notes say which files it had to pass over.
func ReadCode(configs *config.Finder, paths []string) (files []*extract.File, notes []string, err error) {
	selected, err := selectTargets(configs, Options{Paths: paths, Source: true})
	if err != nil {
		return nil, nil, err
	}
	var jobs []job
	for _, t := range selected.targets {
		if extract.IsSource(t.path) {
			jobs = append(jobs, job{target: t})
		} else if t.given {
			return nil, nil, fmt.Errorf("%s: not %s", t.path, language.Names())
		}
	}
	extractCode(configs, jobs, nil)
	for _, j := range jobs {
		err, notes = errors.Join(err, j.err), append(notes, j.notes...)
		if j.code != nil {
			files = append(files, j.code)
		}
	}
	return files, notes, err
}

// readLoneCode is Read for a source file.
func (c *Checker) readLoneCode(text *source.File, project *config.Config, named bool) (*File, error) {
	if !named && (!extract.MayHaveLocators(text) || extract.IsGenerated(text) || project.Ignores(text.Name)) {
		return nil, nil
	}
	input := extract.Input{Text: text, TestIDAttribute: project.TestIDAttribute(text.Name)}
	return c.codeFile(extract.Read([]extract.Input{input}, nil)[0], named)
}

// codeFile returns nil for a file that has nothing to check and is not named.
func (c *Checker) codeFile(code *extract.File, named bool) (*File, error) {
	if !named && code.Err == nil && len(code.Locators)+len(code.Comments) == 0 {
		return nil, nil
	}
	project, entries, err := c.PagesOf(code.Text.Name)
	if err != nil {
		return nil, err
	}
	f := &File{File: codesite.File(code), Code: code, Config: project, Pages: entries, checker: c}
	f.IsPlaced = len(c.Given) > 0
	if err := f.bindComments(); err != nil || f.IsPlaced {
		return f, err
	}
	return f, f.bindAsTraced()
}

// bindComments binds each locator to the page that the nearest comment above it names, in a block around it.
func (f *File) bindComments() error {
	bound := map[*keyset.Key]string{}
	for _, comment := range f.Code.Comments {
		if !comment.NamesPage() {
			continue
		}
		entry, err := f.commentedPage(comment)
		if err != nil {
			return err
		}
		for i, l := range f.Code.Locators {
			if comment.Covers.Contains(l.At.Span.Start) {
				bound[f.Keys.Keys[i]] = entry
			}
		}
	}
	f.binds = func(entry config.Page) func(*keyset.Key) bool {
		byName := bindsByName(entry)
		return func(k *keyset.Key) bool {
			if name, commented := bound[k]; commented {
				return name == entry.Name
			}
			return byName != nil && byName(k)
		}
	}
	return nil
}

// commentedPage returns the name of the page that a comment means, which it adds to the file's if need be.
// If there is none, it notes that and returns "".
func (f *File) commentedPage(comment extract.Comment) (string, error) {
	name := f.Text.Text[comment.Page.Start:comment.Page.End]
	isMeant := func(entry config.Page) bool {
		return entry.Name == name || entry.Snapshot != "" && (config.Stem(entry.Snapshot) == name || filepath.Base(entry.Snapshot) == name)
	}
	if i := slices.IndexFunc(f.Pages, isMeant); i >= 0 {
		return f.Pages[i].Name, nil
	}
	if f.IsPlaced {
		return "", nil
	}
	if path := f.savedPageNamed(name); path != "" {
		entry := config.Page{Name: filepath.ToSlash(path), Snapshot: path, Root: f.Config.Dir}
		if slices.ContainsFunc(f.Pages, func(known config.Page) bool { return known.Name == entry.Name }) {
			return entry.Name, nil
		}
		pages, err := f.checker.Source.Pages(entry)
		f.Pages = append(f.Pages, pages...)
		return entry.Name, err
	}
	var names []string
	for _, entry := range f.Pages {
		names = append(names, entry.Name, config.Stem(entry.Snapshot))
	}
	f.addProblems(site.Problem{
		Rule:    "lost-binding",
		At:      site.Place{Span: comment.Span},
		Subject: name,
		Message: "there is no page " + words.Quote(name) + ", so a miss would pass",
		Help:    cmp.Or(guess.Help(name, names), "save it in "+config.SnapshotFolder+`/, or list it under "sources" in `+config.FileName),
	})
	return "", nil
}

// savedPageNamed looks in the file's folder and the project's, and in the folder of snapshots in or beside each.
func (f *File) savedPageNamed(name string) string {
	folder := filepath.Dir(f.Text.Name)
	for _, dir := range []string{folder, filepath.Join(folder, ".."), cmp.Or(f.Config.Dir, ".")} {
		for _, stem := range []string{filepath.Join(dir, name), filepath.Join(dir, config.SnapshotFolder, name)} {
			for _, path := range []string{stem, stem + ".html", stem + ".mhtml"} {
				f.sought = append(f.sought, config.Absolute(path))
				if info, err := os.Stat(path); err == nil && info.Mode().IsRegular() && config.IsSnapshot(path) {
					return path
				}
			}
		}
	}
	return ""
}
