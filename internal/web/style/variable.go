package style

import (
	"strings"

	"github.com/dgx-lint/dgx-lint/internal/base/ascii"
	"github.com/dgx-lint/dgx-lint/internal/web/css"
	"github.com/dgx-lint/dgx-lint/internal/web/css/token"
)

// Variables that double at each step would otherwise fill the memory. A value past a limit is invalid.
const (
	maxValueLength   = 2 << 20 // as in Chromium
	maxVariableDepth = 1024
	// variableSteps is what remembering a variable costs, so that the budget bounds memory too.
	variableSteps = 100
)

type variableKey struct {
	target
	name string
}

// variable is the value of a custom property on one element.
type variable struct {
	text  string
	valid bool
	// depth is the variable's place in the stack, from 1, while it is being computed.
	depth  int
	cyclic bool
}

type variables struct {
	known map[variableKey]*variable
	stack []*variable
	depth int
}

// registration is an @property rule.
type registration struct {
	initial  variable
	inherits bool
}

func isSubstitution(t token.Token) bool {
	return t.IsFunction("var") || t.IsFunction("attr") || t.IsFunction("env")
}

func hasSubstitution(text string) bool {
	for s := (token.Scanner{Text: text}); strings.IndexByte(s.Rest(), '(') >= 0; {
		if isSubstitution(s.Next()) {
			return true
		}
	}
	return false
}

// substitute replaces var(), attr() and env(), and reports whether each of them had a value.
func (c *Cascade) substitute(t target, text string) (string, bool) {
	c.variables.depth++
	defer func() { c.variables.depth-- }()
	if c.variables.depth > maxVariableDepth || !c.budget.Spend(len(text)) {
		return "", false
	}
	var out strings.Builder
	valid := true
	for s := (token.Scanner{Text: text}); s.Pos < len(text); {
		next := s.Next()
		if !isSubstitution(next) {
			out.WriteString(text[next.Start:next.End])
			continue
		}
		// It goes on after a failure, since a later reference may close a cycle.
		value, ok := c.replacement(t, ascii.Lower(next.Value), s.Block(')'))
		valid = valid && ok && out.Len()+len(value) <= maxValueLength && c.budget.Spend(len(value))
		if valid {
			out.WriteString(" " + value + " ")
		}
	}
	return out.String(), valid
}

func (c *Cascade) replacement(t target, function, arguments string) (string, bool) {
	s := token.Scanner{Text: arguments}
	head := token.Scanner{Text: s.Until(",")}
	hasFallback := s.Next().Is(',')
	name := head.NextSolid().Value
	switch function {
	case "var":
		if v := c.variable(t, name); v.valid {
			return v.text, true
		}
	case "attr":
		value, present := t.GetAttribute(name)
		asString := head.Done() || head.PeekSolid().IsIdent("raw-string")
		if asString && (present || !hasFallback) {
			return css.Quote(value), true
		}
		if present {
			return c.substitute(t, value)
		}
	}
	if !hasFallback {
		return "", false
	}
	return c.substitute(t, s.Rest())
}

func (c *Cascade) variable(t target, name string) variable {
	vars, key := &c.variables, variableKey{t, name}
	if v := vars.known[key]; v != nil {
		for i := v.depth; i > 0 && i <= len(vars.stack); i++ {
			vars.stack[i-1].cyclic = true
		}
		return *v
	}
	if !isCustom(name) || !c.budget.Spend(variableSteps) {
		return variable{}
	}
	v := &variable{depth: len(vars.stack) + 1}
	vars.known[key], vars.stack = v, append(vars.stack, v)
	value := c.cascaded(c.collect(nil, t, name), t, onDemand, name)
	vars.stack = vars.stack[:len(vars.stack)-1]

	registered, isRegistered := c.styleOf(t.Tree.Document).registered[name]
	parent, hasParent := t.parent()
	switch unset := value == "" || value == "unset" || value == invalid && isRegistered; {
	case hasParent && !v.cyclic && (value == "inherit" || unset && (!isRegistered || registered.inherits)):
		*v = c.variable(parent, name)
	case v.cyclic || unset || value == invalid || value == "inherit" || value == "initial":
		*v = registered.initial
	default:
		*v = variable{text: value, valid: true}
	}
	return *v
}
