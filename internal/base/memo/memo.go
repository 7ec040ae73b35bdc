// Package memo keeps what has been worked out once.
package memo

import (
	"regexp"
	"sync"
)

// Get returns the entry of a cache, which is built on first use. The cache may be nil. It is for one goroutine.
func Get[K comparable, V any](cache *map[K]V, key K, build func() V) V {
	v, ok := (*cache)[key]
	if !ok {
		v = build()
		if *cache == nil {
			*cache = map[K]V{}
		}
		(*cache)[key] = v
	}
	return v
}

// Regexp compiles a pattern on first use, so that a program need not at its start. It is safe for many goroutines.
func Regexp(pattern string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
}
