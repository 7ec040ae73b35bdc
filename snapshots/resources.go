package snapshots

import (
	"encoding/base64"
	"errors"
	"net/url"
	"strconv"
	"strings"

	"github.com/dgx-lint/dgx-lint/internal/base/ascii"
)

// resources gives a page what it links to.
type resources interface {
	// read returns the content at an absolute address, and its name for positions.
	read(address *url.URL) (data []byte, name string, err error)
}

type noFiles struct{}

func (noFiles) read(*url.URL) ([]byte, string, error) {
	return nil, "", errors.New("the page was not loaded from a folder")
}

func fetch(from resources, address string) (data []byte, name string, err error) {
	if len(address) > len("data:") && ascii.EqualFold(address[:len("data:")], "data:") {
		data, err = decodeDataURL(address)
		return data, "", err
	}
	parsed, err := url.Parse(address)
	if err != nil {
		return nil, "", errors.New("its address is not valid")
	}
	return from.read(parsed)
}

func decodeDataURL(address string) ([]byte, error) {
	header, body, ok := strings.Cut(address, ",")
	if !ok {
		return nil, errors.New("its data: address has no comma")
	}
	body, _, _ = strings.Cut(body, "#")
	data := percentDecode(body)
	if !strings.HasSuffix(ascii.Lower(ascii.Trim(header)), ";base64") {
		return data, nil
	}
	return base64.RawStdEncoding.DecodeString(strings.TrimRight(strings.Join(ascii.Fields(string(data)), ""), "="))
}

// percentDecode keeps a stray %, as browsers do and package url does not.
func percentDecode(s string) []byte {
	out := make([]byte, 0, len(s))
	for i := 0; i < len(s); i++ {
		c := s[i]
		if c == '%' && i+2 < len(s) {
			if code, err := strconv.ParseUint(s[i+1:i+3], 16, 8); err == nil {
				c, i = byte(code), i+2
			}
		}
		out = append(out, c)
	}
	return out
}

// resolveAddress returns the absolute form of a link on the page at base.
func resolveAddress(base, link string) string {
	link = ascii.Trim(link)
	from, err := url.Parse(base)
	if err != nil {
		return link
	}
	target, err := url.Parse(link)
	if err != nil {
		if scheme, _, ok := strings.Cut(link, ":"); ok && !strings.Contains(scheme, "/") {
			return link
		}
		target = &url.URL{Path: link}
	}
	if target.IsAbs() {
		return link
	}
	return from.ResolveReference(target).String()
}

// displayAddress leaves out what may be a credential, and the body of a data: address.
func displayAddress(address string) string {
	address, _, _ = strings.Cut(address, "?")
	if strings.HasPrefix(address, "data:") {
		address, _, _ = strings.Cut(address, ",")
	}
	if parsed, err := url.Parse(address); err == nil && parsed.User != nil {
		parsed.User = nil
		address = parsed.String()
	}
	return strconv.Quote(address)
}
