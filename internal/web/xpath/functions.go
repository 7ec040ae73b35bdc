package xpath

import (
	"fmt"
	"math"
	"strings"

	"github.com/dgx-lint/dgx-lint/internal/base/ascii"
)

type signature struct {
	least, most int
	result      kind
	uses        contextParts
}

func signatureOf(name string) (sig signature, ok bool) {
	switch name {
	case "last":
		return signature{0, 0, numberKind, usesSize}, true
	case "position":
		return signature{0, 0, numberKind, usesPosition}, true
	case "count", "sum", "floor", "ceiling", "round":
		return signature{1, 1, numberKind, 0}, true
	case "number", "string-length":
		return signature{0, 1, numberKind, 0}, true
	case "id":
		return signature{1, 1, nodesKind, usesNode}, true
	case "name", "local-name", "namespace-uri", "string", "normalize-space":
		return signature{0, 1, stringKind, 0}, true
	case "concat":
		return signature{2, math.MaxInt, stringKind, 0}, true
	case "substring-before", "substring-after":
		return signature{2, 2, stringKind, 0}, true
	case "substring":
		return signature{2, 3, stringKind, 0}, true
	case "translate":
		return signature{3, 3, stringKind, 0}, true
	case "contains", "starts-with":
		return signature{2, 2, booleanKind, 0}, true
	case "boolean", "not":
		return signature{1, 1, booleanKind, 0}, true
	case "true", "false":
		return signature{0, 0, booleanKind, 0}, true
	case "lang":
		return signature{1, 1, booleanKind, usesNode}, true
	}
	return signature{}, false
}

func (s signature) arity() string {
	switch {
	case s.most == math.MaxInt:
		return fmt.Sprintf("at least %d arguments", s.least)
	case s.least < s.most:
		return fmt.Sprintf("%d or %d arguments", s.least, s.most)
	case s.least == 1:
		return "1 argument"
	}
	return fmt.Sprintf("%d arguments", s.least)
}

func (e *evaluator) call(c *Call, f focus) value {
	switch c.kind {
	case numberKind:
		return numberValue(e.numberFunction(c, f))
	case stringKind:
		return stringValue(e.stringFunction(c, f))
	case booleanKind:
		return booleanValue(e.booleanFunction(c, f))
	default:
		return value{nodes: e.byID(e.subject(c, f), f)}
	}
}

// subject returns the first argument, for which the context node stands in.
func (e *evaluator) subject(c *Call, f focus) value {
	if len(c.Args) == 0 {
		return value{nodes: e.one(f.item)}
	}
	return e.eval(c.Args[0], f)
}

func (e *evaluator) numberFunction(c *Call, f focus) float64 {
	switch c.Name {
	case "last":
		return float64(f.size)
	case "position":
		return float64(f.position)
	case "count":
		return float64(len(e.nodes(c.Args[0], f)))
	case "string-length":
		return float64(len(codeUnits(e.subjectText(c, f))))
	case "sum":
		var sum float64
		for _, it := range e.subject(c, f).nodes {
			sum += parseNumber(e.textOf(it))
		}
		return sum
	}
	number := e.toNumber(e.subject(c, f))
	switch c.Name {
	case "floor":
		return math.Floor(number)
	case "ceiling":
		return math.Ceil(number)
	case "round":
		return math.Copysign(math.Floor(number+0.5), number)
	}
	return number
}

func (e *evaluator) stringFunction(c *Call, f focus) string {
	switch c.Name {
	case "string":
		return e.subjectText(c, f)
	case "concat":
		var text strings.Builder
		for _, arg := range c.Args {
			text.WriteString(e.string(arg, f))
		}
		return text.String()
	case "name":
		return describeFirst(e.subject(c, f).nodes, item.name)
	case "local-name":
		return describeFirst(e.subject(c, f).nodes, item.localName)
	case "namespace-uri":
		return describeFirst(e.subject(c, f).nodes, item.namespaceURI)
	}
	return e.rewrite(c, f)
}

func describeFirst(set nodeSet, describe func(item) string) string {
	if len(set) == 0 {
		return ""
	}
	return describe(set[0])
}

func (e *evaluator) booleanFunction(c *Call, f focus) bool {
	switch c.Name {
	case "contains":
		return strings.Contains(e.string(c.Args[0], f), e.string(c.Args[1], f))
	case "starts-with":
		return strings.HasPrefix(e.string(c.Args[0], f), e.string(c.Args[1], f))
	case "boolean":
		return e.boolean(c.Args[0], f)
	case "not":
		return !e.boolean(c.Args[0], f)
	case "lang":
		return e.inLanguage(f.item, e.string(c.Args[0], f))
	}
	return c.Name == "true"
}

// inLanguage reads xml:lang, which only SVG and MathML elements can have, and never lang.
func (e *evaluator) inLanguage(it item, language string) bool {
	for n := it.node; n != nil && e.budget.Spend(1+len(n.Attrs)/4); n = n.Parent {
		for _, a := range n.Attrs {
			if a.Namespace == "xml" && a.Key == "lang" {
				return strings.HasPrefix(ascii.Lower(a.Val)+"-", ascii.Lower(language)+"-")
			}
		}
	}
	return false
}

func (e *evaluator) byID(ids value, f focus) nodeSet {
	var found []item
	add := func(list string) {
		for _, id := range fields(list) {
			if n := f.node.Tree.ElementByID(id); e.budget.Spend(1) && n != nil {
				found = append(found, item{node: n})
			}
		}
	}
	if ids.kind != nodesKind {
		add(e.toString(ids))
	}
	for _, it := range ids.nodes {
		add(e.textOf(it))
	}
	return ordered(found)
}
