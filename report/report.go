// Package report writes the findings of a check, a file for each format.
// Text from a map or a page stays text in every one of them.
package report

import (
	"bufio"
	"fmt"
	"io"
	"path/filepath"
)

// settings gives the formats their helpers.
type settings struct{ Style }

type format struct {
	name string
	// write need not check its writes: the writer keeps its first error for Flush.
	write func(*bufio.Writer, *Report, settings) error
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
func Write(w io.Writer, name string, r *Report, style Style) error {
	for _, f := range formats() {
		if f.name == name {
			buffered := bufio.NewWriter(w)
			if err := f.write(buffered, r, settings{style}); err != nil {
				return err
			}
			return buffered.Flush()
		}
	}
	return fmt.Errorf("there is no format %q", name)
}

// Omission says what a format leaves out of a report, or returns "" if it holds every finding.
func Omission(name string, r *Report) string {
	if name != "sarif" {
		return ""
	}
	_, leftOut := mostSevere(withCauses(r.Findings))
	return leftOut
}

// inRepository returns a file's path from the root of the repository, with slashes.
func (o settings) inRepository(file string) string {
	if absolute, err := filepath.Abs(file); err == nil && o.Repository != "" {
		if relative, err := filepath.Rel(o.Repository, absolute); err == nil {
			file = relative
		}
	}
	return filepath.ToSlash(filepath.Clean(file))
}
