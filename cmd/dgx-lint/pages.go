package main

import (
	"cmp"

	"github.com/urfave/cli/v2"

	"github.com/dgx-lint/dgx-lint/internal/base/words"
	"github.com/dgx-lint/dgx-lint/internal/check"
	"github.com/dgx-lint/dgx-lint/internal/keys/predict"
	"github.com/dgx-lint/dgx-lint/internal/pages"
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

func runtimeFlag() cli.Flag {
	return &cli.StringFlag{Name: "runtime", DefaultText: "browser", Usage: "predict the runtime `NAME` for maps: " + words.List(predict.Names(), "or")}
}

func replayerFlag() cli.Flag {
	return &cli.StringFlag{Name: "replayer", DefaultText: "by spelling", Usage: "predict the replayer `NAME` for recordings: described or shipped"}
}

// chosenRuntime returns "" if the flag is not given.
func chosenRuntime(c *cli.Context) (predict.Runtime, error) {
	if !c.IsSet("runtime") {
		return "", nil
	}
	return predict.Runtime(c.String("runtime")), oneOf("--runtime", c.String("runtime"), predict.Names()...)
}

// newChecker returns a checker with the configuration and the pages that the flags choose.
func newChecker(c *cli.Context) (*check.Checker, error) {
	checker := check.NewChecker(&pages.Saved{Budget: pages.SharedBudget}, &config.Finder{Path: c.String("config")})
	var err error
	if checker.Runtime, err = chosenRuntime(c); err != nil {
		return nil, err
	}
	checker.Replayer, checker.Against = c.String("replayer"), againstOf(c)
	if err := oneOf("--replayer", cmp.Or(checker.Replayer, config.ShippedReplayer), config.DescribedReplayer, config.ShippedReplayer); err != nil {
		return nil, err
	}
	if checker.Given, err = config.GivenPages(c.StringSlice("snapshot")); err != nil {
		return nil, err
	}
	return checker, goLive(c, checker)
}

func traceFlag(usage string) cli.Flag {
	return &cli.StringSliceFlag{Name: "trace", TakesFile: true, KeepSpace: true, Usage: usage}
}

func sinceFlag(usage string) cli.Flag { return &cli.StringFlag{Name: "since", Usage: usage} }

func applicationFlag() cli.Flag {
	return &cli.StringFlag{Name: "application", TakesFile: true, Usage: "take the checkout in `DIR` for the application, and --since for a revision of that"}
}

func againstOf(c *cli.Context) check.Against {
	against := check.Against{Since: c.String("since")}
	if c.IsSet("application") {
		against.Application = config.Absolute(c.String("application"))
	}
	if c.Bool("staged") || c.Bool("changed") {
		against.Since = cmp.Or(against.Since, "HEAD")
	}
	return against
}
