package main

import (
	"fmt"
	"strconv"

	"github.com/urfave/cli/v2"

	"github.com/dgx-lint/dgx-lint/internal/base/words"
	"github.com/dgx-lint/dgx-lint/internal/check"
	"github.com/dgx-lint/dgx-lint/internal/command/resolution"
	"github.com/dgx-lint/dgx-lint/internal/jsonfile/spelling"
	"github.com/dgx-lint/dgx-lint/internal/keys/keyset"
	"github.com/dgx-lint/dgx-lint/internal/locator/bridge"
	"github.com/dgx-lint/dgx-lint/internal/project/config"
	"github.com/dgx-lint/dgx-lint/internal/web/page"
	"github.com/dgx-lint/dgx-lint/resolve"
)

func resolvableRecording(c *cli.Context, file *check.File) (resolvable, error) {
	if err := oneOf("--match", c.String("match"), "tiers", "vote"); err != nil {
		return nil, err
	}
	steps, err := chosenSteps(file, c.Args().Tail())
	if err != nil {
		return nil, err
	}
	return func(p *page.Page, entry config.Page) (results []resolution.Result) {
		replayer := resolve.NewReplayer(bridge.Handle(p), file.Tiers)
		match := replayer.FirstHit
		if c.String("match") == "vote" {
			match = replayer.Vote
		}
		for _, step := range steps {
			// A step that belongs on no page is tried on all, so that it is not passed over in silence.
			bundle := file.Bundles[step.Index]
			if !check.IsOn(bundle, entry, file.Pages) && len(config.PagesAt(file.Pages, bundle.PageURL)) > 0 {
				continue
			}
			result := resolution.OfReplay(match(bundle), step.Name, p, c.String("format") == "text")
			if c.Bool("debug") {
				fmt.Fprintln(c.App.ErrWriter, replayLogLine(result))
			}
			results = append(results, result)
		}
		return results
	}, nil
}

// chosenSteps returns the steps of those numbers, or with none, all that have an element.
func chosenSteps(file *check.File, numbers []string) ([]*keyset.Key, error) {
	name := file.Text.Name
	if len(file.Keys.Keys) == 0 {
		return nil, fmt.Errorf("%s has no step with a bundle", name)
	}
	count := len(spelling.Steps(file.Document.Root).Elements())
	for _, number := range numbers {
		i, err := strconv.Atoi(number)
		if err != nil || i < 0 || i >= count {
			return nil, fmt.Errorf("%s has no step %s; its %s count from 0", name, words.Quote(number), words.Count(count, "step"))
		}
		if file.Keys.Lookup(number) == nil {
			return nil, fmt.Errorf("%s: step %d has no bundle", name, i)
		}
	}
	return chosenKeys(name, file.Keys, numbers)
}

func replayLogLine(r resolution.Result) string {
	if r.Element == nil {
		return keyset.MissLine(r.Key, r.AttemptedStrategies)
	}
	return keyset.HitLine(r.Key, *r.Strategy, fmt.Sprintf(`{"confidence":%g}`, r.Confidence))
}
