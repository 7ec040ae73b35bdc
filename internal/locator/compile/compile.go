// Package compile turns what is written into a locator.
package compile

import (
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
	if s.Type == schema.Playwright {
		l := playwrightStrategy(s, params)
		l.Strategy = filled(s, params)
		return l
	}
	link := locator.Link{Search: filled(s, params), Query: call.InField("", s.Query).Fill(params)}
	if s.Value != nil {
		link.Value = call.InField("value", *s.Value).Fill(params)
	}
	// The fields that narrow a role are named as their kinds of term are.
	narrow := func(kind locator.TermKind, words *string) {
		if words != nil && s.Type == schema.Role {
			text := call.InField(string(kind), *words).Fill(params)
			link.Besides = append(link.Besides, locator.NewTerm(kind, locator.MapPattern(s, kind, text)))
		}
	}
	narrow(locator.NameTerm, s.Name)
	narrow(locator.LabelTerm, s.Label)
	narrow(locator.TextTerm, s.Text)
	l := &locator.Locator{Strategy: link.Search, ErrAt: link.Query}
	switch s.Type {
	case schema.CSS:
		link.CSS, l.Err = css.Parse(link.Query.Value)
		l.ErrIn = s.Type
	case schema.XPath:
		link.XPath, l.Err = xpath.Parse(link.Query.Value)
		l.ErrIn = s.Type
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
