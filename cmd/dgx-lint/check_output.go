package main

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/rogpeppe/go-internal/diff"
	"github.com/urfave/cli/v2"

	"github.com/dgx-lint/dgx-lint/internal/base/disk"
	"github.com/dgx-lint/dgx-lint/internal/base/source"
	"github.com/dgx-lint/dgx-lint/internal/base/words"
	"github.com/dgx-lint/dgx-lint/internal/check"
	"github.com/dgx-lint/dgx-lint/internal/project/config"
	"github.com/dgx-lint/dgx-lint/report"
)

// output is one report of a run. Its file is "" for standard output.
type output struct{ format, file string }

func chooseOutputs(c *cli.Context) ([]output, error) {
	if err := oneOf("--color", c.String("color"), "auto", "always", "never"); err != nil {
		return nil, err
	}
	formats, files := c.StringSlice("format"), c.StringSlice("output")
	if len(formats) == 0 {
		formats = []string{"text"}
	}
	outputs := make([]output, len(formats))
	printed := 0
	for i, value := range slices.Backward(formats) {
		o := &outputs[i]
		o.format, o.file, _ = strings.Cut(value, "=")
		if o.file == "" && len(files) > 0 {
			o.file, files = files[len(files)-1], files[:len(files)-1]
		}
		if o.file == "" || o.file == "-" {
			o.file, printed = "", printed+1
		}
		if err := oneOf("--format", o.format, report.Formats()...); err != nil {
			return nil, err
		}
		if o.file != "" && slices.ContainsFunc(outputs[i+1:], func(later output) bool { return isSameFile(later.file, o.file) }) {
			return nil, fmt.Errorf("two formats go to %s", o.file)
		}
	}
	switch {
	case len(files) > 0:
		return nil, errors.New("each --output needs a --format of its own")
	case printed > 1:
		return nil, errors.New("only one format can go to standard output; write the others as --format FORMAT=FILE")
	}
	return outputs, nil
}

func writeCheck(c *cli.Context, outputs []output, options check.Options, result *check.Result) error {
	stdout, stderr := c.App.Writer, c.App.ErrWriter
	// Where standard output takes a diff or the fixed buffer, the report goes to standard error.
	printer := stdout
	var errs []error
	if options.Fix && !options.Write {
		printer, errs = stderr, append(errs, writeChanges(c, options, result))
	}
	settings := report.Style{Version: version(), Repository: cmp.Or(config.Repository("."), os.Getenv("GITHUB_WORKSPACE"), config.Absolute("."))}
	// Files come first, since a closed pipe ends the process.
	printed := ""
	for _, o := range outputs {
		if omission := report.Omission(o.format, &result.Report); omission != "" {
			say(stderr, "note: "+omission)
		}
		if o.file == "" {
			printed = o.format
		} else {
			errs = append(errs, writeReportFile(o, result, settings))
		}
	}
	// A summary of nothing would bury the one line that says why.
	onlyFailed := len(result.Failures) > 0 && len(result.Findings)+result.Summary.Fixed == 0
	if printed != "" && (printed != "text" || !onlyFailed) {
		settings.Color = wantsColor(c.String("color"), printer)
		errs = append(errs, report.Write(printer, printed, &result.Report, settings))
	}
	for _, note := range result.Notes {
		say(stderr, "note: "+note)
	}
	for _, failure := range result.Failures {
		say(stderr, failure)
	}
	return errors.Join(errs...)
}

// refuseOverwriting fails if a report or a new baseline would go over a file that the run has read.
func refuseOverwriting(c *cli.Context, outputs []output, result *check.Result) error {
	baseline := c.String("write-baseline")
	inputs := slices.Concat(result.Inputs, []string{c.String("config"), c.String("baseline"), c.String("storage-state")})
	for _, o := range outputs {
		if slices.ContainsFunc(append(inputs, baseline), func(input string) bool { return isSameFile(o.file, input) }) {
			return fmt.Errorf("%s: the report is not written, since this is one of the files of the check", o.file)
		}
	}
	isBaseline := func(f check.Checked) bool { return isSameFile(baseline, f.Config.Baseline) }
	if slices.ContainsFunc(result.Files, isBaseline) {
		return nil
	}
	if slices.ContainsFunc(result.Inputs, func(input string) bool { return isSameFile(baseline, input) }) {
		return fmt.Errorf("%s: the baseline is not written, since this is one of the files of the check", baseline)
	}
	return nil
}

// isSameFile sees through links and spellings. A device, such as /dev/null, is never the same, since nothing of it is lost.
func isSameFile(a, b string) bool {
	if a == "" || b == "" {
		return false
	}
	first, err := os.Stat(a)
	if err != nil {
		return config.Absolute(a) == config.Absolute(b)
	}
	second, err := os.Stat(b)
	return err == nil && first.Mode().IsRegular() && os.SameFile(first, second)
}

func writeReportFile(o output, result *check.Result, settings report.Style) error {
	var text bytes.Buffer
	if err := report.Write(&text, o.format, &result.Report, settings); err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(o.file), 0o777); err != nil {
		return err
	}
	return disk.Write(o.file, text.Bytes())
}

func writeChanges(c *cli.Context, options check.Options, result *check.Result) error {
	changes := result.Changes
	if !c.Bool("diff") {
		data := options.Buffer.Data
		if len(changes) > 0 {
			data = changes[0].After.Bytes()
		}
		_, err := c.App.Writer.Write(data)
		return err
	}
	for _, change := range changes {
		patch := unifiedDiff(change)
		shown := result.Mask(patch)
		if shown != patch {
			say(c.App.ErrWriter, "note: the diff of "+change.Before.Name+" has a secret masked, so it will not apply; --fix makes these changes")
		}
		if _, err := io.WriteString(c.App.Writer, shown); err != nil {
			return err
		}
	}
	return nil
}

// unifiedDiff keeps tabs and line ends, so that git apply takes it, and makes the rest inert.
func unifiedDiff(change source.Change) string {
	name := words.Printable(filepath.ToSlash(change.Before.Name))
	var out strings.Builder
	for line := range strings.Lines(string(diff.Diff("a/"+name, []byte(change.Before.Text), "b/"+name, []byte(change.After.Text)))) {
		text := strings.TrimRight(line, "\r\n")
		parts := strings.Split(text, "\t")
		for i := range parts {
			parts[i] = words.Inert(parts[i])
		}
		out.WriteString(strings.Join(parts, "\t") + line[len(text):])
	}
	return out.String()
}
