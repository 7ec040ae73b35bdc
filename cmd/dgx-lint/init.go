package main

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/dgx-lint/dgx-lint/internal/base/disk"
	"github.com/dgx-lint/dgx-lint/internal/base/words"
	"github.com/dgx-lint/dgx-lint/internal/command/scaffold"
	"github.com/dgx-lint/dgx-lint/internal/project/config"
	"github.com/dgx-lint/dgx-lint/schema"
)

func initCommand() *cli.Command {
	return &cli.Command{
		Name:      "init",
		Usage:     "find the maps, test code and saved pages, and write " + config.FileName + " and the schemas",
		ArgsUsage: "[FOLDER]",
		Action:    runInit,
	}
}

func runInit(c *cli.Context) error {
	if c.NArg() > 1 {
		return errors.New("init takes one folder")
	}
	dir := cmp.Or(c.Args().First(), ".")
	entries, err := scaffold.Survey(dir)
	if err != nil {
		return err
	}
	code, err := scaffold.SurveyCode(dir)
	if err != nil {
		return err
	}
	out := c.App.Writer
	if code.Locators > 0 {
		fmt.Fprintf(out, "found %s in the code of %s\n", words.Count(code.Locators, "locator"), words.Inert(words.Some(code.Folders, 5)))
	}
	for _, entry := range entries {
		fmt.Fprintf(out, "found %s, with %s\n", words.Inert(entry.File), words.Count(len(entry.Pages), "page"))
	}
	for _, file := range []struct{ name, text string }{
		{config.FileName, scaffold.Config(entries, code)},
		{scaffold.ConfigSchema, schema.JSONSchema("config")},
		{scaffold.MapSchema, schema.JSONSchema("map")},
	} {
		path := filepath.Join(dir, file.name)
		switch err := disk.Create(path, []byte(file.text)); {
		case errors.Is(err, fs.ErrExist):
			fmt.Fprintf(out, "kept %s, which already exists\n", path)
		case err != nil:
			return err
		default:
			fmt.Fprintf(out, "wrote %s\n", path)
		}
	}
	_, err = fmt.Fprint(out, "\n", nextStep(entries, code))
	return err
}

func nextStep(entries []scaffold.Entry, code scaffold.Code) string {
	if len(code.Application) > 0 {
		return "Next, to learn of renamed test ids, list all of the application's source in " + config.FileName + ", and check:\n" +
			`  "application": ["` + strings.Join(code.Application, `", "`) + "\"]\n  dgx-lint\n"
	}
	if len(entries) == 0 && code.Locators == 0 {
		return "There is no selector map yet. Next, save a page and draft a map from it:\n" +
			"  dgx-lint snapshot URL -o snapshots/home.html\n  dgx-lint suggest -s snapshots/home.html > home.map.json\n"
	}
	if i := slices.IndexFunc(entries, func(e scaffold.Entry) bool { return e.Pages == nil }); i >= 0 {
		file := words.Inert(entries[i].File)
		page := filepath.Join(filepath.Dir(file), config.SnapshotFolder, config.Stem(file)+".html")
		return fmt.Sprintf("Next, save a page for %s, and check:\n  dgx-lint snapshot URL -o %s\n  dgx-lint\n", file, page)
	}
	return "Next, run the check:\n  dgx-lint\nTo accept today's findings and fail only on new ones:\n  dgx-lint --write-baseline dgx-lint.baseline.json\n"
}
