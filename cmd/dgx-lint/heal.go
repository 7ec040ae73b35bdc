package main

import (
	"errors"
	"fmt"

	"github.com/urfave/cli/v2"

	"github.com/dgx-lint/dgx-lint/internal/heal"
)

func healCommand() *cli.Command {
	return &cli.Command{
		Name:      "heal",
		Usage:     "find each locator's element again on changed pages, and repair maps and source",
		ArgsUsage: "[PATH...]",
		Description: "A path is a map, a source file or a folder; with none, the whole project is healed.\n" +
			"OLD and NEW are each a saved page, a Playwright trace, or a folder of either. Their pages are paired by name, address and content.",
		Flags: []cli.Flag{
			&cli.StringFlag{Name: "from", TakesFile: true, Usage: "the pages `OLD`, on which the locators were right"},
			&cli.StringFlag{Name: "to", TakesFile: true, Usage: "the pages `NEW`, as they are now"},
			sinceFlag("take what the application has reworded since `REV` as meant"),
			applicationFlag(),
			runtimeFlag(),
			configFlag(),
			&cli.BoolFlag{Name: "write", Usage: "apply the confident repairs"},
			&cli.Float64Flag{Name: "min-confidence", Value: 0.8, Usage: "count a repair as confident from `N`, between 0 and 1"},
			&cli.StringFlag{Name: "format", Value: "text", Usage: "write the results as `FORMAT`: text or json"},
		},
		Action: runHeal,
	}
}

func runHeal(c *cli.Context) error {
	if err := checkHealArguments(c); err != nil {
		return err
	}
	checker, err := newChecker(c)
	if err != nil {
		return err
	}
	options := heal.Options{Paths: c.Args().Slice(), From: c.String("from"), To: c.String("to"), LeastConfidence: c.Float64("min-confidence")}
	report, err := heal.Heal(c.Context, checker, options)
	if err == nil && c.Bool("write") {
		err = report.Write()
	}
	if err != nil {
		return err
	}
	for _, note := range report.Notes {
		say(c.App.ErrWriter, "note: "+note)
	}
	write := report.WriteText
	if c.String("format") == "json" {
		write = report.WriteJSON
	}
	if err := write(c.App.Writer); err != nil || !report.NeedsAttention() {
		return err
	}
	return errFindings
}

func checkHealArguments(c *cli.Context) error {
	if c.String("from") == "" || c.String("to") == "" {
		return errors.New("heal needs the pages from before and after a change: dgx-lint heal [PATH...] --from OLD --to NEW")
	}
	if least := c.Float64("min-confidence"); !(least >= 0 && least <= 1) {
		return fmt.Errorf("--min-confidence must be between 0 and 1, not %v", least)
	}
	return oneOf("--format", c.String("format"), "text", "json")
}
