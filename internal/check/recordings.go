package check

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/dgx-lint/dgx-lint/internal/base/source"
	"github.com/dgx-lint/dgx-lint/internal/evidence"
	"github.com/dgx-lint/dgx-lint/internal/jsonfile/jsondoc"
	"github.com/dgx-lint/dgx-lint/internal/jsonfile/spelling"
	"github.com/dgx-lint/dgx-lint/internal/lint"
	"github.com/dgx-lint/dgx-lint/internal/locator/bridge"
	"github.com/dgx-lint/dgx-lint/internal/project/config"
	"github.com/dgx-lint/dgx-lint/resolve"
	"github.com/dgx-lint/dgx-lint/schema"
	"github.com/dgx-lint/dgx-lint/snapshots"
)

func recordingKind() kind {
	return kind{name: "recording", clue: `"recorded_steps"`, recognizes: func(doc *jsondoc.Document) bool { return spelling.IsRecording(doc.Root) }, examine: examineRecording}
}

// verdict is how a step fares on one page.
type verdict struct {
	// fit says how surely this is the step's page.
	fit    float64
	tier   string
	faults []lint.Fault
}

func examineRecording(ctx context.Context, f *File) error {
	doc := f.Input.Document
	steps := spelling.Steps(doc.Root).Elements()
	for _, step := range steps {
		if spelling.Bundle(step) != nil {
			f.Keys++
		}
	}
	recording, err := schema.ParseRecording(doc.File.Name, []byte(doc.File.Text))
	if _, overLimit := errors.AsType[*source.LimitError](err); overLimit {
		return err
	}
	if recording == nil {
		return nil // The rules about syntax and the schema say why.
	}
	best := make([]*verdict, len(steps))
	for _, page := range f.Pages {
		f.checker.slots <- struct{}{}
		f.replayOn(ctx, page, recording, best)
		<-f.checker.slots
	}
	for _, v := range best {
		if v == nil || v.tier == "" && len(f.Failures) > 0 {
			continue // The step may belong on the page that failed.
		}
		if f.KeysOnPages++; v.tier != "" {
			f.Wins[v.tier]++
		}
		f.Input.Faults = append(f.Input.Faults, v.faults...)
	}
	if len(f.Input.Faults) > 0 && len(f.Wins) > 0 {
		f.Notes = append(f.Notes, doc.File.Name+": steps won by tier: "+f.winsByTier())
	}
	return nil
}

func (f *File) winsByTier() string {
	var counts []string
	for _, tier := range resolve.DefaultTiers() {
		if wins := f.Wins[tier.Name()]; wins > 0 {
			counts = append(counts, fmt.Sprintf("%s %d", tier.Name(), wins))
		}
	}
	return strings.Join(counts, ", ")
}

// replayOn replaces each verdict in best that this page betters.
func (f *File) replayOn(ctx context.Context, configured config.Page, recording *schema.Recording, best []*verdict) {
	page, err := f.checker.Source.Open(ctx, configured)
	if err == nil {
		err = evidence.NameShell(page)
	}
	if err != nil {
		f.used(configured, nil, err)
		return
	}
	f.used(configured, page.Notes(), nil)
	replayer, nodes := resolve.NewReplayer(page, f.Config.Tiers()), spelling.Steps(f.Input.Document.Root).Elements()
	var early *resolve.Replayer
	if l, ok := f.checker.Source.(*Live); ok && l.visitOf(configured) != nil && l.visitOf(configured).first != nil {
		early = resolve.NewReplayer(l.visitOf(configured).first, f.Config.Tiers())
	}
	for i, step := range recording.Steps {
		if step.Bundle == nil || !IsOn(step.Bundle, configured, f.Pages) {
			continue
		}
		j := stepJudge{page: page, pageName: configured.Name, number: i, bundle: step.Bundle, node: spelling.Bundle(nodes[i])}
		hit, vote := replayer.FirstHit(step.Bundle), replayer.Vote(step.Bundle)
		if fit := 2*vote.Confidence + hit.Confidence/2; best[i] == nil || fit > best[i].fit {
			j.judge(hit, vote)
			if best[i] = (&verdict{fit: fit}); hit.Element != nil {
				best[i].tier = hit.Attempts[hit.Index].Tier
				if early != nil && early.FirstHit(step.Bundle).Element == nil {
					j.report("slow-element", "finds its element on %s only after retries", j.pageName).Show("", j.describe(hit.Element))
				}
			}
			best[i].faults = j.faults
		}
	}
}

