package main

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/dgx-lint/dgx-lint/internal/base/guess"
	"github.com/dgx-lint/dgx-lint/internal/base/words"
)

const defaultCommand = "check"

// arrange puts arguments in the one order that urfave/cli reads: the command, its flags, and then the rest.
func arrange(app *cli.App, args []string) ([]string, error) {
	if len(args) > 0 && slices.Contains([]string{"help", "-h", "--help", "-v", "--version"}, args[0]) {
		return args, nil
	}
	command, args := takeCommand(app, args)
	if command == nil {
		return args, nil
	}
	flags, rest := []string{command.Name}, []string{"--"}
	for i := 0; i < len(args); i++ {
		arg := args[i]
		if arg == "--" {
			rest = append(rest, args[i+1:]...)
			break
		}
		if !isFlag(arg) || isChangedFile(arg, flags) {
			rest = append(rest, arg)
			continue
		}
		if arg == "-h" || arg == "--help" {
			return []string{"help", command.Name}, nil
		}
		if findFlag(command, arg) == nil {
			return nil, unknownFlag(command, arg)
		}
		flags = append(flags, arg)
		if takesNext(command, arg) {
			i++
			if i == len(args) {
				return nil, fmt.Errorf("%s needs a value", arg)
			}
			flags = append(flags, args[i])
		}
	}
	return append(flags, rest...), nil
}

// takeCommand finds the command, which is the first argument that is neither a flag nor its value.
func takeCommand(app *cli.App, args []string) (*cli.Command, []string) {
	for i := 0; i < len(args) && args[i] != "--"; i++ {
		if !isFlag(args[i]) {
			if command := app.Command(args[i]); command != nil {
				return command, slices.Delete(slices.Clone(args), i, i+1)
			}
			break
		}
		if slices.ContainsFunc(app.Commands, func(c *cli.Command) bool { return takesNext(c, args[i]) }) {
			i++
		}
	}
	return app.Command(defaultCommand), args
}

func isFlag(arg string) bool { return len(arg) > 1 && arg[0] == '-' }

// isChangedFile knows a file such as -x.json, which a hook runner passes with no "--" before it.
func isChangedFile(arg string, earlierFlags []string) bool {
	if !slices.Contains(earlierFlags, "--changed") || filepath.Ext(arg) == "" {
		return false
	}
	_, err := os.Lstat(arg)
	return err == nil
}

func flagName(arg string) string {
	name, _, _ := strings.Cut(strings.TrimPrefix(arg[1:], "-"), "=")
	return name
}

func findFlag(command *cli.Command, arg string) cli.Flag {
	for _, flag := range command.Flags {
		if slices.Contains(flag.Names(), flagName(arg)) {
			return flag
		}
	}
	return nil
}

func takesNext(command *cli.Command, arg string) bool {
	flag, ok := findFlag(command, arg).(cli.DocGenerationFlag)
	return ok && flag.TakesValue() && !strings.Contains(arg, "=")
}

func unknownFlag(command *cli.Command, arg string) error {
	var names []string
	for _, flag := range command.Flags {
		names = append(names, flag.Names()[0])
	}
	advice := "see dgx-lint " + command.Name + " --help"
	if meant := guess.Closest(flagName(arg), names); meant != "" {
		advice = "did you mean --" + meant + "?"
	}
	name, _, _ := strings.Cut(arg, "=")
	return fmt.Errorf("unknown flag %s for %s; %s", name, command.Name, advice)
}

// oneOf returns an error unless value is allowed; what names the flag or argument that it was given for.
func oneOf(what, value string, allowed ...string) error {
	if slices.Contains(allowed, value) {
		return nil
	}
	return fmt.Errorf("%s must be %s, not %s", what, words.List(allowed, "or"), words.Quote(value))
}

// suggestCommandFor adds a guess to the error for a missing path that may be a misspelt command.
func suggestCommandFor(c *cli.Context, err error) error {
	if missing, ok := errors.AsType[*fs.PathError](err); ok && missing.Path == c.Args().First() {
		var names []string
		for _, command := range c.App.Commands {
			names = append(names, command.Name)
		}
		if meant := guess.Closest(missing.Path, names); meant != "" {
			return fmt.Errorf("%w; did you mean the command %s?", err, meant)
		}
	}
	return err
}
