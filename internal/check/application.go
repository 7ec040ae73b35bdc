package check

import (
	"cmp"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/dgx-lint/dgx-lint/internal/application"
	"github.com/dgx-lint/dgx-lint/internal/application/facts"
	"github.com/dgx-lint/dgx-lint/internal/base/git"
	"github.com/dgx-lint/dgx-lint/internal/base/memo"
	"github.com/dgx-lint/dgx-lint/internal/base/source"
	"github.com/dgx-lint/dgx-lint/internal/base/words"
	"github.com/dgx-lint/dgx-lint/internal/extract"
	"github.com/dgx-lint/dgx-lint/internal/keys/site"
	"github.com/dgx-lint/dgx-lint/internal/locator"
	"github.com/dgx-lint/dgx-lint/internal/project/config"
	"github.com/dgx-lint/dgx-lint/rules"
)

// Surroundings keeps what many files of a run ask about: applications, and the code and maps that use each other.
type Surroundings struct {
	// Unsaved has the texts of an editor that stand for files of the application, by their absolute paths.
	Unsaved map[string]*source.File

	comparisons memo.Shared[*comparison]
	// suites has the maps and the test code of each project.
	suites memo.Shared[[]*File]
	users  memo.Shared[*extract.KeyUses]
	maps   memo.Shared[*File]
}

// Against says which change of which application the locators are held against.
type Against struct {
	// Since is a revision, NoChange, or "" for the usual base.
	Since string
	// Application is a folder in another checkout, or "".
	Application string
	// Index is set if the working directory holds what that repository has staged.
	Index *git.Repository
}

// NoChange is the Since that compares nothing.
const NoChange = "none"

// comparison is an application, and what has happened to it.
type comparison struct {
	*application.Application
	// repository is nil outside Git.
	repository *git.Repository
	// base names the commit that is compared with. Without one, whyNot says why.
	base, commit, whyNot string
	isStaged             bool
	changes              memo.Shared[*application.Change]
	savedIn              memo.Shared[string]
}

// comparisonFor returns that of the repository which holds a file.
func (c *Checker) comparisonFor(project *config.Config, file string) (*comparison, error) {
	root := config.Repository(".")
	switch {
	case c.Application != "":
		if root = config.Repository(c.Application); root == "" || !config.IsFolder(c.Application) {
			return nil, fmt.Errorf("--application %s: not a folder in a Git repository", c.Application)
		}
	case root == "" || !config.Holds(root, config.Absolute(file)):
		root = config.Repository(filepath.Dir(file))
	}
	if !project.HasApplication() || c.Application != "" {
		project = &config.Config{}
	}
	folder := application.ExampleAround(config.Relative(root, file))
	if c.Application != "" {
		folder = strings.TrimPrefix(config.Relative(root, c.Application)+"/", "./")
	}
	key := root + "\x00" + folder + "\x00" + project.Path
	return c.Surroundings.comparisons.Get(key, func() (*comparison, error) { return c.newComparison(project, root, folder) })
}

// newComparison takes the folder of the repository that holds the application, with a slash at its end, or "" for all of it.
func (c *Checker) newComparison(project *config.Config, root, folder string) (*comparison, error) {
	found := &comparison{isStaged: c.Index != nil && c.Application == ""}
	if found.isStaged {
		found.repository = c.Index
	} else if root != "" {
		found.repository = c.Configs.Git(root, c.Application == "")
	}
	o := application.Options{Root: cmp.Or(root, config.Absolute(project.Dir)), Unsaved: c.Surroundings.Unsaved, Name: config.FromWorkingDir}
	o.List = func() ([]string, error) { return found.repository.Files(found.isStaged) }
	if project.HasApplication() {
		o.Narrow = func(path string) string { return project.InApplication(filepath.Join(o.Root, path)) }
		o.List = func() ([]string, error) {
			paths, err := project.ApplicationFiles(facts.CanRead)
			for i, path := range paths {
				paths[i] = config.Relative(o.Root, path)
			}
			return paths, err
		}
	} else if folder != "" {
		o.Narrow = func(path string) string {
			if below, isInside := strings.CutPrefix(path, folder); isInside {
				return below
			}
			return ""
		}
	}
	found.Application = application.New(o)
	return found, found.chooseBase(c.Since)
}

// chooseBase fails only for a revision that was asked for.
func (c *comparison) chooseBase(since string) error {
	isUsual := since == "" || since == "HEAD"
	switch {
	case since == NoChange:
		c.whyNot = "--since none"
	case c.repository == nil && isUsual:
		c.whyNot = "outside Git"
	case c.repository == nil:
		return fmt.Errorf("--since %s needs a Git repository", since)
	case isUsual:
		c.chooseUsualBase(since == "")
	case c.repository.Commit(since) == "":
		remote, branch, hasRemote := strings.Cut(since, "/")
		fetch := "git fetch origin " + since
		if strings.ContainsAny(since, "^~") {
			fetch = "git fetch --unshallow"
		} else if hasRemote && c.repository.Line("config", "remote."+remote+".url") != "" {
			fetch = fmt.Sprintf("git fetch %s %s:refs/remotes/%s", remote, branch, since)
		}
		return fmt.Errorf("--since %s: Git lacks that revision; fetch it with: %s", since, fetch)
	default:
		if c.base, c.commit = since, c.repository.Line("merge-base", c.repository.Commit(since), "HEAD"); c.commit == "" {
			return fmt.Errorf("--since %s: Git finds no commit that it shares with HEAD; in a shallow clone, fetch the history with: git fetch --unshallow", since)
		}
	}
	return nil
}

