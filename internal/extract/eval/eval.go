package eval

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/dgx-lint/dgx-lint/internal/base/memo"
	"github.com/dgx-lint/dgx-lint/internal/extract/module"
	"github.com/dgx-lint/dgx-lint/internal/extract/syntax"
	"github.com/dgx-lint/dgx-lint/internal/locator/call"
)

// What one expression may cost. Past either limit its value is unknown, which also ends circular definitions.
const (
	maxDepth = 150
	maxSteps = 20_000
)

// Evaluator finds the locators of the files of one run. It is for one goroutine.
type Evaluator struct {
	loader   *module.Loader
	uses     map[origin]*Use
	used     map[scope]bool
	settings map[setIn]Settings
	// importedCommands has the commands that each file's own imports add to Cypress.
	importedCommands map[string]*commands
	// known has the values of nodes outside any followed call, for the file in hand and its imports.
	known   map[*syntax.Node]value
	aliases map[*module.File]map[string][]*syntax.Node
	opened  map[nameIn]value
	// switches tells which files may switch a driver to a frame. It goes by their paths, so that it keeps no tree in memory.
	switches map[string]bool
	// reached has the files that each one imports, also through others.
	reached map[string][]string
	// barrels has the names in the modules that an index file opens whole.
	barrels map[string]*module.Index
	// These have an answer for each name of a function.
	purposes       map[string]purposeOfName
	takesSelectors map[string]bool
	// parameterUses has the calls in each helper that its arguments may reach.
	parameterUses map[*syntax.Node][]*syntax.Node
	// circular has each write of a field that is being read, with its object. It is true once that needs itself.
	circular map[[2]*syntax.Node]bool

	depth, steps int
}

// New returns an Evaluator that follows imports through a loader.
func New(loader *module.Loader) *Evaluator {
	return &Evaluator{loader: loader, known: map[*syntax.Node]value{}, circular: map[[2]*syntax.Node]bool{}}
}

// enter counts a step, and reports whether it is within the limits. Call leave either way.
func (e *Evaluator) enter() bool {
	if e.depth == 0 {
		e.steps = 0
	}
	e.depth++
	e.steps++
	return e.depth <= maxDepth && e.steps <= maxSteps
}

func (e *Evaluator) leave() { e.depth-- }

func (e *Evaluator) eval(x expression) value {
	defer e.leave()
	if !e.enter() || x.Node == nil {
		return nil
	}
	if x.frame.outer != nil {
		return memo.Get(&x.frame.known, x.Node, func() value { return e.compute(x) })
	}
	v, done := e.known[x.Node]
	if !done {
		e.known[x.Node] = nil
		v = e.compute(x)
		e.known[x.Node] = v
	}
	return v
}

// constantOf returns the string, number or the like that an expression is. Its Kind is Unknown if it is none.
func (e *Evaluator) constantOf(x expression) call.Value {
	known, _ := e.eval(x).(constant)
	return known.Value
}

func (e *Evaluator) compute(x expression) value {
	if known := e.read(x); known != nil {
		return known
	}
	switch x.Kind {
	case syntax.String, syntax.Number, syntax.Keyword, syntax.Regexp:
		return literalValue(x)
	case syntax.Concat:
		return e.concat(x)
	case syntax.Name:
		return unlessCalled(x.Node, e.name(x))
	case syntax.This:
		return e.this(x)
	case syntax.Super:
		if class := x.Enclosing(syntax.Class); class != nil {
			return e.eval(x.with(class.X))
		}
	case syntax.Member:
		return unlessCalled(x.Node, e.member(e.eval(x.with(x.X)), x.Text))
	case syntax.Index:
		return e.index(x)
	case syntax.Call:
		if result := e.call(x); result != nil {
			return result
		}
		return e.readUnknown(x)
	case syntax.Array, syntax.Object:
		return literal{x}
	case syntax.Function:
		return function{expression: x}
	case syntax.Class:
		return &instance{class: x}
	case syntax.Import:
		return imported{from: x.frame.file, name: x.Text}
	case syntax.Other:
		if x.Text == "%" && len(x.Items) == 2 {
			return e.percentFormat(x)
		}
		if x.Text == "void" {
			return nothing{}
		}
	}
	return nil
}

