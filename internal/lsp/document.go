package lsp

import (
	"net/url"
	"path/filepath"
	"runtime"
	"strings"

	"github.com/dgx-lint/dgx-lint/internal/base/source"
	"github.com/dgx-lint/dgx-lint/internal/project/config"
	"github.com/dgx-lint/dgx-lint/rules"
)

// document is a buffer that is open in the editor.
type document struct {
	uri     string
	version int
	text    *source.File
	// recognized stays set once the buffer has been seen to be ours, whatever is typed next.
	recognized bool
	// checked is nil when a check is due.
	checked *checked
}

func openDocument(uri string, version int, text string) *document {
	return &document{uri: uri, version: version, text: source.Decode(pathOf(uri), []byte(text))}
}

func (d *document) change(p *params) {
	for _, change := range p.ContentChanges {
		if change.Range == nil {
			d.text = source.Decode(d.text.Name, []byte(change.Text))
			continue
		}
		start := d.offset(change.Range.Start)
		d.text = d.text.WithText(d.text.Text[:start] + change.Text + d.text.Text[max(start, d.offset(change.Range.End)):])
	}
	d.version, d.checked = p.TextDocument.Version, nil
}

func (d *document) offset(p position) int { return d.text.Offset16(p.Line+1, p.Character+1) }

// locate returns a place in this document or in another file.
func (d *document) locate(file string, r textRange) location {
	if file == d.text.Name {
		return location{d.uri, r}
	}
	return location{uriOf(file), r}
}

func rangeOfSpan(file *source.File, span source.Span) textRange {
	start, end := file.Position(span.Start), file.Position(span.End)
	return textRange{position{start.Line - 1, start.Column16 - 1}, position{end.Line - 1, end.Column16 - 1}}
}

func rangeOf(r rules.Range) textRange {
	return textRange{position{r.Start.Line - 1, r.Start.Column16 - 1}, position{r.End.Line - 1, r.End.Column16 - 1}}
}

func pathOf(uri string) string {
	address, err := url.Parse(uri)
	if err != nil || address.Scheme != "file" {
		return "untitled.json"
	}
	path := address.Path
	switch {
	case address.Host != "" && address.Host != "localhost":
		path = "//" + address.Host + path
	case runtime.GOOS == "windows":
		path = strings.TrimPrefix(path, "/")
	}
	path = filepath.FromSlash(path)
	if config.Within(".", path) {
		return config.FromWorkingDir(path)
	}
	return path
}

func uriOf(path string) string {
	return (&url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(config.Absolute(path)), "/")}).String()
}
