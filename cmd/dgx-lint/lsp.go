package main

import (
	"github.com/urfave/cli/v2"

	"github.com/dgx-lint/dgx-lint/internal/lsp"
)

func lspCommand() *cli.Command {
	return &cli.Command{
		Name:  "lsp",
		Usage: "run the language server on standard input and output",
		Flags: []cli.Flag{configFlag(), &cli.BoolFlag{Name: "stdio", Usage: "has no effect; some editors pass it"}},
		Action: func(c *cli.Context) error {
			if err := lsp.Serve(c.Context, c.App.Reader, c.App.Writer, lsp.Options{Version: version(), Config: c.String("config")}); err != nil {
				// The protocol asks for exit code 1.
				say(c.App.ErrWriter, err.Error())
				return errFindings
			}
			return nil
		},
	}
}
