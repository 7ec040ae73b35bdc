package xpath

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"sync"

	"github.com/antchfx/htmlquery"
	engine "github.com/antchfx/xpath"

	"github.com/dgx-lint/dgx-lint/internal/base/ascii"
	"github.com/dgx-lint/dgx-lint/internal/base/budget"
	"github.com/dgx-lint/dgx-lint/internal/web/dom"
)

// childPath is a path such as /html/body/div[2]/a[@href='/cart'], which htmlquery evaluates.
// Child steps visit each node at most once and in document order, so its answer is right and its work is bounded.
type childPath struct {
	*Path
	compiled func() (*engine.Expr, error)
}

// asChildPath returns nil unless every step of root is a named child with at most one simple predicate.
func asChildPath(root Node) *childPath {
	path, ok := root.(*Path)
	if !ok || path.From != nil || len(path.Steps) == 0 || len(path.Steps) > maxDepth {
		return nil
	}
	steps := make([]string, len(path.Steps))
	for i, s := range path.Steps {
		predicate, ok := simplePredicate(s.Predicates)
		if !ok || s.Deep || s.Axis != Child || s.Test != NameTest || !isSimpleName(s.lowerName) {
			return nil
		}
		steps[i] = s.lowerName + predicate
	}
	compile := func() (*engine.Expr, error) { return engine.Compile("./" + strings.Join(steps, "/")) }
	return &childPath{Path: path, compiled: sync.OnceValues(compile)}
}

// simplePredicate spells no predicate, [2] or [@name='value'] for htmlquery.
func simplePredicate(predicates []Node) (text string, ok bool) {
	if len(predicates) != 1 {
		return "", len(predicates) == 0
	}
	switch p := predicates[0].(type) {
	case *Number:
		return fmt.Sprintf("[%.0f]", p.Value), p.Value == math.Floor(p.Value) && p.Value <= math.MaxInt32
	case *Binary:
		name, isAttribute := attributeName(p.Left)
		literal, isLiteral := p.Right.(*Literal)
		if p.Op == "=" && isAttribute && isLiteral && isSimpleName(name) && !strings.ContainsAny(literal.Value, "'\x00") {
			return "[@" + name + "='" + literal.Value + "']", true
		}
	}
	return "", false
}

func isSimpleName(name string) bool {
	return strings.Trim(name, "abcdefghijklmnopqrstuvwxyz0123456789-") == ""
}

func (p *childPath) start(context *dom.Node) *dom.Node {
	if p.Absolute {
		return context.Tree.Root
	}
	return context
}

// suits reports whether htmlquery takes the path, and the elements that a step can name are ordinary.
// They must also be few, since htmlquery counts its way to each position.
func (p *childPath) suits(context *dom.Node) bool {
	tree := p.start(context).Tree
	unusual := *dom.Derived(tree, unusualNames)
	if slices.ContainsFunc(p.Steps, func(s *Step) bool { return unusual[s.lowerName] || len(tree.ByTag(s.lowerName)) > manyNodes }) {
		return false
	}
	_, err := p.compiled()
	return err == nil
}

type nameSet map[string]bool

func unusualNames(tree *dom.Tree) *nameSet {
	names := nameSet{}
	for _, n := range tree.Elements {
		if !n.IsOrdinary() {
			names[ascii.Lower(n.Name)] = true
		}
	}
	return &names
}

func (p *childPath) selectFrom(context *dom.Node, b *budget.Budget) ([]*dom.Node, error) {
	start := p.start(context)
	if !b.Spend(int(start.End - start.Order)) {
		return nil, b.Err()
	}
	compiled, _ := p.compiled()
	sources := htmlquery.QuerySelectorAll(start.Source, compiled)

	// Both lists are in document order, so one pass pairs them.
	found := make([]*dom.Node, 0, len(sources))
	for _, n := range start.Below(start.Tree.ByTag(p.Steps[len(p.Steps)-1].lowerName)) {
		if len(found) == len(sources) {
			break
		}
		if n.Source == sources[len(found)] {
			found = append(found, n)
		}
	}
	return found, nil
}
