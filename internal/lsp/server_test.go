package lsp

import (
	"context"
	"encoding/json"
	"fmt"
	"net"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/sourcegraph/jsonrpc2"

	"github.com/dgx-lint/dgx-lint/internal/base/source"
)

// editor is a client with one open map. In the map's text, a "|" marks the cursor.
type editor struct {
	testing.TB
	conn      *jsonrpc2.Conn
	page, uri string
	published chan diagnostics
	cursor    position
	version   int
}

type object = map[string]any

func start(tb testing.TB, page, text string) *editor {
	dir := tb.TempDir()
	e := &editor{TB: tb, page: filepath.Join(dir, "my shop.html"), uri: uriOf(filepath.Join(dir, "my shop.json")), published: make(chan diagnostics, 100)}
	e.save(page)
	client, server := net.Pipe()
	done := make(chan error)
	go func() { done <- Serve(context.Background(), server, server, Options{}) }()
	e.conn = jsonrpc2.NewConn(context.Background(), jsonrpc2.NewBufferedStream(client, jsonrpc2.VSCodeObjectCodec{}),
		jsonrpc2.HandlerWithError(func(_ context.Context, _ *jsonrpc2.Conn, r *jsonrpc2.Request) (any, error) {
			var d diagnostics
			err := json.Unmarshal(*r.Params, &d)
			e.published <- d
			return nil, err
		}))
	tb.Cleanup(func() {
		e.ask("shutdown", nil)
		e.notify("exit", nil)
		e.must(<-done)
		e.must(e.conn.Close())
	})
	e.ask("initialize", nil)
	e.notify("textDocument/didOpen", object{"textDocument": object{"uri": e.uri, "text": e.placeCursor(text)}})
	return e
}

func (e *editor) must(err error) {
	e.Helper()
	if err != nil {
		e.Fatal(err)
	}
}

func (e *editor) save(page string) { e.must(os.WriteFile(e.page, []byte(page), 0o666)) }

func (e *editor) placeCursor(text string) string {
	before, after, _ := strings.Cut(text, "|")
	e.cursor = rangeOfSpan(&source.File{Text: before}, source.Span{End: len(before)}).End
	return before + after
}

func (e *editor) notify(method string, params object) {
	e.must(e.conn.Notify(context.Background(), method, params))
}

func (e *editor) ask(method string, result any) {
	e.Helper()
	e.must(e.conn.Call(context.Background(), method, object{"textDocument": object{"uri": e.uri}, "position": e.cursor, "range": textRange{e.cursor, e.cursor}}, result))
}

func (e *editor) change(r *textRange, text string) {
	e.version++
	e.notify("textDocument/didChange", object{"textDocument": object{"uri": e.uri, "version": e.version}, "contentChanges": []object{{"range": r, "text": text}}})
}

func (e *editor) wantRules(want string) []diagnostic {
	e.Helper()
	select {
	case d := <-e.published:
		var codes []string
		for _, one := range d.Diagnostics {
			codes = append(codes, one.Code)
		}
		if got := strings.Join(codes, " "); got != want || d.Version != e.version {
			e.Fatalf("version %d has %q, want %q in version %d", d.Version, got, want, e.version)
		}
		return d.Diagnostics
	case <-time.After(time.Minute):
		e.Fatal("no diagnostics came")
		return nil
	}
}

const shop = "<form id=checkout>\n  <button id=ember12>Pay `now`</button>\n</form>"

func TestDiagnosticsFollowTypingAndSnapshots(t *testing.T) {
	e := start(t, shop, `{"😀": {"tries": [{"type": "id", "id": "check|"}]}}`)
	miss := e.wantRules("selector-miss")[0]
	if miss.Range.End.Character != 5 || miss.Related[0].Location.URI != uriOf(e.page) {
		t.Errorf("got %+v", miss)
	}
	e.change(&textRange{e.cursor, e.cursor}, "out")
	e.wantRules("")
	e.save("<p>Closed today.")
	e.wantRules("selector-miss")
	e.change(nil, `{"a": {"tries": [{"type": "css", "css": "a:"}]}, "b": {"tr`)
	e.wantRules("invalid-css syntax")
}

func TestABurstOfEditsEndsInTheFindingsOfItsLastVersion(t *testing.T) {
	e := start(t, shop, `{"pay": {"tries": [{"type": "id", "id": "|"}]}}`)
	<-e.published
	const typed = "checkout"
	for i := range typed {
		e.change(nil, `{"pay": {"tries": [{"type": "id", "id": "`+typed[:i+1]+`"}]}}`)
	}
	for checks := 1; ; checks++ {
		if d := <-e.published; d.Version == e.version {
			if len(d.Diagnostics) > 0 || checks == len(typed) {
				t.Errorf("%d checks ended in %+v", checks, d.Diagnostics)
			}
			return
		}
	}
}

func TestOtherJSONIsLeftAlone(t *testing.T) {
	start(t, shop, `{"name": "shop",}`).wantRules("")
}

