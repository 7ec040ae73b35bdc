package main

import (
	"cmp"
	"errors"
	"io"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/dgx-lint/dgx-lint/schema"
)

func schemaCommand() *cli.Command {
	return &cli.Command{
		Name:      "schema",
		Usage:     "print the JSON Schema of a kind of file, by default of a map",
		ArgsUsage: "[" + strings.Join(schema.Kinds(), "|") + "]",
		Action:    runSchema,
	}
}

func runSchema(c *cli.Context) error {
	if c.NArg() > 1 {
		return errors.New("schema prints one schema at a time")
	}
	kind := cmp.Or(c.Args().First(), "map")
	if err := oneOf("the kind of file", kind, schema.Kinds()...); err != nil {
		return err
	}
	_, err := io.WriteString(c.App.Writer, schema.JSONSchema(kind))
	return err
}
