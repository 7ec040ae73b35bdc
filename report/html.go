package report

import (
	"bufio"
	"bytes"
	"cmp"
	"crypto/sha256"
	"embed" // for the page's template, style and script
	"encoding/base64"
	"encoding/json"
	"fmt"
	"html/template"
	"strings"

	"github.com/dgx-lint/dgx-lint/internal/base/words"
	"github.com/dgx-lint/dgx-lint/internal/evidence/grid"
)

var (
	//go:embed html/report.html
	htmlTemplate string
	//go:embed html/report.css
	htmlStyle string
	//go:embed html/*.js
	htmlModules embed.FS
)

// htmlDocument is the frame of the report. Its script draws the rest from Data, a screenful at a time.
type htmlDocument struct {
	*Report
	Sentence, Version string
	// Policy lets nothing load or run but the page's own style and script.
	Policy                 string
	Style                  template.CSS
	Script, Data, Pictures template.JS
}

// htmlScript makes one module of the script's files, each after those that it imports.
func htmlScript() string {
	var script strings.Builder
	for _, name := range []string{"parts", "filters", "findings", "keys", "picture", "stage", "pages", "report"} {
		text, _ := htmlModules.ReadFile("html/" + name + ".js") // It is embedded.
		for line := range strings.Lines(string(text)) {
			if !strings.HasPrefix(line, "import ") {
				script.WriteString(line)
			}
		}
	}
	return script.String()
}

// longestPlainData is in bytes. A browser unpacks more than that sooner than it parses it as HTML.
const longestPlainData = 1 << 20

// htmlPolicy is inherited by the frames of pictures. Their styles are set through the DOM, which it does not restrict.
const htmlPolicy = "default-src 'none'; base-uri 'none'; form-action 'none'; img-src data:; font-src data:; style-src %s; script-src %s"

func writeHTML(w *bufio.Writer, r *Report, o settings) error {
	page, err := template.New("report").Funcs(template.FuncMap{"plain": words.Printable, "count": words.Count}).Parse(htmlTemplate)
	if err != nil {
		return err
	}
	// Marshal escapes "<", so no text can end the script element.
	drawn, script := htmlDataOf(r), htmlScript()
	data, dataErr := json.Marshal(drawn)
	if len(data) > longestPlainData {
		data, dataErr = json.Marshal(grid.Pack(data))
	}
	pictures, picturesErr := json.Marshal(drawn.pictures)
	if err := cmp.Or(dataErr, picturesErr); err != nil {
		return err
	}
	var markup bytes.Buffer
	err = page.Execute(&markup, htmlDocument{
		Report:   r,
		Sentence: sentence(r),
		Version:  o.Version,
		Policy:   fmt.Sprintf(htmlPolicy, policyHash(htmlStyle), policyHash(script)),
		Style:    template.CSS(htmlStyle),
		Script:   template.JS(script),
		Pictures: template.JS(pictures),
		Data:     template.JS(words.InertJSON(string(data))),
	})
	if err != nil {
		return err
	}
	return words.WriteMarkup(w, &markup)
}

// policyHash hashes text as a browser has it, which is with LF even after a checkout with CRLF.
func policyHash(text string) string {
	sum := sha256.Sum256([]byte(strings.ReplaceAll(text, "\r\n", "\n")))
	return "'sha256-" + base64.StdEncoding.EncodeToString(sum[:]) + "'"
}
