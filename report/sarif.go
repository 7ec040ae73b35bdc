package report

import (
	"bufio"
	"cmp"
	"fmt"
	"net/url"
	"path/filepath"
	"slices"
	"strings"

	"github.com/dgx-lint/dgx-lint/internal/base/words"
	"github.com/dgx-lint/dgx-lint/rules"
)

const home = "https://github.com/dgx-lint/dgx-lint"

const sarifSchema = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"

type sarifWriter struct {
	settings
	ruleIDs []string
	// In a message, brackets make links and braces make placeholders.
	escaper *strings.Replacer
}

func writeSARIF(w *bufio.Writer, r *Report, o settings) error {
	findings, leftOut := mostSevere(withCauses(r.Findings))
	s := sarifWriter{settings: o, escaper: strings.NewReplacer(`\`, `\\`, "[", `\[`, "]", `\]`, "{", "{{", "}", "}}")}
	run := sarifRun{ColumnKind: "utf16CodeUnits", Results: make([]sarifResult, len(findings))}
	run.Tool.Driver = sarifDriver{Name: "dgx-lint", Version: o.Version, InformationURI: home}
	for _, rule := range slices.Concat(rules.All(), r.Rules) {
		s.ruleIDs = append(s.ruleIDs, rule.ID)
		run.Tool.Driver.Rules = append(run.Tool.Driver.Rules, toSARIFRule(rule))
	}
	invocation := sarifInvocation{ExecutionSuccessful: len(r.Failures) == 0}
	for _, failure := range r.Failures {
		invocation.Notifications = append(invocation.Notifications, sarifNotification{"error", s.message(failure)})
	}
	for _, note := range r.Notes {
		invocation.Notifications = append(invocation.Notifications, sarifNotification{"note", s.message(note)})
	}
	if leftOut != "" {
		invocation.Notifications = append(invocation.Notifications, sarifNotification{"warning", s.message(leftOut)})
	}
	run.Invocations = []sarifInvocation{invocation}
	for i := range findings {
		run.Results[i] = s.result(&findings[i])
	}
	return words.WriteJSON(w, sarifLog{sarifSchema, "2.1.0", []sarifRun{run}})
}

// maxSARIFResults is the most that GitHub takes in one run; it rejects a file with more.
const maxSARIFResults = 25_000

// mostSevere returns the findings that SARIF has room for, in their order, and a sentence about the others, or "".
func mostSevere(all []rules.Finding) (kept []rules.Finding, leftOut string) {
	if len(all) <= maxSARIFResults {
		return all, ""
	}
	kept = slices.Clone(all)
	slices.SortStableFunc(kept, func(a, b rules.Finding) int { return cmp.Compare(b.Severity, a.Severity) })
	kept = kept[:maxSARIFResults]
	rules.Sort(kept)
	return kept, fmt.Sprintf("the SARIF report leaves out %s, the least severe, since GitHub takes no more than 25,000",
		words.Count(len(all)-len(kept), "finding"))
}

func toSARIFRule(rule *rules.Rule) sarifRule {
	reason, _, _ := strings.Cut(rule.Doc.Why, "\n\n")
	out := sarifRule{
		ID: rule.ID, Name: rule.ID, HelpURI: rule.URL(),
		ShortDescription: sarifMessage{Text: rule.Doc.Summary},
		// GitHub takes 1,024 characters.
		FullDescription: sarifMessage{Text: words.Shorten(rule.Doc.Summary+" "+strings.ReplaceAll(reason, "\n", " "), 1000)},
		Help:            sarifMessage{Text: rule.Doc.Why, Markdown: rule.Doc.Markdown()},
	}
	out.DefaultConfiguration.Enabled, out.DefaultConfiguration.Level = rule.Severity != rules.Off, max(rule.Severity, rules.Note).String()
	return out
}

func (s sarifWriter) message(text string) sarifMessage {
	return sarifMessage{Text: s.escaper.Replace(words.Printable(text))}
}

func (s sarifWriter) result(f *rules.Finding) sarifResult {
	out := sarifResult{
		RuleID: f.Rule, RuleIndex: slices.Index(s.ruleIDs, f.Rule), Level: f.Severity.String(),
		Message:   s.message(f.Message),
		Locations: []sarifLocation{s.location(f.File, f.Range)},
		// GitHub reads only the first, and would otherwise hash the line, which reformatting changes.
		PartialFingerprints: map[string]string{"primaryLocationLineHash": repositoryFingerprint(f, s.settings), "dgxLint/v1": f.Fingerprint},
	}
	for _, related := range f.Related {
		text := s.message(related.Message)
		if related.Range.Start.Line == 0 {
			out.Message.Text += "\n" + text.Text
			continue
		}
		location := s.location(related.File, related.Range)
		location.ID, location.Message = len(out.RelatedLocations)+1, &text
		out.RelatedLocations = append(out.RelatedLocations, location)
		// GitHub shows a related location only where the message links to it.
		out.Message.Text += fmt.Sprintf("\n[%s](%d)", text.Text, location.ID)
	}
	if f.Help != "" {
		out.Message.Text += "\nHelp: " + s.message(f.Help).Text
	}
	if fix := f.Fix; fix != nil {
		replacement := sarifReplacement{Deleted: toSARIFRegion(fix.Range)}
		replacement.Inserted.Text = fix.Text
		out.Fixes = []sarifFix{{s.message(fix.Title), []sarifChange{{s.artifact(cmp.Or(fix.File, f.File)), []sarifReplacement{replacement}}}}}
	}
	return out
}

func (s sarifWriter) location(file string, r rules.Range) sarifLocation {
	var l sarifLocation
	l.Physical.Artifact, l.Physical.Region = s.artifact(file), toSARIFRegion(r)
	return l
}

func (s sarifWriter) artifact(file string) sarifArtifact {
	path := s.inRepository(file)
	if absolute, err := filepath.Abs(file); err == nil && !filepath.IsLocal(path) {
		return sarifArtifact{(&url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(absolute), "/")}).String()}
	}
	// A colon in the first segment would read as a scheme.
	return sarifArtifact{strings.ReplaceAll((&url.URL{Path: path}).EscapedPath(), ":", "%3A")}
}

func toSARIFRegion(r rules.Range) sarifRegion {
	return sarifRegion{r.Start.Line, r.Start.Column16, r.End.Line, r.End.Column16}
}
