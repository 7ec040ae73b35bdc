package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/dgx-lint/dgx-lint/internal/project/config"
)

// enterIndex makes the working directory hold what Git has staged, and returns the files that a commit would change.
// Where the working tree differs from the index, that is a copy, which leave removes.
func enterIndex(c *cli.Context) (changed []string, leave func() error, err error) {
	for _, flag := range []string{"fix", "unsafe-fixes", "write-baseline", "stdin-filename"} {
		if c.IsSet(flag) {
			return nil, nil, fmt.Errorf("--staged checks Git's index, so it cannot go with --%s", flag)
		}
	}
	if c.NArg() > 0 {
		return nil, nil, errors.New("--staged takes its paths from Git; leave out the others")
	}
	root := config.Repository(".")
	if root == "" {
		return nil, nil, errors.New("--staged needs a Git repository")
	}
	// Without --no-renames, a renamed page would be listed under its new name alone.
	staged, err := git(c.Context, root, "diff", "--cached", "--name-only", "--no-renames", "-z")
	if err != nil {
		return nil, nil, err
	}
	for name := range strings.FieldsFuncSeq(staged, func(r rune) bool { return r == 0 }) {
		changed = append(changed, config.FromWorkingDir(filepath.Join(root, name)))
	}
	unstaged, err := git(c.Context, root, "ls-files", "--modified", "--deleted", "--others", "--exclude-standard")
	if err != nil || unstaged == "" || changed == nil {
		return changed, func() error { return nil }, err
	}
	leave, err = enterCopyOfIndex(c.Context, root)
	return changed, leave, err
}

func enterCopyOfIndex(ctx context.Context, root string) (leave func() error, err error) {
	copied, err := os.MkdirTemp("", "dgx-lint-staged-")
	if err != nil {
		return nil, err
	}
	back := config.Absolute(".")
	leave = func() error { return errors.Join(os.Chdir(back), os.RemoveAll(copied)) }
	here := filepath.Join(copied, config.Relative(root, back))
	_, err = git(ctx, root, "checkout-index", "--all", "--prefix="+filepath.ToSlash(copied)+"/")
	// The empty .git marks the root of the repository, where paths in fingerprints start.
	err = errors.Join(err, os.Mkdir(filepath.Join(copied, ".git"), 0o700), os.MkdirAll(here, 0o700), os.Chdir(here))
	if err != nil {
		return nil, errors.Join(err, leave())
	}
	return leave, nil
}

func git(ctx context.Context, dir string, args ...string) (string, error) {
	command := exec.CommandContext(ctx, "git", args...)
	command.Dir = dir
	output, err := command.Output()
	if failed, ok := errors.AsType[*exec.ExitError](err); ok {
		return "", fmt.Errorf("git %s: %s", args[0], strings.TrimSpace(string(failed.Stderr)))
	}
	return string(output), err
}
