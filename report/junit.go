package report

import (
	"bufio"
	"bytes"
	"encoding/xml"
	"fmt"

	"github.com/dgx-lint/dgx-lint/internal/base/words"
)

type junitCounts struct {
	Name     string `xml:"name,attr"`
	Tests    int    `xml:"tests,attr"`
	Failures int    `xml:"failures,attr"`
	Errors   int    `xml:"errors,attr"`
}

type junitSuites struct {
	XMLName xml.Name `xml:"testsuites"`
	junitCounts
	Suites []*junitSuite `xml:"testsuite"`
}

type junitSuite struct {
	junitCounts
	Cases []junitCase `xml:"testcase"`
}

type junitCase struct {
	ClassName string        `xml:"classname,attr"`
	Name      string        `xml:"name,attr"`
	File      string        `xml:"file,attr,omitempty"`
	Line      int           `xml:"line,attr,omitempty"`
	Failure   *junitProblem `xml:"failure"`
	Error     *junitProblem `xml:"error"`
}

type junitProblem struct {
	Type    string `xml:"type,attr,omitempty"`
	Message string `xml:"message,attr"`
	Detail  string `xml:",chardata"`
}

// writeJUnit writes a suite for each file and a case for each finding. A clean run is one case that passes.
func writeJUnit(w *bufio.Writer, r *Report, o settings) error {
	const tool = "dgx-lint"
	all := junitSuites{junitCounts: junitCounts{Name: tool}}
	for i := range r.Findings {
		f := &r.Findings[i]
		file := words.Printable(o.inRepository(f.File))
		all.add(file, junitCase{
			// GitLab keeps only the first of the cases that share a name.
			Name: words.Printable(fmt.Sprintf("%s %s (%.8s)", f.Rule, f.Pointer, f.Fingerprint)),
			File: file, Line: f.Range.Start.Line,
			Failure: &junitProblem{f.Severity.String(), words.Printable(f.Message), place(file, f.Range) + ": " + details(f, o)},
		})
	}
	for _, failure := range r.Failures {
		failure = words.Printable(failure)
		all.add(tool, junitCase{Name: failure, Error: &junitProblem{Message: failure}})
	}
	if all.Tests == 0 {
		all.add(tool, junitCase{Name: "no findings"})
	}
	markup := bytes.NewBufferString(xml.Header)
	encoder := xml.NewEncoder(markup)
	encoder.Indent("", "  ")
	if err := encoder.Encode(all); err != nil {
		return err
	}
	markup.WriteByte('\n')
	return words.WriteMarkup(w, markup)
}

func (all *junitSuites) add(suiteName string, c junitCase) {
	if n := len(all.Suites); n == 0 || all.Suites[n-1].Name != suiteName {
		all.Suites = append(all.Suites, &junitSuite{junitCounts: junitCounts{Name: suiteName}})
	}
	suite := all.Suites[len(all.Suites)-1]
	c.ClassName = suiteName
	suite.Cases = append(suite.Cases, c)
	for _, counts := range []*junitCounts{&all.junitCounts, &suite.junitCounts} {
		counts.Tests++
		if c.Failure != nil {
			counts.Failures++
		}
		if c.Error != nil {
			counts.Errors++
		}
	}
}
