package flow

import (
	"context"
	"slices"
	"strings"

	"github.com/dgx-lint/dgx-lint/internal/base/jstext"
	"github.com/dgx-lint/dgx-lint/internal/base/words"
	"github.com/dgx-lint/dgx-lint/internal/locator/find"
	"github.com/dgx-lint/dgx-lint/internal/web/page"
	"github.com/dgx-lint/dgx-lint/internal/web/secret"
)

// Capture makes a capture of the page as it stands.
func (r *Runner) Capture(ctx context.Context, c *Capture) (Captured, error) {
	if c.Timeout > 0 {
		r.Engine.SetPatience(c.Timeout)
	}
	switch c.Type {
	case "submit_result":
		if r.submission == nil {
			return &SubmitResult{Sending: Sending{Entries: []Entry{}}}, nil
		}
		return r.submission, nil
	case "selector_text":
		return r.selectorText(ctx, c)
	case "current_path":
		return r.currentPath(ctx, c)
	}
	return r.formSnapshot(ctx, c)
}

func (r *Runner) formSnapshot(ctx context.Context, c *Capture) (snapshot *FormSnapshot, err error) {
	err = r.attempt(ctx, func(p *page.Page) error {
		form, err := findForm(p, c.Form)
		if err == nil {
			snapshot, err = r.Engine.Snapshot(ctx, form)
		}
		return err
	})
	if err == nil && c.Form != nil {
		snapshot.FormSelector = &c.Form.Strategy.Query
	}
	return snapshot, err
}

// selectorText reads the first match.
func (r *Runner) selectorText(ctx context.Context, c *Capture) (*SelectorText, error) {
	captured := &SelectorText{Selector: c.Selector.Strategy.Query}
	return captured, r.attempt(ctx, func(p *page.Page) error {
		found := find.Run(p, nil, c.Selector)
		found.Elements = found.Elements[:min(len(found.Elements), 1)]
		n, err := only(found, Target{Selector: c.Selector})
		if err != nil {
			return err
		}
		text := n.TextContent()
		if !strings.Contains(text, c.Awaited) {
			return Fail(NotActionable, "the element does not have the text "+words.Quote(c.Awaited), n)
		}
		if c.Trim {
			text = jstext.Trim(text)
		}
		captured.Text = p.Mask(text)
		return nil
	})
}

func (r *Runner) currentPath(ctx context.Context, c *Capture) (*CurrentPath, error) {
	captured := &CurrentPath{}
	return captured, r.attempt(ctx, func(*page.Page) error {
		path := r.Engine.Path()
		if captured.Path = secret.Address(path); !strings.Contains(path, c.Awaited) {
			return Fail(NotFound, "the path is "+captured.Path+", without "+words.Quote(c.Awaited))
		}
		return nil
	})
}

// redact goes by a field's name too, since maxlength or a script may have changed its value.
func (r *Runner) redact(captured Captured) {
	if r.Secrets == nil {
		return
	}
	mask := r.Secrets.Masker()
	captured.mask(mask)
	sent, ok := captured.(interface{ entries() []Entry })
	if !ok {
		return
	}
	entries := sent.entries()
	for i, entry := range entries {
		if slices.Contains(r.secretFields, entry[0]) || r.Secrets.Has(entry[1]) {
			entries[i][1] = secret.Mask
		}
	}
}
