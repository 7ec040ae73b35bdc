package resolve

import (
	"errors"
	"math"
	"slices"
	"strings"

	"github.com/dgx-lint/dgx-lint/internal/locator/bridge"
	"github.com/dgx-lint/dgx-lint/internal/web/dom"
	"github.com/dgx-lint/dgx-lint/schema"
	"github.com/dgx-lint/dgx-lint/snapshots"
)

// ShippedTiers returns the tiers of the replayer that ships with the recorder, in its order: xpath, id,
// closedHost, name, aria, placeholder, weakId, fuzzyText, boundingBox and dataAttr. Unlike DefaultTiers,
// they pass over hidden elements, and search the top document where a frame or a shadow host is missing.
func ShippedTiers() []Tier {
	tiers := []builtIn{
		{"xpath", 1, (*Search).bySteps},
		{"id", 0.9, func(s *Search) ([]*dom.Node, error) { return s.byIDWith(2, math.MaxInt), nil }},
		{"closedHost", 0.5, (*Search).closedHost},
		{"name", 0.8, func(s *Search) ([]*dom.Node, error) { return s.shown(s.byAttribute("name", s.Bundle.Name)), nil }},
		{"aria", 0.75, func(s *Search) ([]*dom.Node, error) { return s.ifFirstIsShown("aria-labelledby", s.Bundle.Aria) }},
		{"placeholder", 0.7, func(s *Search) ([]*dom.Node, error) {
			return s.ifFirstIsShown("placeholder", s.Bundle.Placeholder)
		}},
		{"weakId", 0.6, func(s *Search) ([]*dom.Node, error) { return s.byIDWith(1, 1), nil }},
		{"fuzzyText", 0.4, (*Search).bySharedWords},
		{"boundingBox", 0.3, (*Search).byCorner},
		{"dataAttr", 0.3, (*Search).byAnyData},
	}
	shipped := make([]Tier, len(tiers))
	for i, tier := range tiers {
		shipped[i] = shippedTier{tier}
	}
	return shipped
}

// shippedTier finds its own way into frames and shadow roots.
type shippedTier struct{ builtIn }

func (t shippedTier) Find(s *Search) ([]*snapshots.Element, error) {
	return t.builtIn.Find(&Search{Bundle: s.Bundle, replayer: s.replayer, tree: s.replayer.enterOrStay(s.Bundle)})
}

// enterOrStay passes over a shadow host that is missing. A frame that is missing, or a closed root, sends it back to the top.
func (r *Replayer) enterOrStay(bundle *schema.Bundle) *dom.Tree {
	page := bridge.Page(r.page)
	tree, err := r.enterFrames(bundle)
	if err != nil {
		tree = page.DOM().Top()
	}
	for _, path := range bundle.ShadowHosts {
		if hosts, _ := follow(page, tree, path); len(hosts) > 0 {
			tree = hosts[0].OpenShadow()
			if tree == nil {
				tree = page.DOM().Top()
			}
		}
	}
	return tree
}

// isShown goes by the element's own style alone, so one inside an element with display: none counts as shown.
func (s *Search) isShown(n *dom.Node) bool {
	own := s.page().Styles().Of(n)
	return own.Display != "none" && own.Visibility != "hidden" && !s.page().IsTransparent(n)
}

func (s *Search) shown(nodes []*dom.Node) []*dom.Node {
	return slices.DeleteFunc(slices.Clone(nodes), func(n *dom.Node) bool { return !s.isShown(n) })
}

// errThrows ends a replay, as the exception does in the replayer.
var errThrows = errors.New("the replayer throws, since it pastes a value with a quote or a line break into a selector")

// ifFirstIsShown looks no further than the first element with the attribute.
func (s *Search) ifFirstIsShown(attribute, value string) ([]*dom.Node, error) {
	if strings.ContainsAny(value, "\"\n") {
		return nil, errThrows
	}
	found := s.byAttribute(attribute, value)
	if len(found) == 0 || !s.isShown(found[0]) {
		return nil, nil
	}
	return s.shown(found), nil
}

// byIDWith returns the elements of the recorded id on which a number of other facts agree. The id alone is never enough.
func (s *Search) byIDWith(fewest, most int) []*dom.Node {
	return slices.DeleteFunc(s.shown(s.byAttribute("id", s.Bundle.ID)), func(n *dom.Node) bool {
		count := s.agreeingFacts(n)
		return count < fewest || count > most
	})
}

func (s *Search) agreeingFacts(n *dom.Node) (count int) {
	const samePlace = 5 // CSS pixels
	b := s.Bundle
	hasData := func(name string) bool {
		value, has := n.Lookup("data-" + name)
		return has && value == b.DataAttrs[name]
	}
	for _, agrees := range []bool{
		b.Name != "" && n.Attr("name") == b.Name,
		// The whole attribute is looked for as one class.
		len(b.Classes) == 1 && slices.Contains(n.Classes(), b.Classes[0]),
		b.Aria != "" && n.Attr("aria-labelledby") == b.Aria,
		slices.ContainsFunc(b.DataNames, hasData),
		s.cornerDistance(n) < samePlace,
	} {
		if agrees {
			count++
		}
	}
	return count
}

// closedHost stands for an element that was recorded in a closed shadow root.
func (s *Search) closedHost() ([]*dom.Node, error) {
	hosts := s.Bundle.ShadowHosts
	if !s.Bundle.InClosedShadow || len(hosts) == 0 {
		return nil, nil
	}
	found, err := follow(s.page(), s.page().DOM().Top(), hosts[len(hosts)-1])
	return found[:min(len(found), 1)], err
}

// byCorner takes the element of any tag whose top left corner is nearest to the recorded one.
func (s *Search) byCorner() (nearest []*dom.Node, _ error) {
	if !s.page().IsLive() {
		return nil, errNoLayout
	}
	radius := 200.0 // CSS pixels
	for _, n := range s.tree.Elements {
		if distance := s.cornerDistance(n); distance < radius && s.isShown(n) {
			nearest, radius = []*dom.Node{n}, distance
		}
	}
	return nearest, nil
}

// cornerDistance is infinite without a recorded box or a layout.
func (s *Search) cornerDistance(n *dom.Node) float64 {
	then := s.Bundle.Bounding
	now, ok := s.page().Box(n)
	if then == nil || !ok {
		return math.Inf(1)
	}
	return math.Hypot(now.X-then.X, now.Y-then.Y)
}

// byAnyData takes the first recorded data attribute that some shown element has.
func (s *Search) byAnyData() ([]*dom.Node, error) {
	for _, name := range s.Bundle.DataNames {
		if found, err := s.ifFirstIsShown("data-"+name, s.Bundle.DataAttrs[name]); found != nil || err != nil {
			return found, err
		}
	}
	return nil, nil
}
