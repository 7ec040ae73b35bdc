// Package disk writes a file whole or not at all, and tells whether a path lies
// inside a folder, so that no link leads a run out of a project.
package disk

import (
	"bytes"
	"crypto/rand"
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/dgx-lint/dgx-lint/internal/base/source"
)

// errChanged is the error of Replace for a file that no longer holds what was read.
var errChanged = errors.New("the file changed since it was read")

// Write creates or replaces a file. It keeps the mode of an existing file,
// refuses a read-only one, and writes through a symbolic link.
func Write(path string, data []byte) error {
	return describe(path, write(path, data, func(string) error { return nil }))
}

// Replace is Write for a file that must still hold old.
func Replace(path string, old, data []byte) error {
	return describe(path, write(path, data, func(target string) error {
		current, err := os.ReadFile(target)
		if err == nil && !bytes.Equal(current, old) {
			return errChanged
		}
		return err
	}))
}

// Create is Write for a file that must not exist yet; otherwise its error is fs.ErrExist.
func Create(path string, data []byte) error {
	if _, err := os.Lstat(path); err == nil {
		return describe(path, fs.ErrExist)
	}
	return Write(path, data)
}

func write(path string, data []byte, allow func(target string) error) error {
	info, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
	case err != nil:
		return err
	case !info.Mode().IsRegular():
		// A rename would put a file in the place of a device or pipe, such as /dev/stdout.
		return os.WriteFile(path, data, 0o666)
	case info.Mode().Perm()&0o200 == 0:
		return errors.New("the file is read-only")
	default:
		if path, err = filepath.EvalSymlinks(path); err != nil {
			return err
		}
	}
	temporary := filepath.Join(filepath.Dir(path), ".dgx-lint-"+rand.Text()[:10]+".tmp")
	defer os.Remove(temporary)
	if err := fill(temporary, data, info); err != nil {
		return err
	}
	if err := allow(path); err != nil {
		return err
	}
	return os.Rename(temporary, path)
}

// fill creates a file with the mode of like, which is nil for the default.
func fill(path string, data []byte, like fs.FileInfo) error {
	f, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	defer f.Close()
	if like != nil {
		if err := f.Chmod(like.Mode().Perm()); err != nil {
			return err
		}
	}
	if _, err := f.Write(data); err != nil {
		return err
	}
	if err := f.Sync(); err != nil {
		return err
	}
	return f.Close()
}

// describe names the file that the caller asked for, not the temporary one.
func describe(path string, err error) error {
	if err == nil {
		return nil
	}
	if cause := errors.Unwrap(err); cause != nil {
		err = cause
	}
	return &fs.PathError{Op: "write", Path: path, Err: err}
}

// Save writes a change of a user's file.
func Save(c source.Change) error {
	if err := c.Err(); err != nil {
		return err
	}
	return Replace(c.Before.Name, c.Before.Bytes(), c.After.Bytes())
}
