package lsp

import (
	"bufio"
	"strings"
	"testing"
)

func TestHeadersAreReadInAnyCase(t *testing.T) {
	stream := bufio.NewReader(strings.NewReader("content-length: 1\r\n\r\n1" + "Content-Type: application/json\r\nCONTENT-LENGTH:2\r\n\r\n22" + "Length: 1\r\n\r\n3"))
	for _, want := range []int{1, 22} {
		var got int
		if err := (codec{}).ReadObject(stream, &got); err != nil || got != want {
			t.Errorf("got %d, %v; want %d", got, err, want)
		}
	}
	if err := (codec{}).ReadObject(stream, new(0)); err == nil || !strings.Contains(err.Error(), "Content-Length") {
		t.Errorf("got %v", err)
	}
}
