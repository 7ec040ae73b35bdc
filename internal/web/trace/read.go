package trace

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/dgx-lint/dgx-lint/internal/base/words"
)

// maxEvent bounds one line, which may hold a whole page.
const maxEvent = 128 << 20

// event is a line of a .trace or .network file, with the fields of every type that is read.
type event struct {
	Type string `json:"type"`

	Version             int            `json:"version"`
	Origin              string         `json:"origin"`
	Title               string         `json:"title"`
	TestIDAttributeName string         `json:"testIdAttributeName"`
	Options             jsontext.Value `json:"options"`

	CallID    string         `json:"callId"`
	StepID    string         `json:"stepId"`
	Class     string         `json:"class"`
	Method    string         `json:"method"`
	StartTime float64        `json:"startTime"`
	Params    jsontext.Value `json:"params"`
	Stack     []struct {
		File   string `json:"file"`
		Line   int    `json:"line"`
		Column int    `json:"column"`
	} `json:"stack"`
	Message string `json:"message"`
	Error   *struct {
		Message string `json:"message"`
	} `json:"error"`
	Result jsontext.Value `json:"result"`

	Snapshot snapshotEvent `json:"snapshot"`
}

// lenient takes JSON as JavaScript writes it, where a string may hold half of a character.
func lenient() json.Options {
	return json.JoinOptions(jsontext.AllowInvalidUTF8(true), jsontext.AllowDuplicateNames(true))
}

// reader gathers a Trace from its files.
type reader struct {
	*Trace
	files   fs.FS
	options json.Options
	nodes   *nodeTable
	sheets  *sheetTable
	runner  runner
	// distinct has the Shape of each of Trace.Moments.
	distinct map[uint64]bool
	// captured is set once there is a snapshot, even of a blank page.
	captured bool
	damaged  int
}

func read(name string, files fs.FS) (*Trace, error) {
	r := &reader{Trace: &Trace{Name: name, results: map[string]bool{}}, files: files, options: lenient(), distinct: map[uint64]bool{}}
	r.nodes, r.sheets, r.runner.steps = newNodeTable(&r.Secrets), newSheetTable(files), map[string]*step{}
	names, err := fs.Glob(files, "*.trace")
	if err != nil || len(names) == 0 {
		return nil, fmt.Errorf("%s: %w", name, ErrNotATrace)
	}
	for _, file := range names {
		if err := r.readContext(strings.TrimSuffix(file, ".trace")); err != nil {
			return nil, fmt.Errorf("%s: %s cannot be read: %w", name, words.Quote(file), err)
		}
	}
	slices.SortStableFunc(r.Calls, func(a, b *Call) int { return cmp.Compare(a.start, b.start) })
	r.runner.settle(r.Calls)
	r.Failed = len(r.runner.errors) > 0 || slices.ContainsFunc(r.Calls, func(c *Call) bool { return c.Outcome == Failed })
	if r.damaged > 0 {
		r.Notes = append(r.Notes, words.Count(r.damaged, "event")+" of the trace could not be read, as when a run is killed; the rest was")
	}
	if !r.captured && len(r.Calls) > 0 {
		return nil, fmt.Errorf("%s: %w", name, ErrNoSnapshots)
	}
	return r.Trace, nil
}

// readContext reads the files of one browser context, or of the test runner.
func (r *reader) readContext(prefix string) error {
	err := r.eachEvent(prefix+".network", func(e *event) { r.resource(&e.Snapshot) })
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	c := &context{reader: r, calls: map[string]*running{}, frames: map[string]*history{}, latest: map[string]*Moment{}, pointers: map[string]pointer{}}
	if err := r.eachEvent(prefix+".trace", c.handle); err != nil {
		return err
	}
	c.finish()
	c.readStacks(prefix + ".stacks")
	return nil
}

func (r *reader) eachEvent(name string, handle func(*event)) error {
	file, err := r.files.Open(name)
	if err != nil {
		return err
	}
	defer file.Close()
	lines := bufio.NewScanner(file)
	lines.Buffer(nil, maxEvent)
	for lines.Scan() {
		line := lines.Bytes()
		if len(bytes.TrimSpace(line)) == 0 || isOfNoUse(line) {
			continue
		}
		var e event
		if err := json.Unmarshal(line, &e, r.options); err != nil {
			r.damaged++
			continue
		}
		handle(&e)
	}
	if errors.Is(lines.Err(), bufio.ErrTooLong) {
		return fmt.Errorf("an event is over the limit of %d MB", maxEvent>>20)
	}
	return lines.Err()
}

// isOfNoUse spares decoding the kinds of event that say nothing of locators.
func isOfNoUse(line []byte) bool {
	kind, _ := bytes.CutPrefix(line, []byte(`{"type":"`))
	return slices.ContainsFunc([]string{"screencast-frame", "console", "event", "stdout", "stderr"}, func(name string) bool {
		return bytes.HasPrefix(kind, []byte(name))
	})
}

// readStacks reads where each call was made. Without the file, as after a kill, the runner may still know.
func (c *context) readStacks(name string) {
	type frame struct{ File, Line, Column int }
	var stacks struct {
		Files  []string           `json:"files"`
		Stacks [][]jsontext.Value `json:"stacks"`
	}
	data, err := fs.ReadFile(c.files, name)
	if err != nil || len(c.calls) == 0 || json.Unmarshal(data, &stacks, c.options) != nil {
		return
	}
	for _, entry := range stacks.Stacks {
		var frames [][]jsontext.Value
		if len(entry) < 2 || json.Unmarshal(entry[1], &frames, c.options) != nil {
			continue
		}
		// Up to format 9, an id is the number after "call@".
		id := strings.Trim(string(entry[0]), `"`)
		owner := cmp.Or(c.calls[id], c.calls["call@"+id])
		for _, fields := range frames {
			var f frame
			for i, field := range []*int{&f.File, &f.Line, &f.Column} {
				if i < len(fields) {
					*field, _ = strconv.Atoi(string(fields[i]))
				}
			}
			if owner != nil && f.File >= 0 && f.File < len(stacks.Files) {
				owner.addPlace(Place{File: stacks.Files[f.File], Line: f.Line, Column: f.Column})
			}
		}
	}
}
