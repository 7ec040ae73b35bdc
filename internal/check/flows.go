package check

import (
	"context"
	"path/filepath"

	"github.com/dgx-lint/dgx-lint/internal/evidence"
	"github.com/dgx-lint/dgx-lint/internal/flow"
	"github.com/dgx-lint/dgx-lint/internal/flow/static"
	"github.com/dgx-lint/dgx-lint/internal/keys/keyset"
	"github.com/dgx-lint/dgx-lint/internal/project/config"
	"github.com/dgx-lint/dgx-lint/internal/web/page"
	"github.com/dgx-lint/dgx-lint/schema"
)

// FlowMaps loads the map that a flow names, if it names one.
func FlowMaps(file string, f *flow.Flow) ([]*keyset.Set, error) {
	if f.Map == "" {
		return nil, nil
	}
	path := filepath.Join(filepath.Dir(file), filepath.FromSlash(f.Map))
	if err := config.Confine(filepath.Dir(file), path); err != nil {
		return nil, err
	}
	m, err := schema.LoadMap(path)
	if err != nil {
		return nil, err
	}
	return []*keyset.Set{keyset.Compile(m)}, nil
}

// SavedSite returns the static engine of a flow. With a base URL, a path's page is the project's snapshot
// of that address; otherwise, and failing that, it is a file in the flow's folder. opened may be nil.
func (c *Checker) SavedSite(ctx context.Context, file string, f *flow.Flow, opened func(config.Page, *page.Page)) (*static.Engine, error) {
	project, err := c.Configs.For(file)
	if err != nil {
		return nil, err
	}
	return &static.Engine{BaseURL: f.BaseURL, Open: func(path string) (*page.Page, error) {
		saved, err := c.savedPageAt(project, flow.Folder(filepath.Dir(file)), f, path)
		if err != nil {
			return nil, err
		}
		reading, err := c.Source.Offline().Open(ctx, saved)
		if err == nil {
			err = evidence.RefuseBlank(reading.Page)
		}
		if err == nil && opened != nil {
			opened(saved, reading.Page)
		}
		return reading.Page, err
	}}, nil
}

func (c *Checker) savedPageAt(project *config.Config, folder flow.Folder, f *flow.Flow, path string) (config.Page, error) {
	if len(c.Given) == 1 && c.Given[0].Snapshot != "" && path == f.InitialPath {
		return c.Given[0], nil
	}
	var addressed []config.Page
	for _, binding := range project.Bindings {
		for _, p := range binding.Pages {
			// A page with steps is saved in a later state than the one that a visit finds.
			if f.BaseURL != "" && p.URL != "" && p.Snapshot != "" && p.Node.Get("steps") == nil {
				addressed = append(addressed, p)
			}
		}
	}
	if matching := config.PagesAt(addressed, flow.Address(f.BaseURL, path)); len(matching) > 0 {
		return matching[0], nil
	}
	file, err := folder.File(path)
	return config.Page{Snapshot: file, Root: string(folder)}, err
}
