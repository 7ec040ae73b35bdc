// Package application tells which test ids the source of an application can produce. It reads text, not syntax, so
// that one reader serves JSX, Vue, Svelte, Angular and every language of server templates.
package application

import (
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/dgx-lint/dgx-lint/internal/base/guess"
	"github.com/dgx-lint/dgx-lint/internal/base/parallel"
	"github.com/dgx-lint/dgx-lint/internal/extract/language"
	"github.com/dgx-lint/dgx-lint/internal/web/traits"
)

// MayDraw reports by a file's name whether it may hold markup. Tests do not count, since they repeat the ids that they ask for.
func MayDraw(path string) bool {
	name := strings.ToLower(filepath.Base(path))
	others := []string{
		".png", ".jpg", ".jpeg", ".gif", ".webp", ".avif", ".ico", ".mp4", ".webm", ".pdf", ".zip", ".woff", ".woff2", ".ttf", ".eot",
		".css", ".scss", ".less", ".map", ".snap", ".lock", ".class", ".pyc",
	}
	isTest := language.IsTest(path) || strings.Contains(name, ".stories.")
	return !isTest && !slices.Contains(others, filepath.Ext(name))
}

// Index is the test ids of an application. It is safe to use from many goroutines.
type Index struct {
	texts []string
	// direct is what is given to a test id by name.
	direct *values
	// carried is what is given to the names that those values mention, such as a prop or a constant.
	carried func() *values
}

// NewIndex reads the texts of an application. Its test ids may be in other attributes than the usual ones.
func NewIndex(texts []string, attributes ...string) *Index {
	index := &Index{texts: texts}
	index.direct = index.collect(func(name string) bool {
		return isTestIDName(name) || slices.Contains(attributes, strings.ToLower(name))
	})
	index.carried = sync.OnceValue(func() *values {
		return index.collect(index.direct.mentions)
	})
	return index
}

// isTestIDName knows data-testid, dataTest, TEST_ID, confirmButtonTestId and their kin.
func isTestIDName(name string) bool {
	if !strings.Contains(name, "est") && !strings.Contains(name, "EST") && !strings.HasPrefix(name, "data") {
		return false
	}
	plain := strings.NewReplacer("-", "", "_", "").Replace(strings.ToLower(name))
	isSpelt := func(attribute string) bool { return strings.ReplaceAll(attribute, "-", "") == plain }
	return strings.Contains(plain, "testid") || strings.HasSuffix(plain, "datatest") || slices.ContainsFunc(traits.TestAttributes, isSpelt)
}

func (x *Index) collect(wanted func(name string) bool) *values {
	parts := make([]*values, parallel.Cores())
	for i := range parts {
		parts[i] = newValues()
	}
	parallel.Each(len(parts), len(x.texts), func(worker, i int) { parts[worker].scan(x.texts[i], wanted) })
	for _, part := range parts[1:] {
		parts[0].merge(part)
	}
	return parts[0]
}

// Produces reports whether the application can give an element a test id.
func (x *Index) Produces(id string) bool {
	return x.Names(id) || x.carried().literals[id] || x.hasLiteral(id) || x.fitsCarried(id)
}

// Names reports whether the application gives an element a test id in so many words.
func (x *Index) Names(id string) bool {
	return x.direct.literals[id] || x.fitsAny(id, x.direct.templates, 0)
}

// fitsCarried asks more of a template, since a name such as id is given much that is no test id.
func (x *Index) fitsCarried(id string) bool { return x.fitsAny(id, x.carried().templates, 2) }

// hasLiteral takes a string anywhere for a test id, however it gets there, unless it is a word that any program may have.
func (x *Index) hasLiteral(id string) bool {
	isWord := !strings.ContainsAny(id, separators) && id[1:] == strings.ToLower(id[1:])
	return !isWord && x.hasString(id)
}

func (x *Index) hasString(id string) bool {
	return slices.ContainsFunc(x.texts, func(text string) bool {
		for at := 0; ; at++ {
			next := strings.Index(text[at:], id)
			if next < 0 {
				return false
			}
			at += next
			if end := at + len(id); at > 0 && end < len(text) && isQuote(text[at-1]) && text[end] == text[at-1] && !isOtherKindOfValue(text[:at-1]) {
				return true
			}
		}
	})
}

// isOtherKindOfValue reports whether a string that follows a text is a class, a path or a part of a selector.
func isOtherKindOfValue(before string) bool {
	return slices.ContainsFunc([]string{"className=", "class=", "from ", "href=", "key="}, func(name string) bool { return strings.HasSuffix(before, name) })
}

// Nearest returns the application's test id that is most like one which it lacks, or "".
func (x *Index) Nearest(id string) string {
	const leastLikeness = 0.6
	all := slices.Sorted(maps.Keys(x.direct.literals))
	if meant := guess.Closest(id, all); meant != "" {
		return meant
	}
	nearest := guess.NearestTo(id)
	for _, known := range all {
		if strings.HasPrefix(known, id+"-") || strings.HasSuffix(known, "-"+id) {
			return known
		}
		nearest.Offer(known)
	}
	if nearest.Likeness < leastLikeness {
		return ""
	}
	return nearest.Text
}
