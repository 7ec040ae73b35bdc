package eval

import (
	"cmp"
	"slices"
	"strings"

	"github.com/dgx-lint/dgx-lint/internal/base/words"
	"github.com/dgx-lint/dgx-lint/internal/extract/module"
	"github.com/dgx-lint/dgx-lint/internal/extract/syntax"
	"github.com/dgx-lint/dgx-lint/internal/locator/call"
)

// Keys returns the keys of a selector map that a file asks a resolver for. It notes all else that may name one.
func (e *Evaluator) Keys(file *module.File, mentioned map[string]bool) (asked []call.Text) {
	top := topOf(file)
	file.Root.Walk(func(n *syntax.Node) bool {
		if n.Kind == syntax.String || n.Kind == syntax.Member {
			mentioned[n.Text] = true
		}
		if key := e.constantOf(top.with(keyIn(n))); key.Kind == call.String {
			asked = append(asked, key.Text)
		}
		return true
	})
	return asked
}

// keyIn returns the key of resolve(map, key) and its kin, of resolver.resolve(key) or of a workflow's step, or else nil.
func keyIn(n *syntax.Node) *syntax.Node {
	switch name := words.CamelCase(n.Callee()); {
	case name == "resolveSelector" && len(n.Items) > 1:
		return n.Items[1]
	case name == "resolveSelector", name == "resolveLogicalKey", name == "resolveKey":
		return n.Item(0)
	case name == "resolve" && isGivenMapAndKey(n):
		return n.Items[1]
	case name == "resolve" && strings.HasSuffix(subjectName(n.Receiver()), "resolver"):
		return cmp.Or(n.Item(0).Field("key"), n.Item(0))
	case n.Kind == syntax.Property && slices.Contains(keyFields, n.Text) && isStep(n.Parent):
		return n.X
	}
	return nil
}

// isGivenMapAndKey tells a resolver's resolve from that of paths, which also takes a variable and a string.
func isGivenMapAndKey(n *syntax.Node) bool {
	if len(n.Items) < 2 || n.Items[0].Is(syntax.String) || subjectName(n.Receiver()) == "path" {
		return false
	}
	first := subjectName(n.Items[0])
	return strings.HasSuffix(first, "map") || strings.HasSuffix(first, "selectors")
}

var keyFields = []string{"key", "scopeKey", "parentKey", "itemKey", "containerKey"}

// isStep knows the steps and conditions of a workflow whose key is a map's. In others it may be one on the keyboard.
func isStep(object *syntax.Node) bool {
	kind := object.Field("kind")
	return kind != nil && slices.Contains([]string{
		"click", "hover", "focus", "blur", "type", "select", "waitFor", "waitText", "waitVisible", "waitHidden",
		"waitForIdle", "scrollIntoView", "scrollUntil", "collectList", "exists", "notExists", "textEquals",
		"textContains", "attrEquals",
	}, kind.Text)
}
