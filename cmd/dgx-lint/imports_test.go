package main

import (
	"os/exec"
	"slices"
	"strings"
	"testing"
)

const module = "github.com/dgx-lint/dgx-lint/"

// layers lists the folders from the bottom up. A folder may import itself and those on earlier lines.
var layers = [][]string{
	{"internal/base"},
	{"internal/web"},
	{"internal/jsonfile"},
	{"snapshots", "schema"},
	{"internal/locator"},
	{"resolve"},
	{"internal/extract"},
	{"internal/flow"},
	{"internal/repair"},
	{"internal/evidence"},
	{"rules"},
	{"internal/project"},
	{"report"},
	{"internal/live"},
	{"internal/check"},
	{"lint"},
	{"internal/lsp"},
	{"cmd/dgx-lint"},
	{"internal/testkit"},
}

func folderOf(t *testing.T, importPath string) (folder string, layer int) {
	t.Helper()
	path := strings.TrimPrefix(importPath, module) + "/"
	holds := func(folder string) bool { return strings.HasPrefix(path, folder+"/") }
	for layer, folders := range layers {
		if i := slices.IndexFunc(folders, holds); i >= 0 {
			return folders[i], layer
		}
	}
	t.Fatalf("%s is in none of the folders of docs/architecture.md", importPath)
	return "", 0
}

func TestImportsGoOneWay(t *testing.T) {
	listed, err := exec.Command("go", "list", "-f", `{{.ImportPath}} {{join .Imports " "}}`, module+"...").Output()
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(listed)) {
		paths := strings.Fields(line)
		folder, layer := folderOf(t, paths[0])
		for _, imported := range paths[1:] {
			if !strings.HasPrefix(imported, module) {
				continue
			}
			if otherFolder, otherLayer := folderOf(t, imported); otherFolder != folder && otherLayer >= layer {
				t.Errorf("%s imports %s", paths[0], imported)
			}
		}
	}
}
