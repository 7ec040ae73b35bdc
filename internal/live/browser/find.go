// Package browser drives an installed Chrome, Edge or Chromium through rod.
package browser

import (
	"errors"
	"fmt"
	"os"
	"os/exec"

	"github.com/go-rod/rod/lib/launcher"
)

// PathVariable names the browser's program where PATH does not find it.
const PathVariable = "DGX_LINT_BROWSER"

// Find returns the program to run: the one named, else that of PathVariable,
// else one that is installed. It never downloads one.
func Find(name string) (string, error) {
	if name == "" {
		name = os.Getenv(PathVariable)
	}
	if name != "" {
		path, err := exec.LookPath(name)
		if err != nil {
			return "", fmt.Errorf("cannot run the browser %q: %w", name, errors.Unwrap(err))
		}
		return path, nil
	}
	if path, ok := launcher.LookPath(); ok {
		return path, nil
	}
	return "", errors.New("found no browser: install Chrome, Edge or Chromium (on Debian: apt install chromium), " +
		"or name one with --browser or " + PathVariable)
}
