// Package tracetest writes traces in Playwright's format, for tests that run without a browser.
// The contract tests read the ones that Playwright writes.
package tracetest

import (
	"archive/zip"
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/net/html"
)

type object = map[string]any

// Record returns the files of a trace, from steps with one on each line:
//
//	open URL FILE                    the page shows what load returns for FILE
//	FILE:LINE METHOD SELECTOR        a call that passes; METHOD may be fill=TEXT, or an assertion such as to.be.hidden
//	FILE:LINE METHOD:timeout SELECTOR
//	FILE:LINE METHOD:several SELECTOR
//	FILE:LINE METHOD:unexplained SELECTOR
func Record(steps string, load func(file string) string) map[string]string {
	r := &recorder{}
	r.write(object{"type": "context-options", "version": 10, "origin": "library"})
	for line := range strings.Lines(steps) {
		words := strings.SplitN(strings.TrimSpace(line), " ", 3)
		switch {
		case len(words) < 3:
		case words[0] == "open":
			document, _ := html.Parse(strings.NewReader(load(words[2])))
			r.url, r.tree = words[1], tree(document.LastChild)
		default:
			r.call(words[0], words[1], words[2])
		}
	}
	stacks, _ := json.Marshal(object{"files": r.files, "stacks": r.stacks})
	files := map[string]string{"trace.trace": r.events.String(), "trace.stacks": string(stacks)}
	r.events.Reset()
	r.write(object{"type": "context-options", "version": 10, "origin": "testRunner"})
	for _, event := range r.ofRunner {
		r.write(event)
	}
	files["test.trace"] = r.events.String()
	return files
}

type recorder struct {
	events strings.Builder
	url    string
	tree   any
	files  []string
	stacks [][]any
	// ofRunner makes each failure an error of the test, as that of a soft assertion is.
	ofRunner []object
}

func (r *recorder) write(event object) {
	line, _ := json.Marshal(event)
	r.events.Write(append(line, '\n'))
}

func (r *recorder) call(place, method, selector string) {
	index := len(r.stacks)
	id := fmt.Sprint("call@", index+1)
	file, line, _ := strings.Cut(place, ":")
	number, _ := strconv.Atoi(line)
	r.files = append(r.files, "/home/runner/work/"+file)
	r.stacks = append(r.stacks, []any{id, [][]int{{index, number, 0}}})

	method, failure, _ := strings.Cut(method, ":")
	method, typed, _ := strings.Cut(method, "=")
	params := object{"selector": selector, "strict": true, "value": typed}
	if strings.HasPrefix(method, "to.") {
		method, params["expression"] = "expect", method
	}
	r.write(object{"type": "before", "callId": id, "class": "Frame", "method": method, "params": params, "startTime": index})
	r.snapshot(id, "before")
	end := object{"type": "after", "callId": id}
	if failure != "" {
		messages := map[string]string{
			"timeout": "Timeout 5000ms exceeded.", "several": "Error: strict mode violation: resolved to 2 elements", "unexplained": "Expect failed",
		}
		end["error"] = object{"message": cmp.Or(messages[failure], failure)}
		r.ofRunner = append(r.ofRunner, object{"type": "before", "callId": id}, end, object{"type": "error", "message": cmp.Or(messages[failure], failure)})
	}
	r.write(end)
	r.snapshot(id, "after")
}

func (r *recorder) snapshot(id, phase string) {
	r.write(object{"type": "frame-snapshot", "snapshot": object{
		"callId": id, "phase": phase, "pageId": "page@1", "frameId": "frame@1", "frameUrl": r.url, "isMainFrame": true,
		"doctype": "html", "html": r.tree, "viewport": object{"width": 1280, "height": 720},
	}})
}

func tree(n *html.Node) any {
	if n.Type == html.TextNode {
		return n.Data
	}
	attributes := object{}
	for _, a := range n.Attr {
		attributes[a.Key] = a.Val
	}
	name := n.Data
	if n.Namespace == "" {
		name = strings.ToUpper(name)
	}
	element := []any{name, attributes}
	for child := range n.ChildNodes() {
		if child.Type != html.CommentNode {
			element = append(element, tree(child))
		}
	}
	return element
}

// Zip packs files, given by their names.
func Zip(files map[string]string) []byte {
	var packed bytes.Buffer
	z := zip.NewWriter(&packed)
	// Writing to memory cannot fail.
	for _, name := range slices.Sorted(maps.Keys(files)) {
		entry, _ := z.Create(name)
		_, _ = entry.Write([]byte(files[name]))
	}
	_ = z.Close()
	return packed.Bytes()
}
