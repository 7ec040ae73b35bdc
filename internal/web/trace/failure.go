package trace

import (
	"cmp"
	"fmt"
	"strings"
)

// unexplained is all that the browser's side of a trace says of a failed expect, from format 9 on.
const unexplained = "Expect failed"

func (c *Call) readLog(line string) {
	var count int
	if _, err := fmt.Sscanf(line, "locator resolved to %d element", &count); err == nil {
		c.resolved, c.counted = count > 0, &count
		return
	}
	switch {
	case strings.HasPrefix(line, "locator resolved to"):
		c.resolved = true
	case strings.HasPrefix(line, `unexpected value "`):
		c.Received = strings.TrimSuffix(strings.TrimPrefix(line, `unexpected value "`), `"`)
	case strings.HasPrefix(line, "element is not ") || strings.HasPrefix(line, "element is outside"):
		c.Obstacle = line
	case strings.HasSuffix(line, "intercepts pointer events"):
		c.Obstacle = "another element intercepts pointer events"
	}
}

// reasonIn returns the cause of a failure, from the message that the runner printed or else as it is known.
func reasonIn(message, known string) string {
	if known != "" && known != unexplained {
		return known
	}
	message, _, _ = strings.Cut(message, "\nCall log:")
	_, cause, _ := strings.Cut(message, "\nError: ")
	if cause == "" && strings.Contains(message, "imeout") {
		return ranOutOfTime
	}
	return cmp.Or(cause, known, message)
}

const ranOutOfTime = "Timeout exceeded."

func (c *Call) fail(message string) {
	c.Outcome, c.Found = Failed, Range{Most: -1}
	c.Failure, _, _ = strings.Cut(strings.TrimPrefix(message, "Error: "), "\n")
	switch {
	case c.Ambiguous():
		c.Found.Least = 2
	case c.counted != nil:
		c.Found = Range{Least: *c.counted, Most: *c.counted}
	case c.resolved && c.Purpose() == Absence:
		c.Found.Least = 1
	case c.GaveUp() && !c.resolved && c.Purpose() == One:
		c.Found = Range{}
	}
}

// GaveUp reports whether the call failed since it waited in vain.
func (c *Call) GaveUp() bool {
	sawAnother := c.Failure == unexplained && c.resolved
	return sawAnother || strings.Contains(c.Failure, "imeout") || c.Failure == "element(s) not found"
}

// MayBeAmbiguous reports whether an expect that wants one element failed without one, and the trace does not say why.
func (c *Call) MayBeAmbiguous() bool { return c.Failure == unexplained && c.Strict && !c.resolved }

// Ambiguous reports whether the call failed since several elements matched.
func (c *Call) Ambiguous() bool { return strings.Contains(c.Failure, "strict mode violation") }

// NamesUnknownEngine reports whether the call failed since its selector names an engine that is not registered.
func (c *Call) NamesUnknownEngine() bool { return strings.Contains(c.Failure, "Unknown engine") }
