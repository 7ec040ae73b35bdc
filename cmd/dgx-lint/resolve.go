package main

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/urfave/cli/v2"

	"github.com/dgx-lint/dgx-lint/internal/base/guess"
	"github.com/dgx-lint/dgx-lint/internal/base/parallel"
	"github.com/dgx-lint/dgx-lint/internal/base/source"
	"github.com/dgx-lint/dgx-lint/internal/base/words"
	"github.com/dgx-lint/dgx-lint/internal/check"
	"github.com/dgx-lint/dgx-lint/internal/command/resolution"
	"github.com/dgx-lint/dgx-lint/internal/evidence"
	"github.com/dgx-lint/dgx-lint/internal/keys/keyset"
	"github.com/dgx-lint/dgx-lint/internal/keys/site"
	"github.com/dgx-lint/dgx-lint/internal/pages"
	"github.com/dgx-lint/dgx-lint/internal/project/config"
	"github.com/dgx-lint/dgx-lint/internal/web/page"
)

func resolveCommand() *cli.Command {
	return &cli.Command{
		Name:      "resolve",
		Usage:     "show the element that each key finds, and what every strategy matches",
		ArgsUsage: "MAP|RECORDING|TRACE [KEY...]",
		Flags: append([]cli.Flag{
			snapshotFlag(),
			configFlag(),
			runtimeFlag(),
			replayerFlag(),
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
	if pages.IsTrace(c.Args().First()) {
		return resolveTraces(c)
	}
	data, err := source.ReadFile(c.Args().First())
	if err != nil {
		return err
	}
	checker, err := newChecker(c)
	if err != nil {
		return err
	}
	checker.ReadAhead(c.Context, c.Args().First())
	file, err := checker.Read(source.Decode(c.Args().First(), data), true)
	if err != nil {
		return err
	}
	resolveOn, err := resolvableOf(c, file)
	if err != nil {
		return err
	}
	if len(file.Pages) == 0 {
		return fmt.Errorf("%s is bound to no page; give one with -s FILE or --url URL", c.Args().First())
	}
	if err := checker.Source.Prepare(c.Context, slices.Values([]pages.Reader{file.Reader(c.Args().Tail())})); err != nil {
		return err
	}
	return resolveOnPages(c, checker.Source, file.Pages, resolveOn)
}

// resolveOnPages goes on past a page that fails.
func resolveOnPages(c *cli.Context, from pages.Source, pages []config.Page, resolveOn resolvable) error {
	var results []resolution.Result
	var failures []error
	for _, configured := range pages {
		reading, err := from.Open(c.Context, configured)
		if err != nil {
			failures = append(failures, err)
			continue
		}
		onPage := resolveOn(reading.Page, configured)
		if err := evidence.RefuseBlank(reading.Page); err != nil && resolution.AnyMiss(onPage) {
			failures = append(failures, err)
			continue
		}
		for _, result := range onPage {
			result.Page = configured.Name
			results = append(results, result)
		}
		if c.String("format") == "text" || c.IsSet("url") || c.Bool("live") {
			sayNotes(c, reading.Page)
		}
	}
	if len(failures) == len(pages) {
		return errors.Join(failures...)
	}
	written := writeResults(c, results)
	return cmp.Or(errors.Join(failures...), written)
}

func sayNotes(c *cli.Context, p *page.Page) {
	for _, note := range p.Notes() {
		say(c.App.ErrWriter, "note: "+p.Name()+": "+note)
	}
}

// resolvable gives the results of the chosen keys of a map, or steps of a recording, on a page.
type resolvable func(*page.Page, config.Page) []resolution.Result

func resolvableOf(c *cli.Context, file *check.File) (resolvable, error) {
	path := c.Args().First()
	if file == nil || file.Kind == site.Flow {
		return nil, fmt.Errorf("%s is neither a map nor a recording", path)
	}
	if err := file.Unusable(); err != nil {
		return nil, err
	}
	if file.Kind == site.Recording {
		return resolvableRecording(c, file)
	}
	if c.IsSet("match") {
		return nil, fmt.Errorf("--match is for recordings, and %s is a map", path)
	}
	if refusals := file.Refusals(); len(refusals) > 0 {
		say(c.App.ErrWriter, fmt.Sprintf("note: %s: %s; these answers are for the map once dgx-lint check --fix has mended it", path, refusals[0].Message))
	}
	keys, err := chosenKeys(path, file.Keys, c.Args().Tail())
	isLogged, isText := c.Bool("debug"), c.String("format") == "text"
	return func(p *page.Page, _ config.Page) []resolution.Result {
		resolved := file.Resolve(p, keys)
		results := make([]resolution.Result, len(resolved))
		parallel.Each(parallel.Cores(), len(resolved), func(_, i int) { results[i] = resolution.Of(resolved[i], p, isText) })
		if isLogged {
			for _, r := range resolved {
				fmt.Fprintln(c.App.ErrWriter, words.Inert(r.LogLine()))
			}
		}
		return results
	}, err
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

// chosenKeys returns the keys of those names, or with none, all.
func chosenKeys(file string, set *keyset.Set, names []string) ([]*keyset.Key, error) {
	if len(names) == 0 {
		return set.Keys, nil
	}
	keys := make([]*keyset.Key, len(names))
	for i, name := range names {
		keys[i] = set.Lookup(name)
		if keys[i] != nil {
			continue
		}
		message := fmt.Sprintf("%s has no key %s", file, words.Quote(name))
		if help := guess.Help(name, set.Names()); help != "" {
			message += "; " + help
		}
		return nil, errors.New(message)
	}
	return keys, nil
}
