package main

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/dgx-lint/dgx-lint/internal/base/words"
	"github.com/dgx-lint/dgx-lint/internal/live"
	"github.com/dgx-lint/dgx-lint/internal/project/config"
)

func snapshotCommand() *cli.Command {
	return &cli.Command{
		Name:      "snapshot",
		Usage:     "save live pages, so that the offline check says what a browser would",
		ArgsUsage: "[URL -o FILE | PAGE... | --trace FILE -o DIR]",
		Description: "With no address, it saves each configured page that has a url and a snapshot, or the pages of those names.\n" +
			"A snapshot is one HTML file with the page's shadow roots, frames and styles, and without its scripts and secrets.",
		Flags: append([]cli.Flag{
			&cli.StringFlag{Name: "output", Aliases: []string{"o"}, TakesFile: true, Usage: "save the page at URL to `FILE`"},
			&cli.StringSliceFlag{Name: "redact", KeepSpace: true, Usage: "leave out the text and values inside the CSS `SELECTOR`"},
			&cli.BoolFlag{Name: "force", Usage: "write a file even if only generated ids, numbers and times have changed, or most of the old page is gone"},
			&cli.BoolFlag{Name: "prune", Usage: "with --trace, remove the pages and bindings that this run does not need"},
			traceFlag("save the fewest pages that cover the Playwright run in `FILE` or a folder, with their bindings, in the folder of -o"),
			configFlag(),
		}, visitFlags()...),
		Action: runSnapshot,
	}
}

func runSnapshot(c *cli.Context) error {
	if c.IsSet("trace") {
		return snapshotTraces(c)
	}
	if c.Bool("prune") {
		return errors.New("--prune is for the pages of a run: dgx-lint snapshot --trace FILE|DIR -o DIR --prune")
	}
	options, err := browserOptions(c)
	if err != nil {
		return err
	}
	jobs, err := snapshotJobs(c)
	if err != nil {
		return err
	}
	results := make([]*live.Saved, len(jobs))
	err = live.Each(c.Context, options, len(jobs), pageProgress(c), func(ctx context.Context, session *live.Session, i int) {
		jobs[i].Force = c.Bool("force")
		if saved := session.Save(ctx, jobs[i]); saved.Err == nil || ctx.Err() == nil {
			results[i] = &saved
		}
	})
	for i, saved := range results {
		if saved != nil && !reportSaved(c, jobs[i], saved) && err == nil {
			err = errReported
		}
	}
	return err
}

func reportSaved(c *cli.Context, job live.Job, saved *live.Saved) (ok bool) {
	path := job.Path
	if saved.Err != nil {
		say(c.App.ErrWriter, fmt.Sprintf("%s is not saved: %s", path, words.Error(saved.Err)))
		return false
	}
	switch shown := words.Inert(path); {
	case saved.Unchanged:
		fmt.Fprintln(c.App.ErrWriter, "unchanged", shown)
	case saved.Kept && c.IsSet("trace"):
		fmt.Fprintf(c.App.ErrWriter, "kept %s: every locator fares as before, and nothing is reworded; --force saves it\n", shown)
	case saved.Kept && len(job.Maps) == 0:
		fmt.Fprintf(c.App.ErrWriter, "kept %s: only generated ids and times differ; --force saves it\n", shown)
	case saved.Kept:
		fmt.Fprintf(c.App.ErrWriter, "kept %s: every key fares as before, and only generated ids, numbers and times differ; --force saves it\n", shown)
	default:
		fmt.Fprintln(c.App.ErrWriter, "saved", shown)
	}
	if saved.Warning != "" {
		say(c.App.ErrWriter, "warning: "+path+": "+saved.Warning+"; if the page was not ready, say when it is with --wait-for or waitFor, and save it again")
	}
	for _, note := range saved.Notes {
		say(c.App.ErrWriter, "note: "+path+": "+note)
	}
	return true
}

func snapshotJobs(c *cli.Context) ([]live.Job, error) {
	flags, err := visitSettings(c)
	if err != nil {
		return nil, err
	}
	project, err := (&config.Finder{Path: c.String("config")}).Working()
	if err != nil {
		return nil, err
	}
	if !c.IsSet("output") && !strings.Contains(strings.Join(c.Args().Slice(), " "), "://") {
		jobs, err := live.ConfiguredJobs(project, c.Args().Slice(), flags)
		if err == nil && len(jobs) == 0 {
			err = errors.New(`nothing to save: give an address, as in dgx-lint snapshot URL -o FILE, or give pages a "url" and a "snapshot" in ` + config.FileName)
		}
		return jobs, err
	}
	if c.NArg() != 1 || c.String("output") == "" || c.String("output") == "-" {
		return nil, errors.New("an address needs a file, and a file one address: dgx-lint snapshot URL -o FILE")
	}
	target, err := live.TargetOf(project, config.Page{URL: c.Args().First(), Given: true}, flags)
	return []live.Job{{Target: target, Path: c.String("output")}}, err
}
