package runpages

import (
	lru "github.com/hashicorp/golang-lru/v2"

	"github.com/dgx-lint/dgx-lint/internal/locator/bridge"
	"github.com/dgx-lint/dgx-lint/internal/web/page"
	"github.com/dgx-lint/dgx-lint/snapshots"
)

// stored is a snapshot that is known to parse. Only its text is kept, since a page takes many times the memory.
type stored struct {
	name string
	data []byte
}

// openPages has the last few pages that were asked for. It is safe to use from many goroutines.
type openPages struct {
	*lru.Cache[*stored, *page.Page]
}

func newOpenPages() openPages {
	const most = 8
	recent, _ := lru.New[*stored, *page.Page](most) // The size is positive.
	return openPages{recent}
}

func (o openPages) store(name string, data []byte, parsed *snapshots.Page) *stored {
	s := &stored{name: name, data: data}
	o.Add(s, bridge.Page(parsed))
	return s
}

func (o openPages) open(s *stored) *page.Page {
	if p, isOpen := o.Get(s); isOpen {
		return p
	}
	parsed, _ := snapshots.Parse(s.name, s.data) // It has parsed before.
	o.Add(s, bridge.Page(parsed))
	return bridge.Page(parsed)
}
