package extract

import (
	"cmp"
	"slices"
	"sort"
	"strings"
	"sync"

	"github.com/dgx-lint/dgx-lint/internal/base/memo"
	"github.com/dgx-lint/dgx-lint/internal/base/source"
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
func HashComments(text *source.File) []Comment { return comments(text, []string{"#"}, nil) }

func commentsOf(file *module.File) []Comment {
	if file.Err != nil {
		return nil // Without a tree, a comment cannot be told from a string.
	}
	return comments(file.Source, file.Language.CommentOpeners, file.Root)
}

func comments(file *source.File, openers []string, root *syntax.Node) (found []Comment) {
	outline := sync.OnceValue(func() outline { return outlineOf(root) })
	for at := 0; ; at++ {
		next := strings.Index(file.Text[at:], "dgx-lint")
		if next < 0 {
			return found
		}
		at += next
		span, words, isComment := commentAt(file, openers, at)
		if !isComment || outline().isInString(at) {
			continue
		}
		switch rest := file.Text[at:words.End]; {
		case strings.HasPrefix(rest, pageWord):
			words.Start = words.End - len(strings.TrimSpace(rest[len(pageWord):]))
			found = append(found, Comment{Span: span, Page: words, Covers: outline().restOfBlock(file, span)})
		case rest == ignoreWord, strings.HasPrefix(rest, ignoreWord+" "), strings.HasPrefix(rest, ignoreWord+":"):
			words.Start += len(ignoreWord)
			rules := ruleIDs(file.Text, words)
			found = append(found, Comment{Span: span, Rules: rules, Covers: linesFor(file, span, openers[0])})
		}
		at = span.End - 1
	}
}

// commentAt returns the comment whose words start at an offset, and those words.
func commentAt(file *source.File, openers []string, at int) (span, words source.Span, isComment bool) {
	line := file.Line(file.Position(at).Line)
	before := strings.TrimRight(file.Text[line.Start:at], " \t")
	i := slices.IndexFunc(openers, func(opener string) bool { return strings.HasSuffix(before, opener) })
	if i < 0 {
		return span, words, false
	}
	span = source.Span{Start: line.Start + len(before) - len(openers[i]), End: line.End}
	written := file.Text[at:line.End]
	if inside, _, closes := strings.Cut(written, "*/"); closes && strings.HasPrefix(openers[i], "/*") {
		written, span.End = inside, at+len(inside)+len("*/")
	}
	written, _, _ = strings.Cut(written, " --") // What follows two hyphens is the reason.
	return span, source.Span{Start: at, End: at + len(strings.TrimRight(written, " \t"))}, true
}

var ruleID = memo.Regexp(`[^ \t,:]+`)

func ruleIDs(text string, words source.Span) (ids []source.Span) {
	for _, id := range ruleID().FindAllStringIndex(text[words.Start:words.End], -1) {
		ids = append(ids, source.Span{Start: words.Start + id[0], End: words.Start + id[1]})
	}
	return ids
}

// linesFor returns the line of a comment, or if nothing else stands there, the next line that is no comment.
func linesFor(file *source.File, comment source.Span, opener string) source.Span {
	number := file.Position(comment.Start).Line
	line := file.Line(number)
	goesOn := strings.TrimSpace(file.Text[line.Start:comment.Start]+file.Text[comment.End:line.End]) == ""
	for ; goesOn; number++ {
		line = file.Line(number + 1)
		goesOn = strings.HasPrefix(strings.TrimSpace(file.Text[line.Start:line.End]), opener)
	}
	return line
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
