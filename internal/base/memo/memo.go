// Package memo keeps what has been worked out once.
package memo

// Get returns the entry of a cache, which is built on first use. The cache may be nil, and serves one goroutine.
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
