package trace

import (
	"fmt"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/dgx-lint/dgx-lint/internal/web/dom"
	"github.com/dgx-lint/dgx-lint/internal/web/page"
)

func opening(format int) string {
	return fmt.Sprintf(`{"type":"context-options","version":%d,"origin":"library"}`, format)
}

func before(id, method, params string) string {
	return fmt.Sprintf(`{"type":"before","callId":%q,"class":"Frame","method":%q,"params":%s}`, id, method, params)
}

func passes(id string) string { return fmt.Sprintf(`{"type":"after","callId":%q}`, id) }

func fails(id, message string) string {
	return fmt.Sprintf(`{"type":"after","callId":%q,"error":{"message":%q}}`, id, message)
}

// shows is a snapshot of the top frame. A later field takes the place of an earlier one.
func shows(id, phase, tree string, fields ...string) string {
	const format = `{"type":"frame-snapshot","snapshot":{"callId":%q,"phase":%q,"pageId":"p","frameId":"top","isMainFrame":true,` +
		`"frameUrl":"https://shop.test/cart","doctype":"html","viewport":{"width":400,"height":700},%s}}`
	return fmt.Sprintf(format, id, phase, strings.Join(append(fields, `"html":`+tree), ","))
}

func body(children string) string { return `["HTML",{},["HEAD",{}],["BODY",{},` + children + `]]` }

func lines(events ...string) string { return strings.Join(events, "\n") + "\n" }

func readFiles(files map[string]string) (*Trace, error) {
	folder := fstest.MapFS{}
	for name, text := range files {
		folder[name] = &fstest.MapFile{Data: []byte(text)}
	}
	return read("trace.zip", folder, attempt{})
}

func mustRead(t *testing.T, files map[string]string) *Trace {
	t.Helper()
	trace, err := readFiles(files)
	if err != nil {
		t.Fatal(err)
	}
	return trace
}

func ofEvents(t *testing.T, events ...string) *Trace {
	t.Helper()
	return mustRead(t, map[string]string{"trace.trace": opening(newestFormat) + "\n" + lines(events...)})
}

func pageOf(t *testing.T, call *Call) *page.Page {
	t.Helper()
	if len(call.Moments) == 0 {
		t.Fatalf("%s has no page", call.ID)
	}
	p, err := call.Moments[0].Page()
	if err != nil {
		t.Fatal(err)
	}
	return p
}

// shown lists the ids of the elements that the styles show.
func shown(p *page.Page) string {
	var visible []*dom.Node
	for _, n := range p.DOM().Elements {
		if p.Shows(n) {
			visible = append(visible, n)
		}
	}
	return ids(visible)
}

func ids(elements []*dom.Node) string {
	var names []string
	for _, n := range elements {
		if id := n.Attr("id"); id != "" {
			names = append(names, id)
		}
	}
	return strings.Join(names, " ")
}
