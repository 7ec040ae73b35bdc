package main

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/urfave/cli/v2"

	"github.com/dgx-lint/dgx-lint/internal/base/words"
	"github.com/dgx-lint/dgx-lint/internal/command/resolution"
	"github.com/dgx-lint/dgx-lint/internal/keys/keyset"
	"github.com/dgx-lint/dgx-lint/internal/run/traced"
	"github.com/dgx-lint/dgx-lint/internal/web/trace"
)

// resolveTraces gives a result for each call with a selector, or for those whose ids follow the path.
func resolveTraces(c *cli.Context) error {
	path, chosen := c.Args().First(), c.Args().Tail()
	if i := slices.IndexFunc([]string{"snapshot", "url", "live", "match"}, c.IsSet); i >= 0 {
		return fmt.Errorf("%s is a trace, which brings its own pages; to resolve a map on them, write dgx-lint resolve MAP -s %s", path, path)
	}
	refs, err := trace.Find(path)
	if err != nil {
		return err
	}
	var results []resolution.Result
	var failures []error
	for _, ref := range refs {
		more, err := resolveTrace(c, ref, chosen)
		results = append(results, more...)
		if err != nil {
			failures = append(failures, err)
		}
	}
	if len(failures) == len(refs) {
		return errors.Join(failures...)
	}
	for _, id := range chosen {
		if !slices.ContainsFunc(results, func(r resolution.Result) bool { return r.Key == id }) {
			return fmt.Errorf("%s has no call %s with a selector", path, words.Quote(id))
		}
	}
	written := writeResults(c, results)
	return cmp.Or(errors.Join(failures...), written)
}

func resolveTrace(c *cli.Context, ref trace.Ref, chosen []string) (results []resolution.Result, err error) {
	t, err := ref.Read()
	if err != nil {
		return nil, err
	}
	judge, mask, notes := traced.NewJudge(t), t.Secrets.Masker(), t.Notes
	for _, call := range t.Calls {
		if len(chosen) > 0 && !slices.Contains(chosen, call.ID) {
			continue
		}
		started := time.Now()
		verdict, err := judge.Verdict(call)
		if err != nil {
			return nil, err
		}
		key := keyset.NewKey(call.ID, keyset.Expect{Miss: keyset.Optional}, judge.Locator(call))
		found := keyset.NewResult(key, nil, []keyset.Attempt{keyset.AttemptOf(verdict.Found)})
		found.Duration = time.Since(started)
		result := resolution.Of(found, verdict.Page, c.String("format") == "text")
		result.Page, result.MayMiss = t.Name, call.Outcome != trace.Failed
		if verdict.Page != nil {
			result.Page = verdict.Moment.Name()
			notes = append(notes, verdict.Page.Notes()...)
		}
		result.Mask(mask)
		results = append(results, result)
	}
	slices.Sort(notes)
	for _, note := range slices.Compact(notes) {
		say(c.App.ErrWriter, "note: "+t.Name+": "+note)
	}
	return results, nil
}
