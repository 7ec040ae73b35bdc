package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/urfave/cli/v2"

	"github.com/dgx-lint/dgx-lint/internal/base/words"
	"github.com/dgx-lint/dgx-lint/internal/evidence"
	"github.com/dgx-lint/dgx-lint/internal/live"
	"github.com/dgx-lint/dgx-lint/internal/locator/bridge"
	"github.com/dgx-lint/dgx-lint/internal/locator/find"
	"github.com/dgx-lint/dgx-lint/internal/project/config"
	"github.com/dgx-lint/dgx-lint/internal/repair"
	"github.com/dgx-lint/dgx-lint/internal/web/dom"
	"github.com/dgx-lint/dgx-lint/internal/web/page"
	"github.com/dgx-lint/dgx-lint/resolve"
	"github.com/dgx-lint/dgx-lint/schema"
	"github.com/dgx-lint/dgx-lint/snapshots"
)

func suggestCommand() *cli.Command {
	return &cli.Command{
		Name:      "suggest",
		Usage:     "print a map for every control of a page, for chosen elements, or for a recording's steps",
		ArgsUsage: "[RECORDING]",
		Flags: append([]cli.Flag{
			&cli.StringSliceFlag{Name: "snapshot", Aliases: []string{"s"}, TakesFile: true, KeepSpace: true, Usage: "read the saved page `FILE`; with several of one page, keep what holds on all"},
			&cli.StringFlag{Name: "css", Usage: "take the elements that `SELECTOR` matches"},
			&cli.StringFlag{Name: "xpath", Usage: "take the elements that `EXPR` selects"},
			&cli.StringFlag{Name: "format", Value: "map", Usage: "print a `FORMAT`: map, or bundle for a recording's bundles"},
			configFlag(),
			runtimeFlag(),
			&cli.StringSliceFlag{Category: liveCategory, Name: "url", KeepSpace: true, Usage: "read the live page at `URL`"},
		}, visitFlags()...),
		Action: runSuggest,
	}
}

func runSuggest(c *cli.Context) error {
	if err := oneOf("--format", c.String("format"), "map", "json", "bundle"); err != nil {
		return err
	}
	if c.NArg() > 1 || c.IsSet("css") && c.IsSet("xpath") || c.NArg() == 1 && (c.IsSet("css") || c.IsSet("xpath")) {
		return errors.New("suggest takes one recording, --css or --xpath, and no more than one of them")
	}
	project, err := (&config.Finder{Path: c.String("config")}).Working()
	if err != nil {
		return err
	}
	runtime, err := chosenRuntime(c)
	if err != nil {
		return err
	}
	runtime = cmp.Or(runtime, project.CommonRuntime())
	pages, err := pagesToSuggestFor(c, project)
	if err != nil {
		return err
	}
	elements, complete, err := chosenElements(c, pages[0])
	if err != nil {
		return err
	}
	if c.String("format") == "bundle" {
		err = repair.WriteBundles(c.App.Writer, pages[0], elements)
	} else {
		m, omissions := repair.Suggest(pages, elements, runtime)
		for _, omitted := range omissions {
			say(c.App.ErrWriter, fmt.Sprintf("no key for %s %s: %s", omitted.Element.Path(), pages[0].Excerpt(omitted.Element), omitted.Reason))
		}
		err = repair.WriteMap(c.App.Writer, m, runtime)
	}
	if err == nil && !complete {
		return errFindings
	}
	return err
}

// pagesToSuggestFor returns the live pages and then the saved ones. Elements are chosen on the first.
func pagesToSuggestFor(c *cli.Context, project *config.Config) ([]*page.Page, error) {
	pages, err := readLivePages(c, project)
	if err != nil {
		return nil, err
	}
	saved, err := config.GivenPages(c.StringSlice("snapshot"))
	if err != nil {
		return nil, err
	}
	for _, given := range saved {
		loaded, err := snapshots.Load(given.Snapshot, snapshots.Options{Root: project.Dir})
		if err != nil {
			return nil, err
		}
		sayNotes(c, bridge.Page(loaded))
		pages = append(pages, bridge.Page(loaded))
	}
	if len(pages) == 0 {
		return nil, errors.New("suggest needs a page: give one with -s FILE or --url URL")
	}
	return pages, evidence.RefuseBlank(pages[0])
}

func readLivePages(c *cli.Context, project *config.Config) ([]*page.Page, error) {
	urls := c.StringSlice("url")
	if len(urls) == 0 {
		return nil, refuseLiveFlags(c)
	}
	options, err := browserOptions(c)
	if err != nil {
		return nil, err
	}
	flags, err := visitSettings(c)
	if err != nil {
		return nil, err
	}
	pages, failures := make([]*page.Page, len(urls)), make([]error, len(urls))
	err = live.Each(c.Context, options, len(urls), pageProgress(c), func(ctx context.Context, session *live.Session, i int) {
		var target live.Target
		if target, failures[i] = live.TargetOf(project, config.Page{URL: urls[i], Given: true}, flags); failures[i] != nil {
			return
		}
		failures[i] = session.Visit(ctx, target, func(v *live.Visit) error {
			read, err := v.Linger(ctx)
			pages[i] = bridge.Page(read)
			return err
		})
	})
	return pages, errors.Join(append(failures, err)...)
}

// chosenElements reports too whether every step of a recording was found.
func chosenElements(c *cli.Context, p *page.Page) (elements []*dom.Node, complete bool, err error) {
	if c.NArg() == 1 {
		return recordedElements(c, p)
	}
	for _, kind := range [...]string{schema.CSS, schema.XPath} {
		if !c.IsSet(kind) {
			continue
		}
		if elements, err = find.All(p, nil, &schema.Strategy{Type: kind, Query: c.String(kind)}); err != nil {
			return nil, false, fmt.Errorf("--%s: %w", kind, err)
		}
		if len(elements) == 0 {
			return nil, false, fmt.Errorf("%s: --%s %s matches no element", p.Name(), kind, words.Quote(c.String(kind)))
		}
		return elements, true, nil
	}
	if elements = repair.Controls(p); len(elements) == 0 {
		return nil, false, fmt.Errorf("%s has no link, button or field; choose elements with --css or --xpath", p.Name())
	}
	return elements, true, nil
}

// recordedElements goes by the vote, since a map written for the wrong element would hide the mistake for good.
func recordedElements(c *cli.Context, p *page.Page) (elements []*dom.Node, complete bool, err error) {
	recording, err := schema.LoadRecording(c.Args().First())
	if err != nil {
		return nil, false, err
	}
	replayer := resolve.NewReplayer(bridge.Handle(p), nil)
	complete = true
	for i, step := range recording.Steps {
		if step.Bundle == nil {
			continue
		}
		if vote := replayer.Vote(step.Bundle); vote.Element == nil {
			say(c.App.ErrWriter, fmt.Sprintf("%s: step %d is not on %s: %v", c.Args().First(), i, p.Name(), vote.Err))
			complete = false
		} else if n := bridge.Node(vote.Element); !slices.Contains(elements, n) {
			elements = append(elements, n)
		}
	}
	return elements, complete, nil
}
