package survey

import (
	"strings"

	"github.com/dgx-lint/dgx-lint/internal/extract"
	"github.com/dgx-lint/dgx-lint/internal/project/bindings"
)

// Entries returns the locators of a file as bindings know them, without pages.
func Entries(file *extract.File) []bindings.Entry {
	entries := make([]bindings.Entry, len(file.Locators))
	for i, l := range file.Locators {
		entries[i].Locator = l.String()
		line := file.Text.Position(l.At.Span.Start).Line
		before := strings.TrimSpace(file.Text.Text[file.Text.Line(line).Start:l.At.Span.Start])
		if names := namesIn(file.Text, line, l.At.Span.Start); len(names) > 0 && strings.LastIndexAny(before, "=:") == len(before)-1 && before != "" {
			entries[i].Declared = names[len(names)-1]
		}
	}
	return entries
}
