package disk

import (
	"os"
	"path/filepath"
	"testing"
)

func TestHolds(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, dir := range []string{"site/pages", "site-old"} {
		if err := os.MkdirAll(dir, 0o700); err != nil {
			t.Fatal(err)
		}
	}
	if os.Symlink(filepath.Join("..", "site-old"), "site/out") != nil || os.Symlink("pages", "site/in") != nil {
		t.Skip("this system makes no links")
	}
	for path, want := range map[string]bool{"site/pages": true, "site/in": true, "site/out": false, "site-old": false, "site/..": false} {
		if got, err := Holds("site", path); got != want || err != nil {
			t.Errorf("%s: got %v and %v, want %v", path, got, err, want)
		}
	}
	if got, err := Holds("site", "site/missing"); got || err == nil {
		t.Errorf("a missing file: got %v and %v", got, err)
	}
}
