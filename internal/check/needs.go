package check

import (
	"slices"
	"strconv"

	"github.com/dgx-lint/dgx-lint/internal/base/source"
	"github.com/dgx-lint/dgx-lint/internal/jsonfile/spelling"
	"github.com/dgx-lint/dgx-lint/internal/project/config"
	"github.com/dgx-lint/dgx-lint/resolve"
	"github.com/dgx-lint/dgx-lint/schema"
	"github.com/dgx-lint/dgx-lint/snapshots"
)

// needs is what a map or a recording looks for, and so what a live page is given time to show.
type needs struct {
	selectors *schema.Map
	recording *schema.Recording
	tiers     []resolve.Tier
	// keys narrows them, unless it is empty.
	keys []string
}

func needsOf(text *source.File, keys []string) needs {
	n, data := needs{keys: keys}, []byte(text.Text)
	if spelling.IsRecordingFile(text.Name, data) {
		n.recording, _ = schema.ParseRecording(text.Name, data)
	} else {
		n.selectors, _ = schema.ParseMap(text.Name, data)
	}
	return n
}

func (n needs) includes(key string) bool { return len(n.keys) == 0 || slices.Contains(n.keys, key) }

// on returns the test of one of the file's pages.
func (n needs) on(page config.Page, all []config.Page) func(*snapshots.Page) bool {
	switch {
	case n.recording != nil:
		return func(p *snapshots.Page) bool { return n.hasSteps(p, page, all) }
	case n.selectors == nil:
		return func(*snapshots.Page) bool { return true }
	}
	expected := slices.DeleteFunc(slices.Clone(n.selectors.Definitions), func(d *schema.Definition) bool {
		boundElsewhere := !page.Binds(d) && slices.ContainsFunc(all, func(other config.Page) bool { return other.Binds(d) })
		return boundElsewhere || !n.includes(d.Key)
	})
	return func(p *snapshots.Page) bool {
		resolver := resolve.New(n.selectors, p)
		return !slices.ContainsFunc(expected, func(d *schema.Definition) bool { return mayImprove(resolver.Key(d.Key, nil)) })
	}
}

// mayImprove reports whether a key's first valid strategy has no match yet. A fallback that has one may have the wrong element.
func mayImprove(r *resolve.Result) bool {
	first := slices.IndexFunc(r.Attempts, func(a resolve.Attempt) bool { return a.Err == nil })
	return first >= 0 && r.Attempts[first].Count == 0
}

// hasSteps stops at the first hit of any tier, as the replayer does.
func (n needs) hasSteps(p *snapshots.Page, page config.Page, all []config.Page) bool {
	replayer := resolve.NewReplayer(p, n.tiers)
	for i, step := range n.recording.Steps {
		if step.Bundle != nil && n.includes(strconv.Itoa(i)) && IsOn(step.Bundle, page, all) && replayer.FirstHit(step.Bundle).Element == nil {
			return false
		}
	}
	return true
}
