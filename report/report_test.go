package report_test

import (
	"bytes"
	"encoding/json"
	"encoding/xml"
	"errors"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"regexp"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/owenrumney/go-sarif/v3/pkg/report/v210/sarif"
	"github.com/santhosh-tekuri/jsonschema/v5"

	"github.com/dgx-lint/dgx-lint/internal/check"
	"github.com/dgx-lint/dgx-lint/internal/pages"
	"github.com/dgx-lint/dgx-lint/internal/project/config"
	"github.com/dgx-lint/dgx-lint/report"
	"github.com/dgx-lint/dgx-lint/schema"
)

// The key holds what some format treats as its own syntax.
const (
	awkwardKey = `支払😀 \"q\" 100%0A\n::error::x ##[error]y \u001b[31m\u009b </script><img src=x> [a](1) {0} ]]>`
	selectors  = `{
  "` + awkwardKey + `": { "tries": [{ "type": "css", "css": "button" }] },
  "😀": { "tries": [{ "type": "id", "id": "ember12" }] },
  "gone": { "tries": [
    { "type": "id", "id": "gone" }
  ], "stabilityScore": 0.1 }
}`
	page    = "<button>\x1b[2J ##[group] &lt;b&gt;One</button>\n<button>Two</button><a id=ember12 href=/>Home</a>"
	mapName = "sub dir/é, 100%.json"
)

