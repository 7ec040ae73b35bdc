package main

import (
	"strings"

	"github.com/urfave/cli/v2"
)

// describeFlag returns a flag's line in the help. Unlike the library's, it does not say that a switch is off by default.
func describeFlag(flag cli.Flag) string {
	doc, ok := flag.(cli.DocGenerationFlag)
	if !ok {
		return flag.Names()[0]
	}
	names := "--" + flag.Names()[0]
	if aliases := flag.Names()[1:]; len(aliases) > 0 {
		names = "-" + aliases[0] + ", " + names
	}
	// The placeholder is the word between backticks.
	parts := strings.Split(doc.GetUsage(), "`")
	usage := strings.Join(parts, "")
	if !doc.TakesValue() {
		return names + "\t" + usage
	}
	if len(parts) >= 3 {
		names += " " + parts[1]
	}
	if list, ok := flag.(cli.DocGenerationSliceFlag); ok && list.IsSliceFlag() {
		usage += " (repeatable)"
	}
	if value := strings.Trim(doc.GetDefaultText(), `"`); value != "" {
		usage += " (default: " + value + ")"
	}
	return names + "\t" + usage
}
