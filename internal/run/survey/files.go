package survey

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/dgx-lint/dgx-lint/internal/base/parallel"
	"github.com/dgx-lint/dgx-lint/internal/base/source"
	"github.com/dgx-lint/dgx-lint/internal/base/words"
	"github.com/dgx-lint/dgx-lint/internal/evidence"
	"github.com/dgx-lint/dgx-lint/internal/extract"
	"github.com/dgx-lint/dgx-lint/internal/keys/keyset"
	"github.com/dgx-lint/dgx-lint/internal/keys/site"
	"github.com/dgx-lint/dgx-lint/internal/locator/call"
	"github.com/dgx-lint/dgx-lint/internal/sites/codesite"
	"github.com/dgx-lint/dgx-lint/internal/web/trace"
)

// File is a source file with the locators that a run used, or for those without a source, a trace.
type File struct {
	*site.File
	Evidence *evidence.Evidence
	// ConfigPath is a file whose project's configuration applies.
	ConfigPath string

	// Code is nil for a trace.
	Code    *extract.File
	queries []*placedQuery
}

// placedQuery is a query, and where its locator is written as far as that is known.
type placedQuery struct {
	*Query
	origin *Origin
	frames []Frame
}

// Files groups the queries by the file in which their locators are written. The queries of one written locator with one value are one key.
func (r *Run) Files(sources *Sources) (files []*File) {
	placed := make([]*placedQuery, len(r.Queries))
	parallel.Each(parallel.Cores(), len(placed), func(_, i int) {
		query := r.Queries[i]
		placed[i] = &placedQuery{Query: query, origin: sources.Find(query.Locator, query.Link, query.Call.Stack), frames: sources.Frames(query.Call.Stack)}
	})
	type identity struct {
		file     *File
		index    int
		selector string
	}
	byName, known := map[string]*File{}, map[identity]*placedQuery{}
	for _, query := range placed {
		code, index := query.home()
		name := query.Trace
		if code != nil {
			name = code.Text.Name
		}
		if byName[name] == nil {
			byName[name] = &File{ConfigPath: filepath.Join(".", filepath.Base(name)), Code: code, File: &site.File{Text: &source.File{Name: name}}}
			files = append(files, byName[name])
		}
		id := identity{file: byName[name], index: index, selector: query.Call.Selector}
		if code == nil {
			id.file = nil
		}
		if earlier := known[id]; earlier != nil {
			earlier.merge(query)
			continue
		}
		known[id] = query
		byName[name].queries = append(byName[name].queries, query)
	}
	files = slices.DeleteFunc(files, func(f *File) bool { return len(f.queries) == 0 })
	for _, f := range files {
		f.fill(r)
	}
	return files
}

// home returns the file that a query belongs to, and the index of its locator there, or less than 0 for a line with only the call.
func (u *placedQuery) home() (*extract.File, int) {
	switch {
	case u.origin != nil:
		return u.origin.File, u.origin.Index
	case len(u.frames) > 0:
		return u.frames[0].File, -u.frames[0].Line
	}
	return nil, 0
}

func (u *placedQuery) isSpelledOut() bool { return u.origin != nil && u.origin.Whole }

func (u *placedQuery) merge(other *placedQuery) {
	pages, failedIn := slices.Concat(u.Pages, other.Pages), slices.Concat(u.failedIn, other.failedIn)
	if other.tellsMoreThan(u.Sighting) {
		*u = *other
	}
	merged := *u.Query
	merged.Pages, merged.failedIn = pages[:min(len(pages), mostPagesOfBrittle)], failedIn
	u.Query = &merged
}

