package selectorfile

import (
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/magiconair/properties"
	"go.yaml.in/yaml/v3"

	"github.com/dgx-lint/dgx-lint/internal/base/memo"
	"github.com/dgx-lint/dgx-lint/internal/base/source"
	"github.com/dgx-lint/dgx-lint/internal/jsonfile/jsondoc"
	"github.com/dgx-lint/dgx-lint/internal/locator/call"
)

// textLimit is for YAML and .properties, whose libraries take more memory than the reader of JSON.
var textLimit = source.Limit{Megabytes: 4, Of: "a YAML or .properties file"}

// Parse reads a file into JSON's values, by the format of its name.
func Parse(file *source.File) (*jsondoc.Value, error) {
	extension := strings.ToLower(filepath.Ext(file.Name))
	if !Is(file.Name) || extension == ".side" {
		return readJSON(file)
	}
	if err := textLimit.Check(file.Name, int64(len(file.Text))); err != nil {
		return nil, err
	}
	if extension == ".properties" {
		return readProperties(file)
	}
	return readYAML(file)
}

func readJSON(file *source.File) (*jsondoc.Value, error) {
	doc, err := jsondoc.Parse(file)
	if err != nil {
		return nil, err
	}
	if fatal := doc.Fatal(); fatal != nil {
		return nil, &source.SyntaxError{Offset: fatal.Span.Start, Message: fatal.Message, Hint: fatal.Help}
	}
	return doc.Root, nil
}

// readYAML takes the members of all of a file's documents together.
func readYAML(file *source.File) (*jsondoc.Value, error) {
	root := &jsondoc.Value{Kind: jsondoc.Object}
	reader := yamlReader{file: file}
	decoder := yaml.NewDecoder(strings.NewReader(file.Text))
	for {
		var document yaml.Node
		if err := decoder.Decode(&document); errors.Is(err, io.EOF) {
			return root, nil
		} else if err != nil {
			return nil, yamlError(file, err)
		}
		for _, item := range reader.read(document.Content[0]).Items {
			root.Kind = item.Parent.Kind
			root.Add(item, item.NameSpan())
		}
	}
}

// yamlError finds the line in the library's message, which has it nowhere else.
func yamlError(file *source.File, err error) error {
	message, line := strings.TrimPrefix(err.Error(), "yaml: "), 1
	if _, scanErr := fmt.Sscanf(message, "line %d:", &line); scanErr == nil {
		_, message, _ = strings.Cut(message, ": ")
	}
	return &source.SyntaxError{Offset: file.Line(line).Start, Message: message}
}

// yamlReader remembers its last place, so that a file of one long line is passed only once.
type yamlReader struct {
	file                 *source.File
	line, column, offset int
}

func (r *yamlReader) offsetOf(v *yaml.Node) int {
	if v.Line != r.line || v.Column < r.column {
		r.line, r.column, r.offset = v.Line, 1, r.file.Line(max(1, v.Line)).Start
	}
	for ; r.column < v.Column; r.column++ {
		_, size := utf8.DecodeRuneInString(r.file.Text[r.offset:])
		r.offset += size
	}
	return r.offset
}

// read follows no alias. What it stands for is checked where it is written, and so no small file can grow large.
func (r *yamlReader) read(node *yaml.Node) *jsondoc.Value {
	v, size, start := &jsondoc.Value{}, len(r.file.Text), r.offsetOf(node)
	end := start + 1
	switch node.Kind {
	case yaml.ScalarNode:
		if v.Text = node.Value; node.ShortTag() == "!!str" {
			v.Kind = jsondoc.String
		}
		// The library gives no end. No spelling is more than twice as long as its value, but for its indentation.
		const indentation = 200
		longest := source.Span{Start: start, End: min(size, start+2*len(v.Text)+indentation)}
		pieces := placed(v.Text, r.file, longest).Pieces
		end = max(start, pieces[len(pieces)-1].Written.Span.End)
		if node.Style&(yaml.SingleQuotedStyle|yaml.DoubleQuotedStyle) != 0 {
			end++
		}
	case yaml.SequenceNode:
		v.Kind = jsondoc.Array
		for _, item := range node.Content {
			v.Add(r.read(item), source.Span{})
		}
	case yaml.MappingNode:
		v.Kind = jsondoc.Object
		for pair := range slices.Chunk(node.Content, 2) {
			name, member := r.read(pair[0]), r.read(pair[1])
			member.Name = name.Text
			v.Add(member, name.Span())
		}
	}
	if len(v.Items) > 0 {
		end = max(end, v.Items[len(v.Items)-1].Span().End)
	}
	v.SetSpan(source.Span{Start: start, End: min(end, size)})
	return v
}

