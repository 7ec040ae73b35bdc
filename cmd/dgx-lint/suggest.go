package main

import (
	"errors"
	"fmt"
	"slices"

	"github.com/urfave/cli/v2"

	"github.com/dgx-lint/dgx-lint/internal/bridge"
	"github.com/dgx-lint/dgx-lint/internal/dom"
	"github.com/dgx-lint/dgx-lint/internal/find"
	"github.com/dgx-lint/dgx-lint/internal/page"
	"github.com/dgx-lint/dgx-lint/internal/repair"
	"github.com/dgx-lint/dgx-lint/internal/words"
	"github.com/dgx-lint/dgx-lint/resolve"
	"github.com/dgx-lint/dgx-lint/schema"
	"github.com/dgx-lint/dgx-lint/snapshots"
)

func suggestCommand() *cli.Command {
	return &cli.Command{
		Name:      "suggest",
		Usage:     "print a map for every control of a page, for chosen elements, or for a recording's steps",
		ArgsUsage: "[RECORDING]",
		Flags: []cli.Flag{
			&cli.StringSliceFlag{Name: "snapshot", Aliases: []string{"s"}, Usage: "read the saved page `FILE`; with several of one page, keep what holds on all"},
			&cli.StringFlag{Name: "css", Usage: "take the elements that `SELECTOR` matches"},
			&cli.StringFlag{Name: "xpath", Usage: "take the elements that `EXPR` selects"},
			&cli.StringFlag{Name: "format", Value: "map", Usage: "print a `FORMAT`: map, or bundle for a recording's bundles"},
		},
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
	var pages []*page.Page
	for _, path := range c.StringSlice("snapshot") {
		loaded, err := snapshots.Load(path, snapshots.Options{})
		if err != nil {
			return err
		}
		pages = append(pages, bridge.Page(loaded))
	}
	if len(pages) == 0 {
		return errors.New("suggest needs a page: give one with -s FILE")
	}
	elements, complete, err := chosenElements(c, pages[0])
	if err != nil {
		return err
	}
	if c.String("format") == "bundle" {
		err = repair.WriteBundles(c.App.Writer, pages[0], elements)
	} else {
		m, omissions := repair.Suggest(pages, elements)
		for _, omitted := range omissions {
			say(c.App.ErrWriter, fmt.Sprintf("no key for %s %s: %s", omitted.Element.Path(), pages[0].Excerpt(omitted.Element), omitted.Reason))
		}
		err = repair.WriteMap(c.App.Writer, m)
	}
	if err == nil && !complete {
		return errFindings
	}
	return err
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
