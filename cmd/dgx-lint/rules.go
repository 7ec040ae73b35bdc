package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"text/tabwriter"

	"github.com/urfave/cli/v2"

	"github.com/dgx-lint/dgx-lint/internal/base/guess"
	"github.com/dgx-lint/dgx-lint/internal/base/words"
	"github.com/dgx-lint/dgx-lint/rules"
)

func rulesCommand() *cli.Command {
	return &cli.Command{Name: "rules", Usage: "list the rules, or explain one", ArgsUsage: "[RULE]", Action: runRules}
}

func runRules(c *cli.Context) error {
	if c.NArg() > 1 {
		return errors.New("rules explains one rule at a time")
	}
	if c.NArg() == 0 {
		table := tabwriter.NewWriter(c.App.Writer, 0, 0, 2, ' ', 0)
		for _, r := range rules.All() {
			fmt.Fprintf(table, "%s\t%s\t%s\n", r.ID, r.Severity, r.Doc.Summary)
		}
		return table.Flush()
	}
	id := c.Args().First()
	r := rules.Lookup(id)
	if r == nil {
		return fmt.Errorf("there is no rule %s; %s", words.Quote(id), cmp.Or(guess.Help(id, rules.IDs()), "dgx-lint rules lists them"))
	}
	_, err := io.WriteString(c.App.Writer, r.Markdown())
	return err
}
