package compile

import (
	"cmp"
	"errors"
	"regexp"
	"slices"
	"strings"

	"github.com/dgx-lint/dgx-lint/internal/base/jsregexp"
	"github.com/dgx-lint/dgx-lint/internal/base/source"
	"github.com/dgx-lint/dgx-lint/internal/locator"
	"github.com/dgx-lint/dgx-lint/internal/locator/call"
	"github.com/dgx-lint/dgx-lint/internal/locator/dialect"
	"github.com/dgx-lint/dgx-lint/internal/locator/spell"
	"github.com/dgx-lint/dgx-lint/schema"
)

// Options are the settings of a Playwright project that bear on its locators.
type Options struct {
	// TestIDAttribute is data-testid if it is "". It may list several, with commas.
	TestIDAttribute string
	// CustomEngines takes an unknown engine, as in "tag=div", for one that the project has registered.
	CustomEngines bool
}

// Playwright compiles the calls of a Playwright locator. A call without a name
// stands for a part that cannot be known, such as a parent that is a parameter.
func Playwright(chain call.Chain, options Options) *locator.Locator {
	c := newCompiler(options, &schema.Strategy{Type: schema.Playwright, Query: chain.String()})
	return c.finish(c.calls(chain))
}

// PlaywrightSelector compiles a string as page.locator() takes it.
func PlaywrightSelector(selector call.Text, options Options) *locator.Locator {
	c := newCompiler(options, &schema.Strategy{Type: schema.Playwright, Query: selector.Value, IsSelector: true})
	var whole chain
	c.selector(&whole, selector)
	return c.finish(&whole)
}

// PlaywrightCSS compiles a CSS selector with the meaning that Playwright gives it.
func PlaywrightCSS(selector call.Text) *locator.Locator {
	c := newCompiler(Options{}, &schema.Strategy{Type: schema.CSS, Query: selector.Value})
	return c.finish(&chain{links: []locator.Link{c.css(selector)}})
}

func playwrightStrategy(s *schema.Strategy, params map[string]string) *locator.Locator {
	var options Options
	if s.Attribute != nil {
		options.TestIDAttribute = *s.Attribute
	}
	text := call.InField("", s.Query)
	looksLikeCalls := func() bool { return regexp.MustCompile(`^\s*(\w+\.)*(get\w*|\w*[lL]ocator)\(`).MatchString(s.Query) }
	if s.IsSelector {
		l := PlaywrightSelector(text.Fill(params), options)
		if fault, failed := errors.AsType[*source.SyntaxError](l.Err); failed && looksLikeCalls() {
			fault.Hint = `this looks like an expression; write it under "locator"`
		}
		return l
	}
	calls, err := call.Parse(text)
	if fault, failed := errors.AsType[*source.SyntaxError](err); failed {
		if fault.Offset == 0 && !looksLikeCalls() && !strings.Contains(s.Query, "('") && strings.TrimSpace(s.Query) != "" {
			fault.Hint = `if this is a selector, write it under "selector", or as locator('…')`
		}
		return &locator.Locator{Dialect: locator.Playwright, Err: fault, ErrAt: text}
	}
	for i := range calls {
		fillValues(calls[i].Args, params)
	}
	c := newCompiler(options, s)
	return c.finish(c.calls(calls))
}

// fillValues puts parameters into parsed strings, so that a quote in a value ends no string.
func fillValues(values []call.Value, params map[string]string) {
	for i := range values {
		v, literal := &values[i], params
		if v.Kind == call.Regexp {
			literal = map[string]string{}
			for name, value := range params {
				literal[name] = jsregexp.Escape(value)
			}
		}
		v.Text = v.Text.Fill(literal)
		fillValues(v.Items, params)
		for _, inner := range v.Chain {
			fillValues(inner.Args, params)
		}
	}
}

// compiler builds one Playwright locator, and keeps its first error there.
type compiler struct {
	Options
	*dialect.Builder
	depth int
}

