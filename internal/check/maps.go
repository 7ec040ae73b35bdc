package check

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/dgx-lint/dgx-lint/internal/base/guess"
	"github.com/dgx-lint/dgx-lint/internal/base/words"
	"github.com/dgx-lint/dgx-lint/internal/evidence"
	"github.com/dgx-lint/dgx-lint/internal/jsonfile/jsondoc"
	"github.com/dgx-lint/dgx-lint/internal/jsonfile/spelling"
	"github.com/dgx-lint/dgx-lint/internal/keys/keyset"
	"github.com/dgx-lint/dgx-lint/internal/keys/predict"
	"github.com/dgx-lint/dgx-lint/internal/keys/site"
	"github.com/dgx-lint/dgx-lint/internal/project/config"
	"github.com/dgx-lint/dgx-lint/internal/sites/jsonsite"
)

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

// isSpoiltMap reports whether a file that is no map may have been meant as one: it is not JSON, or it has lists of strategies under a wrong name or in a wrong form.
func isSpoiltMap(doc *jsondoc.Document) bool {
	return doc.Fatal() != nil || hasStrategies(doc.Root, 0)
}

func hasStrategies(v *jsondoc.Value, depth int) bool {
	// Root, key, list and strategy, and one level more for a map that is wrapped in something.
	const deepest = 4
	isTries := depth > 1 && (v.Name == "tries" || guess.Closest(v.Name, []string{"tries"}) != "" && v.Is(jsondoc.Array))
	// Other tools write {"type": "css", "selector": …} too.
	if query := spelling.Query(v); isTries || query != nil && query.Name != "selector" {
		return true
	}
	return depth < deepest && slices.ContainsFunc(v.Items, func(item *jsondoc.Value) bool { return hasStrategies(item, depth+1) })
}

func (f *File) readMap() (err error) {
	f.File, err = jsonsite.Map(f.Document, cmp.Or(f.checker.Runtime, f.Config.RuntimeOf(f.Document.File.Name)))
	f.binds = bindsByName
	f.examine = func(ctx context.Context, f *File) error {
		if !f.Broken {
			for _, entry := range f.Pages {
				f.noteIdleBindings(entry)
			}
		}
		err := gather(ctx, f)
		f.addProblems(f.Refusals()...)
		return err
	}
	return err
}

// Refusals returns what the map's runtime would refuse in the way that it is written.
func (f *File) Refusals() []site.Problem {
	if f.Keys.Runtime != predict.DGX || f.Broken {
		return nil
	}
	return jsonsite.Refusals(f.Document, func(key string) bool {
		return f.Evidence == nil || !slices.ContainsFunc(f.Evidence.Judged[f.Keys.Lookup(key)], (*evidence.Outcome).HasDisagreement)
	})
}

// bindsByName binds the keys that a page's entry lists by name or by tag.
func bindsByName(entry config.Page) func(*keyset.Key) bool {
	if len(entry.Keys)+len(entry.Tags) == 0 {
		return nil
	}
	return func(k *keyset.Key) bool { return entry.Binds(k.Definition) }
}

// noteIdleBindings names the keys and tags of a page that bind nothing, as after a key is renamed.
func (f *File) noteIdleBindings(page config.Page) {
	if page.Node == nil || len(page.Node.Parent.Parent.Get("files").Items) > 1 || !f.Config.Names(f.Text.Name) {
		return
	}
	note := func(what, text string, alone config.Page) {
		if !slices.ContainsFunc(f.Keys.Keys, bindsByName(alone)) {
			f.Notes = append(f.Notes, fmt.Sprintf("%s: the %s %s of the page %s matches no key of %s",
				f.Config.Path, what, words.Quote(text), words.Quote(page.Name), f.Text.Name))
		}
	}
	for _, pattern := range page.Keys {
		note("key", pattern, config.Page{Keys: []string{pattern}})
	}
	for _, tag := range page.Tags {
		note("tag", tag, config.Page{Tags: []string{tag}})
	}
}
