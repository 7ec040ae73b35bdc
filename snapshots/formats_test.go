package snapshots_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/dgx-lint/dgx-lint/internal/locator/bridge"
	"github.com/dgx-lint/dgx-lint/resolve"
	"github.com/dgx-lint/dgx-lint/schema"
	"github.com/dgx-lint/dgx-lint/snapshots"
)

// hiddenIDs returns the ids of a page's links that styles hide, in every tree.
func hiddenIDs(page *snapshots.Page) string {
	var ids []string
	for _, n := range bridge.Page(page).DOM().Elements {
		if n.Name == "a" && !bridge.Page(page).Aria().Visible(n) {
			ids = append(ids, n.Attr("id"))
		}
	}
	return strings.Join(ids, " ")
}

// The sample was written by dgx-lint snapshot. Every later version must read it, so it never changes.
func TestFormatOneStillOpens(t *testing.T) {
	data, err := os.ReadFile("testdata/format-1.html")
	if err != nil {
		t.Fatal(err)
	}
	text := strings.ReplaceAll(string(data), "\r\n", "\n")
	for _, variant := range []string{text, "\ufeff" + strings.ReplaceAll(text, "\n", "\r\n") + "\r\n"} {
		page, err := snapshots.Parse("sample", []byte(variant))
		if err != nil {
			t.Fatal(err)
		}
		for _, s := range []schema.Strategy{
			{Type: schema.CSS, Query: "head > title:first-child + link[rel=stylesheet]:last-child"},
			{Type: schema.CSS, Query: "p > div"},
			{Type: schema.CSS, Query: "table > tr"},
			{Type: schema.CSS, Query: ":checked:not([checked], [data-dgx-lint])"},
			{Type: schema.CSS, Query: "x-card:defined + iframe:not([srcdoc]) + script:empty:last-child"},
			{Type: schema.XPath, Query: "//div[text()[3] = 'Ann'][not(//comment())]"},
		} {
			if found, err := resolve.Find(page, nil, &s); len(found) != 1 {
				t.Errorf("%s matches %d elements: %v", s.Query, len(found), err)
			}
		}
		if got := hiddenIDs(page); got != "linked contained narrow adopted" || len(page.Notes()) > 0 {
			t.Errorf("hidden are %q, with the notes %q", got, page.Notes())
		}
		if framed := bridge.Node(byID(t, page, "framed")); !framed.Tree.Quirks {
			t.Error("the frame has left quirks mode")
		}
		before, _, _ := strings.Cut(text, `id="inner"`)
		want := 1 + strings.Count(before, "\n")
		if _, line, _ := byID(t, page, "inner").Position(); line != want {
			t.Errorf("the div is on line %d, not %d", line, want)
		}
	}
}

func TestColumnsCountCodePointsAndUTF16Units(t *testing.T) {
	page, err := snapshots.Parse("f.html", []byte("<p>\né😀<b id=b>"))
	if err != nil {
		t.Fatal(err)
	}
	if at := bridge.Page(page).Locate(bridge.Node(byID(t, page, "b"))); at.Line != 2 || at.Column != 3 || at.Column16 != 4 {
		t.Errorf("got %+v", at)
	}
}

