package check

import (
	"context"
	"slices"

	"github.com/dgx-lint/dgx-lint/internal/keys/keyset"
	"github.com/dgx-lint/dgx-lint/internal/keys/site"
	"github.com/dgx-lint/dgx-lint/internal/pages"
	"github.com/dgx-lint/dgx-lint/internal/project/config"
	"github.com/dgx-lint/dgx-lint/internal/web/page"
	"github.com/dgx-lint/dgx-lint/rules"
)

// Reader tells a source what the file needs of its pages. With names, only those keys count.
func (f *File) Reader(names []string) pages.Reader {
	r := pages.Reader{Config: f.Config, Pages: f.Pages}
	if f.Kind == site.Map {
		r.Map = f.Keys
	}
	r.IsComplete = func(entry config.Page, p *page.Page) bool {
		expected := slices.DeleteFunc(slices.Clone(f.Keys.Keys), func(k *keyset.Key) bool {
			isUnwanted := len(names) > 0 && !slices.Contains(names, k.Name)
			return isUnwanted || !f.expects(entry, k)
		})
		return !slices.ContainsFunc(f.Resolve(p, expected), f.mayImprove)
	}
	r.Findings = func(ctx context.Context, entry config.Page) []rules.Finding {
		alone := *f
		alone.Pages = []config.Page{entry}
		_ = alone.Check(ctx) // The run reports an error.
		return alone.Findings
	}
	return r
}

func (f *File) expects(entry config.Page, k *keyset.Key) bool {
	if f.Kind == site.Flow || k.MayMiss() || !k.IsKnown() {
		return false
	}
	bindsKey := func(entry config.Page) bool {
		if f.binds == nil {
			return false
		}
		binds := f.binds(entry)
		return binds != nil && binds(k)
	}
	if slices.ContainsFunc(f.Pages, bindsKey) {
		return bindsKey(entry)
	}
	return f.admits == nil || f.admits(f, entry, k)
}

// mayImprove reports whether a key's first valid locator has no match yet, since a fallback that
// has one may have the wrong element. A replayer stops at the first hit of any tier.
func (f *File) mayImprove(r *keyset.Result) bool {
	if f.Kind == site.Recording || r.Key.Either {
		return r.Element == nil
	}
	first := slices.IndexFunc(r.Attempts, func(a keyset.Attempt) bool { return a.Err == nil })
	return first >= 0 && r.Attempts[first].Count == 0
}