// awkward checks the map from a folder inside a repository.
func awkward(t *testing.T) (*report.Report, report.Style) {
	t.Helper()
	root := t.TempDir()
	path := filepath.Join(root, mapName)
	if err := os.Mkdir(filepath.Dir(path), 0o777); err != nil {
		t.Fatal(err)
	}
	for file, text := range map[string]string{path: selectors, strings.TrimSuffix(path, "json") + "html": page} {
		if err := os.WriteFile(file, []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	t.Chdir(filepath.Dir(path))
	checker := check.NewChecker(&pages.Saved{}, &config.Finder{})
	checker.Coverage = true
	result, err := checker.Run(t.Context(), check.Options{})
	if err != nil || len(result.Findings) != 4 {
		t.Fatal(err, result)
	}
	return &result.Report, report.Style{Version: "1.2.3", Repository: root}
}

func written(t *testing.T, format string) string {
	t.Helper()
	r, options := awkward(t)
	var out strings.Builder
	if err := report.Write(&out, format, r, options); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func TestTextStaysText(t *testing.T) {
	text := written(t, "text")
	if found := regexp.MustCompile(`[\x00-\x09\x0b-\x1f\x{80}-\x{9f}]|##\[|(?m)^\s*::`).FindString(text); found != "" {
		t.Errorf("the report holds %q", found)
	}
	// The caret allows for the two cells of the emoji.
	const want = `  3 |   "😀": { "tries": [{ "type": "id", "id": "ember12" }] },
    |                                            ^^^^^^^`
	if !strings.Contains(text, want) {
		t.Errorf("got\n%s", text)
	}
}

func TestTheProblemMatcherReadsTheText(t *testing.T) {
	var file struct {
		Tasks []struct {
			ProblemMatcher struct{ Pattern struct{ Regexp string } }
		}
	}
	data, err := os.ReadFile("../examples/editors/vscode/tasks.json")
	if err := errors.Join(err, json.Unmarshal(data, &file)); err != nil {
		t.Fatal(err)
	}
	problems := regexp.MustCompile("(?m)"+file.Tasks[0].ProblemMatcher.Pattern.Regexp).FindAllStringSubmatch(written(t, "text"), -1)
	if len(problems) != 4 || strings.Join(problems[2][1:5], "|") != "é, 100%.json|4|3|error" || problems[2][6] != "selector-miss" {
		t.Errorf("got %q", problems)
	}
}

func TestJSONFitsItsSchemaAndCountsCodePoints(t *testing.T) {
	text := written(t, "json")
	if err := schema.Validate("report", "report", []byte(text)); err != nil {
		t.Fatal(err)
	}
	type position struct{ Line, Column int }
	var got struct {
		Findings []struct {
			Key   string
			Range struct{ Start, End position }
		}
	}
	var key string
	if err := errors.Join(json.Unmarshal([]byte(text), &got), json.Unmarshal([]byte(`"`+awkwardKey+`"`), &key)); err != nil || got.Findings[0].Key != key {
		t.Fatal(err, got)
	}
	r := got.Findings[1].Range
	if marked := string([]rune(strings.Split(selectors, "\n")[r.Start.Line-1])[r.Start.Column-1 : r.End.Column-1]); marked != "ember12" {
		t.Errorf("the range holds %q", marked)
	}
}

// oasisSchema takes the schema out of go-sarif's source, which does not export it
// and validates only what has been through its own types.
func oasisSchema(t *testing.T) *jsonschema.Schema {
	t.Helper()
	dir, err := exec.Command("go", "list", "-f", "{{.Dir}}", reflect.TypeFor[sarif.Report]().PkgPath()).Output()
	if err != nil {
		t.Fatal(err)
	}
	code, err := os.ReadFile(filepath.Join(strings.TrimSpace(string(dir)), "schema.go"))
	if err != nil {
		t.Fatal(err)
	}
	literal := string(code[bytes.IndexByte(code, '`')+1 : bytes.LastIndexByte(code, '`')])
	return jsonschema.MustCompileString("sarif.json", literal)
}

func TestSARIF(t *testing.T) {
	oasis, text := oasisSchema(t), []byte(written(t, "sarif"))
	var plain any
	var log sarif.Report
	if err := errors.Join(json.Unmarshal(text, &log), json.Unmarshal(text, &plain)); err != nil {
		t.Fatal(err)
	}
	if err := oasis.Validate(plain); err != nil {
		t.Fatal(err)
	}
	run := log.Runs[0]
	for _, rule := range run.Tool.Driver.Rules {
		if *rule.Help.Text == "" || *rule.ShortDescription.Text == "" || len([]rune(*rule.FullDescription.Text)) > 1024 {
			t.Errorf("GitHub would refuse the rule %s", *rule.ID)
		}
	}
	many, token := run.Results[0], run.Results[1]
	if text := *many.Message.Text; !strings.Contains(text, `\[a\](1) {{0}}`) || !strings.Contains(text, "[<button>Two</button>](2)") {
		t.Errorf("the message is %s", text)
	}
	if line := *many.RelatedLocations[1].PhysicalLocation.Region.StartLine; line != 2 {
		t.Errorf("the second match is on line %d", line)
	}
	place := token.Locations[0].PhysicalLocation
	if uri, err := url.Parse(*place.ArtifactLocation.URI); err != nil || uri.Path != mapName {
		t.Errorf("the URI is %s", *place.ArtifactLocation.URI)
	}
	units := utf16.Encode([]rune(strings.Split(selectors, "\n")[*place.Region.StartLine-1]))
	if marked := string(utf16.Decode(units[*place.Region.StartColumn-1 : *place.Region.EndColumn-1])); marked != "ember12" {
		t.Errorf("the region holds %q", marked)
	}
	if len(token.Fixes) != 1 || token.PartialFingerprints["primaryLocationLineHash"] == "" || *run.Tool.Driver.Rules[token.RuleIndex].ID != *token.RuleID {
		t.Errorf("the result is %+v", token)
	}
}

func TestGitHubHasOneCommandForEachFinding(t *testing.T) {
	command := regexp.MustCompile(`^::(?:error|warning|notice) file=([^,:]+),line=\d+,endLine=\d+(?:,col=\d+,endColumn=\d+)?,title=[^,:]+::([^\r\x1b]+)$`)
	lines := strings.Split(strings.TrimSuffix(written(t, "github"), "\n"), "\n")
	for _, line := range lines {
		parts := command.FindStringSubmatch(line)
		if parts == nil {
			t.Fatalf("%q is no command", line)
		}
		if file, _ := url.PathUnescape(parts[1]); file != mapName {
			t.Errorf("the file is %s", parts[1])
		}
	}
	if message, _ := url.PathUnescape(lines[0]); len(lines) != 4 || !strings.Contains(message, "100%0A") || !strings.Contains(message, "\nhelp: ") {
		t.Errorf("got %q", lines)
	}
}

func TestGitLab(t *testing.T) {
	var issues []struct {
		Description, Fingerprint, Severity string
		Location                           struct {
			Path  string
			Lines struct{ Begin int }
		}
	}
	if err := json.Unmarshal([]byte(written(t, "gitlab")), &issues); err != nil {
		t.Fatal(err)
	}
	var severities []string
	seen := map[string]bool{"": true}
	for _, issue := range issues {
		if seen[issue.Fingerprint] || issue.Location.Path != mapName || issue.Location.Lines.Begin < 2 || issue.Description == "" {
			t.Errorf("got %+v", issue)
		}
		severities, seen[issue.Fingerprint] = append(severities, issue.Severity), true
	}
	if got := strings.Join(severities, " "); got != "minor minor major info" {
		t.Errorf("the severities are %s", got)
	}
}

func TestJUnit(t *testing.T) {
	type suites struct {
		Tests    int      `xml:"tests,attr"`
		Failures int      `xml:"failures,attr"`
		Details  []string `xml:"testsuite>testcase>failure"`
	}
	var got, clean suites
	if err := xml.Unmarshal([]byte(written(t, "junit")), &got); err != nil || got.Failures != 4 || !strings.Contains(got.Details[0], "{0} ]]>") {
		t.Errorf("%v: %+v", err, got)
	}
	var out bytes.Buffer
	if err := errors.Join(report.Write(&out, "junit", &report.Report{}, report.Style{}), xml.Unmarshal(out.Bytes(), &clean)); err != nil || clean.Tests != 1 || clean.Failures != 0 {
		t.Errorf("%v: a clean run is %+v", err, clean)
	}
}

type fullDisk struct{}

func (fullDisk) Write([]byte) (int, error) { return 0, errors.New("no space left") }

func TestEveryFormatReportsAFailedWrite(t *testing.T) {
	r, options := awkward(t)
	for _, format := range report.Formats() {
		if report.Write(fullDisk{}, format, r, options) == nil {
			t.Errorf("%s gives no error", format)
		}
	}
}
