package survey

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/dgx-lint/dgx-lint/internal/base/words"
	"github.com/dgx-lint/dgx-lint/internal/run/traced"
	"github.com/dgx-lint/dgx-lint/internal/web/dom"
	"github.com/dgx-lint/dgx-lint/internal/web/page"
	"github.com/dgx-lint/dgx-lint/internal/web/trace"
)

// obstacleOf says why a call failed though it found its element.
func obstacleOf(c *trace.Call, v traced.Verdict) string {
	quote := func(text string) string { return words.Quote(v.Page.Mask(text)) }
	// A value or an attribute that a test asserts may be a password.
	isAboutText := words.ContainsAny(c.Assertion, ".text", ".class", ".accessible.")
	var expected, found []string
	switch {
	case c.Obstacle != "":
		return c.Obstacle
	case c.Assertion == "to.have.count" && c.ExpectedCount != nil:
		expected, found = []string{fmt.Sprint(*c.ExpectedCount)}, []string{strconv.Itoa(len(v.Elements))}
	case isAboutText && len(c.Expected) > 0:
		for _, wanted := range c.Expected {
			if wanted.Pattern != "" {
				expected = append(expected, "/"+words.Shorten(v.Page.Mask(wanted.Pattern), 80)+"/")
			} else {
				expected = append(expected, quote(wanted.Text))
			}
		}
		found = []string{quote(c.Received)}
		if !c.Strict {
			// The log has no values for a list.
			found = nil
			for _, n := range v.Elements {
				found = append(found, quote(textOrClass(c, v.Page, n)))
			}
		}
	case strings.HasPrefix(c.Assertion, "to.be.") && c.Received != "":
		return "Playwright saw " + quote(c.Received)
	case c.Assertion != "" && c.GaveUp():
		return "the page is not as the test expects"
	default:
		return v.Page.Mask(c.Failure)
	}
	wish := "expected "
	if c.Negated {
		wish = "expected anything but "
	}
	return wish + inBrief(expected) + ", but found " + inBrief(found)
}

func inBrief(values []string) string { return words.Shorten(strings.Join(values, ", "), 200) }

func textOrClass(c *trace.Call, p *page.Page, n *dom.Node) string {
	if strings.Contains(c.Assertion, ".class") {
		return n.Attr("class")
	}
	return p.Text().Of(n)
}
