package rules

import (
	"iter"

	"github.com/dgx-lint/dgx-lint/internal/base/words"
	"github.com/dgx-lint/dgx-lint/internal/evidence"
	"github.com/dgx-lint/dgx-lint/internal/jsonfile/jsondoc"
)

// outcomes yields each key with each outcome on which it is judged.
func (p *pass) outcomes() iter.Seq2[*key, *evidence.Outcome] {
	return func(yield func(*key, *evidence.Outcome) bool) {
		for _, k := range p.keys {
			// Where such a key should search is unknown, and the schema rule has said so.
			if scope := k.node.Get("scopeKey"); scope != nil && scope.Kind != jsondoc.String {
				continue
			}
			for _, o := range p.Evidence.Judged[k.Definition] {
				if !yield(k, o) {
					return
				}
			}
		}
	}
}

// hits is outcomes for those that have an element.
func (p *pass) hits() iter.Seq2[*key, *evidence.Outcome] {
	return func(yield func(*key, *evidence.Outcome) bool) {
		for k, o := range p.outcomes() {
			if o.Index >= 0 && !yield(k, o) {
				return
			}
		}
	}
}

// on ties a fault to the page of an outcome. The page of a key that is not
// bound may change while the fault stays, so it is no part of the fingerprint.
func (f *draft) on(o *evidence.Outcome) *draft {
	if f.Page = o.Page; o.Bound {
		f.Subject += "\x00" + o.Page
	}
	return f
}

// explain adds the reason for a miss, if one was found.
func (f *draft) explain(clue evidence.Clue) {
	if clue.Reason == "" {
		return
	}
	f.Message += ": " + clue.Reason
	f.Show("nearest: ", clue.Nearest)
	f.Show("inside ", clue.Cause)
	if clue.Help != "" {
		f.Help = clue.Help
	}
}

// missed reports whether a strategy ran and matched nothing. One that could not run has a finding of its own.
func missed(t *try, o *evidence.Outcome) bool {
	attempt := o.Attempts[t.index]
	return t.Valid && attempt.Err == nil && attempt.Count == 0
}

// listInner adds the keys that cannot be resolved since their scopes, given here, cannot.
func (f *draft) listInner(scopes ...*key) {
	seen := make(map[*key]bool, len(scopes))
	for _, k := range scopes {
		seen[k] = true
	}
	var names []string
	for queue := scopes[:len(scopes):len(scopes)]; len(queue) > 0; queue = queue[1:] {
		for _, k := range queue[0].inner {
			if !seen[k] {
				queue, names = append(queue, k), append(names, k.Key)
			}
		}
	}
	if names != nil {
		f.Message += "; this also blocks " + words.Some(names, 10)
	}
}
