package main

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/dgx-lint/dgx-lint/internal/base/words"
	"github.com/dgx-lint/dgx-lint/internal/check"
	"github.com/dgx-lint/dgx-lint/internal/project/config"
	"github.com/dgx-lint/dgx-lint/internal/resolution"
	"github.com/dgx-lint/dgx-lint/resolve"
	"github.com/dgx-lint/dgx-lint/schema"
	"github.com/dgx-lint/dgx-lint/snapshots"
)

func resolvableRecording(c *cli.Context, data []byte, tiers []resolve.Tier, pages []config.Page) (resolvable, error) {
	if err := oneOf("--match", c.String("match"), "tiers", "vote"); err != nil {
		return nil, err
	}
	recording, err := schema.ParseRecording(c.Args().First(), data)
	if err != nil {
		return nil, err
	}
	steps, err := chosenSteps(c.Args().First(), recording, c.Args().Tail())
	if err != nil {
		return nil, err
	}
	return func(page *snapshots.Page, configured config.Page) (results []resolution.Result) {
		replayer := resolve.NewReplayer(page, tiers)
		match := replayer.FirstHit
		if c.String("match") == "vote" {
			match = replayer.Vote
		}
		for _, i := range steps {
			// A step that belongs on no page is tried on all, so that it is not passed over in silence.
			bundle := recording.Steps[i].Bundle
			if !check.IsOn(bundle, configured, pages) && len(config.PagesAt(pages, bundle.PageURL)) > 0 {
				continue
			}
			result := resolution.OfReplay(match(bundle), strconv.Itoa(i), page.Name(), c.String("format") == "text")
			if c.Bool("debug") {
				fmt.Fprintln(c.App.ErrWriter, replayLogLine(result))
			}
			results = append(results, result)
		}
		return results
	}, nil
}

// chosenSteps returns the positions that keys name, or with none, those of all the steps that have an element.
func chosenSteps(file string, recording *schema.Recording, keys []string) (steps []int, _ error) {
	for _, key := range keys {
		i, err := strconv.Atoi(key)
		if err != nil || i < 0 || i >= len(recording.Steps) {
			return nil, fmt.Errorf("%s has no step %s; its %s count from 0", file, words.Quote(key), words.Count(len(recording.Steps), "step"))
		}
		if recording.Steps[i].Bundle == nil {
			return nil, fmt.Errorf("%s: step %d has no bundle", file, i)
		}
		steps = append(steps, i)
	}
	for i, step := range recording.Steps {
		if len(keys) == 0 && step.Bundle != nil {
			steps = append(steps, i)
		}
	}
	if len(steps) == 0 {
		return nil, fmt.Errorf("%s has no step with a bundle", file)
	}
	return steps, nil
}

func replayLogLine(r resolution.Result) string {
	if r.Element == nil {
		return fmt.Sprintf("[DGX] Selector Miss: Failed to resolve key %q. Attempted strategies: [%s]", r.Key, strings.Join(r.AttemptedStrategies, ", "))
	}
	return fmt.Sprintf(`[DGX] Resolved key %q using %s with params: {"confidence":%g}`, r.Key, *r.Strategy, r.Confidence)
}
