package disk

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"testing"
)

func existing(t *testing.T, mode fs.FileMode) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "map.json")
	if err := os.WriteFile(path, []byte("old"), mode); err != nil {
		t.Fatal(err)
	}
	return path
}

func wantOnly(t *testing.T, path, content string) {
	t.Helper()
	if data, _ := os.ReadFile(path); string(data) != content {
		t.Errorf("the file holds %q, want %q", data, content)
	}
	if entries, _ := os.ReadDir(filepath.Dir(path)); len(entries) != 1 {
		t.Errorf("the folder holds %v", entries)
	}
}

func TestWriteKeepsModeAndLink(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("needs Unix modes and links")
	}
	path, link := existing(t, 0o700), filepath.Join(t.TempDir(), "link")
	if err := errors.Join(os.Symlink(path, link), Replace(link, []byte("old"), []byte("new"))); err != nil {
		t.Fatal(err)
	}
	wantOnly(t, path, "new")
	if info, _ := os.Stat(path); info.Mode().Perm() != 0o700 {
		t.Errorf("the mode is %v", info.Mode())
	}
}

func TestRefusalsLeaveTheFileWhole(t *testing.T) {
	path := existing(t, 0o644)
	if err := Replace(path, []byte("older"), []byte("new")); !errors.Is(err, errChanged) {
		t.Errorf("a changed file: %v", err)
	}
	if err := Create(path, []byte("new")); !errors.Is(err, fs.ErrExist) {
		t.Errorf("an existing file: %v", err)
	}
	wantOnly(t, path, "old")
	path = existing(t, 0o444)
	if err := Write(path, []byte("new")); err == nil {
		t.Error("a read-only file was written")
	}
	wantOnly(t, path, "old")
}
