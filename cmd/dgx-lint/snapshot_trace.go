package main

import (
	"errors"
	"fmt"
	"slices"

	"github.com/urfave/cli/v2"

	"github.com/dgx-lint/dgx-lint/internal/base/words"
	"github.com/dgx-lint/dgx-lint/internal/check"
	"github.com/dgx-lint/dgx-lint/internal/command/runpages"
	"github.com/dgx-lint/dgx-lint/internal/live"
	"github.com/dgx-lint/dgx-lint/internal/pages"
	"github.com/dgx-lint/dgx-lint/internal/project/config"
)

// snapshotTraces saves the pages of a run, which needs no browser.
func snapshotTraces(c *cli.Context) error {
	options := runpages.Options{Traces: c.StringSlice("trace"), Folder: c.String("output"), Force: c.Bool("force"), Prune: c.Bool("prune")}
	if c.NArg() > 0 || options.Folder == "" || options.Folder == "-" {
		return errors.New("traces need a folder, and no address: dgx-lint snapshot --trace FILE|DIR -o DIR")
	}
	checker := check.NewChecker(&pages.Saved{}, &config.Finder{Path: c.String("config")})
	project, err := checker.Configs.Working()
	if err != nil {
		return err
	}
	if options.Redact, err = live.Redactions(project, c.StringSlice("redact")); err != nil {
		return err
	}
	result, err := runpages.Save(c.Context, checker, options)
	if result == nil {
		return err
	}
	for i := range result.Saved {
		reportSaved(c, result.Jobs[i], &result.Saved[i])
	}
	for _, path := range result.Removed {
		fmt.Fprintln(c.App.ErrWriter, "removed", words.Inert(path))
	}
	for _, note := range result.Notes {
		say(c.App.ErrWriter, "note: "+note)
	}
	if err == nil && slices.ContainsFunc(result.Saved, func(s live.Saved) bool { return s.Err != nil }) {
		return errReported
	}
	fmt.Fprintf(c.App.ErrWriter, "%s for %s; %d bound in the source\n",
		words.Count(len(result.Saved), "snapshot"), words.Count(result.Locators, "locator"), result.Bound)
	return err
}
