package freeze_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/dgx-lint/dgx-lint/internal/live/freeze"
	"github.com/dgx-lint/dgx-lint/internal/locator/bridge"
	"github.com/dgx-lint/dgx-lint/internal/testkit/domtest"
	"github.com/dgx-lint/dgx-lint/internal/web/css"
	"github.com/dgx-lint/dgx-lint/internal/web/dom"
	"github.com/dgx-lint/dgx-lint/internal/web/page"
	"github.com/dgx-lint/dgx-lint/internal/web/snapfile"
	"github.com/dgx-lint/dgx-lint/internal/web/style"
)

func inputOf(tree *dom.Forest) freeze.Input {
	return freeze.Input{
		Page:     page.New(page.Parts{DOM: tree, Styles: style.NewCascade(tree, style.Options{})}),
		Viewport: snapfile.Header{Format: snapfile.Live, Width: 1280, Height: 720},
	}
}

func mustFreeze(t *testing.T, in freeze.Input) *freeze.Snapshot {
	t.Helper()
	snapshot, err := freeze.Freeze(in)
	if err != nil {
		t.Fatal(err)
	}
	return snapshot
}

// outline lists what selectors can see of a page, independently of Freeze's own check.
func outline(tree *dom.Forest) string {
	var out strings.Builder
	for _, n := range tree.Elements {
		fmt.Fprintln(&out, n.Path(), n.Namespace, len(n.Attrs), n.Attr("title"))
		for child := n.FirstChild; child != nil; child = child.Next {
			if child.Kind == dom.Text {
				fmt.Fprintf(&out, "  %q\n", child.Data())
			}
		}
	}
	return out.String()
}

// scripter builds trees as scripts can: anything inside anything.
type scripter struct{ *rand.Rand }

func (s scripter) pick(choices string) string {
	all := strings.Split(choices, "|")
	return all[s.IntN(len(all))]
}

func (s scripter) element(src *dom.Source, name string, depth int) *html.Node {
	n := &html.Node{Type: html.ElementNode, Data: name, DataAtom: atom.Lookup([]byte(name))}
	if namespace, local, ok := strings.Cut(name, " "); ok {
		n.Namespace, n.Data, n.DataAtom = namespace, local, 0
	}
	if s.IntN(3) == 0 {
		n.Attr = append(n.Attr, html.Attribute{
			Key: s.pick(`title|viewBox|viewbox|xlink:href|data-dgx-lint|a"b|shadowrootmode|color|rel|type`),
			Val: s.pick(`open|hidden|"'<&amp;>|` + "a\r\nb"),
		})
	}
	s.fill(src, n, depth)
	switch {
	case name == "div" && s.IntN(3) == 0:
		root := &html.Node{Type: html.DocumentNode}
		s.fill(src, root, depth)
		src.Shadows[n] = dom.ShadowSource{Root: root, Closed: s.IntN(2) == 0}
	case (name == "iframe" || name == "frame") && s.IntN(3) > 0:
		src.Frames[n] = s.document(depth - 1)
	}
	return n
}

func (s scripter) fill(src *dom.Source, parent *html.Node, depth int) {
	for range s.IntN(max(depth, 0) + 1) {
		if s.IntN(3) == 0 {
			parent.AppendChild(&html.Node{Type: html.TextNode, Data: s.pick("|x| |\nx|<b>&amp;|a\rb|</title>")})
			continue
		}
		parent.AppendChild(s.element(src, s.pick("div|div|p|p|a|b|li|ul|dd|h1|h2|form|button|table|table|tbody|tr|tr|td|caption|colgroup|col|"+
			"select|option|optgroup|selectedcontent|input|br|img|image|pre|textarea|title|xmp|plaintext|template|iframe|frame|frameset|"+
			"html|head|body|meta|link|rt|ruby|nobr|x-y|dgx-element|svg|svg svg|svg svg|svg foreignObject|svg font|svg title|svg a|"+
			"math math|math mi|math annotation-xml"), depth-1))
	}
}

func (s scripter) document(depth int) *dom.Source {
	src := &dom.Source{
		Root: &html.Node{Type: html.DocumentNode}, Quirks: s.IntN(4) == 0,
		Shadows: map[*html.Node]dom.ShadowSource{}, Frames: map[*html.Node]*dom.Source{},
	}
	root := s.element(src, "html", s.IntN(8)-6)
	root.AppendChild(s.element(src, "head", s.IntN(5)-3))
	root.AppendChild(s.element(src, "body", depth))
	src.Root.AppendChild(root)
	return src
}

