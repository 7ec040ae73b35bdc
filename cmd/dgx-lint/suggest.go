package main

import (
	"cmp"
	"errors"
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/dgx-lint/dgx-lint/internal/base/words"
	"github.com/dgx-lint/dgx-lint/internal/keys/predict"
	"github.com/dgx-lint/dgx-lint/internal/locator/bridge"
	"github.com/dgx-lint/dgx-lint/internal/locator/find"
	"github.com/dgx-lint/dgx-lint/internal/project/config"
	"github.com/dgx-lint/dgx-lint/internal/repair"
	"github.com/dgx-lint/dgx-lint/internal/web/dom"
	"github.com/dgx-lint/dgx-lint/internal/web/page"
	"github.com/dgx-lint/dgx-lint/resolve"
	"github.com/dgx-lint/dgx-lint/schema"
)

func suggestCommand() *cli.Command {
	return &cli.Command{
		Name:        "suggest",
		Usage:       "print a map for every control of a page, for chosen elements, or for a recording's steps",
		Description: "With -s or --url, the argument is a recording. Without them, it is the name of a page in " + config.FileName + ".",
		ArgsUsage:   "[RECORDING | PAGE]",
		Flags: append([]cli.Flag{
			&cli.StringSliceFlag{Name: "snapshot", Aliases: []string{"s"}, TakesFile: true, KeepSpace: true, Usage: "read the saved page or trace `FILE`; with several of one page, keep what holds on all"},
			&cli.StringSliceFlag{Name: "page", KeepSpace: true, Usage: "read the configured page `NAME`: its snapshot, or else its url"},
			&cli.BoolFlag{Name: "visible", Usage: "leave out the elements that are hidden"},
			&cli.StringFlag{Name: "css", Usage: "take the elements that `SELECTOR` matches"},
			&cli.StringFlag{Name: "xpath", Usage: "take the elements that `EXPR` selects"},
			&cli.StringFlag{Name: "format", Value: "map", Usage: "print a `FORMAT`: map, playwright for locators, page-object for a TypeScript class, or bundle for a recording's bundles"},
			configFlag(),
			runtimeFlag(),
			&cli.StringSliceFlag{Category: liveCategory, Name: "url", KeepSpace: true, Usage: "read the live page at `URL`"},
		}, visitFlags()...),
		Action: runSuggest,
	}
}

func runSuggest(c *cli.Context) error {
	if err := oneOf("--format", c.String("format"), "map", "json", "playwright", "page-object", "bundle"); err != nil {
		return err
	}
	hasRecording := recordingOf(c) != ""
	if c.NArg() > 1 || c.IsSet("css") && c.IsSet("xpath") || hasRecording && (c.IsSet("css") || c.IsSet("xpath")) {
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
	if c.Bool("visible") {
		elements = slices.DeleteFunc(slices.Clone(elements), func(n *dom.Node) bool { return !repair.IsSeen(pages[0], n) })
		if len(elements) == 0 {
			return fmt.Errorf("%s: each of the elements is hidden, so --visible leaves none", pages[0].Name())
		}
	}
	err = printSuggestion(c, pages, elements, runtime)
	if err == nil && !complete {
		return errFindings
	}
	return err
}

func printSuggestion(c *cli.Context, pages []*page.Page, elements []*dom.Node, runtime predict.Runtime) error {
	first := pages[0]
	sayOmitted := func(omissions []repair.Omission) {
		for _, omitted := range omissions {
			say(c.App.ErrWriter, fmt.Sprintf("no key for %s %s: %s", omitted.Element.Path(), first.Excerpt(omitted.Element), omitted.Reason))
		}
	}
	switch format := c.String("format"); format {
	case "bundle":
		return repair.WriteBundles(c.App.Writer, first, elements)
	case "playwright", "page-object":
		members, omissions := repair.SuggestLocators(pages, elements)
		sayOmitted(omissions)
		if format == "playwright" {
			return repair.WriteLocators(c.App.Writer, members)
		}
		return repair.WritePageObject(c.App.Writer, subjectOf(c, first), members)
	default:
		m, omissions := repair.Suggest(pages, elements, runtime)
		sayOmitted(omissions)
		return repair.WriteMap(c.App.Writer, m, runtime)
	}
}

// subjectOf returns the page's name in the configuration, or else that of its file or the end of its address.
func subjectOf(c *cli.Context, p *page.Page) string {
	if names := pageNames(c); len(names) > 0 {
		return names[0]
	}
	address, _, _ := strings.Cut(filepath.ToSlash(p.Name()), "?")
	return strings.TrimSuffix(path.Base(address), path.Ext(address))
}

// recordingOf returns the argument if it is a recording, which needs a page beside it.
func recordingOf(c *cli.Context) string {
	if c.IsSet("snapshot") || c.IsSet("url") || c.IsSet("page") {
		return c.Args().First()
	}
	return ""
}

// chosenElements reports too whether every step of a recording was found.
func chosenElements(c *cli.Context, p *page.Page) (elements []*dom.Node, complete bool, err error) {
	if recordingOf(c) != "" {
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
	elements = repair.Controls(p)
	if len(elements) == 0 {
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
