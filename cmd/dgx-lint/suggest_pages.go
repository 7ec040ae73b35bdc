package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"slices"

	"github.com/urfave/cli/v2"

	"github.com/dgx-lint/dgx-lint/internal/base/words"
	"github.com/dgx-lint/dgx-lint/internal/evidence"
	"github.com/dgx-lint/dgx-lint/internal/live"
	"github.com/dgx-lint/dgx-lint/internal/locator/bridge"
	"github.com/dgx-lint/dgx-lint/internal/pages"
	"github.com/dgx-lint/dgx-lint/internal/project/config"
	"github.com/dgx-lint/dgx-lint/internal/web/page"
	"github.com/dgx-lint/dgx-lint/internal/web/trace"
	"github.com/dgx-lint/dgx-lint/snapshots"
)

// pagesToSuggestFor returns the live pages and then the saved ones. Elements are chosen on the first.
func pagesToSuggestFor(c *cli.Context, project *config.Config) ([]*page.Page, error) {
	addresses, saved, err := askedPages(c, project)
	if err != nil {
		return nil, err
	}
	pages, err := readLivePages(c, project, addresses)
	if err != nil {
		return nil, err
	}
	for _, given := range saved {
		loaded, err := loadOnePage(c, given.Snapshot, project.Dir)
		if err != nil {
			return nil, err
		}
		sayNotes(c, loaded)
		pages = append(pages, loaded)
	}
	if len(pages) == 0 {
		return nil, errors.New("suggest needs a page: give one with -s FILE or --url URL, or the name of a configured one")
	}
	return pages, evidence.RefuseBlank(pages[0])
}

// loadOnePage takes the largest page of a trace, unless the path names one.
func loadOnePage(c *cli.Context, path, root string) (*page.Page, error) {
	if !pages.IsTrace(path) {
		loaded, err := snapshots.Load(path, snapshots.Options{Root: root})
		if err != nil {
			return nil, err
		}
		return bridge.Page(loaded), nil
	}
	moments, err := pages.MomentsOf(path)
	if err != nil {
		return nil, err
	}
	largest := slices.MaxFunc(moments, func(a, b *trace.Moment) int { return cmp.Compare(a.Size(), b.Size()) })
	if len(moments) > 1 {
		say(c.App.ErrWriter, fmt.Sprintf("note: took %s, the largest of %d pages; dgx-lint resolve names the others", largest.Name(), len(moments)))
	}
	return largest.Page()
}

func readLivePages(c *cli.Context, project *config.Config, urls []config.Page) ([]*page.Page, error) {
	if len(urls) == 0 {
		return nil, refuseLiveFlags(c)
	}
	options, err := browserOptions(c)
	if err != nil {
		return nil, err
	}
	flags, err := visitSettings(c)
	if err != nil {
		return nil, err
	}
	pages, failures := make([]*page.Page, len(urls)), make([]error, len(urls))
	err = live.Each(c.Context, options, len(urls), pageProgress(c), func(ctx context.Context, session *live.Session, i int) {
		target, err := live.TargetOf(project, urls[i], flags)
		if err != nil {
			failures[i] = err
			return
		}
		failures[i] = session.Visit(ctx, target, func(v *live.Visit) error {
			read, err := v.Linger(ctx)
			pages[i] = bridge.Page(read)
			return err
		})
	})
	return pages, errors.Join(append(failures, err)...)
}

func pageNames(c *cli.Context) []string {
	if c.NArg() == 1 && recordingOf(c) == "" {
		return c.Args().Slice()
	}
	return c.StringSlice("page")
}

// askedPages returns the pages that are named, and then those of --url and -s.
func askedPages(c *cli.Context, project *config.Config) (addresses, saved []config.Page, err error) {
	for _, name := range pageNames(c) {
		named, err := configuredPage(project, name)
		if err != nil {
			return nil, nil, err
		}
		if _, err := os.Stat(named.Snapshot); err != nil && named.URL != "" {
			addresses = append(addresses, named)
			continue
		}
		files, err := config.GivenPages([]string{named.Snapshot})
		if err != nil {
			return nil, nil, err
		}
		saved = append(saved, files...)
	}
	for _, address := range c.StringSlice("url") {
		addresses = append(addresses, config.Page{URL: address, Given: true})
	}
	given, err := config.GivenPages(c.StringSlice("snapshot"))
	return addresses, append(saved, given...), err
}

func configuredPage(project *config.Config, name string) (config.Page, error) {
	var names []string
	for _, binding := range project.Bindings {
		for _, entry := range binding.Pages {
			if entry.Name == name {
				return entry, nil
			}
			if entry.Name != "" && !slices.Contains(names, entry.Name) {
				names = append(names, entry.Name)
			}
		}
	}
	known := "no page has a name in " + config.FileName
	if len(names) > 0 {
		known = "the configured pages are " + words.Some(names, 10)
	}
	return config.Page{}, fmt.Errorf("suggest needs a page, and none is named %s: %s; give one with -s FILE or --url URL", words.Quote(name), known)
}
