package eval

import (
	"cmp"
	"slices"
	"strings"

	"github.com/dgx-lint/dgx-lint/internal/base/memo"
	"github.com/dgx-lint/dgx-lint/internal/base/words"
	"github.com/dgx-lint/dgx-lint/internal/extract/syntax"
	"github.com/dgx-lint/dgx-lint/internal/locator"
)

// isWebElement reports whether a name is an element and not the driver: by its type, or as each of a search's matches.
func (e *Evaluator) isWebElement(x expression) bool {
	variable := x.frame.file.Lookup(x.Node, x.Text)
	if x.Kind != syntax.Name || variable == nil {
		return false
	}
	if strings.HasSuffix(variable.Type, "WebElement") {
		return true
	}
	write := variable.WriteFor(x.Node)
	return write != nil && e.chainOf(x.with(listWalkedBy(write)), locator.Selenium).hasSearch()
}

// listWalkedBy returns the list whose items a loop, a comprehension or a callback gives to a target, or nil.
func listWalkedBy(target *syntax.Node) *syntax.Node {
	holder, outer := target.Parent, target.Parent.Parent
	switch {
	case holder.Kind == syntax.Function && outer.Text == "for":
		return holder.X.Item(0)
	case holder.Kind == syntax.Function && outer.Receiver().Callee() == "stream":
		return outer.Receiver().Receiver()
	case holder.Kind == syntax.Function && holder.Item(0) == target:
		return outer.Receiver()
	case outer.Kind != syntax.Loop || len(holder.Items) > 0:
		return nil
	}
	// The header is the target and the list, in either order.
	switch slices.Index(outer.Items, holder) {
	case 0:
		if list := outer.Item(1); list.Is(syntax.Other) {
			return list.Item(0)
		}
		return outer.Item(1)
	case 1:
		return outer.Item(0)
	}
	return nil
}

// isInFrame reports whether the function of an expression has switched the driver to a frame before it, and not back.
func (e *Evaluator) isInFrame(x expression) bool {
	file := x.frame.file
	if !memo.Get(&e.switches, file.Path, func() bool { return words.ContainsAny(file.Source.Text, "witchTo", "witch_to") }) {
		return false
	}
	depth := 0
	cmp.Or(x.Enclosing(syntax.Function), file.Root).Walk(func(n *syntax.Node) bool {
		if n.Kind != syntax.Call || n.Span.End > x.Span.Start {
			return n.Span.Start <= x.Span.Start
		}
		switch strings.TrimPrefix(strings.ToLower(methodName(x.with(n))), "switchto") {
		case "frame", "frametobeavailableandswitchtoit", "abletoswitchtoframe":
			depth++
		case "parentframe":
			depth--
		case "defaultcontent", "window":
			depth = 0
		}
		return true
	})
	return depth > 0
}
