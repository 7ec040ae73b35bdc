package rules

import (
	"iter"

	"github.com/dgx-lint/dgx-lint/internal/evidence"
	"github.com/dgx-lint/dgx-lint/internal/jsondoc"
	"github.com/dgx-lint/dgx-lint/internal/words"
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
func (f *Fault) on(o *evidence.Outcome) *Fault {
	if f.Page = o.Page; o.Bound {
		f.Subject += "\x00" + o.Page
	}
	return f
}

// Show adds an element of a page, if there is one, to the related places. The label precedes its markup.
func (f *Fault) Show(label string, e *evidence.Element) {
	if e == nil {
		return
	}
	related := Related{File: e.File, Message: label + e.Markup, Markup: e.Markup}
	if e.Line > 0 {
		related.Range = Range{Position{Line: e.Line, Column: e.Column, Column16: e.Column16}, Position{Line: e.Line, Column: e.Column + e.Length, Column16: e.Column16 + e.Length}}
	} else {
		related.Message += " at " + e.Path
	}
	if r := e.Rendered; r != nil {
		related.Element = &Element{e.Path, r.Role, r.Name, Box(r.Box)}
		related.Message += " (" + related.Element.summary() + ")"
	}
	f.Related = append(f.Related, related)
}

// explain adds the reason for a miss, if one was found.
func (f *Fault) explain(clue evidence.Clue) {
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
func (f *Fault) listInner(scopes ...*key) {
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
