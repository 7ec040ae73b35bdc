package config

import (
	"errors"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// WalkCode is Walk for source code. It also passes over links, what Git ignores, and installed Python packages.
func (f *Finder) WalkCode(dir string, wanted func(path string) bool) (files []string, err error) {
	names := f.knownToGit(dir)
	if len(names) == 0 {
		return walkUnignored(dir, wanted)
	}
	isEntered := map[string]bool{".": true}
	var enters func(folder string) bool
	enters = func(folder string) bool {
		if _, isKnown := isEntered[folder]; !isKnown {
			isEntered[folder] = enters(path.Dir(folder)) && path.Base(folder) != "site-packages" && !isForeign(filepath.Join(dir, folder))
		}
		return isEntered[folder]
	}
	for _, name := range names {
		name = strings.TrimSuffix(name, "/")
		file := filepath.Join(dir, name)
		// Git lists a submodule, or another repository, by its folder.
		if !enters(path.Dir(name)) || !wanted(file) && path.Ext(name) != "" {
			continue
		}
		switch info, missing := os.Lstat(file); {
		case missing != nil:
		case info.Mode().IsRegular() && wanted(file):
			files = append(files, file)
		case info.IsDir() && name != "." && enters(name):
			inner, failed := f.WalkCode(file, wanted)
			files, err = append(files, inner...), errors.Join(err, failed)
		}
	}
	return files, err
}

// knownToGit returns the files under a folder that are tracked or not ignored, in the order of a walk, or none if Git cannot tell.
func (f *Finder) knownToGit(dir string) (names []string) {
	root := Repository(dir)
	if root == "" {
		return nil
	}
	prefix := strings.TrimPrefix(Relative(root, dir)+"/", "./")
	all, _ := f.Git(root, false).Files(false) // The walk then reads each .gitignore.
	for _, name := range all {
		if below, isInside := strings.CutPrefix(name, prefix); isInside {
			names = append(names, strings.ReplaceAll(below, "/", "\x00")) // A folder's files come before its namesakes.
		}
	}
	slices.Sort(names)
	for i, name := range names {
		names[i] = strings.ReplaceAll(name, "\x00", "/")
	}
	return names
}