func TestFilesThatCannotBeReadAreNamed(t *testing.T) {
	const header = "<!-- dgx-lint snapshot 1, viewport 800x600 -->\n"
	for text, want := range map[string]string{
		"<!-- dgx-lint snapshot 4 -->":           "has format 4",
		"<!-- dgx-lint snapshot 1, viewport -->": "first line is damaged",
		header + `<p data-dgx-lint='{"tag":'>`:   "attribute of a <p> is damaged",
		"<!doctype html><html data-sfz>PK":       "self-extracting",
		strings.Repeat("<p>", 8_000_001):         "limit of 8,000,000",
		"bplist00":                               "Safari",
	} {
		if _, err := snapshots.Parse("f.html", []byte(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.60q gives %v", text, err)
		}
	}
}

func TestPagesThatPeopleSaved(t *testing.T) {
	const hide = "a{display:none}"
	dir := writeFiles(t, map[string]string{
		"My Cart.html": `<!DOCTYPE html>
<!-- saved from url=(0022)https://shop.test/cart -->
<link rel="stylesheet" href="./My Cart_files/css2"><a id="top" href="/"></a><iframe src="./My Cart_files/saved_resource(1).html"></iframe>`,
		"My Cart_files/css2":                   hide,
		"My Cart_files/saved_resource(1).html": `<link rel="stylesheet" href="./css2"><a id="framed" href="/"></a><div><template shadowrootmode="open"><a id="shadowed" hidden></a>`,

		"single.html": `<!DOCTYPE html> <html><!--
 Page saved with SingleFile
--><style>.sf-hidden{display:none!important}</style><a id=top class=sf-hidden></a>
<iframe sandbox srcdoc="<a id=framed hidden></a><div><template shadowroot=open><style>` + hide + `</style><a id=shadowed></a>"></iframe>`,

		"archive.mhtml": strings.ReplaceAll(`MIME-Version: 1.0
Content-Type: multipart/related; type="text/html"; boundary="cut"

--cut
Content-Type: text/html
Content-Transfer-Encoding: quoted-printable
Content-Location: https://shop.test/a/cart

<!DOCTYPE html><link rel=3D"stylesheet" href=3D"../site.css"><a id=3D"top"></a><ifr=
ame src=3D"cid:frame-1@mhtml.blink"></iframe>
--cut
Content-Type: text/css
Content-Location: https://shop.test/site.css

`+hide+`
--cut
Content-Type: text/html
Content-ID: <frame-1@mhtml.blink>

<link rel="stylesheet" href="cid:css-1@mhtml.blink"><a id="framed"></a><div><template shadowmode="open"><a id="shadowed" hidden></a>
--cut
Content-Type: text/css
Content-Location: cid:css-1@mhtml.blink

`+hide+`
--cut--
`, "\n", "\r\n"),
	})
	for _, name := range []string{"My Cart.html", "single.html", "archive.mhtml"} {
		page := load(t, filepath.Join(dir, name), "")
		if got := hiddenIDs(page); got != "top framed shadowed" || len(page.Notes()) > 0 {
			t.Errorf("%s hides %q, with the notes %q", name, got, page.Notes())
		}
	}
}

func FuzzParse(f *testing.F) {
	sample, err := os.ReadFile("testdata/format-1.html")
	if err != nil {
		f.Fatal(err)
	}
	f.Add(sample)
	f.Add([]byte(`<!-- dgx-lint snapshot 1, viewport 1x1 --><html data-dgx-lint='{"added":true}'><p data-dgx-lint='{"added":true,"tag":"style"}'>a`))
	f.Fuzz(func(_ *testing.T, data []byte) {
		page, err := snapshots.Parse("f", data)
		if err != nil {
			return
		}
		model := bridge.Page(page)
		for _, n := range model.DOM().Elements {
			_, _, _, _ = model.Aria().Visible(n), model.Aria().Name(n), model.Locate(n), model.Excerpt(n)
		}
	})
}

func TestAnUndeclaredEncodingIsNamed(t *testing.T) {
	for head, wantNotes := range map[string]int{"": 1, "<meta charset=shift_jis>": 0} {
		page, err := snapshots.Parse("f.html", []byte(head+"<p>\x92\x8d\x95\xb6"))
		if err != nil || len(page.Notes()) != wantNotes {
			t.Errorf("with the head %q: %v, %q", head, err, page.Notes())
		}
	}
}

func TestArchivedSheetsKeepTheirImportsAndEncodings(t *testing.T) {
	part := func(kind, address, body string) string {
		return "--b\r\nContent-Type: " + kind + "\r\nContent-Location: " + address + "\r\n\r\n" + body + "\r\n"
	}
	archive := "MIME-Version: 1.0\r\nContent-Type: multipart/related; boundary=b\r\n\r\n" +
		part("text/html", "http://shop.test/ru/", "<!doctype html><meta charset=koi8-r><link rel=stylesheet href=cid:inline>"+
			"<a id=imported></a><a id=declared class=&#1078;></a><a id=inherited class=&#1103;></a><a id=shown></a>") +
		part("text/css", "cid:inline", "@import 'css/more.css'; .\xd1 { display: none }") +
		part("text/css", "http://shop.test/ru/css/more.css", "@charset \"windows-1251\"; #imported, .\xe6 { display: none }") + "--b--"
	page, err := snapshots.Parse("f.mhtml", []byte(archive))
	if err != nil {
		t.Fatal(err)
	}
	if got := hiddenIDs(page); got != "imported declared inherited" || len(page.Notes()) > 0 {
		t.Errorf("hidden are %q, with the notes %q", got, page.Notes())
	}
}

func TestXHTMLIsReadAsXML(t *testing.T) {
	const text = `<?xml version="1.0" encoding="UTF-8"?>
<html xmlns="http://www.w3.org/1999/xhtml" xmlns:f="urn:forms"><head><script src="a.js"/><style>f\:Card, Card a { display: none }</style></head>
<body><p/><f:Card myId="1"><a id="inside">&nbsp;</a></f:Card><a id="after"/><plain xmlns=""/></body></html>`
	page, err := snapshots.Parse("f.xhtml", []byte(text))
	if err != nil {
		t.Fatal(err)
	}
	for query, want := range map[string]int{
		"p:empty + Card[myId]": 1, "card, P, [myid]": 0,
		"//a": 0, "//plain": 1, "//*[namespace-uri() = 'urn:forms'][@myId]": 1,
	} {
		s := schema.Strategy{Type: schema.CSS, Query: query}
		if strings.HasPrefix(query, "//") {
			s.Type = schema.XPath
		}
		if found, err := resolve.Find(page, nil, &s); len(found) != want {
			t.Errorf("%s matches %d elements: %v", query, len(found), err)
		}
	}
	if _, line, column := byID(t, page, "inside").Position(); line != 3 || column != 28 || hiddenIDs(page) != "inside" {
		t.Errorf("the link is at %d:%d, and hidden are %q", line, column, hiddenIDs(page))
	}
	page, err = snapshots.Parse("f.xhtml", []byte("<html>\n<br></html>"))
	if err != nil || len(page.Notes()) != 1 || !strings.Contains(page.Notes()[0], "line 2") {
		t.Errorf("broken XML gives %v, %q", err, page.Notes())
	}
}
