package main

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/dgx-lint/dgx-lint/internal/base/git"
	"github.com/dgx-lint/dgx-lint/internal/base/parallel"
	"github.com/dgx-lint/dgx-lint/internal/check"
	"github.com/dgx-lint/dgx-lint/internal/project/config"
)

// enterIndex makes the working directory hold what Git has staged, and returns the files that a commit would change.
// Where the working tree differs from the index, that is a copy, which leave removes.
func enterIndex(c *cli.Context) (repository *git.Repository, changed []string, leave func() error, err error) {
	for _, flag := range []string{"fix", "unsafe-fixes", "write-baseline", "stdin-filename"} {
		if c.IsSet(flag) {
			return nil, nil, nil, fmt.Errorf("--staged checks Git's index, so it cannot go with --%s", flag)
		}
	}
	if c.NArg() > 0 {
		return nil, nil, nil, errors.New("--staged takes its paths from Git; leave out the others")
	}
	root := config.Repository(".")
	if root == "" {
		return nil, nil, nil, errors.New("--staged needs a Git repository")
	}
	repository = git.Open(root, true)
	// Without --no-renames, a renamed page would be listed under its new name alone.
	staged, stagedErr := repository.List("diff", "--cached", "--name-only", "--no-renames")
	unstaged, unstagedErr := repository.List("ls-files", "--modified", "--deleted", "--others", "--exclude-standard")
	for _, name := range staged {
		changed = append(changed, config.FromWorkingDir(filepath.Join(root, name)))
	}
	unstaged = slices.DeleteFunc(unstaged, func(path string) bool { return !check.MayRead(path) })
	if err := cmp.Or(stagedErr, unstagedErr); err != nil || len(unstaged) == 0 || changed == nil {
		return repository, changed, func() error { return nil }, err
	}
	leave, err = enterCopyOfIndex(repository, unstaged)
	return repository, changed, leave, err
}

func enterCopyOfIndex(repository *git.Repository, unstaged []string) (leave func() error, err error) {
	copied, err := os.MkdirTemp("", "dgx-lint-staged-")
	if err != nil {
		return nil, err
	}
	back := config.Absolute(".")
	leave = func() error { return errors.Join(os.Chdir(back), os.RemoveAll(copied)) }
	here := filepath.Join(copied, config.Relative(repository.Root, back))
	// The empty .git marks the root of the repository, where paths in fingerprints start.
	err = errors.Join(copyIndex(repository, unstaged, copied), os.Mkdir(filepath.Join(copied, ".git"), 0o700), os.MkdirAll(here, 0o700), os.Chdir(here))
	if err != nil {
		return nil, errors.Join(err, leave())
	}
	return leave, nil
}

// copyIndex takes from the working tree what is the same there, since only that has the files of submodules and of Git LFS.
func copyIndex(repository *git.Repository, unstaged []string, to string) error {
	paths, err := repository.List("ls-files", "--cached", "--recurse-submodules")
	paths = slices.DeleteFunc(paths, func(path string) bool { return !check.MayRead(path) })
	slices.Sort(unstaged)
	fromIndex := make([]string, len(paths))
	parallel.Each(parallel.Cores(), len(paths), func(_, i int) {
		if _, differs := slices.BinarySearch(unstaged, paths[i]); differs || copyFile(filepath.Join(repository.Root, paths[i]), filepath.Join(to, paths[i])) != nil {
			fromIndex[i] = paths[i] + "\x00"
		}
	})
	if err == nil {
		_, err = repository.Run(strings.Join(fromIndex, ""), "checkout-index", "--force", "--ignore-skip-worktree-bits", "-z", "--stdin", "--prefix="+filepath.ToSlash(to)+"/")
	}
	return err
}

func copyFile(from, to string) error {
	if info, err := os.Lstat(from); err != nil || !info.Mode().IsRegular() {
		return fs.ErrInvalid
	}
	data, err := os.ReadFile(from)
	return errors.Join(err, os.MkdirAll(filepath.Dir(to), 0o700), os.WriteFile(to, data, 0o600))
}
