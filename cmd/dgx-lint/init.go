package main

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"

	"github.com/urfave/cli/v2"

	"github.com/dgx-lint/dgx-lint/internal/base/disk"
	"github.com/dgx-lint/dgx-lint/internal/base/words"
	"github.com/dgx-lint/dgx-lint/internal/check/scaffold"
	"github.com/dgx-lint/dgx-lint/internal/project/config"
	"github.com/dgx-lint/dgx-lint/schema"
)

func initCommand() *cli.Command {
	return &cli.Command{
		Name:      "init",
		Usage:     "find the maps and saved pages, and write " + config.FileName + " and the schemas",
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
	out := c.App.Writer
	for _, entry := range entries {
		fmt.Fprintf(out, "found %s, with %s\n", words.Inert(entry.File), words.Count(len(entry.Pages), "page"))
	}
	for _, file := range []struct{ name, text string }{
		{config.FileName, scaffold.Config(entries)},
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
	_, err = fmt.Fprint(out, "\n", nextStep(entries))
	return err
}

func nextStep(entries []scaffold.Entry) string {
	if len(entries) == 0 {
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
