package htmlparse

import (
	"bytes"
	"strings"
	"unicode/utf8"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
	"golang.org/x/net/html/charset"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"

	"github.com/dgx-lint/dgx-lint/internal/base/ascii"
	"github.com/dgx-lint/dgx-lint/internal/web/dom"
)

// Decode returns the text of a saved page. A byte order mark decides first.
// Then valid UTF-8 is UTF-8 whatever the page declares, since tools that save a
// DOM write UTF-8 and keep the old <meta>. Then the declaration.
func Decode(data []byte) string { return decodeAs(encodingOf(data, declaredCharset), data) }

// IsUndeclared reports whether Decode has nothing to go by, and so reads a page as windows-1252.
func IsUndeclared(data []byte) bool { return encodingOf(data, declaredCharset) == nil }

// DecodeSheet is Decode for a style sheet. One without @charset is in the encoding of the page that links to it.
func DecodeSheet(data, page []byte) string {
	return decodeAs(encodingOf(data, func([]byte) string {
		if rest, ok := bytes.CutPrefix(data, []byte(`@charset "`)); ok {
			label, _, _ := bytes.Cut(rest, []byte(`"`))
			return string(label)
		}
		return declaredCharset(page)
	}), data)
}

// encodingOf returns nil for bytes that are not Unicode and declare nothing.
func encodingOf(data []byte, declaration func([]byte) string) encoding.Encoding {
	if bytes.HasPrefix(data, []byte("\ufeff")) {
		return unicode.UTF8BOM
	}
	if wide := utf16Of(data); wide != nil {
		return wide
	}
	valid := utf8.Valid(data)
	if valid && bytes.IndexByte(data, '\x1b') < 0 {
		return encoding.Nop
	}
	declared, name := charset.Lookup(declaration(data))
	switch {
	case valid && name != "iso-2022-jp":
		return encoding.Nop
	case strings.HasPrefix(name, "utf-"): // a readable declaration of UTF-16 is untrue
		return unicode.UTF8
	}
	return declared
}

func decodeAs(e encoding.Encoding, data []byte) string {
	switch e {
	case encoding.Nop:
		return string(data)
	case nil:
		e = charmap.Windows1252
	}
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
		if token.Type == html.CommentToken && strings.HasPrefix(token.Data, "?xml") {
			if label := labelAfter("encoding", token.Data); label != "" {
				return label
			}
		}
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
	return labelAfter("charset", content)
}

// labelAfter returns the x of word="x" in a text.
func labelAfter(word, text string) string {
	_, label, _ := strings.Cut(ascii.Lower(text), word)
	label = strings.TrimLeft(label, ascii.Space+`="'`)
	if end := strings.IndexAny(label, ascii.Space+`;"'`); end >= 0 {
		return label[:end]
	}
	return label
}
