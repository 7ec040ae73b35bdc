// Package compile turns what is written into a locator.
package compile

import (
	"strings"

	"github.com/dgx-lint/dgx-lint/internal/base/ascii"
	"github.com/dgx-lint/dgx-lint/internal/locator"
	"github.com/dgx-lint/dgx-lint/internal/locator/call"
	"github.com/dgx-lint/dgx-lint/internal/web/css"
	"github.com/dgx-lint/dgx-lint/internal/web/xpath"
	"github.com/dgx-lint/dgx-lint/schema"
)

// Strategy compiles a strategy. The params, which may be nil, are the values for {name} in its strings.
func Strategy(s *schema.Strategy, params map[string]string) *locator.Locator {
	if s.Err != nil {
		return &locator.Locator{Strategy: s, Err: s.Err}
	}
	link := locator.Link{Search: filled(s, params), Query: call.InField("", s.Query).Fill(params)}
	if s.Value != nil {
		link.Value = call.InField("value", *s.Value).Fill(params)
	}
	return single(locator.Browser, link)
}

// PlaywrightCSS compiles a CSS selector with the meaning that Playwright gives it.
func PlaywrightCSS(selector call.Text) *locator.Locator {
	link := locator.Link{Search: &schema.Strategy{Type: schema.CSS, Query: selector.Value}, Query: selector}
	if strings.HasPrefix(ascii.Trim(selector.Value), ">") {
		link.Query = call.Join(call.Verbatim(":scope ", selector.Place(0, 0)), selector)
	}
	return single(locator.Playwright, link)
}

// single parses the query of a chain of one.
func single(dialect locator.Dialect, link locator.Link) *locator.Locator {
	l := &locator.Locator{Strategy: link.Search, Dialect: dialect, ErrAt: link.Query}
	switch link.Search.Type {
	case schema.CSS:
		link.CSS, l.Err = css.Parse(link.Query.Value)
	case schema.XPath:
		link.XPath, l.Err = xpath.Parse(link.Query.Value)
	}
	if l.Err == nil {
		l.Links = []locator.Link{link}
	}
	return l
}

func filled(s *schema.Strategy, params map[string]string) *schema.Strategy {
	if len(params) == 0 {
		return s
	}
	fill := func(text *string) *string {
		if text == nil {
			return nil
		}
		return new(call.Text{Value: *text}.Fill(params).Value)
	}
	copied := *s
	copied.Query = *fill(&s.Query)
	copied.Name = fill(s.Name)
	copied.Label = fill(s.Label)
	copied.Text = fill(s.Text)
	copied.Value = fill(s.Value)
	return &copied
}
