package mhtml_test

import (
	"strings"
	"testing"

	"github.com/dgx-lint/dgx-lint/internal/web/mhtml"
)

const archive = `From: <Saved by a test>
MIME-Version: 1.0
Content-Type: multipart/related;
	type="text/html"; start="<top@test>";
	boundary="cut"

--cut
Content-Type: text/html
Content-ID: <frame@test>

<p>frame
--cut
Content-Type: text/html; charset=windows-1252
Content-ID: <top@test>
Content-Transfer-Encoding: quoted-printable
Content-Location: https://shop.test/cart

<p class=3D"a">lo=
ng
--cut
Content-Type: text/css
Content-Transfer-Encoding: base64
Content-Location: https://shop.test/my%20site.css

cHt9
--cut--
`

func TestParse(t *testing.T) {
	for _, text := range []string{archive, "\ufeff" + strings.ReplaceAll(archive, "\n", "\r\n")} {
		a, err := mhtml.Parse([]byte(text))
		if err != nil || !mhtml.Is([]byte(text)) {
			t.Fatal(err)
		}
		if r := a.Root; string(r.Data) != `<p class="a">long` || r.Address != "https://shop.test/cart" || r.Charset != "windows-1252" {
			t.Errorf("the root is %+v", r)
		}
		for address, want := range map[string]string{"cid:frame@test": "<p>frame", "https://shop.test/my site.css#x": "p{}"} {
			if part := a.Lookup(address); part == nil || string(part.Data) != want {
				t.Errorf("%s is %+v", address, part)
			}
		}
	}
}

func TestDamage(t *testing.T) {
	cut, _, _ := strings.Cut(archive, "ng\n--cut")
	if a, err := mhtml.Parse([]byte(cut + "n")); err != nil || !strings.HasPrefix(string(a.Root.Data), `<p class="a">lo`) {
		t.Errorf("an archive that is cut short gives %+v, %v", a, err)
	}
	for text, want := range map[string]string{
		archive[:60]: "headers are damaged",
		strings.ReplaceAll(archive, "Type: text/html", "Type: text/plain"): "no HTML page",
		strings.Replace(archive, "cHt9", "c!t9", 1):                        `"text/css" part`,
	} {
		if _, err := mhtml.Parse([]byte(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestHTMLIsNoArchive(t *testing.T) {
	if mhtml.Is([]byte("<pre>\n" + archive)) {
		t.Error("a page that quotes an archive is taken for one")
	}
}

func FuzzParse(f *testing.F) {
	f.Add([]byte(archive))
	f.Add([]byte("MIME-Version: 1.0\nContent-Type: text/html\n\n<p>"))
	f.Fuzz(func(t *testing.T, data []byte) {
		mhtml.Is(data)
		if a, err := mhtml.Parse(data); err == nil && (!a.Root.IsHTML() || len(a.Root.Data) > len(data)) {
			t.Fatalf("the root is %+v", a.Root)
		}
	})
}
