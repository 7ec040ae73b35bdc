package resolve

import (
	"errors"
	"math"
	"strings"
	"unicode/utf8"

	"github.com/dgx-lint/dgx-lint/internal/base/guess"
	"github.com/dgx-lint/dgx-lint/internal/locator/bridge"
	"github.com/dgx-lint/dgx-lint/internal/locator/find"
	"github.com/dgx-lint/dgx-lint/internal/web/dom"
	"github.com/dgx-lint/dgx-lint/internal/web/page"
	"github.com/dgx-lint/dgx-lint/schema"
	"github.com/dgx-lint/dgx-lint/snapshots"
)

// Tier is one way to find a recorded element. Of a list of tiers, the first with a match wins.
type Tier interface {
	// Name stands for the tier in results.
	Name() string
	// Confidence is how far a hit can be trusted, from 0 to 1.
	Confidence() float64
	// Find returns the matches, of which the first counts.
	Find(search *Search) ([]*snapshots.Element, error)
}

// Search is the hunt for one bundle's element, within the frame and shadow root that the bundle names.
type Search struct {
	Bundle *schema.Bundle

	replayer *Replayer
	tree     *dom.Tree
}

// Find returns what a map's strategy matches there.
func (s *Search) Find(strategy *schema.Strategy) ([]*snapshots.Element, error) {
	found, err := find.All(s.page(), s.tree.Root, strategy)
	return handles(s.replayer.page, found), err
}

func (s *Search) page() *page.Page { return bridge.Page(s.replayer.page) }

// DefaultTiers returns the replayer's tiers in its order: xpath, id, name, aria,
// placeholder, dataAttr, fuzzyText and boundingBox.
func DefaultTiers() []Tier {
	return []Tier{
		builtIn{"xpath", 1, byXPath},
		builtIn{"id", 0.9, byID},
		attributeTier("name", 0.8, "name", func(b *schema.Bundle) string { return b.Name }),
		attributeTier("aria", 0.75, "aria-label", func(b *schema.Bundle) string { return b.Aria }),
		attributeTier("placeholder", 0.7, "placeholder", func(b *schema.Bundle) string { return b.Placeholder }),
		attributeTier("dataAttr", 0.65, "data-testid", func(b *schema.Bundle) string { return b.DataAttrs["testid"] }),
		FuzzyText(0.4),
		BoundingBox(200),
	}
}

// FuzzyText returns the tier that takes the element of the recorded tag whose text
// has the best Dice coefficient over character pairs, if that is above the threshold.
func FuzzyText(threshold float64) Tier {
	return builtIn{"fuzzyText", 0.4, func(s *Search) ([]*dom.Node, error) { return s.byFuzzyText(threshold), nil }}
}

// BoundingBox returns the tier that takes the element of the recorded tag whose
// centre is nearest to the recorded one, within the radius in CSS pixels. It
// needs layout, so on a saved page it is left out.
func BoundingBox(radius float64) Tier {
	return builtIn{"boundingBox", 0.3, func(s *Search) ([]*dom.Node, error) { return s.byBox(radius) }}
}

// WithConfidence returns a tier that reports another confidence.
func WithConfidence(tier Tier, confidence float64) Tier { return reweighted{tier, confidence} }

type reweighted struct {
	Tier
	confidence float64
}

func (t reweighted) Confidence() float64 { return t.confidence }

type builtIn struct {
	name       string
	confidence float64
	find       func(*Search) ([]*dom.Node, error)
}

func (t builtIn) Name() string        { return t.name }
func (t builtIn) Confidence() float64 { return t.confidence }

func (t builtIn) Find(s *Search) ([]*snapshots.Element, error) {
	found, err := t.find(s)
	return handles(s.replayer.page, found), err
}

func attributeTier(name string, confidence float64, attribute string, recorded func(*schema.Bundle) string) Tier {
	return builtIn{name, confidence, func(s *Search) ([]*dom.Node, error) { return s.byAttribute(attribute, recorded(s.Bundle)), nil }}
}

func (s *Search) byAttribute(name, value string) []*dom.Node {
	if value == "" {
		return nil
	}
	return find.ByAttribute(s.tree.Root, name, &value)
}

func byXPath(s *Search) ([]*dom.Node, error) {
	if s.Bundle.XPath == "" {
		return nil, nil
	}
	return follow(s.page(), s.tree, s.Bundle.XPath)
}

// follow runs a recorded XPath, whose leading slash means the root of its own tree even in a shadow tree.
func follow(p *page.Page, tree *dom.Tree, path string) ([]*dom.Node, error) {
	if tree.IsShadow() && strings.HasPrefix(path, "/") {
		path = "." + path
	}
	return find.All(p, tree.Root, &schema.Strategy{Type: schema.XPath, Query: path})
}

func byID(s *Search) (found []*dom.Node, _ error) {
	for _, n := range s.byAttribute("id", s.Bundle.ID) {
		if s.Bundle.Name == "" || n.Attr("name") == s.Bundle.Name {
			found = append(found, n)
		}
	}
	return found, nil
}

// ofRecordedTag returns every element for a bundle that has no tag.
func (s *Search) ofRecordedTag() []*dom.Node {
	if s.Bundle.Tag == "" {
		return s.tree.Elements
	}
	return s.tree.ByTag(s.Bundle.Tag)
}

// byFuzzyText returns all the elements that tie for the best coefficient.
func (s *Search) byFuzzyText(threshold float64) (best []*dom.Node) {
	wanted, bestScore := guess.PairsOf(s.Bundle.Text), threshold
	if len(wanted) == 0 {
		return nil
	}
	for _, n := range s.ofRecordedTag() {
		// A text of far more bytes than the wanted one cannot beat the best, so its pairs are never made.
		text := s.page().Text().Of(n)
		fewestPairs := len(text) / (utf8.UTFMax + 1)
		if fewestPairs > len(wanted) && bestDice(len(wanted), fewestPairs) < bestScore {
			continue
		}
		pairs, known := s.replayer.pairs[n]
		if !known {
			pairs = guess.PairsOf(text)
			s.replayer.pairs[n] = pairs
		}
		// Nor can a far shorter one, which saves reading a long recorded text for each candidate.
		if bestDice(len(pairs), len(wanted)) < bestScore {
			continue
		}
		if score := guess.Dice(wanted, pairs); score > bestScore {
			best, bestScore = []*dom.Node{n}, score
		} else if score == bestScore && best != nil {
			best = append(best, n)
		}
	}
	return best
}

// bestDice is an upper bound on the coefficient of two texts, if all the pairs of the first are among those of the second.
func bestDice(firstPairs, secondPairs int) float64 {
	return float64(2*firstPairs) / float64(max(firstPairs+secondPairs-1, 1))
}

var errNoLayout = errors.New("a saved page has no layout")

func (s *Search) byBox(radius float64) (nearest []*dom.Node, _ error) {
	if !s.page().IsLive() {
		return nil, errNoLayout
	}
	for _, n := range s.ofRecordedTag() {
		if distance := s.distance(n); distance < radius || distance == radius && nearest == nil {
			nearest, radius = []*dom.Node{n}, distance
		}
	}
	return nearest, nil
}

// distance is from the centre of the recorded box to that of an element; infinite if either has none.
func (s *Search) distance(n *dom.Node) float64 {
	then := s.Bundle.Bounding
	now, ok := s.page().Box(n)
	if then == nil || !ok || now.Width == 0 && now.Height == 0 {
		return math.Inf(1)
	}
	return math.Hypot(now.X+now.Width/2-then.X-then.Width/2, now.Y+now.Height/2-then.Y-then.Height/2)
}
