package main

import (
	"cmp"
	"errors"
	"slices"

	"github.com/urfave/cli/v2"

	"github.com/dgx-lint/dgx-lint/internal/base/git"
	"github.com/dgx-lint/dgx-lint/internal/base/source"
	"github.com/dgx-lint/dgx-lint/internal/base/words"
	"github.com/dgx-lint/dgx-lint/internal/check"
	"github.com/dgx-lint/dgx-lint/internal/pages"
	"github.com/dgx-lint/dgx-lint/report"
	"github.com/dgx-lint/dgx-lint/rules"
)

func checkCommand() *cli.Command {
	return &cli.Command{
		Name:      "check",
		Usage:     "report the locators in test code and maps that are invalid, brittle or broken (the default command)",
		ArgsUsage: "[PATH...]",
		Description: "A path is a file or a folder; a saved page or a configuration stands for the files bound to it.\n" +
			"With no path, the whole project is checked. Exit code 0 is clean, 1 is findings, and 2 is a check that could not be done.",
		Flags: append([]cli.Flag{
			snapshotFlag(),
			configFlag(),
			traceFlag("check the locators that the Playwright run in `FILE` or a folder used, each on its page"),
			runtimeFlag(),
			replayerFlag(),
			sinceFlag("report what the application's changes since `REV` break, or for none, nothing"),
			applicationFlag(),
			&cli.BoolFlag{Name: "source", Usage: "check the test code in folders too, also where a configuration lists other files"},
			&cli.StringFlag{Name: "stdin-filename", TakesFile: true, Usage: "check standard input as if it were the file `NAME`"},
			&cli.BoolFlag{Name: "changed", Usage: "take the paths as changed files of any sort, and check the locators that they bear on"},
			&cli.BoolFlag{Name: "staged", Usage: "check what the files that Git has staged bear on, as they are staged"},
			&cli.StringSliceFlag{Name: "format", KeepSpace: true, Usage: "write the report as `FORMAT`[=FILE]: " + words.List(report.Formats(), "or")},
			&cli.StringSliceFlag{Name: "output", Aliases: []string{"o"}, TakesFile: true, KeepSpace: true, Usage: "write the last format to `FILE`"},
			&cli.StringFlag{Name: "color", Value: "auto", Usage: "colour the text report `WHEN`: auto, always or never"},
			&cli.StringFlag{Name: "fail-on", DefaultText: "warning", Usage: "exit with 1 from `LEVEL` up: error, warning, note or never"},
			&cli.BoolFlag{Name: "fix", Usage: "apply the safe fixes"},
			&cli.BoolFlag{Name: "unsafe-fixes", Usage: "also apply the fixes that are verified only by pages or by a change"},
			&cli.BoolFlag{Name: "diff", Usage: "print the fixes as a diff, and write nothing"},
			&cli.StringFlag{Name: "baseline", TakesFile: true, Usage: "leave out the findings that `FILE` accepts"},
			&cli.StringFlag{Name: "write-baseline", TakesFile: true, Usage: "accept the present findings in `FILE`"},
			&cli.StringFlag{Category: liveCategory, Name: "screenshots", TakesFile: true, Usage: "save a picture of each finding's elements in `DIR`"},
		}, liveFlags()...),
		Action: runCheck,
	}
}

func runCheck(c *cli.Context) error {
	outputs, err := chooseOutputs(c)
	if err != nil {
		return err
	}
	options, err := checkOptions(c)
	if err != nil {
		return err
	}
	var index *git.Repository
	leave := func() error { return nil }
	if c.Bool("staged") {
		options.Changed = true
		if index, options.Paths, leave, err = enterIndex(c); err != nil {
			return err
		}
	}
	checker, result, err := findAll(c, options, index, outputs)
	if err := errors.Join(err, leave()); err != nil {
		return err
	}
	if err := refuseOverwriting(c, outputs, result); err != nil {
		return err
	}
	if c.IsSet("write-baseline") {
		if err := result.WriteBaseline(c.String("write-baseline")); err != nil {
			return err
		}
	}
	err = errors.Join(checker.Source.Illustrate(result.Findings), writeCheck(c, outputs, options, result))
	return cmp.Or(err, verdict(c, result))
}

// findAll runs the check, and leaves out what a baseline accepts unless one is to be written.
func findAll(c *cli.Context, options check.Options, index *git.Repository, outputs []output) (*check.Checker, *check.Result, error) {
	checker, err := newChecker(c)
	if err != nil {
		return nil, nil, err
	}
	checker.Coverage = slices.ContainsFunc(outputs, func(o output) bool { return o.format == "html" })
	if source, isLive := checker.Source.(*pages.Live); isLive {
		source.KeepsScenes = checker.Coverage
	}
	checker.Index = index
	checker.Baseline, checker.SkipsAccepted = c.String("baseline"), !options.Fix
	progress := newProgress(c.App.ErrWriter)
	options.Progress = progress.show
	result, err := checker.Run(c.Context, options)
	progress.clear()
	if err != nil {
		return nil, nil, suggestCommandFor(c, err)
	}
	if !c.IsSet("write-baseline") {
		err = result.ApplyBaselines(c.String("baseline"))
	}
	return checker, result, err
}

func checkOptions(c *cli.Context) (check.Options, error) {
	o := check.Options{Paths: c.Args().Slice(), Changed: c.Bool("changed"), Fix: c.Bool("fix") || c.Bool("unsafe-fixes") || c.Bool("diff")}
	o.Source = c.Bool("source")
	o.Traces = c.StringSlice("trace")
	if len(o.Traces) > 0 && c.IsSet("stdin-filename") {
		return o, errors.New("standard input is checked alone; leave out --trace")
	}
	if c.Bool("unsafe-fixes") {
		o.UpTo = rules.Unsafe
	}
	if err := oneOf("--fail-on", cmp.Or(c.String("fail-on"), "warning"), "error", "warning", "note", "never"); err != nil {
		return o, err
	}
	if c.Bool("diff") && c.IsSet("write-baseline") {
		return o, errors.New("--diff writes nothing, so it cannot go with --write-baseline")
	}
	name := c.String("stdin-filename")
	if name == "" && !slices.Contains(o.Paths, "-") {
		o.Write = !c.Bool("diff")
		return o, nil
	}
	if slices.ContainsFunc(o.Paths, func(path string) bool { return path != "-" && path != name }) {
		return o, errors.New("standard input is checked alone; leave out the other paths")
	}
	name = cmp.Or(name, "stdin.json")
	data, err := source.ReadAll(name, c.App.Reader)
	o.Buffer = &check.Buffer{Name: name, Data: data}
	return o, err
}

// verdict returns the error that gives the exit code.
func verdict(c *cli.Context, result *check.Result) error {
	if len(result.Failures) > 0 {
		return errReported
	}
	if c.Bool("diff") && len(result.Changes) > 0 && c.String("fail-on") != "never" {
		return errFindings
	}
	failOn := map[string]string{}
	for _, file := range result.Files {
		failOn[file.Path] = cmp.Or(c.String("fail-on"), file.Config.FailOn, "warning")
	}
	for _, f := range result.Findings {
		if least, ok := rules.ParseSeverity(failOn[f.Owner]); ok && f.Severity >= least {
			return errFindings
		}
	}
	return nil
}
