package htmlparse_test

import (
	"errors"
	"strings"
	"testing"

	"golang.org/x/net/html"
	"golang.org/x/text/encoding/htmlindex"

	"github.com/dgx-lint/dgx-lint/internal/testkit/domtest"
	"github.com/dgx-lint/dgx-lint/internal/web/dom"
	"github.com/dgx-lint/dgx-lint/internal/web/htmlparse"
)

func TestRepairs(t *testing.T) {
	const body = "/html[1]/body[1]"
	for markup, want := range map[string]string{
		`<template><b id=x></b></template><i id=x></i>`:                                                       body + "/i[1]",
		`<div><template shadowrootmode=OPEN><b id=x></b></template></div>`:                                    body + "/div[1]/#shadow-root/b[1]",
		`<a-b><template shadowrootmode=open><p><template shadowrootmode=closed><b id=x>`:                      body + "/a-b[1]/#shadow-root/p[1]/#shadow-root/b[1]",
		`<div><template shadowrootmode=open></template><template id=x shadowrootmode=open></template></div>`:  body + "/div[1]/template[1]",
		`<button><template id=x shadowrootmode=open></template></button>`:                                     body + "/button[1]/template[1]",
		`<svg><foreignObject><template><p id=x></template></foreignObject></svg><p id=x>`:                     body + "/p[1]",
		`<svg><foreignObject><p><template shadowrootmode=open><b id=x></b></template></p></foreignObject>`:    body + "/svg[1]/foreignObject[1]/p[1]/#shadow-root/b[1]",
		`<select><button><selectedcontent></selectedcontent></button><option disabled>a<option><b id=x>b</b>`: body + "/select[1]/button[1]/selectedcontent[1]/b[1]",
		"\ufeff<title id=x>t</title>": "/html[1]/head[1]/title[1]",
	} {
		if got := domtest.ByID(t, domtest.Parse(t, markup), "x").Path(); got != want {
			t.Errorf("%s: got %s, want %s", markup, got, want)
		}
	}
}

func TestTextAroundAShadowRootIsOneNode(t *testing.T) {
	host := domtest.ByID(t, domtest.Parse(t, `<p id=x>a<template shadowrootmode=open></template>b</p>`), "x")
	if host.FirstChild != host.LastChild || host.FirstChild.Data() != "ab" {
		t.Errorf("the host starts with %q", host.FirstChild.Data())
	}
}

func TestQuirksMode(t *testing.T) {
	for doctype, want := range map[string]bool{
		``:                          true,
		`<!DOCTYPE html>`:           false,
		`<!-- a --><!doctype HTML>`: false,
		`text<!doctype html>`:       true,
		`<!doctype svg>`:            true,
		`<!DOCTYPE HTML PUBLIC "-//W3C//DTD HTML 4.01 Transitional//EN">`:             true,
		`<!DOCTYPE HTML PUBLIC "-//W3C//DTD HTML 4.01 Transitional//EN" "loose.dtd">`: false,
	} {
		if got := domtest.Parse(t, doctype+"<p>").Top().Quirks; got != want {
			t.Errorf("%q: quirks is %v", doctype, got)
		}
	}
}

func TestDepthLimit(t *testing.T) {
	if _, err := htmlparse.Parse(strings.Repeat("<div>", 600)); !errors.Is(err, htmlparse.ErrTooDeep) {
		t.Errorf("got %v", err)
	}
	domtest.Parse(t, strings.Repeat("<div>", 500))
}

func TestOffsetsPointAtStartTags(t *testing.T) {
	const markup = `<script>if(a<b)"<i>"</script><!--<u--><table><tr><td title="<b>">é<p>one<br/></table>` +
		`<x-y><template shadowrootmode=open><svg><path/></svg></template></x-y>`
	src, err := htmlparse.Parse(markup)
	if err != nil {
		t.Fatal(err)
	}
	offsets := htmlparse.Offsets(markup, src)
	src.Walk(func(n *html.Node) {
		offset, ok := offsets[n]
		if implied := !strings.Contains(markup, "<"+n.Data); ok == implied || ok && !strings.HasPrefix(markup[offset:], "<"+n.Data) {
			t.Errorf("%s is at %d (%v)", n.Data, offset, ok)
		}
	})
}

func TestDecode(t *testing.T) {
	for _, c := range []struct{ encoding, text string }{
		{"windows-1252", "Größe wählen: café, it’s 5 €"},
		{"windows-1252", "Sélectionnez l'été"},
		{"shift_jis", "ご注文の内容を確認してください。"},
		{"euc-jp", "ご注文の内容を確認してください。"},
		{"gbk", "请确认您的订单内容，然后提交。"},
		{"big5", "請確認您的訂單內容，然後提交。"},
		{"euc-kr", "주문 내용을 확인해 주세요"},
		{"windows-1251", "Проверьте ваш заказ и нажмите кнопку"},
		{"utf-16le", "注文 é"},
		{"utf-16be", "注文 é"},
		{"utf-8", "注文 é"},
	} {
		encoding, err := htmlindex.Get(c.encoding)
		if err != nil {
			t.Fatal(err)
		}
		for _, head := range []string{`<?xml version="1.0" encoding="` + c.encoding + `"?>`, `<meta charset="` + c.encoding + `">`,
			`<!--` + strings.Repeat(" ", 2000) + `--><meta content="text/html; charset=` + c.encoding + `" http-equiv=Content-Type>`} {
			want := "<!doctype html>" + head + "<p>" + c.text + "</p>"
			data, err := encoding.NewEncoder().Bytes([]byte(want))
			if got := htmlparse.Decode(data); err != nil || got != want {
				t.Errorf("%s with a head of %d bytes: got %q, %v", c.encoding, len(head), got[len(head):], err)
			}
		}
	}
}

func TestDecodePrefersUTF8(t *testing.T) {
	for data, want := range map[string]string{
		"<meta charset=shift_jis>注文": "<meta charset=shift_jis>注文",
		"<p>caf\xe9":                 "<p>café",
		"\xef\xbb\xbf<p>":            "<p>",
	} {
		if got := htmlparse.Decode([]byte(data)); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add([]byte(`<svg><title><template shadowrootmode=open><select><selectedcontent><option>a</template>`))
	f.Add([]byte("<!doctype a public 'b'><meta charset=gbk>\xb0\xa1<p><template shadowrootmode=open><slot>"))
	f.Fuzz(func(t *testing.T, data []byte) {
		text := htmlparse.Decode(data)
		src, err := htmlparse.Parse(text)
		if err != nil {
			return
		}
		for _, offset := range htmlparse.Offsets(text, src) {
			if text[offset] != '<' && !strings.Contains(text, "dgx-at") {
				t.Errorf("offset %d is not at a tag", offset)
			}
		}
		dom.Build(src)
	})
}
