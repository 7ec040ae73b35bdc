package check

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/dgx-lint/dgx-lint/internal/base/source"
	"github.com/dgx-lint/dgx-lint/internal/extract/selectorfile"
	"github.com/dgx-lint/dgx-lint/internal/jsonfile/jsondoc"
	"github.com/dgx-lint/dgx-lint/internal/keys/keyset"
	"github.com/dgx-lint/dgx-lint/internal/keys/site"
	"github.com/dgx-lint/dgx-lint/internal/sites/codesite"
)

// readSelectorFile leaves the file empty if it is not named and most of its strings are no selectors, since a glob
// may take in translations and settings too.
func (f *File) readSelectorFile(text *source.File, named bool) error {
	read, err := selectorfile.Read(text)
	if mistake, invalid := errors.AsType[*source.SyntaxError](err); invalid {
		hasClue := func(clue string) bool { return strings.Contains(strings.ToLower(text.Text), clue) }
		if !named && !slices.ContainsFunc([]string{"xpath", "css", "[@", "[data-", `"#`, "'#"}, hasClue) {
			return nil // It may be any other tool's, and the run notes that it is not checked.
		}
		at := site.Place{Span: source.Span{Start: mistake.Offset, End: mistake.Offset}}
		f.File = &site.File{Text: text, Kind: site.Map, Keys: keyset.New(nil), Broken: true}
		f.addProblems(site.Problem{Rule: "syntax", At: at, Message: mistake.Message, Help: mistake.Hint})
		return nil
	}
	if err != nil {
		return err
	}
	switch {
	case named && !read.HasSteps && len(read.Keys)+len(read.Unclear)+len(read.Commented) == 0:
		return fmt.Errorf("%s: its shape is not supported; dgx-lint reads maps, and selectors under names as strings, lists or {strategy, value} objects", text.Name)
	case named, len(read.Keys) > read.Others+len(read.Unclear):
		f.File, f.Document, f.binds = codesite.SelectorFile(read), nil, bindsByName
	}
	return nil
}

// mayBecomeMap reports whether JSON is a map that is empty, or has a definition that lacks only its strategies.
func mayBecomeMap(doc *jsondoc.Document) bool {
	isDefinition := func(v *jsondoc.Value) bool {
		isOtherField := func(field *jsondoc.Value) bool {
			return !slices.Contains([]string{"description", "tags", "expect"}, field.Name)
		}
		return v.Is(jsondoc.Object) && (v.Get("scopeKey") != nil || !slices.ContainsFunc(v.Items, isOtherField))
	}
	return len(doc.Root.Items) == 0 || doc.Root.Is(jsondoc.Object) && slices.ContainsFunc(doc.Root.Items, isDefinition)
}
