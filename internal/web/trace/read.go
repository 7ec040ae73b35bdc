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
	"sync"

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
	APIName             string         `json:"apiName"`
	TestIDAttributeName string         `json:"testIdAttributeName"`
	Options             jsontext.Value `json:"options"`
	Annotations         []annotation   `json:"annotations"`

	CallID    string         `json:"callId"`
	StepID    string         `json:"stepId"`
	Class     string         `json:"class"`
	Method    string         `json:"method"`
	StartTime float64        `json:"startTime"`
	EndTime   float64        `json:"endTime"`
	Params    jsontext.Value `json:"params"`
	Stack     []Place        `json:"stack"`
	Message   string         `json:"message"`
	Error     *struct {
		Message string `json:"message"`
	} `json:"error"`
	Result jsontext.Value `json:"result"`

	Snapshot snapshotEvent `json:"snapshot"`
}

type annotation struct {
	Type string `json:"type"`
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
	// moves has the calls without a selector that show a test to go on.
	moves []*Call
	// distinct has the Shape of each of Trace.Moments.
	distinct map[uint64]bool
	typed    []typing
	// searched has the entries in which secrets have been looked for.
	searched map[string]bool
	// captured is set once there is a snapshot, even of a blank page.
	captured bool
	damaged  int
}

func read(name string, files fs.FS, try attempt) (*Trace, error) {
	r := &reader{Trace: &Trace{Name: name, WasRetried: try.wasRetried, results: map[string]bool{}}, files: files, options: lenient(), distinct: map[uint64]bool{}}
	r.searched = map[string]bool{}
	r.nodes, r.sheets, r.runner.steps = newNodeTable(), newSheetTable(files), map[string]*step{}
	names, err := fs.Glob(files, "*.trace")
	if err != nil || len(names) == 0 {
		return nil, fmt.Errorf("%s: %w", name, ErrNotATrace)
	}
	for _, file := range names {
		if err := r.readContext(strings.TrimSuffix(file, ".trace")); err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
	}
	r.settle(try)
	r.secretsOfEnvironment()
	r.masker = sync.OnceValue(r.Secrets.Masker)
	if r.damaged > 0 {
		r.Notes = append(r.Notes, words.Count(r.damaged, "event")+" of the trace could not be read, as when a run is killed; the rest was")
	}
	if !r.captured && len(r.Calls) > 0 {
		return nil, fmt.Errorf("%s: %w", name, ErrNoSnapshots)
	}
	return r.Trace, nil
}

// settle gives the calls their order, and the outcomes that they had for the run.
func (r *reader) settle(try attempt) {
	byStart := func(a, b *Call) int { return cmp.Compare(a.start, b.start) }
	slices.SortStableFunc(r.Calls, byStart)
	r.runner.settle(slices.SortedStableFunc(slices.Values(slices.Concat(r.Calls, r.moves)), byStart))
	failures := slices.DeleteFunc(slices.Clone(r.Calls), func(c *Call) bool { return c.Outcome != Failed })
	r.Failed = len(r.runner.errors)+len(failures) > 0
	if len(failures) > 0 && (try.hasPassed || r.runner.failedAsItMust()) {
		for _, call := range failures {
			call.Outcome = Tolerated
		}
		r.Notes = append(r.Notes, "a call failed in a test that Playwright counts as passed, and is not reported")
	}
}

// damagedEntry names the entry of a zip that cannot be unpacked. It returns nil for one that is merely not there.
func damagedEntry(name string, err error) error {
	if err == nil || errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	return fmt.Errorf("%s cannot be read: %w", words.Quote(name), err)
}

// readContext reads the files of one browser context, or of the test runner.
func (r *reader) readContext(prefix string) error {
	err := r.eachEvent(prefix+".network", func(e *event) { r.resource(&e.Snapshot) })
	if err != nil {
		return err
	}
	c := &context{
		reader: r, calls: map[string]*running{}, others: map[string]*running{},
		frames: map[string]*history{}, latest: map[string]*Moment{}, pointers: map[string]pointer{},
	}
	if err := r.eachEvent(prefix+".trace", c.handle); err != nil {
		return err
	}
	c.finish()
	return cmp.Or(c.readStacks(prefix+".stacks"), r.sheets.damage)
}

func (r *reader) eachEvent(name string, handle func(*event)) error {
	file, err := r.files.Open(name)
	if err != nil {
		return damagedEntry(name, err)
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
		return damagedEntry(name, fmt.Errorf("an event is over the limit of %d MB", maxEvent>>20))
	}
	return damagedEntry(name, lines.Err())
}

// isOfNoUse spares decoding the kinds of event that say nothing of locators.
func isOfNoUse(line []byte) bool {
	kind, _ := bytes.CutPrefix(line, []byte(`{"type":"`))
	return slices.ContainsFunc([]string{"screencast-frame", "console", "event", "stdout", "stderr"}, func(name string) bool {
		return bytes.HasPrefix(kind, []byte(name))
	})
}

// readStacks reads where each call was made. Without the file, as after a kill, the runner may still know.
func (c *context) readStacks(name string) error {
	type frame struct {
		File, Line, Column int
		Function           string
	}
	var stacks struct {
		Files  []string           `json:"files"`
		Stacks [][]jsontext.Value `json:"stacks"`
	}
	data, err := fs.ReadFile(c.files, name)
	if err != nil || len(c.calls) == 0 || json.Unmarshal(data, &stacks, c.options) != nil {
		return damagedEntry(name, err)
	}
	for _, entry := range stacks.Stacks {
		var frames [][]jsontext.Value
		if len(entry) < 2 || json.Unmarshal(entry[1], &frames, c.options) != nil {
			continue
		}
		// Up to format 9, an id is the number after "call@".
		id := strings.Trim(string(entry[0]), `"`)
		owner := cmp.Or(c.calls[id], c.calls["call@"+id], c.others[id], c.others["call@"+id])
		for _, fields := range frames {
			var f frame
			for i, field := range []*int{&f.File, &f.Line, &f.Column} {
				if i < len(fields) {
					*field, _ = strconv.Atoi(string(fields[i]))
				}
			}
			if len(fields) > 3 {
				f.Function = strings.Trim(string(fields[3]), `"`)
			}
			if owner != nil && f.File >= 0 && f.File < len(stacks.Files) {
				owner.addPlace(Place{File: stacks.Files[f.File], Line: f.Line, Column: f.Column, Function: f.Function})
			}
		}
	}
	return nil
}