func (c *comparison) chooseUsualBase(mayBeBranch bool) {
	if mayBeBranch {
		if c.commit = c.repository.Line("merge-base", "refs/remotes/origin/HEAD", "HEAD"); c.commit != "" {
			c.base = cmp.Or(c.repository.Line("symbolic-ref", "--short", "refs/remotes/origin/HEAD"), "origin/HEAD")
			return
		}
	}
	if c.commit = c.repository.Commit("HEAD"); c.commit != "" {
		c.base = "HEAD"
	} else if _, err := c.repository.Run("", "rev-parse", "--git-dir"); err != nil {
		c.whyNot, _, _ = strings.Cut(words.Error(err), "\n")
	} else {
		c.whyNot = "before the first commit"
	}
}

// since returns what has happened to the application after a commit, or nil for "".
func (c *comparison) since(commit string) (*application.Change, error) {
	if commit == "" {
		return nil, nil
	}
	return c.changes.Get(commit, func() (*application.Change, error) {
		also := slices.Collect(maps.Keys(c.Unsaved))
		for i, path := range also {
			also[i] = config.Relative(c.Root, path)
		}
		older, err := c.repository.Older(commit, git.Wanted{IsStaged: c.isStaged, Also: also, Keeps: c.Bears, Limit: application.SizeLimit()})
		return c.Since(older), err
	})
}

// sinceSaved returns what has happened to the application after a saved page was committed, or nil if that is not known.
func (c *comparison) sinceSaved(page string) *application.Change {
	if c.commit == "" || page == "" {
		return nil
	}
	commit, _ := c.savedIn.Get(page, func() (string, error) { return c.repository.LastCommit(config.Relative(c.Root, page), c.isStaged), nil })
	change, _ := c.since(commit) // A miss then stays what it is.
	return change
}

// applicationOf returns what the rules may ask of a file's application, or nil.
func (f *File) applicationOf() *rules.Application {
	if f.Kind&(site.Map|site.Code) == 0 || f.Calls != nil {
		return nil
	}
	found, err := f.checker.comparisonFor(f.Config, f.Text.Name)
	if err != nil {
		f.Failures = append(f.Failures, err)
		return nil
	}
	f.base, f.whyNoBase = found.base, found.whyNot
	a := &rules.Application{Base: found.base}
	if a.Change, err = found.since(found.commit); err != nil {
		a.Change, f.Failures = nil, append(f.Failures, err)
	}
	a.SinceSaved = func(name string) *application.Change { return found.sinceSaved(f.snapshotOf(name)) }
	a.IsFresh = func(name string) bool {
		since := found.sinceSaved(f.snapshotOf(name))
		return f.snapshotOf(name) == "" || since != nil && !since.RemovesAnything()
	}
	if f.Config.HasApplication() {
		a.Lacks = func(id locator.Term) (bool, string) {
			lacks, nearest, err := found.Lacks(id)
			if err != nil {
				f.Failures = append(f.Failures, err)
			}
			return lacks, nearest
		}
	}
	return a
}

// mayBreak reports whether the change of a file's application has taken anything away.
func (c *Checker) mayBreak(file string) bool {
	project, err := c.Configs.For(file)
	if err != nil {
		return false
	}
	found, err := c.comparisonFor(project, file)
	if err != nil {
		return false
	}
	change, err := found.since(found.commit)
	return err != nil || change != nil && change.RemovesAnything()
}

// snapshotOf returns the file of one of the pages, or "" if it is read live.
func (f *File) snapshotOf(name string) string {
	i := slices.IndexFunc(f.Pages, func(entry config.Page) bool { return entry.Name == name })
	if isLive := f.checker.Source != f.checker.Source.Offline(); i < 0 || isLive && f.Pages[i].URL != "" {
		return ""
	}
	return f.Pages[i].Snapshot
}

// Successors returns what tells the words that a change has put in the place of a term. It is nil unless a revision was asked for.
func (c *Checker) Successors(f *File) (func(locator.Term) string, error) {
	if c.Since == "" {
		return nil, nil
	}
	found, err := c.comparisonFor(f.Config, f.Text.Name)
	if err != nil {
		return nil, err
	}
	change, err := found.since(found.commit)
	if change == nil || err != nil {
		return nil, err
	}
	return func(t locator.Term) string {
		question := application.Question{Term: t, Context: func() (none application.Context) { return none }}
		return cmp.Or(change.Breaks(question), &application.Break{}).Successor
	}, nil
}
