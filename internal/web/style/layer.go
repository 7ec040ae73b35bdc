package style

import (
	"github.com/dgx-lint/dgx-lint/internal/web/css"
	"github.com/dgx-lint/dgx-lint/internal/web/css/token"
)

// layer is a cascade layer. The outermost one holds the rules outside any @layer.
type layer struct {
	children []*layer
	byName   map[string]*layer
	rank     int32
}

// declare returns the layer at a dotted path below l; an empty path makes an anonymous one.
func (l *layer) declare(path []string) *layer {
	if len(path) == 0 {
		l.children = append(l.children, &layer{})
		return l.children[len(l.children)-1]
	}
	for _, name := range path {
		if l.byName[name] == nil {
			if l.byName == nil {
				l.byName = map[string]*layer{}
			}
			l.byName[name] = l.declare(nil)
		}
		l = l.byName[name]
	}
	return l
}

// assignRanks numbers the layers from the weakest: a layer beats those inside it.
func (l *layer) assignRanks(next int32) int32 {
	for _, child := range l.children {
		next = child.assignRanks(next)
	}
	l.rank = next
	return next + 1
}

// layerPath parses a layer's name, which may be empty.
func layerPath(text string) (path []string, ok bool) {
	s := token.Scanner{Text: text}
	if s.Done() {
		return nil, true
	}
	for t := s.NextSolid(); t.Kind == token.Ident && len(path) < css.MaxDepth; t = s.Next() {
		path = append(path, t.Value)
		if s.Done() {
			return path, true
		}
		if !s.Next().Is('.') {
			break
		}
	}
	return nil, false
}
