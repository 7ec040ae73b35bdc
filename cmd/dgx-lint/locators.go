package main

import (
	"fmt"
	"io"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/dgx-lint/dgx-lint/internal/base/source"
	"github.com/dgx-lint/dgx-lint/internal/base/words"
	"github.com/dgx-lint/dgx-lint/internal/check"
	"github.com/dgx-lint/dgx-lint/internal/extract"
	"github.com/dgx-lint/dgx-lint/internal/project/config"
)

func locatorsCommand() *cli.Command {
	return &cli.Command{
		Name:      "locators",
		Usage:     "list the locators in test code",
		ArgsUsage: "[PATH...]",
		Flags: []cli.Flag{
			&cli.StringFlag{Name: "format", Value: "text", Usage: "print a `FORMAT`: text or json"},
			configFlag(),
		},
		Action: runLocators,
	}
}

type locatorList struct {
	Version  int             `json:"version"`
	Locators []listedLocator `json:"locators"`
}

type listedLocator struct {
	File      string      `json:"file"`
	Range     listedRange `json:"range"`
	Framework string      `json:"framework"`
	Locator   string      `json:"locator"`
	Known     bool        `json:"known"`
	Expect    string      `json:"expect"`
}

type listedRange struct {
	Start listedPosition `json:"start"`
	End   listedPosition `json:"end"`
}

type listedPosition struct {
	Line   int `json:"line"`
	Column int `json:"column"`
}

func runLocators(c *cli.Context) error {
	if err := oneOf("--format", c.String("format"), "text", "json"); err != nil {
		return err
	}
	files, notes, err := check.ReadCode(&config.Finder{Path: c.String("config")}, c.Args().Slice())
	if err != nil {
		return err
	}
	list := locatorList{Version: 1, Locators: []listedLocator{}}
	for _, file := range files {
		if file.Err != nil {
			at := file.Text.Position(file.Err.Offset)
			notes = append(notes, fmt.Sprintf("%s:%d:%d: the file does not parse: %v", file.Text.Name, at.Line, at.Column, file.Err))
		}
		for _, l := range file.Locators {
			list.Locators = append(list.Locators, listed(file.Text, l))
		}
	}
	for _, note := range notes {
		say(c.App.ErrWriter, note)
	}
	if c.String("format") == "json" {
		return words.WriteJSON(c.App.Writer, list)
	}
	var text strings.Builder
	for _, l := range list.Locators {
		known := ""
		if !l.Known {
			known = ", known in part"
		}
		line := fmt.Sprintf("%s:%d:%d: %s (%s, %s%s)", l.File, l.Range.Start.Line, l.Range.Start.Column, l.Locator, l.Framework, l.Expect, known)
		text.WriteString(words.Inert(line) + "\n")
	}
	_, err = io.WriteString(c.App.Writer, text.String())
	return err
}

func listed(text *source.File, l *extract.Locator) listedLocator {
	position := func(offset int) listedPosition {
		at := text.Position(offset)
		return listedPosition{Line: at.Line, Column: at.Column}
	}
	return listedLocator{
		File:      config.Relative(".", text.Name),
		Range:     listedRange{Start: position(l.At.Span.Start), End: position(l.At.Span.End)},
		Framework: string(l.Framework),
		Locator:   l.String(),
		Known:     l.IsKnown(),
		Expect:    l.Use.Expect().String(),
	}
}
