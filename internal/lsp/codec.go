package lsp

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"net/textproto"
	"strconv"

	"github.com/sourcegraph/jsonrpc2"
)

// codec reads header names in any case, as the protocol asks and the library's codec does not.
type codec struct{ jsonrpc2.VSCodeObjectCodec }

func (codec) ReadObject(stream *bufio.Reader, message any) error {
	header, err := textproto.NewReader(stream).ReadMIMEHeader()
	if err != nil {
		return err
	}
	length, err := strconv.ParseUint(header.Get("Content-Length"), 10, 31)
	if err != nil {
		return fmt.Errorf("a message has no valid Content-Length: %w", err)
	}
	body, err := io.ReadAll(io.LimitReader(stream, int64(length)))
	if err != nil {
		return err
	}
	return json.Unmarshal(body, message)
}
