package disk

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
)

// IsRegular reports whether a path leads to a regular file.
func IsRegular(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular()
}

// Cause returns an error without the path and the system call that it names.
func Cause(err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return pathErr.Err
	}
	return err
}

// Real returns the absolute path of a file, with links followed.
func Real(path string) (string, error) {
	absolute, err := filepath.Abs(path)
	if err != nil {
		return "", err
	}
	return filepath.EvalSymlinks(absolute)
}

// Relative returns path as seen from dir, and whether it lies inside. It follows no links.
func Relative(dir, path string) (relative string, inside bool) {
	relative, err := filepath.Rel(dir, path)
	return relative, err == nil && filepath.IsLocal(relative)
}

// Holds reports whether path lies inside dir once links are followed. It fails if either does not exist.
func Holds(dir, path string) (bool, error) {
	dir, err := Real(dir)
	if err != nil {
		return false, err
	}
	if path, err = Real(path); err != nil {
		return false, err
	}
	_, inside := Relative(dir, path)
	return inside, nil
}

// RealSoFar follows the links in as much of a path as exists.
func RealSoFar(path string) string {
	if target, err := Real(path); err == nil {
		return target
	}
	if absolute, err := filepath.Abs(path); err == nil {
		path = absolute
	}
	if parent := filepath.Dir(path); parent != path {
		return filepath.Join(RealSoFar(parent), filepath.Base(path))
	}
	return path
}
