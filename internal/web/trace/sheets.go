package trace

import (
	"cmp"
	"errors"
	"io/fs"
	"strings"

	"github.com/dgx-lint/dgx-lint/internal/base/source"
)

// sheetTable has the style sheets that the run's pages loaded.
type sheetTable struct {
	files fs.FS
	// versions has the responses for each address.
	versions map[string][]response
	texts    map[string]*string
	// damage is the error of a sheet that could not be unpacked.
	damage error
}

type response struct {
	time float64
	// text is nil for a redirect.
	text     *string
	redirect string
}

var (
	sheetLimit   = source.Limit{Megabytes: 64, Of: "a style sheet"}
	errNotTraced = errors.New("the trace does not hold it")
)

func newSheetTable(files fs.FS) *sheetTable {
	return &sheetTable{files: files, versions: map[string][]response{}, texts: map[string]*string{}}
}

// resourceFile returns the entry that an event names: in full since format 9, and before by its hash.
func resourceFile(file, hash string) string {
	if file == "" && hash != "" {
		return "resources/" + hash
	}
	return file
}

func (r *reader) resource(e *snapshotEvent) {
	r.secretsOfMessage(&e.Request)
	r.secretsOfMessage(&e.Response)
	content := e.Response.Content
	answer := response{time: e.MonotonicTime, redirect: e.Response.RedirectURL}
	if strings.HasPrefix(content.MimeType, "text/css") && e.Response.Status/100 == 2 {
		answer.text = r.sheets.text(resourceFile(content.File, content.SHA1))
	}
	if answer.text != nil || answer.redirect != "" {
		r.sheets.versions[e.Request.URL] = append(r.sheets.versions[e.Request.URL], answer)
	}
}

// text returns nil for an entry that is missing.
func (t *sheetTable) text(name string) *string {
	text, known := t.texts[name]
	if known {
		return text
	}
	if file, err := t.files.Open(name); err == nil {
		defer file.Close()
		if data, err := sheetLimit.ReadAll(name, file); err == nil {
			text = &source.Decode(name, data).Text
		} else if _, isTooLarge := errors.AsType[*source.LimitError](err); !isTooLarge {
			t.damage = damagedEntry(name, err)
		}
	}
	t.texts[name] = text
	return text
}

// load returns the sheet that an address had at a time. A sheet that came only later is better than none.
func (t *sheetTable) load(address string, time float64) (string, error) {
	const mostRedirects = 20
	for range mostRedirects {
		address, _, _ = strings.Cut(address, "#")
		var last *response
		for i, version := range t.versions[address] {
			if last == nil || version.time <= time && version.time > last.time {
				last = &t.versions[address][i]
			}
		}
		if last == nil {
			break
		}
		if last.text != nil {
			return *last.text, nil
		}
		address = cmp.Or(last.redirect, address)
	}
	return "", errNotTraced
}
