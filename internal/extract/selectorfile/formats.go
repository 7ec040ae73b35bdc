package selectorfile

import (
	"errors"
	"fmt"
	"io"
	"strings"
	"unicode/utf8"

	"github.com/magiconair/properties"
	"go.yaml.in/yaml/v3"

	"github.com/dgx-lint/dgx-lint/internal/base/source"
	"github.com/dgx-lint/dgx-lint/internal/jsonfile/jsondoc"
)

// textLimit is for YAML and .properties, whose libraries take more memory than the reader of JSON.
var textLimit = source.Limit{Megabytes: 4, Of: "a YAML or .properties file"}

func readJSON(file *source.File) (*node, error) {
	doc, err := jsondoc.Parse(file)
	if err != nil {
		return nil, err
	}
	if fatal := doc.Fatal(); fatal != nil {
		return nil, &source.SyntaxError{Offset: fatal.Span.Start, Message: fatal.Message, Hint: fatal.Help}
	}
	return fromJSON(file, doc.Root), nil
}

func fromJSON(file *source.File, v *jsondoc.Value) *node {
	n := &node{name: v.Name, nameAt: v.NameSpan(), at: v.Span()}
	switch v.Kind {
	case jsondoc.String:
		n.kind, n.text = text, placed(v.Text, file, source.Span{Start: n.at.Start + 1, End: n.at.End - 1})
	case jsondoc.Array:
		n.kind = list
	case jsondoc.Object:
		n.kind = object
	}
	for _, item := range v.Items {
		n.items = append(n.items, fromJSON(file, item))
	}
	return n
}

// readYAML takes the members of all of a file's documents together.
func readYAML(file *source.File) (*node, error) {
	if err := textLimit.Check(file.Name, int64(len(file.Text))); err != nil {
		return nil, err
	}
	root := &node{kind: object}
	reader := yamlReader{file: file}
	decoder := yaml.NewDecoder(strings.NewReader(file.Text))
	for {
		var document yaml.Node
		if err := decoder.Decode(&document); errors.Is(err, io.EOF) {
			return root, nil
		} else if err != nil {
			return nil, yamlError(file, err)
		}
		if top := reader.read(document.Content[0]); len(top.items) > 0 {
			root.kind, root.items = top.kind, append(root.items, top.items...)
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
func (r *yamlReader) read(v *yaml.Node) *node {
	file, start := r.file, r.offsetOf(v)
	n := &node{at: source.Span{Start: start, End: min(start+1, len(file.Text))}}
	switch v.Kind {
	case yaml.ScalarNode:
		// The library gives no end, and no spelling is more than twice as long as its value but for its indentation.
		const indentation = 200
		written := source.Span{Start: start, End: min(len(file.Text), start+2*len(v.Value)+indentation)}
		n.text = placed(v.Value, file, written)
		n.at.End = max(start, n.text.Pieces[len(n.text.Pieces)-1].Written.Span.End)
		if v.Style&(yaml.SingleQuotedStyle|yaml.DoubleQuotedStyle) != 0 {
			n.at.End = min(n.at.End+1, len(file.Text))
		}
		if v.ShortTag() == "!!str" {
			n.kind = text
		}
	case yaml.SequenceNode:
		n.kind = list
		for _, item := range v.Content {
			n.items = append(n.items, r.read(item))
		}
	case yaml.MappingNode:
		n.kind = object
		for i := 0; i+1 < len(v.Content); i += 2 {
			name := r.read(v.Content[i])
			member := r.read(v.Content[i+1])
			member.name, member.nameAt = name.text.Value, name.at
			n.items = append(n.items, member)
		}
	}
	if len(n.items) > 0 {
		n.at.End = max(n.at.End, n.items[len(n.items)-1].at.End)
	}
	n.nameAt = n.at
	return n
}

// readProperties hands the library one entry at a time, since it keeps no positions.
func readProperties(file *source.File) (*node, error) {
	if err := textLimit.Check(file.Name, int64(len(file.Text))); err != nil {
		return nil, err
	}
	root := &node{kind: object}
	loader := properties.Loader{Encoding: properties.UTF8, DisableExpansion: true}
	// As in Java, a file that is not UTF-8 is Latin-1.
	if !utf8.ValidString(file.Text) {
		loader.Encoding = properties.ISO_8859_1
	}
	for _, entry := range logicalLines(file) {
		written := file.Text[entry.Start:entry.End]
		read, err := loader.LoadBytes([]byte(strings.ReplaceAll(written, "\r\n", "\n") + "\n"))
		if err != nil {
			return nil, &source.SyntaxError{Offset: entry.Start, Message: err.Error()[strings.LastIndex(err.Error(), ": ")+len(": "):]}
		}
		for name, value := range read.Map() {
			member := &node{kind: text, name: name}
			member.nameAt = source.Span{Start: entry.Start, End: min(entry.End, entry.Start+len(name))}
			valueStart := entry.End - len(strings.TrimLeft(file.Text[member.nameAt.End:entry.End], " \t=:"))
			member.at = source.Span{Start: valueStart, End: entry.End}
			member.text = placed(strings.TrimSpace(value), file, source.Span{Start: member.nameAt.End, End: entry.End})
			root.items = append(root.items, member)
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
