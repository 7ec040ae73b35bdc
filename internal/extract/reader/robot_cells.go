package reader

import (
	"strings"

	"github.com/dgx-lint/dgx-lint/internal/base/memo"
	"github.com/dgx-lint/dgx-lint/internal/base/source"
	"github.com/dgx-lint/dgx-lint/internal/extract/syntax"
	"github.com/dgx-lint/dgx-lint/internal/locator/call"
)

// robotRow is a line with those that "..." adds to it, without comments.
type robotRow struct {
	isIndented bool
	cells      []source.Span
}

var (
	// A cell ends at a tab or at two spaces, and in a line that starts with a pipe, at a pipe between spaces.
	spaces = memo.Regexp(`[\s\x{a0}]{2,}|\t|^\s|\s$`)
	pipes  = memo.Regexp(`(^|\s+)\|(\s+\|)*(\s+|$)|\s+$`)
)

func robotRows(text string) (rows []robotRow) {
	offset := 0
	for line := range strings.Lines(strings.ReplaceAll(text, "\r", "\n")) {
		separator, isIndented := spaces(), strings.HasPrefix(line, "  ") || strings.IndexByte(line, '\t') == 0
		if rest, hasPipes := strings.CutPrefix(line, "| "); hasPipes {
			separator, isIndented = pipes(), strings.HasPrefix(strings.TrimSpace(rest), "|")
		}
		var cells []source.Span
		start := 0
		for _, gap := range append(separator.FindAllStringIndex(line, -1), []int{len(line), len(line)}) {
			if strings.HasPrefix(line[start:], "#") {
				break
			}
			if gap[0] > start {
				cells = append(cells, source.Span{Start: offset + start, End: offset + gap[0]})
			}
			start = gap[1]
		}
		switch offset += len(line); {
		case cells == nil:
		case text[cells[0].Start:cells[0].End] == "..." && rows != nil:
			rows[len(rows)-1].cells = append(rows[len(rows)-1].cells, cells[1:]...)
		default:
			rows = append(rows, robotRow{isIndented: isIndented, cells: cells})
		}
	}
	return rows
}

var (
	namedArgument = memo.Regexp(`^(\w+)=`)
	// strategyPrefix has the words before "=" that belong to a locator, and name no argument.
	strategyPrefix = memo.Regexp(`(?i)^(id|identifier|name|xpath|css|link|class|tag|dom|jquery|sizzle|data|text|role|element)=`)
)

// arguments gathers those that are given by name in one last Object.
func (r *robotReader) arguments(cells []source.Span) (arguments []*syntax.Node) {
	named := &syntax.Node{Kind: syntax.Object, Keywords: true}
	for i, cell := range cells {
		match := namedArgument().FindStringSubmatch(r.text(cell))
		if match == nil || strategyPrefix().MatchString(match[0]) && (i == 0 || len(named.Items) == 0) {
			arguments = append(arguments, r.value(cell))
			continue
		}
		value := r.value(source.Span{Start: cell.Start + len(match[0]), End: cell.End})
		named.Items = append(named.Items, &syntax.Node{Kind: syntax.Property, Text: match[1], X: value, Span: cell})
		named.Span = cell
	}
	if len(named.Items) == 0 {
		return arguments
	}
	return append(arguments, named)
}

func (r *robotReader) values(cells []source.Span) (values []*syntax.Node) {
	for _, cell := range cells {
		values = append(values, r.value(cell))
	}
	return values
}

// robotVariable passes over escapes. A variable may hold another, and may be followed by the index of an item.
var robotVariable = memo.Regexp(`\\.|[$@&%]\{((?:[^{}]|\{[^{}]*\})*)\}((?:\[[^\]]*\])*)`)

// value reads a cell as a string with variables in it.
func (r *robotReader) value(cell source.Span) *syntax.Node {
	whole, done := &syntax.Node{Kind: syntax.Concat, Span: cell}, cell.Start
	addText := func(end int) {
		if span := (source.Span{Start: done, End: end}); end > done {
			whole.Items = append(whole.Items, syntax.NewString(syntax.Written(r.file, span).Unescape(call.JavaScriptEscape), span))
		}
	}
	for _, at := range robotVariable().FindAllStringSubmatchIndex(r.text(cell), -1) {
		if at[2] < 0 {
			continue
		}
		addText(cell.Start + at[0])
		done = cell.Start + at[1]
		variable := &syntax.Node{Span: source.Span{Start: cell.Start + at[0], End: done}}
		if isPlain := r.text(cell)[at[0]] == '$' && at[4] == at[5]; isPlain {
			variable.Kind, variable.Text = syntax.Name, r.text(cell)[at[2]:at[3]]
		}
		whole.Items = append(whole.Items, variable)
	}
	if addText(cell.End); len(whole.Items) == 1 {
		return whole.Items[0]
	}
	return whole
}
