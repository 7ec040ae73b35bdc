package reader

import (
	"fmt"
	"slices"
	"strings"

	"github.com/dgx-lint/dgx-lint/internal/base/memo"
	"github.com/dgx-lint/dgx-lint/internal/base/source"
	"github.com/dgx-lint/dgx-lint/internal/extract/syntax"
)

// robotReader reads Robot Framework's tables. A keyword of the project is a function, and each row of a body is a call.
type robotReader struct {
	file *source.File
	// open has the file, the function in hand, and the blocks in that which no END has closed yet.
	open []*syntax.Node
}

// Robot returns the Block of a file's imports, variables, keywords and tests.
func Robot(file *source.File) (*syntax.Node, *source.SyntaxError) {
	root := &syntax.Node{}
	r, section := &robotReader{file: file}, ""
	for _, row := range robotRows(file.Text) {
		first := row.cells[0]
		if len(row.cells) > syntax.MaxDepth || len(r.open) > syntax.MaxDepth {
			return nil, &source.SyntaxError{Offset: first.Start, Message: fmt.Sprintf("it has more than %d cells in a row, or levels of blocks", syntax.MaxDepth)}
		}
		switch name := RobotName(r.text(first)); {
		case strings.HasPrefix(name, "*") && !row.isIndented:
			section, r.open = strings.TrimSuffix(strings.Trim(name, "*"), "s"), nil
		case section == "setting" && len(row.cells) > 1 && (name == "resource" || name == "variables"):
			root.Items = append(root.Items, exportAll(r.text(row.cells[1])))
		case section == "setting" && len(row.cells) > 1 && name == "library":
			root.Items = append(root.Items, declare(&syntax.Node{Kind: syntax.Name, Text: RobotLibrary + r.text(row.cells[1])}, nil))
		case section == "variable":
			root.Items = append(root.Items, r.variable(row.cells))
		case section != "keyword" && section != "testcase" && section != "task":
		case !row.isIndented:
			body := &syntax.Node{Kind: syntax.Block, Span: first}
			r.open = nodes(&syntax.Node{Kind: syntax.Function, X: body, Span: first}, body)
			root.Items = append(root.Items, declare(r.name(first), r.open[0]))
			r.step(row.cells[1:])
		case r.open != nil:
			r.step(row.cells)
		}
	}
	return syntax.NewFile(file, root.Items), nil
}

// RobotLibrary goes before the name of each library that a file imports, to make a name that the file declares.
const RobotLibrary = "Library  "

// RobotName returns a keyword's name as Robot Framework compares it, without that of its library.
func RobotName(name string) string {
	return strings.ToLower(strings.ReplaceAll(strings.ReplaceAll(name[strings.LastIndexByte(name, '.')+1:], " ", ""), "_", ""))
}

func (r *robotReader) text(cell source.Span) string { return r.file.Text[cell.Start:cell.End] }

func (r *robotReader) name(cell source.Span) *syntax.Node {
	return &syntax.Node{Kind: syntax.Name, Text: r.text(cell), Span: cell}
}

var robotTarget = memo.Regexp(`^[$@&]\{([^{}]*)\} ?(=?)`)

// target returns the Name that a cell starts with, and the rest after any "=". The Name is nil if there is none.
func (r *robotReader) target(cell source.Span) (name *syntax.Node, rest source.Span) {
	match := robotTarget().FindStringSubmatch(r.text(cell))
	if match == nil {
		return nil, cell
	}
	return &syntax.Node{Kind: syntax.Name, Text: match[1], Span: cell}, source.Span{Start: cell.Start + len(match[0]), End: cell.End}
}

// variable reads a name and its values.
func (r *robotReader) variable(cells []source.Span) *syntax.Node {
	name, _ := r.target(cells[0])
	values := syntax.New(syntax.Array, r.values(cells[1:])...)
	switch {
	case name == nil:
		return values
	case len(cells) == 2 && r.text(cells[0])[0] == '$':
		return bind(name, values.Items[0])
	}
	return bind(name, values)
}

// step reads one row of a body.
func (r *robotReader) step(cells []source.Span) {
	if len(cells) == 0 {
		return
	}
	for _, around := range r.open {
		around.Span.End = cells[len(cells)-1].End
	}
	word := r.text(cells[0])
	goesOn := slices.Contains([]string{"ELSE", "ELSE IF", "EXCEPT", "FINALLY"}, word)
	if (word == "END" || goesOn) && len(r.open) > 2 {
		r.open = r.open[:len(r.open)-1]
	}
	var read *syntax.Node
	switch {
	case word == "END":
		return
	case RobotName(word) == "[arguments]":
		r.parameters(cells[1:])
		return
	case word == "FOR":
		read = syntax.New(syntax.Loop, r.assign(cells[1:]))
	case goesOn, word == "TRY", word == "WHILE", word == "IF" && len(cells) == 2:
		read = &syntax.Node{Kind: syntax.Block, Span: cells[0]}
	case word == "VAR" && len(cells) > 1:
		read = r.variable(cells[1:])
	case len(cells) == 2 && (word == "RETURN" || word == "[Return]"):
		read = &syntax.Node{Kind: syntax.Return, X: r.value(cells[1])}
	case word == "[Documentation]", word == "[Tags]":
		return
	default:
		read = r.assign(cells)
	}
	block := r.open[len(r.open)-1]
	block.Items = append(block.Items, read)
	if read.Kind == syntax.Block || read.Kind == syntax.Loop {
		r.open = append(r.open, read)
	}
}

func (r *robotReader) parameters(cells []source.Span) {
	for _, cell := range cells {
		parameter, fallback := r.target(cell)
		if parameter != nil && fallback.Start < fallback.End {
			parameter = &syntax.Node{Kind: syntax.Default, X: parameter, Items: nodes(r.value(fallback))}
		}
		if parameter != nil {
			r.open[0].Items = append(r.open[0].Items, parameter)
		}
	}
}

// assign reads a call with the variables before it, which take its result.
func (r *robotReader) assign(cells []source.Span) *syntax.Node {
	if len(cells) == 0 {
		return &syntax.Node{}
	}
	if name, _ := r.target(cells[0]); name != nil {
		return bind(name, r.assign(cells[1:]))
	}
	return r.call(cells)
}

var runsKeyword = memo.Regexp(`^(?:(waituntilkeywordsucceeds)|(if|elseif|repeatkeyword|runkeyword(?:if|unless|andexpecterror|andreturnif))|` +
	`runkeyword.*|else|and|\[setup\]|\[teardown\])$`)

// call reads a keyword and its arguments. One that runs other keywords has those in a Block as its argument.
func (r *robotReader) call(cells []source.Span) *syntax.Node {
	made := &syntax.Node{Kind: syntax.Call, X: r.name(cells[0]), Span: source.Span{Start: cells[0].Start, End: cells[len(cells)-1].End}}
	match := runsKeyword().FindStringSubmatch(RobotName(made.X.Text))
	if match == nil {
		made.Items = r.arguments(cells[1:])
		return made
	}
	ownArguments := 2*min(1, len(match[1])) + min(1, len(match[2]))
	inner := cells[min(1+ownArguments, len(cells)):]
	end := slices.IndexFunc(inner, func(cell source.Span) bool { return slices.Contains([]string{"ELSE", "ELSE IF", "AND"}, r.text(cell)) })
	if end < 0 {
		end = len(inner)
	}
	made.Items = nodes(syntax.New(syntax.Block, r.assign(inner[:end]), r.assign(inner[end:])))
	return made
}
