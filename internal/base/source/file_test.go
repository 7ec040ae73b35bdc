package source

import (
	"bytes"
	"strings"
	"testing"
)

func TestEncodingsRoundTrip(t *testing.T) {
	for _, data := range []string{
		"[é😀", "\xEF\xBB\xBF[é😀",
		"\xFF\xFE[\x00\xE9\x00\x3D\xD8\x00\xDE", "[\x00\xE9\x00\x3D\xD8\x00\xDE",
		"\xFE\xFF\x00[\x00\xE9\xD8\x3D\xDE\x00", "\x00[\x00\xE9\xD8\x3D\xDE\x00",
	} {
		if f := Decode("f", []byte(data)); f.Text != "[é😀" || !bytes.Equal(f.WithText(f.Text).Bytes(), []byte(data)) {
			t.Errorf("%q is read as %q and written as %q", data, f.Text, f.Bytes())
		}
	}
}

func TestPositions(t *testing.T) {
	f := Decode("f", []byte("a\r\nb\rc\n"+strings.Repeat("😀é", 200)+"x"))
	for letter, want := range map[string]Position{"a": {1, 1, 1}, "b": {2, 1, 1}, "c": {3, 1, 1}, "x": {4, 401, 601}} {
		offset := strings.Index(f.Text, letter)
		if got := f.Position(offset); got != want {
			t.Errorf("%s is at %v, want %v", letter, got, want)
		}
		if got := f.Offset16(want.Line, want.Column16); got != offset {
			t.Errorf("%v is offset %d, want %d", want, got, offset)
		}
	}
	if f.LineEnd() != "\r\n" {
		t.Errorf("the line end is %q", f.LineEnd())
	}
}