// readProperties hands the library one entry at a time, since it keeps no positions.
func readProperties(file *source.File) (*jsondoc.Value, error) {
	root := &jsondoc.Value{Kind: jsondoc.Object}
	loader := properties.Loader{Encoding: properties.UTF8, DisableExpansion: true}
	// As in Java, a file that is not UTF-8 is Latin-1.
	if !utf8.ValidString(file.Text) {
		loader.Encoding = properties.ISO_8859_1
	}
	for _, entry := range logicalLines(file) {
		written := file.Text[entry.Start:entry.End]
		read, err := loader.LoadBytes([]byte(strings.ReplaceAll(written, "\r\n", "\n") + "\n"))
		if err != nil {
			steps := strings.Split(err.Error(), ": ")
			return nil, &source.SyntaxError{Offset: entry.Start, Message: steps[len(steps)-1]}
		}
		for name, value := range read.Map() {
			nameAt := source.Span{Start: entry.Start, End: min(entry.End, entry.Start+len(name))}
			valueStart := entry.End - len(strings.TrimLeft(file.Text[nameAt.End:entry.End], " \t=:"))
			member := &jsondoc.Value{Kind: jsondoc.String, Name: name, Text: strings.TrimSpace(value)}
			member.SetSpan(source.Span{Start: valueStart, End: entry.End})
			root.Add(member, nameAt)
		}
	}
	return root, nil
}

// logicalLines returns the lines that are no comment, each with those that a backslash joins to it.
func logicalLines(file *source.File) (entries []source.Span) {
	goesOn := false
	for number := 1; file.Line(number).Start < len(file.Text); number++ {
		line := file.Line(number)
		written := strings.TrimLeft(file.Text[line.Start:line.End], " \t\f")
		switch {
		case goesOn:
			entries[len(entries)-1].End = line.End
		case written == "" || written[0] == '#' || written[0] == '!':
			continue
		default:
			entries = append(entries, source.Span{Start: line.End - len(written), End: line.End})
		}
		backslashes := len(written) - len(strings.TrimRight(written, `\`))
		goesOn = backslashes%2 == 1
	}
	return entries
}

var unquotedID = memo.Regexp(`^["']?\s*:[ \t]+(?:(#[A-Za-z_].*)|[^\s"'#|>][^#]*[ \t](#[A-Za-z_][\w-]*)\s*$)`)

// noteComment looks at the rest of a member's line, since the library gives only what is left of the value.
func (f *File) noteComment(member *jsondoc.Value, key string) {
	if extension := strings.ToLower(filepath.Ext(f.Text.Name)); extension != ".yaml" && extension != ".yml" || len(member.Items) > 0 {
		return
	}
	start := member.NameSpan().End
	found := unquotedID().FindStringSubmatchIndex(f.Text.Text[start:f.Text.Line(f.Text.Position(start).Line).End])
	if member.Name != "" && found != nil {
		at := source.Span{Start: start + max(found[2], found[4]), End: start + max(found[3], found[5])}
		f.Commented = append(f.Commented, Unclear{Key: key, Text: call.Verbatim(f.Text.Text[at.Start:at.End], call.Place{File: f.Text, Span: at})})
	}
}
