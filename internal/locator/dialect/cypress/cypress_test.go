package cypress

import (
	"strings"
	"testing"

	"github.com/dgx-lint/dgx-lint/internal/locator/bridge"
	"github.com/dgx-lint/dgx-lint/internal/locator/call"
	"github.com/dgx-lint/dgx-lint/internal/locator/find"
	"github.com/dgx-lint/dgx-lint/snapshots"
)

// The contract tests hold the rest against jQuery. These commands are Cypress's own, and follow its documentation.
func TestContainsAndShadowRoots(t *testing.T) {
	saved, err := snapshots.Parse("shop.html", []byte(`<title>Tea</title><script>Tea</script>
<ul id="list"><li id="tea">Green   <b id="word">Tea</b></li><li id="more">Tea again</li></ul>
<button id="go"><i id="icon">Go on</i></button><input id="send" type="submit" value="Send it"><pre id="code">a  b</pre>
<x-card id="card"><template shadowrootmode="open"><p id="inner">Inside</p></template></x-card>`))
	if err != nil {
		t.Fatal(err)
	}
	for query, want := range map[string]string{
		`contains('Tea')`:                                "word",
		`contains('Green Tea')`:                          "tea",
		`contains('tea')`:                                "",
		`contains('TEA AGAIN', { matchCase: false })`:    "more",
		`contains('li', /again$/)`:                       "more",
		`contains('ul', 'Tea')`:                          "list",
		`contains('Go')`:                                 "go",
		`contains('Send')`:                               "send",
		`contains('a  b')`:                               "code",
		`get('#more').contains('again')`:                 "more",
		`get('p')`:                                       "",
		`get('p', { includeShadowDom: true })`:           "inner",
		`get('x-card').shadow().find('p').parent()`:      "card",
		`contains('Inside', { includeShadowDom: true })`: "inner",
	} {
		calls, err := call.Parse(call.Text{Value: query})
		if err != nil {
			t.Fatal(err)
		}
		found := find.Run(bridge.Page(saved), nil, Compile(calls, Options{}))
		var ids []string
		for _, n := range found.Elements {
			ids = append(ids, n.Attr("id"))
		}
		if got := strings.Join(ids, " "); got != want || found.Err != nil || found.Uncertain != "" {
			t.Errorf("%s finds %q (%v%s), want %q", query, got, found.Err, found.Uncertain, want)
		}
	}
}
