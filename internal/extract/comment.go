package extract

import (
	"cmp"
	"slices"
	"sort"
	"strings"
	"sync"

	"github.com/dgx-lint/dgx-lint/internal/base/source"
	"github.com/dgx-lint/dgx-lint/internal/extract/language"
	"github.com/dgx-lint/dgx-lint/internal/extract/module"
	"github.com/dgx-lint/dgx-lint/internal/extract/syntax"
)

// Comment is a comment that speaks to dgx-lint: "dgx-lint-ignore RULE, RULE" or "dgx-lint page: NAME".
type Comment struct {
	// Span is all of the comment, and Covers the code that it is for.
	Span, Covers source.Span
	// Rules are the ids of an ignore comment. Page is the name in a page comment, and is empty otherwise.
	Rules []source.Span
	Page  source.Span
}

// NamesPage reports whether the comment is one that binds a page.
func (c Comment) NamesPage() bool { return c.Page.End > 0 }

const (
	ignoreWord = "dgx-lint-ignore"
	pageWord   = "dgx-lint page:"
)

// HashComments returns those of a file that is no code, and whose comments start with #.
func HashComments(text *source.File) []Comment {
	return commentsOf(&module.File{Source: text, Language: language.Python, Root: &syntax.Node{}})
}

func commentsOf(file *module.File) []Comment {
	text := file.Source.Text
	outline := sync.OnceValue(func() outline { return outlineOf(file.Root) })
	var comments []Comment
	for at := 0; file.Err == nil; at++ {
		next := strings.Index(text[at:], "dgx-lint")
		if next < 0 {
			break
		}
		at += next
		span, words, isComment := commentAt(file, at)
		if !isComment || outline().isInString(at) {
			continue
		}
		switch rest := text[at:words.End]; {
		case strings.HasPrefix(rest, pageWord):
			words.Start = words.End - len(strings.TrimSpace(rest[len(pageWord):]))
			comments = append(comments, Comment{Span: span, Page: words, Covers: outline().restOfBlock(file.Source, span)})
		case rest == ignoreWord, strings.HasPrefix(rest, ignoreWord+" "), strings.HasPrefix(rest, ignoreWord+":"):
			words.Start += len(ignoreWord)
			comments = append(comments, Comment{Span: span, Rules: ruleIDs(text, words), Covers: linesFor(file.Source, span)})
		}
		at = span.End - 1
	}
	return comments
}

// commentAt returns the comment whose words start at an offset, and those words.
func commentAt(file *module.File, at int) (span, words source.Span, isComment bool) {
	text := file.Source.Text
	line := file.Source.Line(file.Source.Position(at).Line)
	before := strings.TrimRight(text[line.Start:at], " \t")
	openers := file.Language.CommentOpeners
	i := slices.IndexFunc(openers, func(opener string) bool { return strings.HasSuffix(before, opener) })
	if i < 0 {
		return span, words, false
	}
	span = source.Span{Start: line.Start + len(before) - len(openers[i]), End: line.End}
	written := text[at:line.End]
	if inside, _, closes := strings.Cut(written, "*/"); closes && strings.HasPrefix(openers[i], "/*") {
		written = inside
		span.End = at + len(inside) + len("*/")
	}
	// What follows two hyphens is the reason.
	written, _, _ = strings.Cut(written, " --")
	return span, source.Span{Start: at, End: at + len(strings.TrimRight(written, " \t"))}, true
}

func ruleIDs(text string, words source.Span) []source.Span {
	var ids []source.Span
	at := words.Start
	for _, id := range strings.FieldsFunc(text[words.Start:words.End], func(r rune) bool { return strings.ContainsRune(" \t,:", r) }) {
		at += strings.Index(text[at:], id)
		ids = append(ids, source.Span{Start: at, End: at + len(id)})
		at += len(id)
	}
	return ids
}

// linesFor returns the line of a comment, or if nothing else stands there, the next line that is no comment.
func linesFor(file *source.File, comment source.Span) source.Span {
	number := file.Position(comment.Start).Line
	line := file.Line(number)
	if strings.TrimSpace(file.Text[line.Start:comment.Start]+file.Text[comment.End:line.End]) != "" {
		return line
	}
	for {
		number++
		line = file.Line(number)
		if code := strings.TrimSpace(file.Text[line.Start:line.End]); !strings.HasPrefix(code, "//") && !strings.HasPrefix(code, "# ") {
			return line
		}
	}
}

// outline is where a file's strings and blocks are.
type outline struct{ strings, blocks []source.Span }

func outlineOf(root *syntax.Node) (o outline) {
	root.Walk(func(n *syntax.Node) bool {
		if n.Kind == syntax.String {
			o.strings = append(o.strings, n.Span)
		}
		if n.Kind == syntax.Block || n.Kind == syntax.Class || n.Kind == syntax.Object {
			o.blocks = append(o.blocks, n.Span)
		}
		return true
	})
	slices.SortFunc(o.strings, func(a, b source.Span) int { return cmp.Compare(a.End, b.End) })
	return o
}

func (o outline) isInString(at int) bool {
	i := sort.Search(len(o.strings), func(i int) bool { return o.strings[i].End > at })
	return i < len(o.strings) && o.strings[i].Start <= at
}

// restOfBlock returns the code from the line of a comment to the end of the block that it stands in.
func (o outline) restOfBlock(file *source.File, comment source.Span) source.Span {
	rest := source.Span{Start: file.Line(file.Position(comment.Start).Line).Start, End: len(file.Text)}
	for _, block := range o.blocks {
		if block.Start < comment.Start && comment.End <= block.End {
			rest.End = min(rest.End, block.End)
		}
	}
	return rest
}
