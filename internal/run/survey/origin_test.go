package survey

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func TestWrittenLinksAreAlignedWithUsedOnes(t *testing.T) {
	tests := []struct {
		written, used string
		wanted        int
		want          []int
	}{
		{"row button", "row button", 1, []int{0, 1}},
		{"row", "row button", 0, []int{0, -1}},
		{"row", "row button", 1, nil},
		{"… button", "table row button", 2, []int{-1, -1, 1}},
		{"… button", "table row button", 1, nil},
		{"text('Order…')", `text("Order'7")`, 0, []int{0}},
		{"text('Order…')", "text('Invoice7')", 0, nil},
	}
	for _, test := range tests {
		if got := align(strings.Fields(test.written), strings.Fields(test.used), test.wanted); !slices.Equal(got, test.want) {
			t.Errorf("link %d of %s in %s: got %v, want %v", test.wanted, test.used, test.written, got, test.want)
		}
	}
}

func TestPathsOfAnotherMachineAreMatchedByTheirEnds(t *testing.T) {
	top := t.TempDir()
	for _, name := range []string{"outside.ts", "shop/package.json", "shop/cart.ts", "shop/e2e/cart.ts"} {
		path := filepath.Join(top, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, nil, 0o644); err != nil {
			t.Fatal(err)
		}
	}
	t.Chdir(filepath.Join(top, "shop"))
	paths := NewPaths(nil)
	for remote, want := range map[string]string{
		"/home/runner/work/shop/e2e/cart.ts": "e2e/cart.ts",
		`D:\a\shop\e2e\cart.ts`:              "e2e/cart.ts",
		"/ci/node_modules/kit/cart.ts":       "",
		"../outside.ts":                      "",
		filepath.Join(top, "outside.ts"):     "",
	} {
		if got := filepath.ToSlash(paths.Local(remote)); got != want {
			t.Errorf("%s is %q, want %q", remote, got, want)
		}
	}
}
