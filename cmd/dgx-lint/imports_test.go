package main

import (
	"os/exec"
	"path"
	"strings"
	"testing"
)

const module = "github.com/dgx-lint/dgx-lint/"

// layers lists the folders from the bottom up, and the packages in each likewise. A package imports only earlier ones.
var layers = []struct{ folder, packages string }{
	{"internal/base", ". ascii heap budget git jstext memo parallel source words guess jsregexp disk"},
	{"internal/web", ". css/token dom mhtml form htmlparse secret xpath css pagetext style aria snapfile extent page trace"},
	{"internal/web/traits", ". generated volatile record similar"},
	{"internal/jsonfile", ". jsondoc jsonedit spelling validate"},
	{"snapshots", "."},
	{"schema", "."},
	{"internal/locator", "bridge call shape . brittle mistake dialect spell compile dialect/jquery dialect/selenium dialect/testinglibrary dialect/cypress dialect/puppeteer dialect/webdriverio dialect/rod find diagnose"},
	{"internal/keys", "predict keyset site"},
	{"resolve", "."},
	{"internal/extract", "selectorfile syntax reader script language module eval ."},
	{"internal/application", "facts ."},
	{"internal/flow", ". static"},
	{"internal/repair", "."},
	{"internal/evidence", "grid ."},
	{"rules", "."},
	{"internal/project", ". bindings config baseline"},
	{"report", "."},
	{"internal/live", "browser freeze inbrowser ."},
	{"internal/sites", "codesite jsonsite"},
	{"internal/run", "traced survey"},
	{"internal/pages", "."},
	{"internal/check", "."},
	{"internal/heal", "."},
	{"internal/command", "resolution runpages scaffold"},
	{"lint", "."},
	{"internal/lsp", "."},
	{"cmd/dgx-lint", "."},
	{"internal/testkit", ". bench browsertest contract domtest drift gittest tracetest"},
}

func TestImportsGoOneWay(t *testing.T) {
	places := map[string]int{}
	for _, layer := range layers {
		for name := range strings.FieldsSeq(layer.packages) {
			places[module+path.Join(layer.folder, name)] = len(places)
		}
	}
	listed, err := exec.Command("go", "list", "-f", `{{.ImportPath}} {{join .Imports " "}}`, module+"...").Output()
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(listed)) {
		paths := strings.Fields(line)
		place, isListed := places[paths[0]]
		if !isListed {
			t.Errorf("%s has no place among the layers", paths[0])
			continue
		}
		for _, imported := range paths[1:] {
			if other, isOurs := places[imported]; isOurs && other > place {
				t.Errorf("%s imports %s", paths[0], imported)
			}
		}
	}
}
