package module

import (
	"iter"
	"sync"

	"github.com/dgx-lint/dgx-lint/internal/base/parallel"
	"github.com/dgx-lint/dgx-lint/internal/base/source"
	"github.com/dgx-lint/dgx-lint/internal/extract/language"
)

// These bound the trees in memory: the files that are parsed before their turn, and the bytes of those that stay after it
// because a later one may import them.
const (
	mostAhead = 32
	mostKept  = 2 << 20
)

// Each yields the trees of some texts in their order, while all cores parse the next ones. An import gets the same tree.
func (l *Loader) Each(texts []*source.File) iter.Seq2[int, *File] {
	return func(yield func(int, *File) bool) {
		parses := make([]func() *File, len(texts))
		l.lent = map[string]func() *File{}
		for i, text := range texts {
			path := l.Open(text)
			parses[i] = sync.OnceValue(func() *File { return Parse(path, text) })
			l.lent[path] = parses[i]
		}
		queue := make(chan func() *File, mostAhead)
		defer close(queue)
		for range parallel.Cores() {
			go func() {
				for parse := range queue {
					parse()
				}
			}()
		}
		queued, kept := 0, 0
		for i, text := range texts {
			for ; queued < min(len(texts), i+mostAhead); queued++ {
				queue <- parses[queued]
			}
			file := parses[i]()
			if !yield(i, file) {
				return
			}
			if parses[i] = nil; kept < mostKept && !language.IsTest(file.Path) {
				kept += len(text.Text)
			} else {
				delete(l.lent, file.Path)
			}
		}
	}
}
