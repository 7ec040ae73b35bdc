package live

import (
	"context"

	"github.com/dgx-lint/dgx-lint/internal/browser"
	"github.com/dgx-lint/dgx-lint/internal/config"
	"github.com/dgx-lint/dgx-lint/internal/secret"
)

// stepsOf returns the Target.Steps of a page.
func stepsOf(project *config.Config, page config.Page, _ Settings) (func(context.Context, *browser.Tab, *secret.Set) error, error) {
	if steps := page.Node.Get("steps"); len(steps.Elements()) > 0 {
		return nil, project.Document.ErrorAt(steps.NameSpan(), "this version cannot run a page's steps", "")
	}
	return nil, nil
}