func (e *Evaluator) member(of value, name string) value {
	defer e.leave()
	if !e.enter() || of == nil {
		return nil
	}
	return of.member(e, name)
}

func (e *Evaluator) index(x expression) value {
	subject := e.eval(x.with(x.X))
	key := e.constantOf(x.with(x.Items[0]))
	if found, ok := subject.(*chain); ok {
		return found.item(key)
	}
	switch key.Kind {
	case call.String:
		return e.member(subject, key.Text.Value)
	case call.Number:
		return e.item(subject, int(key.Number))
	}
	return nil
}

func (e *Evaluator) item(of value, index int) value {
	list, _ := of.(literal)
	if !list.Is(syntax.Array) || index < 0 || slices.ContainsFunc(list.Items, isSpread) {
		return nil
	}
	return e.eval(list.with(list.Item(index)))
}

func isSpread(n *syntax.Node) bool { return n.Kind == syntax.Spread }

func literalValue(x expression) value {
	v := call.Value{At: x.place()}
	switch x.Kind {
	case syntax.String:
		v.Kind, v.Text = call.String, *x.Literal
	case syntax.Regexp:
		end := strings.LastIndexByte(x.Text, '/')
		pattern := v.At
		pattern.Span.Start, pattern.Span.End = x.Span.Start+1, min(x.Span.End, x.Span.Start+end)
		v.Kind, v.Text, v.Flags = call.Regexp, call.Verbatim(x.Text[1:end], pattern), x.Text[end+1:]
	case syntax.Number:
		number, err := strconv.ParseFloat(x.Text, 64)
		if err != nil {
			return nil
		}
		v.Kind, v.Number = call.Number, number
	default:
		if x.Text == "null" {
			return nothing{}
		}
		v.Kind, v.Bool = call.Bool, x.Text == "true"
	}
	return constant{v}
}

func (e *Evaluator) call(x expression) value {
	if made := e.libraryCall(x); made != nil {
		return made
	}
	switch receiver := e.eval(x.with(x.Receiver())).(type) {
	case constant:
		return e.constantMethod(receiver, x)
	case *chain:
		return e.callOn(receiver, methodName(x), x)
	}
	switch callee := e.whole(e.eval(x.with(x.X))).(type) {
	case function:
		return e.invoke(callee, &invocation{expression: x})
	case *instance:
		return &instance{class: callee.class, call: &invocation{expression: x}}
	case method:
		return e.callOn(callee.of, callee.name, x)
	}
	return e.recognise(x, func(f *Framework) recogniser { return f.untraced })
}

// invoke follows a function whose result is one expression.
func (e *Evaluator) invoke(f function, with *invocation) value {
	f.Node = cmp.Or(overloadFor(with, f.overloads), f.Node)
	return e.follow(f, resultOf(f.Node), with)
}

// follow evaluates an expression inside a function, with the arguments of a call.
func (e *Evaluator) follow(f function, inner *syntax.Node, with *invocation) value {
	result := e.eval(expression{Node: inner, frame: f.calledBy(with)})
	if found, ok := result.(*chain); ok && with != nil && found.isFedBy(with) {
		return found.alsoAt(with.expression)
	}
	return result
}

// resultOf returns what a function returns, or nil if it has no return at its top or has several.
func resultOf(function *syntax.Node) *syntax.Node {
	var returns []*syntax.Node
	function.X.Walk(func(n *syntax.Node) bool {
		if n.Kind == syntax.Return {
			returns = append(returns, n)
		}
		return n == function.X || n.Kind == syntax.Block || n.Kind == syntax.Loop
	})
	if len(returns) != 1 || returns[0].Parent != function.X {
		return nil
	}
	return returns[0].X
}

// property returns the value of a Property's expression, and follows it if it is a getter.
func (e *Evaluator) property(x expression, this value) value {
	if x.Kind != syntax.Function {
		return e.eval(x)
	}
	f := function{expression: x, this: this}
	if x.Getter {
		return e.invoke(f, nil)
	}
	return f
}
