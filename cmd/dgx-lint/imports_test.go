package main

import (
	"os/exec"
	"slices"
	"strings"
	"testing"
)

// TestDataFlowsOneWay looks at all that a package depends on, so that no detour through internal/ passes.
func TestDataFlowsOneWay(t *testing.T) {
	const module = "github.com/dgx-lint/dgx-lint/"
	drivers := []string{"internal/check", "internal/config", "internal/live", "internal/browser", "internal/lsp"}
	forbidden := map[string][]string{
		"schema":    {"snapshots", "resolve", "rules", "report"},
		"snapshots": {"schema", "resolve", "rules", "report"},
		"resolve":   {"rules", "report"},
		"rules":     {"report"},
		"report":    nil,
	}
	for name, toTheRight := range forbidden {
		listed, err := exec.Command("go", "list", "-deps", module+name).Output()
		dependencies := strings.Fields(string(listed))
		if err != nil || !slices.Contains(dependencies, module+name) {
			t.Fatalf("go list %s: %v", name, err)
		}
		for _, other := range append(toTheRight, drivers...) {
			if slices.Contains(dependencies, module+other) {
				t.Errorf("%s depends on %s", name, other)
			}
		}
	}
}
