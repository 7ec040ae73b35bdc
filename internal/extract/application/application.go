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
)

// MayDraw reports by a file's name whether it may hold markup. Tests do not count, since they repeat the ids that they ask for.
func MayDraw(path string) bool {
	name := strings.ToLower(filepath.Base(path))
	others := []string{
		".png", ".jpg", ".jpeg", ".gif", ".webp", ".avif", ".ico", ".mp4", ".webm", ".pdf", ".zip", ".woff", ".woff2", ".ttf", ".eot",
		".css", ".scss", ".less", ".map", ".snap", ".lock", ".class", ".pyc",
	}
	isTest := strings.Contains(name, ".test.") || strings.Contains(name, ".spec.") || strings.Contains(name, ".cy.")
	return !isTest && !slices.Contains(others, filepath.Ext(name))
}

// IsTestAttribute reports whether an attribute is one of those that hold test ids by custom.
func IsTestAttribute(name string) bool {
	switch strings.ReplaceAll(strings.ToLower(name), "-", "") {
	case "datatestid", "datatest", "datacy", "dataqa", "dataqaid", "datae2e", "datapw", "dataautomationid", "datatestsubj":
		return true
	}
	return false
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
	index.direct = index.collect(func(name string) bool { return isTestIDName(name) || slices.Contains(attributes, name) })
	index.carried = sync.OnceValue(func() *values {
		return index.collect(func(name string) bool { return index.direct.mentioned[name] })
	})
	return index
}

// isTestIDName knows data-testid, dataTest, TEST_ID, confirmButtonTestId and their kin.
func isTestIDName(name string) bool {
	if !strings.Contains(name, "est") && !strings.Contains(name, "EST") && !strings.HasPrefix(name, "data") {
		return false
	}
	plain := strings.NewReplacer("-", "", "_", "").Replace(strings.ToLower(name))
	return strings.Contains(plain, "testid") || strings.HasSuffix(plain, "datatest") || IsTestAttribute(plain)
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
	return x.direct.has(id) || x.carried().has(id) || x.hasLiteral(id) || x.joins(id)
}

// Names reports whether the application gives an element a test id in so many words.
func (x *Index) Names(id string) bool { return x.direct.has(id) }

// hasLiteral takes a string anywhere for a test id, however it gets there, unless it is a word that any program may have.
func (x *Index) hasLiteral(id string) bool {
	if !strings.ContainsAny(id, "-_.: ") && id[1:] == strings.ToLower(id[1:]) {
		return false
	}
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

// joins tries the templates that are little more than holes, as `${form}-${field}` is. Taken alone they would fit any
// id, so the first hole must take a value that is known.
func (x *Index) joins(id string) bool {
	for separator := range x.direct.separators {
		for end := 1; end < len(id); end++ {
			if strings.HasPrefix(id[end:], separator) && x.carried().literals[id[:end]] && (strings.ContainsAny(id[:end], "-_") || x.carried().literals[id[end+len(separator):]]) {
				return true
			}
		}
	}
	return false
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
		nearest.Offer(known)
	}
	if nearest.Likeness < leastLikeness {
		return ""
	}
	return nearest.Text
}
