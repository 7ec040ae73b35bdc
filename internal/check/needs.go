package check

import (
	"slices"

	"github.com/dgx-lint/dgx-lint/internal/keys/keyset"
	"github.com/dgx-lint/dgx-lint/internal/keys/site"
	"github.com/dgx-lint/dgx-lint/internal/project/config"
	"github.com/dgx-lint/dgx-lint/internal/web/page"
)

// completeness returns the test of whether a live page has all that the file
// looks for there, and so needs no more time. With names, only those keys count.
func (f *File) completeness(entry config.Page, names []string) func(*page.Page) bool {
	expected := slices.DeleteFunc(slices.Clone(f.Keys.Keys), func(k *keyset.Key) bool {
		return len(names) > 0 && !slices.Contains(names, k.Name) || !f.expects(entry, k)
	})
	return func(p *page.Page) bool { return !slices.ContainsFunc(f.Resolve(p, expected), f.mayImprove) }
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
	if f.Kind == site.Recording || r.Key.Expects(keyset.Either) {
		return r.Element == nil
	}
	first := slices.IndexFunc(r.Attempts, func(a keyset.Attempt) bool { return a.Err == nil })
	return first >= 0 && r.Attempts[first].Count == 0
}
