// Package lint checks a project as the dgx-lint command does.
package lint

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/dgx-lint/dgx-lint/internal/check"
	"github.com/dgx-lint/dgx-lint/internal/pages"
	"github.com/dgx-lint/dgx-lint/internal/project/config"
	"github.com/dgx-lint/dgx-lint/report"
	"github.com/dgx-lint/dgx-lint/rules"
)

// Options say what to check. The zero value checks the project of the working directory.
type Options struct {
	// Paths are files and folders.
	Paths []string
	// Snapshots are saved pages, or folders of them, to use in place of each file's own.
	Snapshots []string
	// Config is the path of a configuration to use in place of each file's nearest dgx-lint.json.
	Config string
	// Since is the revision with which the application is compared: by default as for the command, and for "none", none.
	Since string
	// Rules are run besides the built-in ones. Configurations, tags and baselines know them by their ids too.
	Rules []*rules.Rule
}

// Check runs the rules, and leaves out what the project's baseline accepts. It writes no file and opens no browser.
//
// The error is for a check that could not start. A file or page that cannot be read is one of the
// report's Failures, and the rest is still checked, so a gate must look at those too.
func Check(ctx context.Context, options Options) (*report.Report, error) {
	ids, err := idsOf(options.Rules)
	if err != nil {
		return nil, err
	}
	checker := check.NewChecker(&pages.Saved{Budget: pages.SharedBudget}, &config.Finder{Path: options.Config, OtherRules: ids})
	checker.Rules, checker.Since = options.Rules, options.Since
	if checker.Given, err = config.GivenPages(options.Snapshots); err != nil {
		return nil, err
	}
	result, err := checker.Run(ctx, check.Options{Paths: options.Paths})
	if err != nil {
		return nil, err
	}
	if err := result.ApplyBaselines(""); err != nil {
		return nil, err
	}
	return &result.Report, nil
}

func idsOf(own []*rules.Rule) (ids []string, _ error) {
	for _, rule := range own {
		switch {
		case rule == nil || rule.ID == "":
			return nil, errors.New("a rule has no id")
		case rules.Lookup(rule.ID) != nil || slices.Contains(ids, rule.ID):
			return nil, fmt.Errorf("there already is a rule %q", rule.ID)
		case rule.Check == nil:
			return nil, fmt.Errorf("the rule %q has no Check", rule.ID)
		}
		ids = append(ids, rule.ID)
	}
	return ids, nil
}
