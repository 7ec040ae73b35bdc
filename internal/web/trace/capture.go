package trace

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
)

// snapshotEvent is the snapshot of a frame, or of a request and its response.
type snapshotEvent struct {
	CallID string `json:"callId"`
	// Up to format 8 the phase starts the name, as in "input@call@7".
	Phase        string         `json:"phase"`
	SnapshotName string         `json:"snapshotName"`
	PageID       string         `json:"pageId"`
	FrameID      string         `json:"frameId"`
	FrameURL     string         `json:"frameUrl"`
	IsMainFrame  bool           `json:"isMainFrame"`
	Doctype      string         `json:"doctype"`
	HTML         jsontext.Value `json:"html"`
	Timestamp    float64        `json:"timestamp"`
	Viewport     struct {
		Width  float64 `json:"width"`
		Height float64 `json:"height"`
	} `json:"viewport"`
	ResourceOverrides []struct {
		URL  string `json:"url"`
		File string `json:"file"`
		SHA1 string `json:"sha1"`
	} `json:"resourceOverrides"`

	Request       message `json:"request"`
	Response      message `json:"response"`
	MonotonicTime float64 `json:"_monotonicTime"`
}

// document is one frame at one moment.
type document struct {
	id, url string
	root    *node
	quirks  bool
	changed map[string]*string
	// lost is set if a part of it is in a snapshot that the trace lacks.
	lost bool
}

// mostCaptures is how many moments may await more frames, each of which is an event of its own. More are only open where that many calls run together.
const mostCaptures = 16

func (c *context) snapshot(e *snapshotEvent) {
	d := c.document(e)
	if d == nil {
		return
	}
	phase, _, _ := strings.Cut(cmp.Or(e.Phase, e.SnapshotName), "@")
	if phase == "input" {
		phase = "action"
	}
	var open *Moment
	for _, other := range c.taking {
		if other.callID == e.CallID && other.phase == phase {
			open = other
		}
	}
	if open == nil || open.frame(e.FrameID) != nil {
		open = &Moment{phase: phase, trace: c.Trace, sheets: c.sheets, callID: e.CallID, pageID: e.PageID, time: e.Timestamp}
		c.taking = append(c.taking, open)
	}
	open.frames = append(open.frames, d)
	if e.IsMainFrame {
		open.main, open.URL, c.newest = d, d.url, open
		open.Width, open.Height = int(e.Viewport.Width), int(e.Viewport.Height)
	}
	c.closeCaptures(mostCaptures)
}

func (c *context) document(e *snapshotEvent) *document {
	h := c.frames[e.FrameID]
	if h == nil {
		h = &history{}
		c.frames[e.FrameID] = h
	}
	root, lost, err := c.readTree(e.HTML, h)
	if err != nil {
		c.damaged++
		return nil
	}
	for _, override := range e.ResourceOverrides {
		if file := resourceFile(override.File, override.SHA1); file != "" {
			changed := map[string]*string{}
			maps.Copy(changed, h.changed)
			changed[override.URL], h.changed = c.sheets.text(file), changed
		}
	}
	d := document{id: e.FrameID, url: e.FrameURL, root: root, quirks: e.Doctype != "html", changed: h.changed, lost: lost}
	c.secretsOfDocument(d)
	return &d
}

// closeCaptures finishes the oldest, until so many are left.
func (c *context) closeCaptures(left int) {
	for len(c.taking) > left {
		done := c.taking[0]
		c.taking = c.taking[1:]
		if done.main != nil {
			c.file(done)
		}
	}
}

func (c *context) file(m *Moment) {
	slices.SortFunc(m.frames, func(a, b *document) int { return cmp.Compare(a.root.shape, b.root.shape) })
	m.Shape = mix(uint64(m.Width), uint64(m.Height))
	for _, d := range m.frames {
		m.Shape = mix(m.Shape, d.root.shape)
		for _, address := range slices.Sorted(maps.Keys(d.changed)) {
			m.Shape = mixText(m.Shape, *cmp.Or(d.changed[address], &address))
		}
	}
	if last := c.pointers[m.pageID]; last.url == m.URL {
		m.pointer = last
	}
	m.ViewShape = mix(m.Shape, m.pointer.shape())
	if !c.distinct[m.Shape] && m.main.root.nodes > blankNodes {
		c.distinct[m.Shape] = true
		c.Moments = append(c.Moments, m)
	}
	c.captured = true
	c.latest[m.pageID] = m
	switch r := c.calls[m.callID]; {
	case r == nil:
	case m.phase == "before":
		r.before = m
	case m.phase == "after":
		r.after = m
	default:
		r.actions = append(r.actions, m)
		if movesPointer(r.calls[0].Method) {
			c.pointers[m.pageID] = pointerAt(m)
		}
	}
}

// blankNodes is the html, head, base and body of a page that has yet to be opened.
const blankNodes = 4
