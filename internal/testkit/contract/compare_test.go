package contract

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/dgx-lint/dgx-lint/internal/locator/bridge"
	"github.com/dgx-lint/dgx-lint/internal/testkit/browsertest"
	"github.com/dgx-lint/dgx-lint/internal/web/style"
	"github.com/dgx-lint/dgx-lint/resolve"
	"github.com/dgx-lint/dgx-lint/schema"
	"github.com/dgx-lint/dgx-lint/snapshots"
)

// trial is a page and the queries to ask about it.
type trial struct {
	name    string
	request browsertest.Request
	page    *snapshots.Page
}

func load(t *testing.T, source browsertest.Page) *snapshots.Page {
	t.Helper()
	path := source.Path
	if path == "" {
		path = filepath.Join(t.TempDir(), "index.html")
		write(t, path, source.HTML)
		for name, text := range source.Files {
			write(t, filepath.Join(filepath.Dir(path), name), text)
		}
	}
	page, err := snapshots.Load(path, snapshots.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return page
}

func write(t *testing.T, path, text string) {
	t.Helper()
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
}

// tally counts the queries that were compared, those that matched something, and those that differed.
type tally struct{ queries, matching, different int }

// compare fails the test for each trial with a query or a style that Playwright sees differently.
func (n *tally) compare(t *testing.T, trials []trial) {
	t.Helper()
	var requests []browsertest.Request
	for _, tr := range trials {
		requests = append(requests, tr.request)
	}
	for i, answer := range browsertest.Oracle[answer](t, "inspect", requests) {
		tr := trials[i]
		if differences := append(n.queryDifferences(t, tr, answer.Results), styleDifferences(tr.page, answer.Styles)...); differences != nil {
			source := tr.request.Page
			t.Errorf("%s\n%s\npage: %s%s\nfiles: %v", tr.name, strings.Join(differences, "\n"), source.Path, source.HTML, source.Files)
		}
	}
}

type answer struct {
	Results []browsertest.Result
	// Styles has, for each element of the top document and its open shadow roots, what spell gives.
	Styles []string
}

func (n *tally) queryDifferences(t *testing.T, tr trial, theirs []browsertest.Result) (differences []string) {
	t.Helper()
	selectors, err := schema.ParseMap(tr.name, tr.request.Map)
	if err != nil {
		t.Fatal(err)
	}
	resolver := resolve.New(selectors, tr.page)
	for _, want := range theirs {
		result := resolver.Key(want.Key, nil)
		for i, got := range result.Attempts {
			if n.queries++; got.Count > 0 {
				n.matching++
			}
			if difference := differ(got, want.Attempts[i]); difference != "" {
				n.different++
				strategy, _ := json.Marshal(got.Strategy)
				differences = append(differences, fmt.Sprintf("%s: %s under %v\n%s", want.Key, strategy, result.Scope, difference))
			}
		}
	}
	return differences
}

func differ(got resolve.Attempt, want browsertest.Attempt) string {
	var paths []string
	for _, element := range got.Matches {
		paths = append(paths, element.Path())
	}
	// Playwright rejects most faults only once an element reaches that part of a locator.
	if got.Err != nil && want.Type == schema.Playwright && want.Count == 0 {
		return ""
	}
	if got.Count == want.Count && slices.Equal(paths, want.Paths) && (got.Err != nil) == (want.Error != "") {
		return ""
	}
	return fmt.Sprintf("  dgx-lint:   %d %v %v\n  Playwright: %d %v %s", got.Count, paths, got.Err, want.Count, want.Paths, want.Error)
}

func styleDifferences(page *snapshots.Page, theirs []string) []string {
	model := bridge.Page(page)
	elements := slices.Collect(model.DOM().Top().Root.Composed())
	if len(elements) != len(theirs) {
		return []string{fmt.Sprintf("the page has %d elements, and %d in the browser", len(elements), len(theirs))}
	}
	for i, n := range elements {
		styles := model.Styles()
		if ours := spell(styles.Of(n), styles.OfPseudo(n, style.Before), styles.OfPseudo(n, style.After)); ours != theirs[i] {
			return []string{fmt.Sprintf("the styles of %s, ::before and ::after\n  dgx-lint:   %s\n  Playwright: %s", n.Path(), ours, theirs[i])}
		}
	}
	return nil
}

func spell(styles ...style.Computed) string {
	var parts []string
	for _, s := range styles {
		parts = append(parts, strings.Join([]string{s.Display, s.Visibility, s.ContentVisibility, s.Content}, ", "))
	}
	return strings.Join(parts, "; ")
}
