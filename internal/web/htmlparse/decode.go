package htmlparse

import (
	"bytes"
	"strings"
	"unicode/utf8"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
	"golang.org/x/net/html/charset"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"

	"github.com/dgx-lint/dgx-lint/internal/base/ascii"
	"github.com/dgx-lint/dgx-lint/internal/web/dom"
)

// Decode returns the text of a saved page. A byte order mark decides first.
// Then valid UTF-8 is UTF-8 whatever the page declares, since tools that save a
// DOM write UTF-8 and keep the old <meta>. Then the declaration, then a guess.
func Decode(data []byte) string {
	if rest, ok := bytes.CutPrefix(data, []byte("\ufeff")); ok {
		return decodeAs(unicode.UTF8, rest)
	}
	if wide := utf16Of(data); wide != nil {
		return decodeAs(wide, data)
	}
	valid := utf8.Valid(data)
	if valid && bytes.IndexByte(data, '\x1b') < 0 {
		return string(data)
	}
	declared, name := charset.Lookup(declaredCharset(data))
	switch {
	case valid && name != "iso-2022-jp":
		return string(data)
	case strings.HasPrefix(name, "utf-"): // a readable declaration of UTF-16 is untrue
		return decodeAs(unicode.UTF8, data)
	case declared != nil:
		return decodeAs(declared, data)
	}
	return decodeAs(guessEncoding(data), data)
}

func decodeAs(e encoding.Encoding, data []byte) string {
	text, err := e.NewDecoder().Bytes(data)
	if err != nil {
		return strings.ToValidUTF8(string(data), "\ufffd")
	}
	return string(text)
}

// utf16Of knows UTF-16 by its byte order mark, or by the zero bytes of the markup that it starts with.
func utf16Of(data []byte) encoding.Encoding {
	if len(data) < 4 {
		return nil
	}
	switch {
	case data[0] == 0xff && data[1] == 0xfe, data[0] != 0 && data[1] == 0 && data[2] != 0 && data[3] == 0:
		return unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)
	case data[0] == 0xfe && data[1] == 0xff, data[0] == 0 && data[1] != 0 && data[2] == 0 && data[3] != 0:
		return unicode.UTF16(unicode.BigEndian, unicode.UseBOM)
	}
	return nil
}

// declaredCharset reads the whole head, as Chromium does, and not only the standard's 1,024 bytes.
func declaredCharset(data []byte) string {
	tokens := html.NewTokenizer(bytes.NewReader(data))
	read, inBody := 0, false
	for tokens.Next() != html.ErrorToken && (!inBody || read < 1024) {
		read += len(tokens.Raw())
		token := tokens.Token()
		inBody = inBody || token.DataAtom == atom.Body
		if token.DataAtom != atom.Meta {
			continue
		}
		label := metaCharset(&html.Node{Attr: token.Attr})
		if known, _ := charset.Lookup(label); known != nil {
			return label
		}
	}
	return ""
}

func metaCharset(meta *html.Node) string {
	if label, ok := dom.SourceAttr(meta, "charset"); ok {
		return label
	}
	if pragma, _ := dom.SourceAttr(meta, "http-equiv"); !ascii.EqualFold(pragma, "content-type") {
		return ""
	}
	content, _ := dom.SourceAttr(meta, "content")
	_, label, _ := strings.Cut(ascii.Lower(content), "charset")
	label = strings.TrimLeft(label, ascii.Space+`="'`)
	if end := strings.IndexAny(label, ascii.Space+`;"'`); end >= 0 {
		return label[:end]
	}
	return label
}
