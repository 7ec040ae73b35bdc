// Package mhtml reads the archive that browsers write for "Webpage, Single File".
package mhtml

import (
	"bufio"
	"bytes"
	"encoding/base64"
	"errors"
	"fmt"
	"io"
	"mime"
	"mime/multipart"
	"mime/quotedprintable"
	"net/textproto"
	"net/url"
	"strings"

	"github.com/dgx-lint/dgx-lint/internal/base/ascii"
)

// Archive is a page with the files that it links to.
type Archive struct {
	Root *Part

	byAddress map[string]*Part
}

// Part is one file of an archive.
type Part struct {
	Address string
	// MediaType is in lower case; Charset is empty unless the part states one.
	MediaType, Charset string
	Data               []byte
}

// Is reports whether data starts with the headers of an archive.
func Is(data []byte) bool {
	head := ascii.Lower(string(trimStart(data[:min(len(data), 16<<10)])))
	name, _, _ := strings.Cut(head, ":")
	headers, _, _ := strings.Cut(strings.ReplaceAll(head, "\r", ""), "\n\n")
	return !strings.ContainsAny(name, "< \n") && strings.Contains("\n"+headers, "\nmime-version:") &&
		strings.Contains("\n"+headers, "\ncontent-type:")
}

func trimStart(data []byte) []byte {
	return bytes.TrimLeft(bytes.TrimPrefix(data, []byte("\ufeff")), ascii.Space)
}

// Parse reads an archive. Of one that was cut short, it gives what is there.
func Parse(data []byte) (*Archive, error) {
	body := bufio.NewReader(bytes.NewReader(trimStart(data)))
	header, err := textproto.NewReader(body).ReadMIMEHeader()
	if err != nil {
		return nil, errors.New("the MHTML file's headers are damaged or cut short")
	}
	a := &Archive{byAddress: map[string]*Part{}}
	mediaType, parameters, _ := mime.ParseMediaType(header.Get("Content-Type"))
	if strings.HasPrefix(mediaType, "multipart/") {
		err = a.addAll(multipart.NewReader(body, parameters["boundary"]))
	} else {
		err = a.add(header, body)
	}
	if err != nil {
		return nil, err
	}
	if start := a.Lookup(contentID(parameters["start"])); start != nil && start.IsHTML() {
		a.Root = start
	}
	if a.Root == nil {
		return nil, errors.New("the MHTML file holds no HTML page")
	}
	return a, nil
}

func (a *Archive) addAll(parts *multipart.Reader) error {
	for {
		part, err := parts.NextRawPart()
		if err != nil {
			return nil //nolint:nilerr // the end, or damage past which nothing can be read; a missing sheet gets a note
		}
		if err := a.add(part.Header, part); err != nil {
			return err
		}
	}
}

func (a *Archive) add(header textproto.MIMEHeader, body io.Reader) error {
	mediaType, parameters, _ := mime.ParseMediaType(header.Get("Content-Type"))
	if kind, _, _ := strings.Cut(mediaType, "/"); kind == "image" || kind == "font" || kind == "video" || kind == "audio" {
		return nil // They are most of an archive, and change no answer.
	}
	switch ascii.Lower(header.Get("Content-Transfer-Encoding")) {
	case "quoted-printable":
		body = quotedprintable.NewReader(body)
	case "base64":
		body = base64.NewDecoder(base64.StdEncoding, body)
	}
	part := &Part{Address: header.Get("Content-Location"), MediaType: mediaType, Charset: parameters["charset"]}
	var err error
	if part.Data, err = io.ReadAll(body); err != nil && !errors.Is(err, io.ErrUnexpectedEOF) {
		return fmt.Errorf("a %.40q part of the MHTML file is damaged: %w", mediaType, err)
	}
	for _, address := range [...]string{part.Address, contentID(header.Get("Content-Id"))} {
		if key := normalize(address); key != "" && a.byAddress[key] == nil {
			a.byAddress[key] = part
		}
	}
	if a.Root == nil && part.IsHTML() {
		a.Root = part
	}
	return nil
}

// IsHTML reports whether the part is a document.
func (p *Part) IsHTML() bool {
	return p.MediaType == "text/html" || p.MediaType == "application/xhtml+xml"
}

// Lookup returns the part at an absolute or cid: address, or nil.
func (a *Archive) Lookup(address string) *Part { return a.byAddress[normalize(address)] }

func contentID(id string) string {
	if id == "" {
		return ""
	}
	return "cid:" + strings.Trim(id, "<>")
}

// normalize makes the spellings of one address equal.
func normalize(address string) string {
	address, _, _ = strings.Cut(address, "#")
	if plain, err := url.PathUnescape(address); err == nil {
		return plain
	}
	return address
}
