package schema

import (
	"embed"
	"errors"
	"fmt"
	"strings"

	"github.com/dgx-lint/dgx-lint/internal/jsonfile/jsondoc"
	"github.com/dgx-lint/dgx-lint/internal/jsonfile/validate"
)

//go:embed dgx.*.schema.json
var files embed.FS

const (
	filePrefix = "dgx."
	fileSuffix = ".schema.json"
	// mapStem is the one file name that is not its kind.
	mapStem = "selector-map"
)

// Kinds returns the kinds of file that have a JSON Schema, such as "map" and "config".
func Kinds() []string {
	entries, _ := files.ReadDir(".") // An embedded folder is always there.
	kinds := make([]string, len(entries))
	for i, entry := range entries {
		if kinds[i] = strings.TrimSuffix(strings.TrimPrefix(entry.Name(), filePrefix), fileSuffix); kinds[i] == mapStem {
			kinds[i] = "map"
		}
	}
	return kinds
}

// JSONSchema returns the JSON Schema of a kind of file, or "" for an unknown kind.
func JSONSchema(kind string) string {
	if kind == "map" {
		kind = mapStem
	}
	data, _ := files.ReadFile(filePrefix + kind + fileSuffix)
	return string(data)
}

// Validate checks a file against the JSON Schema of its kind; name is for
// errors. The error has a line for each mistake, unknown fields among them.
func Validate(kind, name string, data []byte) error {
	text := JSONSchema(kind)
	if text == "" {
		return fmt.Errorf("there is no schema for %q", kind)
	}
	doc, err := jsondoc.ParseStrict(name, data)
	if err != nil {
		return err
	}
	var mistakes []error
	for _, p := range validate.Check(text, doc.Root) {
		mistakes = append(mistakes, doc.ErrorAt(p.Span, p.Message, p.Help))
	}
	return errors.Join(mistakes...)
}
