package check

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/dgx-lint/dgx-lint/internal/jsonfile/spelling"
	"github.com/dgx-lint/dgx-lint/internal/keys/keyset"
	"github.com/dgx-lint/dgx-lint/internal/locator/bridge"
	"github.com/dgx-lint/dgx-lint/internal/project/config"
	"github.com/dgx-lint/dgx-lint/internal/sites/jsonsite"
	"github.com/dgx-lint/dgx-lint/internal/web/page"
	"github.com/dgx-lint/dgx-lint/resolve"
	"github.com/dgx-lint/dgx-lint/schema"
)

func (f *File) readRecording() (err error) {
	shipped := spelling.IsShipped(spelling.Steps(f.Document.Root).Elements())
	if chosen := cmp.Or(f.checker.Replayer, f.Config.Replayer()); chosen != "" {
		shipped = chosen == config.ShippedReplayer
	}
	tiers := f.Config.Tiers()
	if shipped {
		tiers = resolve.ShippedTiers()
	}
	f.Tiers = tiers
	if f.File, f.Bundles, err = jsonsite.Recording(f.Document, tiers); err != nil {
		return err
	}
	f.admits = func(f *File, entry config.Page, k *keyset.Key) bool { return IsOn(f.Bundles[k.Index], entry, f.Pages) }
	f.resolve = func(p *page.Page, keys []*keyset.Key) []*keyset.Result {
		replayer := resolve.NewReplayer(bridge.Handle(p), tiers)
		results := make([]*keyset.Result, len(keys))
		for i, k := range keys {
			bundle := f.Bundles[k.Index]
			results[i] = replayResult(p, k, bundle, replayer.FirstHit(bundle), replayer.Vote(bundle))
			if shipped && !p.IsLive() && bundle.Bounding != nil {
				doubtPlaces(results[i])
			}
		}
		return results
	}
	f.examine = func(ctx context.Context, f *File) error {
		err := gather(ctx, f)
		f.noteWinningTiers(tiers)
		return err
	}
	return nil
}

// noteWinningTiers shows how far a recording has decayed, once some step is not found by the first tier.
func (f *File) noteWinningTiers(tiers []resolve.Tier) {
	if len(f.Wins) == 0 || f.Wins[tiers[0].Name()] == f.OnPages {
		return
	}
	var counts []string
	for _, tier := range tiers {
		if wins := f.Wins[tier.Name()]; wins > 0 {
			counts = append(counts, fmt.Sprintf("%s %d", tier.Name(), wins))
		}
	}
	f.Notes = append(f.Notes, f.Text.Name+": steps won by tier: "+strings.Join(counts, ", "))
}

// IsOn reports whether a recorded element is looked for on one of a recording's pages.
func IsOn(bundle *schema.Bundle, entry config.Page, all []config.Page) bool {
	return slices.ContainsFunc(config.PagesAt(all, bundle.PageURL), func(p config.Page) bool { return p.Name == entry.Name })
}

// The vote weighs all the evidence, so it says far more than a tier of whether this is the step's page.
const (
	voteWeight = 2
	tierWeight = 0.5
)

// replayResult states what the replayer will do as the result of a key, with the vote as a second opinion.
func replayResult(p *page.Page, k *keyset.Key, bundle *schema.Bundle, hit, vote *resolve.Replay) *keyset.Result {
	attempts := make([]keyset.Attempt, len(k.Locators))
	tried := hit.Attempts
	for i, l := range k.Locators {
		// Tiers are expected to disagree, and a saved page has no answer for those that need layout.
		attempts[i].Excused = hit.Element != nil
		if len(tried) > 0 && tried[0].Tier == l.Strategy.Type {
			attempts[i].Count = tried[0].Count
			attempts[i].Matches = bridge.Nodes(tried[0].Matches)
			tried = tried[1:]
		}
	}
	r := keyset.NewResult(k, nil, attempts)
	r.Fit = voteWeight*vote.Confidence + tierWeight*hit.Confidence
	voted := bridge.Node(vote.Element)
	if r.Element == nil {
		r.Doubt = &keyset.Doubt{Reason: strings.TrimPrefix(hit.Err.Error(), resolve.ErrScope.Error()+": "), Element: voted}
		return r
	}
	winner, byXPath := &attempts[r.Index], k.Locators[r.Index].Strategy.Type == schema.XPath
	if byXPath && isAtPath(r.Element.Path(), bundle.XPath) {
		winner.Count = 1
	}
	switch {
	case voted == nil && (!byXPath || saysMoreThanPath(bundle)):
		r.Doubt = &keyset.Doubt{Reason: "that is not the recorded one, which is gone"}
	// Nobody recorded a step on a hidden twin.
	case voted != nil && voted != r.Element && (p.Shows(voted) || !p.Shows(r.Element)):
		r.Doubt = &keyset.Doubt{Reason: "the evidence points to another (" + strings.Join(vote.Reasons, ", ") + ")", Element: voted}
	case winner.Count == 1 && k.Locators[0].Strategy.Type == schema.XPath && bundle.XPath != "":
		attempts[0].Excused = false
	}
	return r
}

// doubtPlaces marks a miss as uncertain if the element is still there, since the shipped replayer would then go by its place.
func doubtPlaces(r *keyset.Result) {
	if r.Element == nil && r.Doubt.Element != nil {
		r.ScopeUncertain = "the replayer would take whatever is nearest to the recorded place, which only a live page tells"
	}
}

// saysMoreThanPath reports whether a bundle has enough for the vote to speak against its XPath. An empty text is evidence too.
func saysMoreThanPath(b *schema.Bundle) bool {
	return b.Text+b.Name+b.Placeholder+b.Aria+b.ID != "" || len(b.DataAttrs) > 0 || bytes.Contains(b.JSON(), []byte(`"text"`))
}

// isAtPath reads a step with no position as [1], which recorders leave out. As an XPath it matches the later siblings too.
func isAtPath(elementPath, xpath string) bool {
	steps := strings.Split(xpath, "/")
	for i, step := range steps {
		if step != "" && !strings.HasSuffix(step, "]") {
			steps[i] += "[1]"
		}
	}
	return strings.HasSuffix(strings.ToLower(elementPath), strings.ToLower(strings.Join(steps, "/")))
}
