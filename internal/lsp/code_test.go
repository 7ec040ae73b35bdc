package lsp

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestSourceFilesGetDiagnosticsAndHovers(t *testing.T) {
	e := start(t, shop, `{}`)
	e.wantRules("")
	dir := filepath.Dir(e.page)
	e.must(os.WriteFile(filepath.Join(dir, "ids.ts"), []byte("export const PAY = '#ember12'"), 0o666))
	e.uri = uriOf(filepath.Join(dir, "pay.spec.ts"))
	text := e.placeCursor("import { PAY } from './ids'\n// dgx-lint page: my shop\npage.loc|ator(PAY).click()")
	e.notify("textDocument/didOpen", object{"textDocument": object{"uri": e.uri, "text": text}})

	found := e.wantRules("generated-token")[0]
	if found.Range.Start.Line != 2 || !strings.HasSuffix(found.Related[0].Location.URI, "/ids.ts") {
		t.Errorf("a fault in an imported constant is shown as %+v", found)
	}
	var shown hover
	e.ask("textDocument/hover", &shown)
	if !strings.Contains(shown.Contents.Value, `<button id="ember12">`) {
		t.Errorf("the hover is %q", shown.Contents.Value)
	}
}
