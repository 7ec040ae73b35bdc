package eval

import (
	"strings"

	"github.com/dgx-lint/dgx-lint/internal/extract/syntax"
)

// noteAllowedMiss knows the calls that pass, or may pass, when the locators in their arguments find nothing.
func (e *Evaluator) noteAllowedMiss(x expression) {
	switch methodName(x) {
	case "addLocatorHandler", "removeLocatorHandler", "waitForElementToBeRemoved", "untilNot", "noneOf", "anyOf",
		"assertThrows", "assertRaises", "throws", "rejects":
	case "not", "or":
		if x.Receiver() != nil && x.Receiver().Text != "ExpectedConditions" {
			return
		}
	case "expect":
		if matcher := x.Parent.Text; matcher != "rejects" && !strings.HasPrefix(matcher, "toThrow") {
			return
		}
	case "setMask":
		e.useAllIn(x, maskUse)
		return
	case "catch":
		// The locator is the subject of the call that may fail, or is made by it.
		e.useIfLocator(e.eval(x.with(x.Receiver())), Use{miss: true})
		e.useIfLocator(e.eval(x.with(x.Receiver().Receiver())), Use{miss: true})
		return
	default:
		return
	}
	e.useAllIn(x, Use{miss: true})
}

// maskUse is that of what a screenshot paints over.
var maskUse = Use{several: true, miss: true}

// useAllIn notes a use of every locator that a call's arguments or a property's value mention, also by a list's name.
func (e *Evaluator) useAllIn(x expression, use Use) {
	parts := x.Items
	if x.Kind == syntax.Property {
		parts = []*syntax.Node{x.X}
	}
	for _, part := range parts {
		part.Walk(func(n *syntax.Node) bool {
			known := e.eval(x.with(n))
			e.useIfLocator(known, use)
			if list, ok := known.(literal); ok && list.Kind == syntax.Array {
				for _, item := range list.Items {
					e.useIfLocator(e.eval(list.with(item)), use)
				}
			}
			return true
		})
	}
}

func (e *Evaluator) useIfLocator(v value, use Use) {
	switch known := v.(type) {
	case *chain:
		e.use(known, use)
	case passed:
		e.use(known.locator, use)
	}
}
