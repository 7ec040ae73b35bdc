package memo

import "sync"

// Shared makes each value once, for many goroutines. Its zero value is ready.
type Shared[V any] struct{ made sync.Map }

// Get returns what the first build for a key has given.
func (m *Shared[V]) Get(key string, build func() (V, error)) (V, error) {
	once, _ := m.made.LoadOrStore(key, sync.OnceValues(build))
	return once.(func() (V, error))()
}

// Clear forgets every value.
func (m *Shared[V]) Clear() { m.made.Clear() }
