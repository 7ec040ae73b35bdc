// Command dgx-lint checks the locators of UI tests against their own text, changes of the application, and pages.
package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/urfave/cli/v2"

	_ "github.com/dgx-lint/dgx-lint/internal/base/heap" // Sets memory up.
	"github.com/dgx-lint/dgx-lint/internal/base/words"
	"github.com/dgx-lint/dgx-lint/internal/web/secret"
)

// The exit codes.
const (
	exitClean    = 0
	exitFindings = 1
	exitFailure  = 2
)

// Errors that set the exit code and print nothing, since the command has said it all.
var (
	errFindings = errors.New("there are findings")
	errReported = errors.New("the failure has been reported")
)

func main() {
	os.Exit(run(context.Background(), os.Args[1:], os.Stdin, os.Stdout, os.Stderr))
}

func commands() []*cli.Command {
	return []*cli.Command{
		checkCommand(),
		resolveCommand(),
		snapshotCommand(),
		locatorsCommand(),
		suggestCommand(),
		healCommand(),
		initCommand(),
		lspCommand(),
		runCommand(),
		rulesCommand(),
		schemaCommand(),
		completionCommand(),
		completeCommand(),
	}
}

func newApp() *cli.App {
	cli.FlagStringer = describeFlag
	app := &cli.App{
		Name:      "dgx-lint",
		Usage:     "find and repair the locators of UI tests that are broken or brittle, with no browser",
		UsageText: "dgx-lint [check] [options] [PATH...]\ndgx-lint COMMAND [options] [arguments]",
		Version:   version(),
		Commands:  commands(),
		// A comma is a legal part of a path or a selector.
		DisableSliceFlagSeparator: true,
		// run chooses the exit code; by default the library would exit by itself.
		ExitErrHandler: func(*cli.Context, error) {},
	}
	for _, command := range app.Commands {
		command.HideHelpCommand = true
		command.OnUsageError = func(_ *cli.Context, err error, _ bool) error { return err }
	}
	return app
}

func run(ctx context.Context, args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	app := newApp()
	app.Reader, app.Writer, app.ErrWriter = stdin, stdout, stderr
	args, err := arrange(app, args)
	if err == nil {
		err = app.RunContext(ctx, append([]string{app.Name}, args...))
	}
	switch {
	case err == nil:
		return exitClean
	case errors.Is(err, errFindings):
		return exitFindings
	case !errors.Is(err, errReported):
		for line := range strings.SplitSeq(words.Error(err), "\n") {
			say(stderr, line)
		}
	}
	return exitFailure
}

// say writes one line that is not part of a report.
func say(stderr io.Writer, line string) {
	fmt.Fprintln(stderr, "dgx-lint:", words.Inert(secret.Tokens(line)))
}
