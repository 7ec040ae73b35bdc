package trace

import (
	"archive/zip"
	"bytes"
	"cmp"
	"encoding/base64"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"

	"github.com/dgx-lint/dgx-lint/internal/base/memo"
	"github.com/dgx-lint/dgx-lint/internal/base/source"
)

// attempt is what the runner says of a test outside its trace, which knows only one try of it.
type attempt struct {
	wasRetried bool
	// hasPassed is set if the test passed in the end, or failed as it should.
	hasPassed bool
}

// results is what a results folder or a report says of a run. Where that cannot be read, nothing has passed.
type results struct {
	hasPassed bool
	// attempts are by the paths of attachments.
	attempts map[string]attempt
}

var resultsLimit = source.Limit{Megabytes: 512, Of: "a report"}

// markAttempts fills in the attempts of the traces that were found in a folder. Each is two levels below its results.
func markAttempts(root string, refs []Ref) {
	known := map[string]results{}
	passedOnRetry := map[string]bool{}
	for _, ref := range refs {
		if test, isRetry := ref.testFolder(); isRetry {
			t, err := ref.Read()
			passedOnRetry[test] = passedOnRetry[test] || err == nil && !t.Failed
		}
	}
	for i, ref := range refs {
		folder := filepath.Dir(ref.Path)
		if ref.Entry != "" || ref.Path == root || folder == root {
			continue
		}
		run := memo.Get(&known, filepath.Dir(folder), func() results { return resultsIn(filepath.Dir(folder)) })
		test, _ := ref.testFolder()
		refs[i].attempt = run.attempts[filepath.Base(folder)+"/"+filepath.Base(ref.Path)]
		refs[i].hasPassed = refs[i].hasPassed || run.hasPassed || passedOnRetry[test]
	}
}

var retryInName = memo.Regexp(`-retry\d+(-repeat\d+)?$`)

// testFolder returns the folder of the first attempt of the trace's test.
func (r Ref) testFolder() (folder string, isRetry bool) {
	folder = filepath.Dir(r.Path)
	return retryInName().ReplaceAllString(folder, "$1"), retryInName().MatchString(folder)
}

// resultsIn reads test-results or an HTML report.
func resultsIn(folder string) results {
	var lastRun struct {
		Status string `json:"status"`
	}
	if data, err := resultsLimit.ReadFile(filepath.Join(folder, ".last-run.json")); err == nil && json.Unmarshal(data, &lastRun) == nil {
		return results{hasPassed: lastRun.Status == "passed"}
	}
	page, _ := resultsLimit.ReadFile(filepath.Join(folder, "index.html"))
	return resultsOfHTML(page)
}

type attachment struct {
	Path string `json:"path"`
}

// resultsOfHTML reads the zip at the end of a report's page.
func resultsOfHTML(page []byte) results {
	const opening = "data:application/zip;base64,"
	encoded := page[max(bytes.LastIndex(page, []byte(opening)), 0):]
	encoded, isReport := bytes.CutPrefix(encoded, []byte(opening))
	if !isReport {
		return results{}
	}
	packed, _ := base64.StdEncoding.AppendDecode(nil, encoded[:max(bytes.IndexAny(encoded, `"<`), 0)])
	z, err := zip.NewReader(bytes.NewReader(packed), int64(len(packed)))
	if err != nil || checkLimits("", z) != nil {
		return results{}
	}
	var report struct {
		Files []struct {
			Tests []struct {
				Outcome string `json:"outcome"`
				Results []struct {
					Attachments []attachment `json:"attachments"`
				} `json:"results"`
			} `json:"tests"`
		} `json:"files"`
		Stats struct {
			OK bool `json:"ok"`
		} `json:"stats"`
	}
	data, _ := fs.ReadFile(z, "report.json")
	if json.Unmarshal(data, &report, lenient()) != nil {
		return results{}
	}
	run := results{hasPassed: report.Stats.OK, attempts: map[string]attempt{}}
	for _, file := range report.Files {
		for _, test := range file.Tests {
			for _, result := range test.Results {
				for _, attached := range result.Attachments {
					run.attempts[attached.Path] = attempt{wasRetried: len(test.Results) > 1, hasPassed: test.Outcome != "unexpected"}
				}
			}
		}
	}
	return run
}

// blobEvent is a line of a blob report. Attachments come with a test's end in old ones, and before it in new ones.
type blobEvent struct {
	Method string `json:"method"`
	Params struct {
		TestID      string       `json:"testId"`
		Attachments []attachment `json:"attachments"`
		Test        struct {
			ID             string `json:"testId"`
			ExpectedStatus string `json:"expectedStatus"`
		} `json:"test"`
		Result struct {
			Status      string       `json:"status"`
			Attachments []attachment `json:"attachments"`
		} `json:"result"`
	} `json:"params"`
}

func resultsOfBlob(z *zip.Reader) results {
	run := results{attempts: map[string]attempt{}}
	tests, owners := map[string]attempt{}, map[string]string{}
	data, _ := fs.ReadFile(z, "report.jsonl")
	for line := range bytes.Lines(data) {
		var e blobEvent
		if json.Unmarshal(line, &e, lenient()) != nil {
			continue
		}
		given, id := e.Params, cmp.Or(e.Params.TestID, e.Params.Test.ID)
		for _, attached := range slices.Concat(given.Attachments, given.Result.Attachments) {
			owners[strings.ReplaceAll(attached.Path, `\`, "/")] = id
		}
		switch e.Method {
		case "onTestEnd":
			earlier, wasTried := tests[id]
			tests[id] = attempt{wasRetried: wasTried, hasPassed: earlier.hasPassed || given.Result.Status == given.Test.ExpectedStatus}
		case "onEnd":
			run.hasPassed = given.Result.Status == "passed"
		}
	}
	for path, id := range owners {
		run.attempts[path] = tests[id]
	}
	return run
}
