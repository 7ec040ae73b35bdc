package main

import (
	"embed"
	"fmt"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/dgx-lint/dgx-lint/report"
	"github.com/dgx-lint/dgx-lint/rules"
	"github.com/dgx-lint/dgx-lint/schema"
)

//go:embed completion
var completionScripts embed.FS

func shells() []string { return []string{"bash", "fish", "zsh"} }

func completionCommand() *cli.Command {
	return &cli.Command{
		Name:      "completion",
		Usage:     "print the script that completes dgx-lint's arguments in a shell",
		ArgsUsage: strings.Join(shells(), "|"),
		Action: func(c *cli.Context) error {
			if err := oneOf("the shell", strings.Join(c.Args().Slice(), " "), shells()...); err != nil {
				return err
			}
			script, err := completionScripts.ReadFile("completion/" + c.Args().First())
			if err == nil {
				_, err = c.App.Writer.Write(script)
			}
			return err
		},
	}
}

// completeCommand serves the scripts. Its last argument is the word at the cursor, after a "=" since it may be empty.
func completeCommand() *cli.Command {
	return &cli.Command{
		Name:   "__complete",
		Hidden: true,
		Action: func(c *cli.Context) error {
			typed := c.Args().Slice()
			if len(typed) == 0 {
				return nil
			}
			word := strings.TrimPrefix(typed[len(typed)-1], "=")
			for _, candidate := range candidates(c.App, typed[:len(typed)-1], word) {
				if strings.HasPrefix(candidate, word) {
					fmt.Fprintln(c.App.Writer, candidate)
				}
			}
			return nil
		},
	}
}

// candidates returns nothing where the shell should complete file names.
func candidates(app *cli.App, before []string, word string) (list []string) {
	command, _ := takeCommand(app, before)
	switch last := len(before) - 1; {
	case last >= 0 && isFlag(before[last]) && takesNext(command, before[last]):
		return flagValues(command.Name, flagName(before[last]))
	case strings.HasPrefix(word, "-"):
		for _, flag := range command.VisibleFlags() {
			list = append(list, "--"+flag.Names()[0])
		}
		return append(list, "--help")
	case last < 0:
		for _, c := range app.VisibleCommands() {
			list = append(list, c.Name)
		}
		return list
	case command.Name == "rules":
		return rules.IDs()
	case command.Name == "schema":
		return schema.Kinds()
	case command.Name == "completion":
		return shells()
	}
	return nil
}

func flagValues(command, flag string) []string {
	switch command + " " + flag {
	case "check format":
		return report.Formats()
	case "resolve format", "heal format":
		return []string{"text", "json"}
	case "suggest format":
		return []string{"map", "bundle"}
	case "check fail-on":
		return []string{"error", "warning", "note", "never"}
	case "check color":
		return []string{"auto", "always", "never"}
	case "resolve match":
		return []string{"tiers", "vote"}
	case "run engine":
		return []string{"static", "browser", "both"}
	}
	return nil
}
