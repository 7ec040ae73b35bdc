package flow

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/rogpeppe/go-internal/diff"
)

// Outcome is how a run ended, in the form in which engines are compared: a line for each fact.
type Outcome []string

// OutcomeOf normalises a run's capture, or its failed step, which counts by its code and number alone.
func OutcomeOf(captured Captured, err error) Outcome {
	if failed, ok := errors.AsType[*Error](err); ok {
		return Outcome{fmt.Sprintf("error: %s at step %d", failed.Code, failed.Step)}
	}
	if err != nil {
		return Outcome{"failure: " + err.Error()}
	}
	// Where a click falls on an image depends on layout.
	if result, ok := captured.(*SubmitResult); ok && result.Submitter != nil && result.Submitter.Type != nil && *result.Submitter.Type == "image" {
		prefix, plain := "", *result
		if name := result.Submitter.Name; name != nil && *name != "" {
			prefix = *name + "."
		}
		plain.Entries = slices.Clone(result.Entries)
		for i, entry := range plain.Entries {
			if entry[0] == prefix+"x" || entry[0] == prefix+"y" {
				plain.Entries[i][1] = "0"
			}
		}
		captured = &plain
	}
	return linesOf(captured)
}

func linesOf(captured Captured) (lines Outcome) {
	var fields map[string]json.RawMessage
	data, _ := json.Marshal(captured) // Captures hold only strings, flags and lists.
	_ = json.Unmarshal(data, &fields)
	for _, name := range slices.Sorted(maps.Keys(fields)) {
		var items []json.RawMessage
		if json.Unmarshal(fields[name], &items) != nil || items == nil {
			items = []json.RawMessage{fields[name]}
		}
		for _, item := range items {
			lines = append(lines, name+": "+string(item))
		}
	}
	return lines
}

// Difference returns a unified diff of two outcomes under their engines' names, or "" for equal outcomes.
func Difference(firstName string, first Outcome, secondName string, second Outcome) string {
	if slices.Equal(first, second) {
		return ""
	}
	text := func(o Outcome) []byte { return []byte(strings.Join(o, "\n") + "\n") }
	// The first line repeats the names.
	_, difference, _ := strings.Cut(string(diff.Diff(firstName, text(first), secondName, text(second))), "\n")
	return difference
}
