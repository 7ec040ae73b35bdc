package report

import (
	"bufio"
	"fmt"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/width"

	"github.com/dgx-lint/dgx-lint/internal/base/words"
	"github.com/dgx-lint/dgx-lint/rules"
)

// The parameters of the terminal's styles.
const (
	bold   = "1"
	dim    = "2"
	red    = "1;31"
	yellow = "1;33"
	blue   = "1;34"
	cyan   = "36"
)

func (o settings) paint(style, text string) string {
	if !o.Color {
		return text
	}
	return "\x1b[" + style + "m" + text + "\x1b[0m"
}

func writeText(w *bufio.Writer, r *Report, o settings) error {
	for _, f := range oneForEachCause(r.Findings) {
		writeFinding(w, &f, o)
		fmt.Fprintln(w)
	}
	// A clean run is silent, unless it checked less or did more than it seems to.
	if s := r.Summary; len(r.Findings)+s.KeysWithoutPage+s.Fixed+s.Traces > 0 || s.Files > 0 && s.Keys == 0 {
		fmt.Fprintln(w, o.paint(bold, sentence(r)))
		if hint := fixHint(r.Findings); hint != "" {
			fmt.Fprintln(w, hint)
		}
	}
	return nil
}

func writeFinding(w *bufio.Writer, f *rules.Finding, o settings) {
	style := [...]string{dim, blue, yellow, red}[f.Severity]
	fmt.Fprintf(w, "%s %s %s %s\n", o.paint(bold, place(f.File, f.Range)+":"), o.paint(style, f.Severity.String()+":"),
		words.Inert(f.Message), o.paint(dim, "["+f.Rule+"]"))
	if f.Excerpt != (rules.Excerpt{}) {
		before, text, after := shown(f.Excerpt)
		number := strconv.Itoa(f.Range.Start.Line)
		fmt.Fprintf(w, "  %s %s\n", o.paint(dim, number+" |"), before+text+after)
		fmt.Fprintf(w, "  %s %s%s\n", o.paint(dim, strings.Repeat(" ", len(number))+" |"),
			strings.Repeat(" ", cells(before)), o.paint(style, strings.Repeat("^", max(cells(text), 1))))
	}
	for _, related := range f.Related {
		fmt.Fprintf(w, "  %s %s: %s\n", o.paint(cyan, "note:"), place(related.File, related.Range), words.Inert(related.Message))
	}
	if f.Help != "" {
		fmt.Fprintf(w, "  %s %s\n", o.paint(cyan, "help:"), words.Inert(f.Help))
	}
}

// shown makes the parts of an excerpt inert. It escapes the growing line, since a command may straddle two parts.
func shown(e rules.Excerpt) (before, text, after string) {
	inert := func(s string) string { return words.Inert(strings.ReplaceAll(s, "\t", "    ")) }
	before = inert(e.Before)
	through, whole := inert(e.Before+e.Text), inert(e.Before+e.Text+e.After)
	return before, strings.TrimPrefix(through, before), strings.TrimPrefix(whole, through)
}

func place(file string, r rules.Range) string {
	// A line that starts with "::" is a command to GitHub Actions.
	file = words.Inert(file)
	if strings.HasPrefix(strings.TrimSpace(file), "::") {
		file = "./" + file
	}
	if r.Start.Line == 0 {
		return file
	}
	return fmt.Sprintf("%s:%d:%d", file, r.Start.Line, r.Start.Column)
}

// cells returns the width of text in a terminal.
func cells(text string) int {
	n := 0
	for _, r := range text {
		switch kind := width.LookupRune(r).Kind(); {
		case r > unicode.MaxASCII && unicode.In(r, unicode.Mn, unicode.Me, unicode.Cf):
		case kind == width.EastAsianWide || kind == width.EastAsianFullwidth:
			n += 2
		default:
			n++
		}
	}
	return n
}

// sentence sums the report up: "1 error and 2 warnings in 12 keys of 1 file, checked against 3 pages."
func sentence(r *Report) string {
	var counts []string
	for severity := rules.Error; severity > rules.Off; severity-- {
		if n := r.Count(severity); n > 0 {
			counts = append(counts, words.Count(n, severity.String()))
		}
	}
	s, text := r.Summary, words.List(counts, "and")
	if text == "" {
		text = "No findings"
	}
	text += fmt.Sprintf(" in %s of %s", words.Count(s.Keys, "key"), words.Count(s.Files, "file"))
	if s.Pages > 0 {
		text += ", checked against " + words.Count(s.Pages, "page")
	}
	if s.KeysWithoutPage > 0 {
		text += "; " + words.Count(s.KeysWithoutPage, "key") + " checked against no page"
	}
	if s.Partial > 0 {
		text += fmt.Sprintf("; %d known only in part", s.Partial)
	}
	if len(s.Unread) > 0 {
		text += "; " + words.Count(len(s.Unread), "file") + " not read"
	}
	if s.Uncertain > 0 {
		text += "; " + words.Count(s.Uncertain, "uncertain answer")
	}
	if s.Baselined > 0 {
		text += fmt.Sprintf("; %d more in the baseline", s.Baselined)
	}
	if s.Fixed > 0 {
		text += fmt.Sprintf("; %d fixed", s.Fixed)
	}
	if s.Since != "" {
		text += "; compared with " + words.Inert(s.Since)
	} else if s.NotCompared != "" {
		text += "; no change was compared (" + words.Inert(s.NotCompared) + ")"
	}
	return text + "."
}

func fixHint(findings []rules.Finding) string {
	var bySafety [rules.Guess + 1]int
	for i := range findings {
		if fix := findings[i].Fix; fix != nil {
			bySafety[fix.Safety]++
		}
	}
	switch safe, unsafe := bySafety[rules.Safe], bySafety[rules.Unsafe]; {
	case safe > 0 && unsafe > 0:
		return fmt.Sprintf("%d can be fixed with --fix, and %d more with --fix --unsafe-fixes.", safe, unsafe)
	case safe > 0:
		return fmt.Sprintf("%d can be fixed with --fix.", safe)
	case unsafe > 0:
		return fmt.Sprintf("%d can be fixed with --fix --unsafe-fixes.", unsafe)
	}
	return ""
}

// details returns a finding's message with its related places and help, a line each, for formats that take one text.
func details(f *rules.Finding, o settings) string {
	lines := []string{f.Message}
	for _, related := range f.Related {
		file := related.File
		if related.Range.Start.Line > 0 {
			file = o.inRepository(file)
		}
		lines = append(lines, "note: "+place(file, related.Range)+": "+related.Message)
	}
	if f.Help != "" {
		lines = append(lines, "help: "+f.Help)
	}
	for i := range lines {
		lines[i] = words.Printable(lines[i])
	}
	return strings.Join(lines, "\n")
}
