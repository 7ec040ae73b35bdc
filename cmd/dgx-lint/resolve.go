package main

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/urfave/cli/v2"

	"github.com/dgx-lint/dgx-lint/internal/base/guess"
	"github.com/dgx-lint/dgx-lint/internal/base/source"
	"github.com/dgx-lint/dgx-lint/internal/base/words"
	"github.com/dgx-lint/dgx-lint/internal/check"
	"github.com/dgx-lint/dgx-lint/internal/evidence"
	"github.com/dgx-lint/dgx-lint/internal/jsonfile/spelling"
	"github.com/dgx-lint/dgx-lint/internal/project/config"
	"github.com/dgx-lint/dgx-lint/internal/resolution"
	"github.com/dgx-lint/dgx-lint/resolve"
	"github.com/dgx-lint/dgx-lint/schema"
	"github.com/dgx-lint/dgx-lint/snapshots"
)

func resolveCommand() *cli.Command {
	return &cli.Command{
		Name:      "resolve",
		Usage:     "show the element that each key finds, and what every strategy matches",
		ArgsUsage: "MAP|RECORDING [KEY...]",
		Flags: append([]cli.Flag{
			snapshotFlag(),
			configFlag(),
			&cli.StringFlag{Name: "format", Value: "text", Usage: "write the results as `FORMAT`: text or json"},
			&cli.StringFlag{Name: "match", Value: "tiers", Usage: "find a recording's elements by `METHOD`: tiers, as the replayer does, or vote"},
			&cli.BoolFlag{Name: "debug", Usage: "write the runtime's [DGX] log lines to standard error"},
		}, liveFlags()...),
		Action: runResolve,
	}
}

func runResolve(c *cli.Context) error {
	if err := oneOf("--format", c.String("format"), "text", "json"); err != nil {
		return err
	}
	if c.NArg() == 0 {
		return errors.New("resolve needs a map: dgx-lint resolve MAP [KEY...] -s FILE")
	}
	data, err := source.ReadFile(c.Args().First())
	if err != nil {
		return err
	}
	checker, err := newChecker(c)
	if err != nil {
		return err
	}
	project, pages, err := checker.PagesOf(c.Args().First())
	if err != nil {
		return err
	}
	resolveOn, err := loadResolvable(c, data, project, pages)
	if err != nil {
		return err
	}
	if len(pages) == 0 {
		return fmt.Errorf("%s is bound to no page; give one with -s FILE or --url URL", c.Args().First())
	}
	if err := checker.Visit(c.Context, c.Args().First(), data, c.Args().Tail()); err != nil {
		return err
	}
	return resolveOnPages(c, checker.Source, pages, resolveOn)
}

// resolveOnPages goes on past a page that fails.
func resolveOnPages(c *cli.Context, from check.Source, pages []config.Page, resolveOn resolvable) error {
	var results []resolution.Result
	var failures []error
	for _, configured := range pages {
		page, err := from.Open(c.Context, configured)
		if err != nil {
			failures = append(failures, err)
			continue
		}
		onPage := resolveOn(page, configured)
		if err := evidence.NameShell(page); err != nil && resolution.AnyMiss(onPage) {
			failures = append(failures, err)
			continue
		}
		for _, result := range onPage {
			result.Page = configured.Name
			results = append(results, result)
		}
		if c.String("format") == "text" || c.IsSet("url") || c.Bool("live") {
			sayNotes(c, page)
		}
	}
	if len(failures) == len(pages) {
		return errors.Join(failures...)
	}
	written := writeResults(c, results)
	return cmp.Or(errors.Join(failures...), written)
}

func sayNotes(c *cli.Context, page *snapshots.Page) {
	for _, note := range page.Notes() {
		say(c.App.ErrWriter, "note: "+page.Name()+": "+note)
	}
}

// resolvable gives the results of the chosen keys of a map, or steps of a recording, on a page.
type resolvable func(*snapshots.Page, config.Page) []resolution.Result

func loadResolvable(c *cli.Context, data []byte, project *config.Config, pages []config.Page) (resolvable, error) {
	path, keys := c.Args().First(), c.Args().Tail()
	if spelling.IsRecordingFile(path, data) {
		return resolvableRecording(c, data, project.Tiers(), pages)
	}
	if c.IsSet("match") {
		return nil, fmt.Errorf("--match is for recordings, and %s is a map", path)
	}
	m, err := schema.ParseMap(path, data)
	if err != nil {
		return nil, err
	}
	return func(page *snapshots.Page, _ config.Page) (results []resolution.Result) {
		for _, r := range resolveKeys(resolve.New(m, page), keys) {
			if c.Bool("debug") {
				fmt.Fprintln(c.App.ErrWriter, words.Inert(r.LogLine()))
			}
			results = append(results, resolution.Of(r, page.Name(), c.String("format") == "text"))
		}
		return results
	}, checkKeys(path, m, keys)
}

func writeResults(c *cli.Context, results []resolution.Result) error {
	write := resolution.WriteText
	if c.String("format") == "json" {
		write = resolution.WriteJSON
	}
	if err := write(c.App.Writer, results); err != nil {
		return err
	}
	if resolution.AnyMiss(results) {
		return errFindings
	}
	return nil
}

func checkKeys(file string, m *schema.Map, keys []string) error {
	for _, key := range keys {
		if m.Lookup(key) != nil {
			continue
		}
		message := fmt.Sprintf("%s has no key %s", file, words.Quote(key))
		if help := guess.Help(key, m.Keys()); help != "" {
			message += "; " + help
		}
		return errors.New(message)
	}
	return nil
}

// resolveKeys resolves the given keys, or with none, all.
func resolveKeys(resolver *resolve.Resolver, keys []string) []*resolve.Result {
	if len(keys) == 0 {
		return resolver.All()
	}
	results := make([]*resolve.Result, len(keys))
	for i, key := range keys {
		results[i] = resolver.Key(key, nil)
	}
	return results
}
