// Package report writes the findings of a check, a file for each format.
// Text from a map or a page stays text in every one of them.
package report

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"path/filepath"

	"github.com/dgx-lint/dgx-lint/rules"
)

// Report is the outcome of a check.
type Report struct {
	Findings []rules.Finding
	Summary  Summary
	// Notes say what bears on the findings, such as a style sheet that could not be read.
	Notes []string
	// Failures say what could not be checked.
	Failures []string
	// Grids show each key on each page. Only the HTML format reads them.
	Grids []Grid
}

// Summary counts what a check covered.
type Summary struct {
	Files int `json:"files"`
	Keys  int `json:"keys"`
	Pages int `json:"pages"`
	// KeysWithoutPage is the keys that were checked against no page.
	KeysWithoutPage int `json:"keysWithoutPage"`
	// Fixed is the findings that this run fixed, and Baselined those that the baseline holds.
	Fixed     int `json:"fixed"`
	Baselined int `json:"baselined"`
	// StaleBaseline is the entries of the baseline that no longer fire.
	StaleBaseline int `json:"staleBaseline"`
	// Wins counts the keys by the type of the strategy that found them.
	Wins map[string]int `json:"wins"`
}

// Options are what a format needs to know of the run.
type Options struct {
	// Color turns on terminal colours in the text format.
	Color bool
	// Version is the version of dgx-lint.
	Version string
	// Repository is the absolute path of the folder that CI formats name files from; "" leaves names as they are.
	Repository string
}

type format struct {
	name string
	// write need not check its writes: the writer keeps its first error for Flush.
	write func(*bufio.Writer, *Report, Options) error
}

func formats() []format {
	return []format{
		{"text", writeText}, {"json", writeJSON}, {"sarif", writeSARIF}, {"github", writeGitHub},
		{"gitlab", writeGitLab}, {"junit", writeJUnit}, {"html", writeHTML},
	}
}

// Formats returns the names that Write takes.
func Formats() []string {
	var names []string
	for _, f := range formats() {
		names = append(names, f.name)
	}
	return names
}

// Write writes a report in the named format.
func Write(w io.Writer, name string, r *Report, options Options) error {
	for _, f := range formats() {
		if f.name == name {
			buffered := bufio.NewWriter(w)
			if err := f.write(buffered, r, options); err != nil {
				return err
			}
			return buffered.Flush()
		}
	}
	return fmt.Errorf("there is no format %q", name)
}

// Count returns the number of findings of a severity.
func (r *Report) Count(severity rules.Severity) int {
	n := 0
	for i := range r.Findings {
		if r.Findings[i].Severity == severity {
			n++
		}
	}
	return n
}

// inRepository returns a file's path from the root of the repository, with slashes.
func (o Options) inRepository(file string) string {
	if absolute, err := filepath.Abs(file); err == nil && o.Repository != "" {
		if relative, err := filepath.Rel(o.Repository, absolute); err == nil {
			file = relative
		}
	}
	return filepath.ToSlash(filepath.Clean(file))
}

func encode[T any](w io.Writer, value T) error {
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	return encoder.Encode(value)
}
