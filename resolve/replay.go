package resolve

import (
	"errors"
	"strings"
	"time"

	"github.com/dgx-lint/dgx-lint/internal/base/guess"
	"github.com/dgx-lint/dgx-lint/internal/keys/keyset"
	"github.com/dgx-lint/dgx-lint/internal/locator/bridge"
	"github.com/dgx-lint/dgx-lint/internal/web/dom"
	"github.com/dgx-lint/dgx-lint/internal/web/traits/similar"
	"github.com/dgx-lint/dgx-lint/schema"
	"github.com/dgx-lint/dgx-lint/snapshots"
)

// Replayer finds recorded elements on one page. It serves one goroutine at a time.
type Replayer struct {
	page  *snapshots.Page
	tiers []Tier

	pairs  map[*dom.Node]guess.Pairs
	words  map[*dom.Node]wordSet
	frames map[*dom.Tree][]*dom.Node
	index  *similar.Index
}

// NewReplayer returns a replayer that tries the tiers in order; nil stands for DefaultTiers.
func NewReplayer(page *snapshots.Page, tiers []Tier) *Replayer {
	if tiers == nil {
		tiers = DefaultTiers()
	}
	return &Replayer{page: page, tiers: tiers, pairs: map[*dom.Node]guess.Pairs{}, words: map[*dom.Node]wordSet{}, frames: map[*dom.Tree][]*dom.Node{}}
}

// Replay is the outcome for one bundle.
type Replay struct {
	// Element is nil on a miss, and Err then says why. Err wraps ErrScope if a frame or a shadow host is missing.
	Element *snapshots.Element
	Err     error
	// Index is the position of the winner in Attempts; -1 on a miss.
	Index      int
	Confidence float64
	// Attempts has an entry for every tier, also those after the winner. A vote has one, named "vote".
	Attempts []TierAttempt
	// Reasons has the evidence behind a vote, the weightiest first.
	Reasons  []string
	Duration time.Duration
}

// TierAttempt is what one tier matched.
type TierAttempt struct {
	Tier  string
	Count int
	// Matches has the first 20 of the Count elements.
	Matches []*snapshots.Element
	Err     error
}

// FirstHit does what the replayer does: the first match of the first tier that has one.
func (r *Replayer) FirstHit(bundle *schema.Bundle) *Replay {
	started := time.Now()
	tree, err := r.enter(bundle)
	replay := &Replay{Index: -1, Err: err}
	for _, tier := range r.tiers {
		var found []*snapshots.Element
		var err error
		if _, findsOwnWay := tier.(shippedTier); tree != nil || findsOwnWay {
			found, err = tier.Find(&Search{Bundle: bundle, replayer: r, tree: tree})
		}
		if errors.Is(err, errNoLayout) {
			continue
		}
		if err != nil {
			found = nil
		}
		if len(found) > 0 && replay.Element == nil {
			replay.Element, replay.Index, replay.Confidence = found[0], len(replay.Attempts), tier.Confidence()
		}
		kept := append([]*snapshots.Element(nil), found[:min(len(found), keyset.KeptMatches)]...)
		replay.Attempts = append(replay.Attempts, TierAttempt{Tier: tier.Name(), Count: len(found), Matches: kept, Err: err})
		if errors.Is(err, errThrows) && replay.Element == nil {
			replay.Err = err
			break
		}
	}
	if replay.Element != nil {
		replay.Err = nil
	} else if replay.Err == nil {
		replay.Err = errors.New("no tier matches")
	}
	replay.Duration = time.Since(started)
	return replay
}

// Vote weighs all the bundle's evidence at once, and misses where the element is gone.
func (r *Replayer) Vote(bundle *schema.Bundle) *Replay {
	started := time.Now()
	replay := &Replay{Index: -1, Attempts: []TierAttempt{{Tier: "vote"}}}
	tree, err := r.enter(bundle)
	if err != nil {
		replay.Err = err
		return replay
	}
	if r.index == nil {
		r.index = similar.NewIndex(bridge.Page(r.page))
	}
	answer := r.index.Vote(tree, (&Search{Bundle: bundle, replayer: r, tree: tree}).evidence())
	if answer.Element == nil {
		replay.Err = errors.New("gone: " + strings.Join(answer.Reasons, ", "))
	} else {
		replay.Element, replay.Index = bridge.Element(r.page, answer.Element), 0
		replay.Confidence, replay.Reasons = answer.Confidence, answer.Reasons
		replay.Attempts[0].Count, replay.Attempts[0].Matches = 1, []*snapshots.Element{replay.Element}
	}
	replay.Duration = time.Since(started)
	return replay
}

func (s *Search) evidence() similar.Recorded {
	b := s.Bundle
	recorded := similar.Recorded{Tag: b.Tag, Text: b.Text, XPath: b.XPath, Attributes: map[string]string{
		"id": b.ID, "name": b.Name, "placeholder": b.Placeholder, "class": strings.Join(b.Classes, " "),
	}}
	// The bundle does not say which of the two attributes it holds.
	if len(s.byAttribute("aria-labelledby", b.Aria)) > 0 {
		recorded.Attributes["aria-labelledby"] = b.Aria
	} else {
		recorded.Attributes["aria-label"] = b.Aria
	}
	for name, value := range b.DataAttrs {
		recorded.Attributes["data-"+name] = value
	}
	if s.page().IsLive() {
		const farAway = 400
		recorded.Nearness = func(n *dom.Node) float64 { return max(1-s.distance(n)/farAway, 0) }
	}
	return recorded
}
