package check

import (
	"errors"
	"slices"
	"strings"

	"github.com/dgx-lint/dgx-lint/internal/base/guess"
	"github.com/dgx-lint/dgx-lint/internal/base/parallel"
	"github.com/dgx-lint/dgx-lint/internal/base/source"
	"github.com/dgx-lint/dgx-lint/internal/base/words"
	"github.com/dgx-lint/dgx-lint/internal/extract"
	"github.com/dgx-lint/dgx-lint/internal/keys/site"
	"github.com/dgx-lint/dgx-lint/internal/project/config"
)

// readTexts leaves out a file that is over the limit, as only a bundle or data is.
func readTexts(paths []string) ([]*source.File, error) {
	texts, errs := make([]*source.File, len(paths)), make([]error, len(paths))
	parallel.Each(parallel.Cores(), len(paths), func(_, i int) {
		data, err := extract.Limit.ReadFile(paths[i])
		if err == nil {
			texts[i] = source.Decode(paths[i], data)
		} else if _, overLimit := errors.AsType[*source.LimitError](err); !overLimit {
			errs[i] = err
		}
	})
	return slices.DeleteFunc(texts, func(text *source.File) bool { return text == nil }), errors.Join(errs...)
}

// meetUsers holds a map's keys against the code that the configuration says uses it.
func (f *File) meetUsers() error {
	if f.Kind != site.Map || f.Broken {
		return nil
	}
	paths, err := f.Config.Users(f.Text.Name)
	if err != nil || len(paths) == 0 {
		return err
	}
	f.Inputs = append(f.Inputs, paths...)
	uses, err := f.checker.Surroundings.users.Get(strings.Join(paths, "\x00"), func() (*extract.KeyUses, error) {
		texts, err := readTexts(paths)
		return extract.ReadKeyUses(texts), err
	})
	if err != nil {
		return err
	}
	if uses.Complete {
		f.IsUsed = uses.Mentions
	} else {
		f.Notes = append(f.Notes, f.Text.Name+`: its keys are not checked for use, since a file of "usedBy" does not parse`)
	}
	return f.noteUnknownKeys(uses)
}

// noteUnknownKeys reports a key that none of the maps which its file uses has. The first of those maps does so.
func (f *File) noteUnknownKeys(uses *extract.KeyUses) error {
	for _, asked := range uses.Asked {
		at := asked.Place(0, len(asked.Value))
		if asked.HasHole() || at.File == nil || f.Keys.Lookup(asked.Value) != nil {
			continue
		}
		maps, err := f.Config.MapsUsedWith(f.Text.Name, at.File.Name)
		if err != nil {
			return err
		}
		maps = slices.DeleteFunc(maps, func(path string) bool { return f.checker.otherMap(path) == nil })
		mayHaveIt := func(path string) bool {
			other := f.checker.otherMap(path)
			return other.Broken || other.Keys.Lookup(asked.Value) != nil
		}
		if slices.ContainsFunc(maps, mayHaveIt) {
			continue
		}
		if len(maps) > 0 && config.Absolute(maps[0]) < config.Absolute(f.Text.Name) {
			continue
		}
		f.addProblems(site.Problem{
			Rule:    "unknown-key",
			At:      site.Place{File: at.File, Span: at.Span},
			Key:     asked.Value,
			Message: words.Quote(asked.Value) + " is not a key of " + words.Some(append([]string{f.Text.Name}, maps...), 3),
			Help:    guess.Help(asked.Value, f.Keys.Names()),
		})
	}
	return nil
}

// otherMap returns nil for a file that is no map, or that cannot be read, which its own check reports.
func (c *Checker) otherMap(path string) *File {
	other, _ := c.Surroundings.maps.Get(path, func() (*File, error) {
		data, err := source.ReadFile(path)
		if err != nil {
			return nil, err
		}
		return c.Read(source.Decode(path, data), false)
	})
	if other == nil || other.Kind != site.Map {
		return nil
	}
	return other
}