// IsOn reports whether a recorded element is looked for on one of a recording's pages.
func IsOn(bundle *schema.Bundle, page config.Page, all []config.Page) bool {
	return slices.ContainsFunc(config.PagesAt(all, bundle.PageURL), func(p config.Page) bool { return p.Name == page.Name })
}

type stepJudge struct {
	page     *snapshots.Page
	pageName string
	number   int
	bundle   *schema.Bundle
	node     *jsondoc.Value
	faults   []lint.Fault
}

func (j *stepJudge) report(rule, format string, args ...any) *lint.Fault {
	j.faults = append(j.faults, lint.Fault{
		Rule: rule, At: j.node, Span: j.node.NameSpan(), Key: strconv.Itoa(j.number), Page: j.pageName,
		Message: fmt.Sprintf("step %d ", j.number) + fmt.Sprintf(format, args...),
	})
	return &j.faults[len(j.faults)-1]
}

func (j *stepJudge) describe(e *snapshots.Element) *evidence.Element {
	return evidence.Describe(bridge.Page(j.page), bridge.Node(e))
}

// judge gives one finding for what the replay will do, the gravest, and one more if its element is hidden.
func (j *stepJudge) judge(hit, vote *resolve.Replay) {
	const again = "record the step again, or write a map for it with dgx-lint suggest"
	if hit.Element == nil {
		fault := j.report("selector-miss", "matches nothing on %s: %s", j.pageName, strings.TrimPrefix(hit.Err.Error(), resolve.ErrScope.Error()+": "))
		fault.Show("nearest: ", j.describe(vote.Element))
		fault.Help = again
		return
	}
	winner := hit.Attempts[hit.Index]
	switch {
	case vote.Element == nil && !j.isThin(winner):
		fault := j.report("ambiguous-key", "would act by its %s on an element of %s that is not the recorded one, which is gone", winner.Tier, j.pageName)
		fault.Show(winner.Tier+" finds ", j.describe(hit.Element))
		fault.Help = again
		return
	case vote.Element != nil && vote.Element != hit.Element:
		fault := j.report("ambiguous-key", "would act by its %s on one element of %s, but the evidence points to another (%s)", winner.Tier, j.pageName, strings.Join(vote.Reasons, ", "))
		fault.Show(winner.Tier+" finds ", j.describe(hit.Element))
		fault.Show("the vote finds ", j.describe(vote.Element))
		fault.Help = again
		return
	case winner.Count > 1 && (winner.Tier != "xpath" || !isAtPath(hit.Element, j.bundle.XPath)):
		fault := j.report("multiple-matches", "matches %d elements by its %s on %s, and takes the first", winner.Count, winner.Tier, j.pageName)
		for _, match := range winner.Matches[:min(len(winner.Matches), 5)] {
			fault.Show("", j.describe(match))
		}
		fault.Help = again
	case hit.Index > 0 && hit.Attempts[0].Tier == "xpath" && j.bundle.XPath != "":
		fault := j.report("fallback-used", "falls back to its %s on %s, since its xpath %s", winner.Tier, j.pageName, cmp.Or(problemOf(hit.Attempts[0].Err), "matches nothing"))
		fault.Show("the fallback finds ", j.describe(hit.Element))
		fault.Help = again
	}
	if !bridge.Page(j.page).Aria().Visible(bridge.Node(hit.Element)) {
		fault := j.report("hidden-element", "finds a hidden element on %s", j.pageName)
		fault.Show("", j.describe(hit.Element))
		fault.Help = "save the page in the state that the step acts on"
	}
}

// isThin reports whether a bundle says too little for the vote to speak against an exact tier, as one with only an XPath does.
func (j *stepJudge) isThin(winner resolve.TierAttempt) bool {
	b := j.bundle
	return winner.Tier == "xpath" && b.Text+b.Name+b.Placeholder+b.Aria+b.ID == "" && len(b.DataAttrs) == 0 && j.node.Get("text") == nil
}

// isAtPath reads a step with no position as [1], which recorders leave out. As an XPath it matches the later siblings too.
func isAtPath(e *snapshots.Element, xpath string) bool {
	steps := strings.Split(xpath, "/")
	for i, step := range steps {
		if step != "" && !strings.HasSuffix(step, "]") {
			steps[i] += "[1]"
		}
	}
	return strings.HasSuffix(strings.ToLower(e.Path()), strings.ToLower(strings.Join(steps, "/")))
}

func problemOf(err error) string {
	if err == nil {
		return ""
	}
	return "fails: " + err.Error()
}
