package resolution

import "github.com/dgx-lint/dgx-lint/resolve"

// OfReplay is Of for a step of a recording.
func OfReplay(r *resolve.Replay, key, page string, show bool) Result {
	out := Result{Key: key, Page: page, Duration: float64(r.Duration.Microseconds()) / 1000, Attempts: make([]Attempt, len(r.Attempts))}
	for i, a := range r.Attempts {
		out.Attempts[i] = Attempt{Type: a.Tier, Count: a.Count, Paths: Paths(a.Matches), Label: a.Tier}
		if a.Err != nil {
			out.Attempts[i].Error = a.Err.Error()
		}
	}
	out.conclude(r.Element, r.Index, r.Err, show)
	out.Confidence, out.Reasons = r.Confidence, r.Reasons
	return out
}
