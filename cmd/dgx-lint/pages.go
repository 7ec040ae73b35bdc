package main

import (
	"github.com/urfave/cli/v2"

	"github.com/dgx-lint/dgx-lint/internal/check"
	"github.com/dgx-lint/dgx-lint/internal/project/config"
)

func snapshotFlag() cli.Flag {
	return &cli.StringSliceFlag{
		Name: "snapshot", Aliases: []string{"s"}, TakesFile: true, KeepSpace: true,
		Usage: "use the saved page `FILE`, or each in a folder, in place of the bound pages",
	}
}

func configFlag() cli.Flag {
	return &cli.StringFlag{Name: "config", TakesFile: true, Usage: "read the configuration from `FILE`, not from the nearest " + config.FileName}
}

// newChecker returns a checker with the configuration and the pages that the flags choose.
func newChecker(c *cli.Context) (*check.Checker, error) {
	checker := check.NewChecker(&check.Saved{Budget: check.SharedBudget}, &config.Finder{Path: c.String("config")})
	var err error
	if checker.Given, err = config.GivenPages(c.StringSlice("snapshot")); err != nil {
		return nil, err
	}
	return checker, goLive(c, checker)
}
