package lsp

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/dgx-lint/dgx-lint/internal/testkit/gittest"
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

func TestALineOfTheApplicationNamesTheTestsThatItBreaks(t *testing.T) {
	e := start(t, shop, `{}`)
	e.wantRules("")
	dir := filepath.Dir(e.page)
	const cart = "export const Cart = () => (\n  <button>Apply coupon</button>\n)"
	gittest.Commit(t, dir, map[string]string{"Cart.jsx": cart, "cart.spec.ts": "page.getByRole('button', { name: 'Apply coupon' }).click()"})
	e.uri = uriOf(filepath.Join(dir, "Cart.jsx"))
	e.notify("textDocument/didOpen", object{"textDocument": object{"uri": e.uri, "text": strings.Replace(cart, "Apply", "Use", 1)}})

	found := e.wantRules("broken-by-change")[0]
	if found.Range.Start.Line != 1 || !strings.HasSuffix(found.Related[0].Location.URI, "/cart.spec.ts") {
		t.Errorf("an unsaved rewording is shown as %+v", found)
	}
}
