package report

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"slices"

	"github.com/dgx-lint/dgx-lint/internal/base/words"
	"github.com/dgx-lint/dgx-lint/rules"
)

// byCause groups the findings. One that no change has brought about is a group by itself. The most severe of a group is its first.
func byCause(findings []rules.Finding) (groups [][]rules.Finding) {
	index := map[rules.Cause]int{}
	for _, f := range findings {
		if f.Cause != nil {
			if i, isKnown := index[*f.Cause]; isKnown {
				groups[i] = append(groups[i], f)
				continue
			}
			index[*f.Cause] = len(groups)
		}
		groups = append(groups, []rules.Finding{f})
	}
	for _, group := range groups {
		slices.SortStableFunc(group, func(a, b rules.Finding) int { return cmp.Compare(b.Severity, a.Severity) })
	}
	return groups
}

// oneForEachCause has a finding stand for the others of its cause, which its notes list.
func oneForEachCause(findings []rules.Finding) (shown []rules.Finding) {
	for _, group := range byCause(findings) {
		first := group[0]
		first.Related = slices.Clip(first.Related)
		for _, other := range group[1:] {
			place := rules.Related{File: other.File, Range: other.Range, Message: "also asked for here"}
			// The last note of a traced finding names its call and its tests.
			if other.Traced && len(other.Related) > 0 {
				place.Message += ": " + other.Related[len(other.Related)-1].Message
			}
			first.Related = append(first.Related, place)
		}
		shown = append(shown, first)
	}
	return shown
}

// AtCauses returns a finding on the changed line of the application for each cause, which names the locators that it breaks.
// A pull request shows only what is in its diff, and an editor only what is in its file.
func AtCauses(findings []rules.Finding) (mirrored []rules.Finding) {
	for _, group := range byCause(findings) {
		first := group[0]
		if first.Cause == nil || first.Cause.File == "" {
			continue
		}
		f := rules.Finding{
			Rule: first.Rule, Severity: first.Severity, File: first.Cause.File, Range: first.Cause.Range, Owner: first.Owner, Help: first.Help,
			Message:     fmt.Sprintf("this breaks %s: %s", words.Count(len(group), "locator"), first.Cause.Message),
			Fingerprint: fmt.Sprintf("%.16x", sha256.Sum256([]byte(first.Fingerprint))),
		}
		f.ID = f.Fingerprint[:16]
		const mostPlaces = 50
		for _, broken := range group[:min(len(group), mostPlaces)] {
			f.Related = append(f.Related, rules.Related{File: broken.File, Range: broken.Range, Message: "asked for here"})
		}
		mirrored = append(mirrored, f)
	}
	return mirrored
}

// withCauses puts those first, since GitHub shows only the first few annotations of a step.
func withCauses(findings []rules.Finding) []rules.Finding {
	return append(AtCauses(findings), findings...)
}