func TestQuickFixes(t *testing.T) {
	const text = `{"pay": {"tries": [{"type": "id", "id": "emb|er12"}]}}`
	for i := range 2 {
		e := start(t, shop, text)
		e.wantRules("generated-token")
		var actions []codeAction
		e.ask("textDocument/codeAction", &actions)
		if len(actions) != 2 || !strings.HasPrefix(actions[i].Title, []string{"Replace with role=button", "Ignore generated-token"}[i]) {
			t.Fatalf("got %+v", actions)
		}
		edit := actions[i].Edit.Changes[e.uri][0]
		e.change(&edit.Range, edit.NewText)
		e.wantRules("")
	}
}

func TestAHoverNamesTheLinkThatBroke(t *testing.T) {
	var h hover
	start(t, shop, `{"p|ay": {"tries": [{"type": "playwright", "locator": "locator('form').getByRole('link')"}]}}`).ask("textDocument/hover", &h)
	if !strings.Contains(h.Contents.Value, "link 2 of 2") {
		t.Errorf("the hover is\n%s", h.Contents.Value)
	}
}

func TestHoverAndDefinitions(t *testing.T) {
	const text = "{\"form\": {\"tries\": [{\"type\": \"id\", \"id\": \"checkout\"}]},\n" +
		`"pay": {"scopeKey": "form", "tries": [{"type": "text", "text": "Buy"}, {"type": "css", "css": "button"}]}}`
	e := start(t, shop, strings.Replace(text, `"pay`, `"p|ay`, 1))
	var h hover
	e.ask("textDocument/hover", &h)
	if want := "1. `text=\"Buy\"` matches nothing\n2. `css=button` wins, with 1 element; line 2: `` <button id=\"ember12\">Pay `now`</button> ``\n"; !strings.HasSuffix(h.Contents.Value, want) {
		t.Errorf("the hover is\n%s", h.Contents.Value)
	}
	var places []location
	e.ask("textDocument/definition", &places)
	if want := (location{uriOf(e.page), textRange{position{1, 2}, position{1, 9}}}); !slices.Equal(places, []location{want}) {
		t.Errorf("the element is at %v", places)
	}
	e.placeCursor(strings.Replace(text, `: "form`, `: "f|orm`, 1))
	e.ask("textDocument/definition", &places)
	if want := (location{e.uri, textRange{position{0, 1}, position{0, 7}}}); !slices.Equal(places, []location{want}) {
		t.Errorf("the scope is at %v", places)
	}
}

func TestCompletionInHalfTypedText(t *testing.T) {
	const keys = `{"form": {"tries": []}, "row": {"scopeKey": "pay"},` + "\n"
	labels := func(text string) (list []string) {
		var items []completionItem
		start(t, shop, keys+text).ask("textDocument/completion", &items)
		for _, item := range items {
			list = append(list, item.Label)
		}
		return list
	}
	if got := labels(`"pay": {"scopeKey": "f|`); !slices.Equal(got, []string{"form"}) {
		t.Errorf("the scopes are %v", got)
	}
	if got := labels(`"pay": {"tries": [{"type": "role", "role": "|"}]}}`); !slices.Contains(got, "button") {
		t.Errorf("the roles are %v", got)
	}
	if got := labels(`"pay": {"tries": [{"type": "playwright", "locator": "locator('form').getBy|"}]}}`); !slices.Contains(got, "getByLabel") {
		t.Errorf("the methods are %v", got)
	}
	if got := labels(`"pay": {"tries": [{"type": "playwright", "locator": "getByRole('|')"}]}}`); !slices.Contains(got, "button") {
		t.Errorf("the roles of getByRole are %v", got)
	}
	if got := labels(`"pay": {"description": "|"}}`); got != nil {
		t.Errorf("a description completes to %v", got)
	}
}

// BenchmarkKeystroke times a change of a 500-key map, from the notification to its diagnostics.
func BenchmarkKeystroke(b *testing.B) {
	var page, text strings.Builder
	text.WriteString(`{"typed": {"description": "|", "tries": [{"type": "id", "id": "gone"}]}`)
	for i := range 499 {
		fmt.Fprintf(&page, `<section class="card"><h2>Item %d</h2><p>About <b>it</b></p><button class="buy-%[1]d" data-testid="buy-%[1]d">Buy %[1]d</button></section>`, i)
		fmt.Fprintf(&text, `,`+"\n"+`"buy_%d": {"tries": [{"type": "testId", "testId": "buy-%[1]d"}, {"type": "role", "role": "button", "name": "Buy %[1]d"}, {"type": "css", "css": ".card > .buy-%[1]d"}]}`, i)
	}
	e := start(b, page.String(), text.String()+"}")
	e.wantRules("selector-miss")
	for b.Loop() {
		e.change(&textRange{e.cursor, e.cursor}, "x")
		e.wantRules("selector-miss")
	}
}