func TestAnyTreeThatScriptsBuildIsReadBack(t *testing.T) {
	t.Parallel()
	cautious := 0
	const trees = 300
	for seed := range uint64(trees) {
		tree := dom.Build(scripter{rand.New(rand.NewPCG(seed, 5))}.document(5))
		snapshot, err := freeze.Freeze(inputOf(tree))
		if err != nil {
			t.Fatalf("seed %d: %v\n%s", seed, err, outline(tree))
		}
		if got, want := outline(bridge.Page(snapshot.Page).DOM()), outline(tree); got != want {
			t.Fatalf("seed %d: got\n%s\nwant\n%s", seed, got, want)
		}
		if strings.Count(string(snapshot.Data), `"tag":"`) >= len(tree.Top().Elements) {
			cautious++
		}
	}
	if cautious > trees/4 {
		t.Errorf("%d of %d files are stand-ins throughout, which no browser can show", cautious, trees)
	}
}

func TestOrdinaryMarkupStaysAsItIs(t *testing.T) {
	const body = "\n<form>\n <p>A <a href=\"/b?c=1&amp;d=2\">link</a><!-- note --> <input name=\"q\" value=\"tea\"></p>\n" +
		" <table> <tbody> <tr> <td>1</td></tr></tbody></table> <svg viewBox=\"0 0 1 1\"></svg></form>"
	data := string(mustFreeze(t, inputOf(domtest.Parse(t, "<!doctype html><body>"+body))).Data)
	if !strings.Contains(data, "<body>"+body+"</body>") {
		t.Errorf("got\n%s", data)
	}
}

func TestScriptsAndSecretsAreLeftOut(t *testing.T) {
	tree := domtest.Parse(t, `<!doctype html><meta name="csrf-token" content="leak-1-a8f3">
		<meta http-equiv="refresh" content="5"><script src="/leak.js" nonce="leak">leak()</script><style nonce="leak"></style>
		<body onload="leak()"><noscript><img src="/leak"></noscript><!-- built 12:00, leak --><template><script>leak()</script></template>
		<a href=" java&#9;script:leak()" title="JavaScript: a guide">a</a><a href="https://ann:leak@example.com/?token=leak&page=2">b</a>
		<a href="/logout/leak-1-a8f3">c</a><svg><script>leak()</script></svg><object data="data:text/html,leak"></object>
		<input type="password" value="leak"><input type="hidden" name="state" value="leak"><input autocomplete="cc-number" value="leak">
		<p>Your key is leak-2-77</p><div class="private" title="leak">leak <img alt="leak"></div><button online="yes">Pay</button>`)
	in := inputOf(tree)
	in.Secrets.Add("leak-2-77")
	private, _ := css.Parse(".private")
	in.Redact = append(in.Redact, private)
	snapshot := mustFreeze(t, in)
	data := string(snapshot.Data)
	for _, gone := range []string{"leak", "<script", ` http-equiv="refresh"`} {
		if strings.Contains(data, gone) {
			t.Errorf("%q is in\n%s", gone, data)
		}
	}
	for _, kept := range []string{"JavaScript: a guide", "page=2", `class="private"`, `online="yes">Pay`} {
		if !strings.Contains(data, kept) {
			t.Errorf("%q is not in\n%s", kept, data)
		}
	}
	for i, n := range bridge.Page(snapshot.Page).DOM().Elements {
		if want := tree.Elements[i].Path(); n.Path() != want {
			t.Errorf("%s became %s", want, n.Path())
		}
	}
}

func TestAPageThatCannotBeReadBackIsRefused(t *testing.T) {
	t.Parallel()
	tree := domtest.Parse(t, "<!doctype html><p id=deep>")
	deepest := domtest.ByID(t, tree, "deep").Source
	for range 510 {
		child := &html.Node{Type: html.ElementNode, Data: "span", DataAtom: atom.Span}
		deepest.AppendChild(child)
		deepest = child
	}
	_, err := freeze.Freeze(inputOf(dom.Build(&dom.Source{Root: tree.Top().Root.Source})))
	if err == nil || !strings.Contains(err.Error(), "limit of 512") {
		t.Errorf("got %v", err)
	}
}
