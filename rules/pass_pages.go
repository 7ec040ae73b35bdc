package rules

import (
	"iter"
	"slices"

	"github.com/dgx-lint/dgx-lint/internal/base/words"
	"github.com/dgx-lint/dgx-lint/internal/evidence"
	"github.com/dgx-lint/dgx-lint/internal/keys/keyset"
	"github.com/dgx-lint/dgx-lint/internal/keys/site"
)

// judged returns the outcomes on which a key is judged.
func (p *pass) judged(k *key) []*evidence.Outcome {
	if p.Evidence == nil {
		return nil
	}
	return p.Evidence.Judged[k.Key]
}

// where yields each key with each of its judged outcomes that passes a test.
func (p *pass) where(test func(*evidence.Outcome) bool) iter.Seq2[*key, *evidence.Outcome] {
	return func(yield func(*key, *evidence.Outcome) bool) {
		for _, k := range p.keys {
			for _, o := range p.judged(k) {
				if test(o) && !yield(k, o) {
					return
				}
			}
		}
	}
}

// outcomes yields those that are certain. The others are left to uncertain-match.
func (p *pass) outcomes() iter.Seq2[*key, *evidence.Outcome] {
	return p.where(func(o *evidence.Outcome) bool { return o.Uncertain == "" })
}

// hits yields the outcomes in which a key has the element that it is meant to.
func (p *pass) hits() iter.Seq2[*key, *evidence.Outcome] { return p.where(isHit) }

func isHit(o *evidence.Outcome) bool {
	return o.Index >= 0 && o.Uncertain == "" && o.Doubt == nil && o.InBrowser == nil && o.Key.Miss != keyset.Absent
}

// on ties a fault to the page of an outcome. The page of a key that is not
// bound may change while the fault stays, so it is no part of the fingerprint.
func (f *fault) on(o *evidence.Outcome) *fault {
	f.page = o.Page
	if o.Bound {
		f.boundTo = "\x00" + o.Page
	}
	return f
}

// explain adds the reason for a miss, if one was found.
func (f *fault) explain(clue evidence.Clue) {
	if clue.Reason != "" {
		f.Message += ": " + clue.Reason
	}
	f.show("nearest: ", clue.Nearest)
	f.show("inside ", clue.Cause)
	if clue.Help != "" {
		f.Help = clue.Help
	}
}

// missed reports whether a locator ran and surely matched nothing. One that could not run has a finding of its own.
func missed(t *try, o *evidence.Outcome) bool {
	a := o.Attempts[t.index]
	return t.Valid && a.Err == nil && a.Count == 0 && a.Uncertain == "" && !a.Excused
}

// listInner adds the keys that cannot be resolved since their scopes, given here, cannot.
func (f *fault) listInner(scopes ...*key) {
	seen := make(map[*key]bool, len(scopes))
	for _, k := range scopes {
		seen[k] = true
	}
	var names []string
	for queue := slices.Clone(scopes); len(queue) > 0; queue = queue[1:] {
		for _, k := range queue[0].inner {
			if !seen[k] {
				queue = append(queue, k)
				names, f.sharers = append(names, k.Name), append(f.sharers, k)
			}
		}
	}
	if names != nil {
		f.Message += "; this also blocks " + words.Some(names, 10)
	}
}

// isUnplaced reports whether an outcome is that of a locator in code, which nothing ties to this page or any other.
func (p *pass) isUnplaced(o *evidence.Outcome) bool {
	return p.File.Kind == site.Code && !o.Bound && !p.File.IsPlaced
}
