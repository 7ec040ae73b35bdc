package repair

import (
	"fmt"
	"io"
	"strings"

	"github.com/dgx-lint/dgx-lint/internal/base/words"
	"github.com/dgx-lint/dgx-lint/internal/jsonfile/jsondoc"
	"github.com/dgx-lint/dgx-lint/internal/jsonfile/spelling"
	"github.com/dgx-lint/dgx-lint/internal/keys/predict"
	"github.com/dgx-lint/dgx-lint/schema"
)

// WriteMap prints a suggested map, a strategy on each line.
func WriteMap(w io.Writer, m *schema.Map, runtime predict.Runtime) error {
	write := func(s schema.Strategy) string { return spacedFor(runtime, s) }
	out := &strings.Builder{}
	fmt.Fprint(out, "{")
	for i, d := range m.Definitions {
		if i > 0 {
			fmt.Fprint(out, ",")
		}
		fmt.Fprintf(out, "\n  %s: {\n", jsondoc.Quote(d.Key))
		if d.ScopeKey != nil {
			fmt.Fprintf(out, "    \"scopeKey\": %s,\n", jsondoc.Quote(*d.ScopeKey))
		}
		if len(d.Tags) > 0 {
			fmt.Fprintf(out, "    \"tags\": [%s],\n", joinAs(d.Tags, jsondoc.Quote, ", "))
		}
		fmt.Fprintf(out, "    \"stabilityScore\": %g,\n", *d.StabilityScore)
		fmt.Fprintf(out, "    \"tries\": [\n      %s\n    ]\n  }", joinAs(d.Tries, write, ",\n      "))
	}
	if len(m.Definitions) > 0 {
		fmt.Fprint(out, "\n")
	}
	fmt.Fprint(out, "}\n")
	_, err := io.WriteString(w, words.InertJSON(out.String()))
	return err
}

func joinAs[T any](items []T, format func(T) string, separator string) string {
	texts := make([]string, len(items))
	for i, item := range items {
		texts[i] = format(item)
	}
	return strings.Join(texts, separator)
}

// spacedFor is OneLine in the spelling that a runtime loads.
func spacedFor(runtime predict.Runtime, s schema.Strategy) string {
	usual, other := spelling.Of(s.Type)
	if runtime != predict.DGX || other == "" {
		return OneLine(s)
	}
	return strings.Replace(OneLine(s), jsondoc.Quote(usual)+":", jsondoc.Quote(other)+":", 1)
}

// OneLine returns a strategy's JSON as a person would type it on one line.
func OneLine(s schema.Strategy) string {
	compact, _ := s.MarshalJSON() // It has no way to fail.
	var out strings.Builder
	inString := false
	for i := 1; i < len(compact)-1; i++ {
		out.WriteByte(compact[i])
		switch {
		case compact[i] == '\\':
			i++
			out.WriteByte(compact[i])
		case compact[i] == '"':
			inString = !inString
		case !inString && (compact[i] == ':' || compact[i] == ','):
			out.WriteByte(' ')
		}
	}
	return "{ " + out.String() + " }"
}