func (f *File) fill(r *Run) {
	var written []site.Site
	if f.Code != nil {
		f.File, f.ConfigPath = codesite.File(f.Code), f.Code.Text.Name
		written = f.Sites
	}
	f.Kind, f.Sites, f.Problems, f.Broken = site.Code, nil, nil, false
	// A run has answered these better, or they need all of a file's locators.
	f.Exempt = []string{"hidden-element", "unused-ignore", "unverified-locator"}
	f.Advice = map[string]string{
		"selector-miss":    "open the trace to see the page: npx playwright show-trace FILE",
		"multiple-matches": "narrow the locator, by a name or by what it is in",
		"unexpected-match": "if that element is not the one meant, narrow the locator; if it is, the application still shows it",
	}
	var keys []*keyset.Key
	var observed []evidence.Observed
	for _, query := range f.queries {
		l := query.Locator
		if query.origin != nil {
			l = query.origin.Placed(l)
		}
		if query.Outcome != nil && !query.isSpelledOut() {
			// A running number in a value is how the code picks its row.
			query.Outcome.Attempts[0].Numbers = nil
		}
		key := keyset.NewKey(l.Strategy.Query, query.expect(), l)
		seen := evidence.Observed{Key: key, Outcome: query.Outcome, Present: !query.awaitsAbsence() || r.mayBePresent(query.Call.Selector)}
		for _, ref := range query.Pages {
			seen.Pages = append(seen.Pages, evidence.Opener{Name: ref.Name, Open: ref.Open})
		}
		keys, observed = append(keys, key), append(observed, seen)
		f.Sites, f.Calls = append(f.Sites, query.site(written)), append(f.Calls, query.call())
	}
	f.Keys = keyset.New(keys)
	f.Evidence = evidence.OfCalls(f.Keys, observed)
}

// TypesText reports whether a line of a test may spell out what it types.
func TypesText(line string) bool {
	return slices.ContainsFunc([]string{"fill(", "type(", "equentially(", "insertText(", "insert_text("}, func(method string) bool {
		return strings.Contains(line, method)
	})
}

func (u *placedQuery) site(written []site.Site) site.Site {
	fixed := site.Fixed{Name: words.Shorten(u.Locator.Strategy.Query, 100)}
	switch {
	case u.isSpelledOut():
		return written[u.origin.Index]
	case u.origin != nil:
		fixed.At = written[u.origin.Index].Whole(site.OfKey)
	case len(u.frames) > 0:
		fixed.At = site.Place{Span: u.frames[0].Span}
	}
	return valueSite{Fixed: fixed, text: u.homeText()}
}

func (u *placedQuery) homeText() *source.File {
	if code, _ := u.home(); code != nil {
		return code.Text
	}
	return nil
}

// valueSite is the site of a locator that the source does not spell out in full.
type valueSite struct {
	site.Fixed
	text *source.File
}

func (s valueSite) Part(_ int, part call.Place) site.Place {
	switch part.File {
	case nil:
		return s.At
	case s.text:
		return site.Place{Span: part.Span}
	}
	return site.Place{File: part.File, Span: part.Span}
}

func (u *placedQuery) call() *site.Call {
	c := &site.Call{Title: u.Call.Title(), Failed: u.Call.Outcome == trace.Failed, Lucky: u.Lucky}
	c.Test = cmp.Or(u.Test, u.Trace)
	c.OtherTests = slices.DeleteFunc(slices.Compact(slices.Sorted(slices.Values(u.failedIn))), func(test string) bool { return test == c.Test })
	c.Cause = u.cause
	c.InLibrary = u.origin == nil && IsMadeByLibrary(&u.Call)
	if !u.isSpelledOut() {
		c.Computed, c.Fresh = true, u.fresh
	}
	if len(u.frames) > 0 {
		c.At = &site.Place{File: u.frames[0].File.Text, Span: u.frames[0].Span}
	} else {
		c.Test += ", call " + u.Call.ID
		if len(u.Call.Stack) > 0 {
			c.Test += fmt.Sprintf(" at %s:%d", u.Call.Stack[0].File, u.Call.Stack[0].Line)
		}
	}
	if u.Repair != nil {
		c.MayHideBug = u.mayHideBug
		c.Repair, c.OnlyRoleWent = u.Repair.Strategy.Query, u.onlyRoleWent
		if u.origin != nil && u.Locator.Err == nil {
			c.Edit = u.origin.Edit(u.Locator, *u.Repair)
		}
	}
	return c
}
