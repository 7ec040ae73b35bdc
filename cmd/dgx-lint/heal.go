package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/urfave/cli/v2"

	"github.com/dgx-lint/dgx-lint/internal/base/disk"
	"github.com/dgx-lint/dgx-lint/internal/base/parallel"
	"github.com/dgx-lint/dgx-lint/internal/base/source"
	"github.com/dgx-lint/dgx-lint/internal/check"
	"github.com/dgx-lint/dgx-lint/internal/evidence"
	"github.com/dgx-lint/dgx-lint/internal/heal"
	"github.com/dgx-lint/dgx-lint/internal/keys/site"
	"github.com/dgx-lint/dgx-lint/internal/locator/bridge"
	"github.com/dgx-lint/dgx-lint/internal/project/config"
	"github.com/dgx-lint/dgx-lint/internal/repair"
	"github.com/dgx-lint/dgx-lint/snapshots"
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
	path := c.Args().First()
	if c.NArg() != 1 || !isOneMap(path) || check.IsTrace(c.String("from")) || check.IsTrace(c.String("to")) {
		return healProject(c)
	}
	data, err := source.ReadFile(path)
	if err != nil {
		return err
	}
	checker, err := newChecker(c)
	if err != nil {
		return err
	}
	file, err := checker.Read(source.Decode(path, data), true)
	switch {
	case err != nil:
		return err
	case file != nil && file.Kind == site.Recording:
		return fmt.Errorf("%s is a recording, and heal takes a map; dgx-lint suggest writes one from it", path)
	case file == nil || file.Kind != site.Map:
		return fmt.Errorf("%s is not a selector map", path)
	case file.Document == nil:
		return healProject(c)
	}
	if err := file.Unusable(); err != nil {
		return err
	}
	old, now, err := loadBothVersions(c)
	if err != nil {
		return err
	}
	report := repair.HealReport{Old: bridge.Page(old), Now: bridge.Page(now)}
	report.Healings = repair.Heal(file.Keys, report.Old, report.Now, c.Float64("min-confidence"))
	if !slices.ContainsFunc(report.Healings, func(h *repair.Healing) bool { return h.Old != nil }) {
		return fmt.Errorf("no key of %s resolves on %s; --from must be a page on which the map was right", path, old.Name())
	}
	report.Written = c.Bool("write")
	if report.Written {
		if err := writeRepairs(file, data, report.Healings); err != nil {
			return err
		}
	}
	return writeHealReport(c, report)
}

// isOneMap is false for folders, source code and the other kinds of selector file, which are healed as a project.
func isOneMap(path string) bool {
	info, err := os.Stat(path)
	return err != nil || !info.IsDir() && (config.IsJSON(path) || filepath.Ext(path) == "")
}

func healProject(c *cli.Context) error {
	checker, err := newChecker(c)
	if err != nil {
		return err
	}
	options := heal.Options{Paths: c.Args().Slice(), From: c.String("from"), To: c.String("to"), LeastConfidence: c.Float64("min-confidence")}
	plan, err := heal.Heal(checker, options)
	if err == nil && c.Bool("write") {
		err = plan.Write()
	}
	if err != nil {
		return err
	}
	return writeHealReport(c, plan.Report)
}

func writeHealReport(c *cli.Context, report repair.HealReport) error {
	write := report.WriteText
	if c.String("format") == "json" {
		write = report.WriteJSON
	}
	if err := write(c.App.Writer); err != nil {
		return err
	}
	if report.NeedsAttention() {
		return errFindings
	}
	return nil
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

func loadBothVersions(c *cli.Context) (old, now *snapshots.Page, err error) {
	project, err := (&config.Finder{}).For(c.Args().First())
	if err != nil {
		return nil, nil, err
	}
	paths := [...]string{c.String("from"), c.String("to")}
	var pages [len(paths)]*snapshots.Page
	var failures [len(paths)]error
	parallel.Each(len(paths), len(paths), func(_, i int) {
		pages[i], failures[i] = snapshots.Load(paths[i], snapshots.Options{Root: project.Dir})
	})
	if err := errors.Join(failures[:]...); err != nil {
		return nil, nil, err
	}
	old, now = pages[0], pages[1]
	if err := errors.Join(evidence.RefuseBlank(bridge.Page(old)), evidence.RefuseBlank(bridge.Page(now))); err != nil {
		return nil, nil, err
	}
	sayNotes(c, bridge.Page(old))
	sayNotes(c, bridge.Page(now))
	return old, now, nil
}

func writeRepairs(file *check.File, data []byte, healings []*repair.Healing) error {
	healed, err := repair.ApplyHealings(file.Document, healings, file.Keys.Runtime)
	if err != nil || healed.Text == file.Text.Text {
		return err
	}
	return disk.Replace(file.Text.Name, data, healed.Bytes())
}
