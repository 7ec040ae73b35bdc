package snapshots

import (
	"net/url"
	"unicode/utf8"

	lru "github.com/hashicorp/golang-lru/v2"

	"github.com/dgx-lint/dgx-lint/internal/web/htmlparse"
)

const (
	// sharedSheetSize is the size from which the pages that link to a sheet share one copy of its text.
	sharedSheetSize = 64 << 10
	keptSheets      = 16
)

var sharedSheets, _ = lru.New[linkedFile, string](keptSheets)

func (p savedPage) readStyleSheet(address string) (string, error) {
	files, isOnDisk := p.resources.(*folder)
	parsed, err := url.Parse(address)
	if !isOnDisk || err != nil || parsed.Scheme != "file" {
		data, _, err := fetch(p.resources, address)
		return htmlparse.DecodeSheet(data, p.data), err
	}
	file, _, err := files.find(parsed)
	if err != nil {
		return "", err
	}
	if text, ok := sharedSheets.Get(file); ok {
		return text, nil
	}
	data, err := file.read()
	text := htmlparse.DecodeSheet(data, p.data)
	// What other bytes mean depends on the page.
	if len(data) >= sharedSheetSize && utf8.Valid(data) {
		sharedSheets.Add(file, text)
	}
	return text, err
}
