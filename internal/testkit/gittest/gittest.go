// Package gittest makes repositories for tests.
package gittest

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

// Run runs Git in a folder, with no settings of the user's.
func Run(tb testing.TB, dir string, args ...string) {
	tb.Helper()
	command := exec.CommandContext(tb.Context(), "git", append([]string{"-c", "user.name=Tester", "-c", "user.email=tester@example.com"}, args...)...)
	command.Dir, command.Env = dir, append(os.Environ(), "GIT_CONFIG_GLOBAL="+os.DevNull)
	if output, err := command.CombinedOutput(); err != nil {
		tb.Fatalf("git %q: %v\n%s", args, err, output)
	}
}

// Write writes files under a folder, and deletes those whose text is "".
func Write(tb testing.TB, dir string, files map[string]string) {
	tb.Helper()
	for name, text := range files {
		path := filepath.Join(dir, name)
		err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, []byte(text), 0o600))
		if text == "" {
			err = os.Remove(path)
		}
		if err != nil {
			tb.Fatal(err)
		}
	}
}

// Commit writes files and commits the folder, which it makes a repository if need be.
func Commit(tb testing.TB, dir string, files map[string]string) {
	tb.Helper()
	Write(tb, dir, files)
	Run(tb, dir, "init", "--quiet")
	Run(tb, dir, "add", "--all")
	Run(tb, dir, "commit", "--quiet", "--allow-empty", "--message", "Change")
}
