package rules

import (
	"fmt"
	"iter"
	"sync"

	"github.com/dgx-lint/dgx-lint/internal/base/source"
	"github.com/dgx-lint/dgx-lint/internal/base/words"
	"github.com/dgx-lint/dgx-lint/internal/evidence"
	"github.com/dgx-lint/dgx-lint/internal/finding"
	"github.com/dgx-lint/dgx-lint/internal/jsonfile/jsondoc"
	"github.com/dgx-lint/dgx-lint/internal/jsonfile/spelling"
	"github.com/dgx-lint/dgx-lint/internal/jsonfile/validate"
	"github.com/dgx-lint/dgx-lint/internal/lint"
	"github.com/dgx-lint/dgx-lint/internal/locator/brittle"
	"github.com/dgx-lint/dgx-lint/internal/locator/compile"
	"github.com/dgx-lint/dgx-lint/internal/web/css"
	"github.com/dgx-lint/dgx-lint/internal/web/xpath"
	"github.com/dgx-lint/dgx-lint/schema"
)

// pass is one run of the rules on one file.
type pass struct {
	lint.Input
	// rule is the one that is running.
	rule     *Rule
	keys     []*key
	byName   map[string]*key
	problems func() []validate.Problem
	faults   []draft
}

// key is a definition with its place in the file.
type key struct {
	*schema.Definition
	node  *jsondoc.Value
	tries []try
	// scope is nil if the key has no scopeKey or an unknown one. inner has the keys that this one scopes.
	scope *key
	inner []*key
}

// try is a strategy with its place in the file, and what its text tells.
type try struct {
	*schema.Strategy
	brittle.Analysis
	CSS   *css.Selector
	XPath *xpath.Expr
	key   *key
	index int
	node  *jsondoc.Value
	// search is the same for valid strategies that search alike.
	search string
}

func newPass(in lint.Input) *pass {
	p := &pass{Input: in}
	for _, fault := range in.Faults {
		p.faults = append(p.faults, draft{Fault: fault})
	}
	p.problems = sync.OnceValue(func() []validate.Problem { return validate.Check(schema.JSONSchema(in.Kind), in.Document.Root) })
	if in.Map == nil {
		return p
	}
	p.byName = make(map[string]*key, len(in.Map.Definitions))
	for _, d := range in.Map.Definitions {
		node := in.Document.Root.Get(d.Key)
		if fatal := in.Document.Fatal(); fatal != nil && node.Span().End >= fatal.Span.Start {
			break
		}
		k := newKey(d, node)
		p.keys, p.byName[d.Key] = append(p.keys, k), k
	}
	for _, k := range p.keys {
		if k.ScopeKey != nil && p.byName[*k.ScopeKey] != nil {
			k.scope = p.byName[*k.ScopeKey]
			k.scope.inner = append(k.scope.inner, k)
		}
	}
	return p
}

func newKey(d *schema.Definition, node *jsondoc.Value) *key {
	k := &key{Definition: d, node: node, tries: make([]try, len(d.Tries))}
	for i := range d.Tries {
		t, l := &k.tries[i], compile.Strategy(&d.Tries[i], nil)
		*t = try{Strategy: &d.Tries[i], Analysis: brittle.Analyze(l), key: k, index: i, node: node.Get("tries").Items[i]}
		if t.Valid {
			t.CSS, t.XPath = l.Links[0].CSS, l.Links[0].XPath
		}
		t.search = searchOf(t.Strategy, t.CSS)
	}
	return k
}

func (p *pass) canRun(r *Rule) bool {
	wellFormed := p.Document.Fatal() == nil
	switch r.needs {
	case someKeys:
		return p.Map != nil
	case wellFormedFile:
		return wellFormed
	case wholeMap:
		return wellFormed && p.Map != nil
	case pages, livePages:
		return wellFormed && p.Evidence != nil
	}
	return r.needs == anyFile
}

// report adds a fault of the running rule, which the caller may add to until it reports the next.
func (p *pass) report(at *jsondoc.Value, span source.Span, format string, args ...any) *draft {
	p.faults = append(p.faults, draft{Fault: lint.Fault{Rule: p.rule.ID, At: at, Span: span, Message: fmt.Sprintf(format, args...)}})
	return &p.faults[len(p.faults)-1]
}

// reportKey reports a key's name. The message continues from that name.
func (p *pass) reportKey(k *key, format string, args ...any) *draft {
	return p.report(k.node, k.node.NameSpan(), "%s %s", k, fmt.Sprintf(format, args...))
}

// reportTry reports a whole strategy. The message continues from its key's name.
func (p *pass) reportTry(t *try, format string, args ...any) *draft {
	fault := p.report(t.node, t.node.Span(), "%s %s", t.key, fmt.Sprintf(format, args...))
	fault.Subject = t.search
	return fault
}

// reportPart is reportTry for the bytes start to end of one of the strategy's strings.
func (p *pass) reportPart(t *try, field *jsondoc.Value, start, end int, format string, args ...any) *draft {
	fault := p.reportTry(t, format, args...)
	if fault.At, fault.Span = field, p.Document.Inside(field, start, end); field.Text == "" {
		fault.Span = field.Span()
	}
	return fault
}

// reportFlaw is reportPart for a flaw, and asks for a sturdy strategy to replace the brittle one.
func (p *pass) reportFlaw(t *try, flaw *brittle.Flaw, format string, args ...any) *draft {
	field := t.query()
	if flaw.At.Field != "" {
		field = t.node.Get("value")
	}
	fault := p.reportPart(t, field, flaw.Start, flaw.End, format, args...)
	if !t.isMeantForMany() {
		fault.fix = &proposal{safety: finding.Unsafe, replacement: &evidence.Replacement{Definition: t.key.Definition, Index: t.index}}
	}
	return fault
}

// related points at another place in the same file.
func (p *pass) related(span source.Span, message string) finding.Related {
	return finding.Related{File: p.Document.File.Name, Range: rangeOf(p.Document.File, span), Message: message}
}

// tries yields every strategy that fits the schema.
func (p *pass) tries() iter.Seq[*try] {
	return func(yield func(*try) bool) {
		for _, k := range p.keys {
			for i := range k.tries {
				if t := &k.tries[i]; t.Strategy.Err == nil && !yield(t) {
					return
				}
			}
		}
	}
}

func (k *key) String() string { return words.Quote(k.Key) }

func (t *try) String() string { return words.Shorten(t.Strategy.String(), 120) }

// query returns the strategy's required field.
func (t *try) query() *jsondoc.Value { return spelling.Query(t.node) }