func newCompiler(options Options, s *schema.Strategy) *compiler {
	result := &locator.Locator{Strategy: s, Dialect: locator.Playwright, TestIDAttribute: options.TestIDAttribute}
	options.TestIDAttribute = cmp.Or(options.TestIDAttribute, "data-testid")
	return &compiler{Options: options, Builder: &dialect.Builder{Result: result}}
}

// chain is links as they are written, before a capture has reshaped them.
type chain struct {
	links []locator.Link
	// captured is how many links lead to the element that a * asks for, or 0.
	captured int
	// atFrame is set while the chain is a FrameLocator, whose next search is inside the frame.
	atFrame bool
}

// failAt blames all that is written at a place.
func (c *compiler) failAt(at call.Place, hint, format string, args ...any) {
	c.Reject(call.Verbatim("?", at), 0, hint, format, args...)
}

func (c *compiler) finish(whole *chain) *locator.Locator {
	links := c.close(whole)
	for i, link := range links {
		switch last := i == len(links)-1; {
		case link.Kind == locator.AnyFrame && i > 0:
			c.failAt(link.At, "", "frameLocator() without a selector must come first")
		case link.Kind == locator.EnterFrame && (i == 0 || entersFrame(links[i-1])):
			c.failAt(link.At, "", "a frame must be found before it is entered")
		case entersFrame(link) && last:
			c.failAt(link.At, "add what to find in the frame, such as .getByRole('button')", "the locator ends at a frame's document, which is no element")
		}
	}
	c.Result.Links = links
	return c.Finish()
}

func entersFrame(link locator.Link) bool {
	return link.Kind == locator.EnterFrame || link.Kind == locator.AnyFrame
}

// lastFrame returns how many links lead into the innermost frame.
func lastFrame(links []locator.Link) int {
	for i, link := range slices.Backward(links) {
		if entersFrame(link) {
			return i + 1
		}
	}
	return 0
}

// close spells a capture out: "*a >> b" is the a that has a b.
func (c *compiler) close(open *chain) []locator.Link {
	links := open.links
	if len(links) > 0 && links[0].Other != nil {
		c.failAt(links[0].At, "start with a search, such as getByRole(…)", "a filter cannot come first")
	}
	if open.captured == 0 {
		return links
	}
	kept, frame := links[:open.captured:open.captured], lastFrame(links)
	captor := kept[len(kept)-1]
	if open.captured <= frame {
		c.failAt(captor.At, "", "* can capture only inside the last frame")
	}
	if slices.ContainsFunc(links[frame:], func(link locator.Link) bool { return link.Kind == locator.Nth }) {
		c.failAt(captor.At, "use .filter({ has: … }) in place of *", "a capture with * cannot be combined with nth")
	}
	if len(kept) == len(links) {
		return links
	}
	return append(kept, locator.Link{Kind: locator.Has, Other: c.inner(links[len(kept):]), At: links[len(kept)].At})
}

func (c *compiler) inner(links []locator.Link) *locator.Locator {
	return &locator.Locator{Strategy: c.Result.Strategy, Dialect: locator.Playwright, Links: links}
}

// nest returns a link that holds another locator. That one may repeat the way into the outer one's frame.
func (c *compiler) nest(outer *chain, link locator.Link, inner *chain) locator.Link {
	links, before := c.close(inner), outer.links
	if len(before) > 0 && before[0].Kind == locator.AnyFrame {
		before = before[1:]
	}
	if way := lastFrame(links); way > 0 {
		sameWay := way <= len(before) && spell.Links(links[:way]).String() == spell.Links(before[:way]).String()
		if !sameWay && !c.Result.Partial {
			c.failAt(link.At, "both locators must be in the same frame", "a locator inside another cannot enter a frame")
		}
		links = links[way:]
	}
	link.Other = c.inner(links)
	return link
}
