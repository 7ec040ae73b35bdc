// Package spelling knows the names and shapes under which maps and recordings write the same thing.
package spelling

import "github.com/dgx-lint/dgx-lint/internal/jsonfile/jsondoc"

// Of returns the usual name of a strategy type's required field, and the other
// name in use, if any. Both are "" for an unknown type.
func Of(strategyType string) (usual, other string) {
	switch strategyType {
	case "role", "text", "label", "testId", "id", "name":
		return strategyType, ""
	case "dataAttr":
		return "key", "attribute"
	case "css":
		return "css", "selector"
	case "xpath":
		return "xpath", "expression"
	case "playwright":
		return "locator", "selector"
	}
	return "", ""
}

// Query returns the required field of a strategy under either name, or nil.
func Query(strategy *jsondoc.Value) *jsondoc.Value {
	usual, other := Of(strategy.Get("type").Str())
	if usual == "" {
		return nil
	}
	if field := strategy.Get(usual); field != nil || other == "" {
		return field
	}
	return strategy.Get(other)
}
