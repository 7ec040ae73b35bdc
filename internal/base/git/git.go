// Package git asks the git program about a repository. It lets Git run nothing that the repository's settings name.
package git

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"sync"
)

// Repository is a working tree.
type Repository struct {
	// Root is its absolute path.
	Root string

	environment func() []string
	// tracked and untracked are listed once, since the second takes a walk of the working tree.
	tracked, untracked func() ([]string, error)
}

// Open returns the repository with its root at an absolute path. With isOwn, it is the one that a hook's variables, such as GIT_INDEX_FILE, are about.
func Open(root string, isOwn bool) *Repository {
	r := &Repository{Root: root}
	r.environment = sync.OnceValue(func() []string { return safeEnvironment(root, isOwn) })
	r.tracked = sync.OnceValues(func() ([]string, error) { return r.List("ls-files", "--cached") })
	r.untracked = sync.OnceValues(func() ([]string, error) { return r.List("ls-files", "--others", "--exclude-standard") })
	return r
}

var hookVariables = []string{"GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_COMMON_DIR", "GIT_PREFIX"}

// IsInHook reports whether some variable says which repository is meant.
func IsInHook() bool {
	return slices.ContainsFunc(hookVariables, func(name string) bool { return os.Getenv(name) != "" })
}

// safeEnvironment turns off the file system monitor and every filter, which Git runs even to compare a file. It also keeps Git offline.
func safeEnvironment(root string, isOwn bool) []string {
	environment := slices.DeleteFunc(os.Environ(), func(variable string) bool {
		name, _, _ := strings.Cut(variable, "=")
		return !isOwn && slices.Contains(hookVariables, name)
	})
	environment = append(environment, "GIT_OPTIONAL_LOCKS=0", "GIT_NO_LAZY_FETCH=1", "GIT_ALLOW_PROTOCOL=none", "GIT_LITERAL_PATHSPECS=1", "LC_ALL=C")
	list := exec.Command("git", "config", "-z", "--name-only", "--get-regexp", `^filter\.`)
	list.Dir, list.Env = root, environment
	filters, _ := list.Output() // It fails if there is none.
	settings := [][2]string{{"core.fsmonitor", "false"}, {"log.showSignature", "false"}}
	for _, name := range split(filters) {
		settings = append(settings, [2]string{name, ""})
	}
	count, _ := strconv.Atoi(os.Getenv("GIT_CONFIG_COUNT")) // Without it there are no others.
	for i, setting := range settings {
		environment = append(environment, fmt.Sprintf("GIT_CONFIG_KEY_%d=%s", count+i, setting[0]), fmt.Sprintf("GIT_CONFIG_VALUE_%d=%s", count+i, setting[1]))
	}
	return append(environment, fmt.Sprint("GIT_CONFIG_COUNT=", count+len(settings)))
}

func split(output []byte) []string {
	return strings.FieldsFunc(string(output), func(c rune) bool { return c == 0 })
}

// Run runs a command of Git's at the root, and returns what it prints.
func (r *Repository) Run(input string, args ...string) ([]byte, error) {
	command := exec.Command("git", args...)
	command.Dir, command.Env, command.Stdin = r.Root, r.environment(), strings.NewReader(input)
	output, err := command.Output()
	if failed, ok := errors.AsType[*exec.ExitError](err); ok {
		return output, fmt.Errorf("git %s: %s", args[0], strings.TrimSpace(string(failed.Stderr)))
	}
	return output, err
}

// List runs a command that prints paths from the root, each ended by a zero byte.
func (r *Repository) List(command string, args ...string) ([]string, error) {
	output, err := r.Run("", append([]string{command, "-z"}, args...)...)
	return split(output), err
}

// Line returns the one line that a command prints, or "" if it fails.
func (r *Repository) Line(args ...string) string {
	output, err := r.Run("", args...)
	if err != nil {
		return ""
	}
	return strings.TrimSpace(string(output))
}

// Commit returns the hash of a revision, or "" if Git lacks it.
func (r *Repository) Commit(revision string) string {
	return r.Line("rev-parse", "--verify", "--quiet", "--end-of-options", revision+"^{commit}")
}

// Files lists the files in the index. Unless only the staged ones are wanted, it adds the new ones that are not ignored.
func (r *Repository) Files(isStaged bool) ([]string, error) {
	tracked, err := r.tracked()
	var untracked []string
	if !isStaged && err == nil {
		untracked, err = r.untracked()
	}
	paths := slices.Concat(tracked, untracked)
	slices.Sort(paths)
	return slices.Compact(paths), err // A file in conflict is listed for each side.
}

// LastCommit returns the commit that gave a file the content that it has, or "" if it has changed since or is not tracked.
func (r *Repository) LastCommit(path string, isStaged bool) string {
	args := []string{"diff", "--quiet", "--no-ext-diff", "--no-textconv", "HEAD", "--", path}
	if isStaged {
		args = slices.Insert(args, 1, "--cached")
	}
	if _, err := r.Run("", args...); err != nil {
		return ""
	}
	return r.Line("rev-list", "-1", "HEAD", "--", path)
}
