// Package aria computes roles, accessible names, labels and what is hidden from
// assistive technology. Where Playwright and the specifications differ, it
// follows Playwright.
package aria

import (
	"runtime"
	"sync"
	"sync/atomic"

	"github.com/dgx-lint/dgx-lint/internal/web/dom"
	"github.com/dgx-lint/dgx-lint/internal/web/style"
)

// Semantics answers for the elements of one page. It computes on first use,
// remembers, and is safe to use from many goroutines.
type Semantics struct {
	dom    *dom.Forest
	styles style.Styles

	facts  []atomic.Uint32
	roles  func() *roleIndex
	labels func() map[*dom.Node][]*dom.Node
	// labelled is the index behind ByLabel.
	labelled func() *labelIndex
	// idle holds namers for reuse. A sync.Pool would keep the whole page alive through two more collections.
	idle chan *namer
}

// New returns the accessibility facts of a page with those styles.
func New(page *dom.Forest, styles style.Styles) *Semantics {
	p := &Semantics{dom: page, styles: styles, facts: make([]atomic.Uint32, len(page.Elements))}
	p.roles = sync.OnceValue(p.indexRoles)
	p.labels = sync.OnceValue(p.associateLabels)
	p.labelled = sync.OnceValue(p.indexLabels)
	p.idle = make(chan *namer, runtime.GOMAXPROCS(0))
	return p
}

// fact is a remembered yes or no about an element: one bit for known, the next for the answer.
type fact uint32

const (
	factHidden fact = 1 << (2 * iota)
	factExcluded
	factRendered
	factLaidOut
)

func (p *Semantics) remember(n *dom.Node, f fact, compute func(*Semantics, *dom.Node) bool) bool {
	known, yes := uint32(f), uint32(f)<<1
	if bits := p.facts[n.ID].Load(); bits&known != 0 {
		return bits&yes != 0
	}
	answer := compute(p, n)
	if answer {
		known |= yes
	}
	p.facts[n.ID].Or(known)
	return answer
}

// eachScope visits root and then every open shadow root below it, in the order of Playwright's results.
func eachScope(root *dom.Node, hosts map[*dom.Tree][]*dom.Node, visit func(*dom.Node)) {
	visit(root)
	if shadow := root.OpenShadow(); shadow != nil {
		eachScope(shadow.Root, hosts, visit)
	}
	for _, host := range root.Below(hosts[root.Tree]) {
		eachScope(host.Shadow.Root, hosts, visit)
	}
}

func openHosts(page *dom.Forest) map[*dom.Tree][]*dom.Node {
	hosts := map[*dom.Tree][]*dom.Node{}
	for _, tree := range page.Trees {
		if tree.IsShadow() && !tree.Closed {
			hosts[tree.Host.Tree] = append(hosts[tree.Host.Tree], tree.Host)
		}
	}
	return hosts
}
