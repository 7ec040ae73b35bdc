package check

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/dgx-lint/dgx-lint/internal/base/words"
	"github.com/dgx-lint/dgx-lint/internal/evidence"
	"github.com/dgx-lint/dgx-lint/internal/jsonfile/jsondoc"
	"github.com/dgx-lint/dgx-lint/internal/project/config"
	"github.com/dgx-lint/dgx-lint/schema"
	"github.com/dgx-lint/dgx-lint/snapshots"
)

func mapKind() kind {
	return kind{name: "map", clue: `"tries"`, recognizes: isMap, examine: examineMap}
}

func isMap(doc *jsondoc.Document) bool {
	root := doc.Root
	if strings.Contains(root.Get("$schema").Str(), "selector-map") {
		return true
	}
	// Source maps are sometimes named so too.
	if strings.HasSuffix(strings.ToLower(doc.File.Name), ".map.json") && root.Get("mappings") == nil {
		return true
	}
	for definition := range root.Members() {
		// Elsewhere "tries" counts retries, or lists their delays.
		tries := definition.Get("tries")
		if tries.Get("type") != nil || tries.Is(jsondoc.Array) && (len(tries.Items) == 0 || tries.Items[0].Is(jsondoc.Object)) {
			return true
		}
	}
	return false
}

func examineMap(ctx context.Context, f *File) error {
	m, err := schema.MapOf(f.Input.Document)
	if err != nil {
		return err
	}
	f.Input.Map, f.Keys = m, len(m.Definitions)
	if len(f.Pages) == 0 || f.Input.Document.Fatal() != nil {
		return nil
	}
	e := evidence.Gather(m, f.evidencePages(ctx), evidence.Options{Slots: f.checker.slots, Everywhere: f.checker.Everywhere})
	f.Input.Evidence, f.KeysOnPages = e, len(e.Judged)
	f.compareLive(ctx)
	for i, page := range e.Pages {
		f.used(f.Pages[i], page.Notes, page.Err)
		f.noteIdleBindings(f.Pages[i], m)
	}
	for d, outcomes := range e.Judged {
		if i := outcomes[0].Index; i >= 0 {
			// A clone, since the type is a piece of the file's text, and the tally outlives that.
			f.Wins[strings.Clone(d.Tries[i].Type)]++
		}
	}
	return nil
}

// Look resolves one key of a map on every page, and describes all that it matches.
func (f *File) Look(ctx context.Context, d *schema.Definition) *evidence.Evidence {
	alone := schema.NewMap(evidence.WithScopes(f.Input.Map, []*schema.Definition{d})...)
	return evidence.Gather(alone, f.evidencePages(ctx), evidence.Options{Slots: f.checker.slots, Everywhere: true})
}

// heldPages is how many pages a file may keep open while it is checked. With more, it opens them again as it needs them.
const heldPages = 4

func (f *File) evidencePages(ctx context.Context) []evidence.Page {
	pages := make([]evidence.Page, len(f.Pages))
	for i, page := range f.Pages {
		pages[i] = evidence.Page{Name: page.Name, Open: func() (*snapshots.Page, error) { return f.checker.Source.Open(ctx, page) }}
		if len(pages) <= heldPages {
			pages[i].Open = sync.OnceValues(pages[i].Open)
		}
		if len(page.Keys)+len(page.Tags) > 0 {
			pages[i].Binds = page.Binds
		}
	}
	return pages
}

// noteIdleBindings names the keys and tags of a page that bind nothing, as after a key is renamed.
func (f *File) noteIdleBindings(page config.Page, m *schema.Map) {
	if page.Node == nil || len(page.Node.Parent.Parent.Get("files").Items) > 1 || !f.Config.Names(f.Input.Document.File.Name) {
		return
	}
	note := func(what, text string, alone config.Page) {
		if !slices.ContainsFunc(m.Definitions, alone.Binds) {
			f.Notes = append(f.Notes, fmt.Sprintf("%s: the %s %s of the page %s matches no key of %s",
				f.Config.Path, what, words.Quote(text), words.Quote(page.Name), f.Input.Document.File.Name))
		}
	}
	for _, pattern := range page.Keys {
		note("key", pattern, config.Page{Keys: []string{pattern}})
	}
	for _, tag := range page.Tags {
		note("tag", tag, config.Page{Tags: []string{tag}})
	}
}
