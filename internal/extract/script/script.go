// Package script reads JavaScript and TypeScript into a syntax tree.
//
// esbuild parses the file and prints it as plain JavaScript, since it keeps its own tree private. tdewolff/parse
// makes a tree of that, and esbuild's source map leads each node back to its place in the file.
package script

import (
	"path/filepath"
	"strings"

	"github.com/evanw/esbuild/pkg/api"
	"github.com/tdewolff/parse/v2"
	"github.com/tdewolff/parse/v2/js"

	"github.com/dgx-lint/dgx-lint/internal/base/source"
	"github.com/dgx-lint/dgx-lint/internal/extract/syntax"
)

// Decorators are lowered, since the second parser lacks them. Imports are kept, since a type can name a page object.
const compilerOptions = `{"compilerOptions": {"experimentalDecorators": true, "verbatimModuleSyntax": true}}`

// Parse returns the Block of a file's statements.
func Parse(file *source.File) (*syntax.Node, *source.SyntaxError) {
	if err := checkDepth(file.Text); err != nil {
		return nil, err
	}
	switch strings.ToLower(filepath.Ext(file.Name)) {
	case ".ts", ".mts", ".cts":
		return parseAs(api.LoaderTS, file)
	case ".tsx":
		return parseAs(api.LoaderTSX, file)
	}
	root, err := parseAs(api.LoaderJSX, file)
	if err == nil {
		return root, nil
	}
	// Decorators, and most of Flow's types, can be read as TypeScript.
	if root, typedErr := parseAs(api.LoaderTSX, file); typedErr == nil {
		return root, nil
	}
	return nil, err
}

func parseAs(loader api.Loader, file *source.File) (*syntax.Node, *source.SyntaxError) {
	printed := api.Transform(file.Text, api.TransformOptions{
		Loader:           loader,
		Sourcemap:        api.SourceMapExternal,
		SourcesContent:   api.SourcesContentExclude,
		LegalComments:    api.LegalCommentsNone,
		MinifyWhitespace: true,
		Supported:        map[string]bool{"using": false},
		TsconfigRaw:      compilerOptions,
	})
	lines := splitLines(file.Text)
	if len(printed.Errors) > 0 {
		return nil, errorOf(printed.Errors[0], lines)
	}
	code := string(printed.Code)
	tree, err := js.Parse(parse.NewInputBytes(printed.Code), js.Options{})
	if err != nil {
		reason, _, _ := strings.Cut(err.Error(), " on line ")
		return nil, &source.SyntaxError{Message: reason}
	}
	marks := readMarks(printed.Map, splitLines(code), lines)
	c := converter{file: file, text: file.Text, cursor: cursor{code: code, marks: marks}}
	return syntax.NewFile(file, c.statements(tree.List)), nil
}

func errorOf(message api.Message, lines []line) *source.SyntaxError {
	err := &source.SyntaxError{Message: strings.ToLower(message.Text[:1]) + message.Text[1:]}
	if at := message.Location; at != nil && at.Line >= 1 && at.Line <= len(lines) {
		err.Offset = lines[at.Line-1].start + at.Column
	}
	return err
}
