package report

import (
	"bufio"
	"bytes"
	"crypto/sha256"
	_ "embed" // for the page's template, style and script
	"encoding/base64"
	"encoding/json"
	"fmt"
	"html/template"
	"strings"

	"github.com/dgx-lint/dgx-lint/internal/base/words"
)

var (
	//go:embed html/report.html
	htmlTemplate string
	//go:embed html/report.css
	htmlStyle string
	//go:embed html/report.js
	htmlScript string
)

// htmlDocument is the frame of the report. Its script draws the rest from Data, a screenful at a time.
type htmlDocument struct {
	*Report
	Sentence, Version string
	// Policy lets nothing load or run but the page's own style and script.
	Policy       string
	Style        template.CSS
	Script, Data template.JS
}

func writeHTML(w *bufio.Writer, r *Report, o settings) error {
	page, err := template.New("report").Funcs(template.FuncMap{"plain": words.Printable, "count": words.Count}).Parse(htmlTemplate)
	if err != nil {
		return err
	}
	// Marshal escapes "<", so no text can end the script element.
	data, err := json.Marshal(htmlDataOf(r))
	if err != nil {
		return err
	}
	var markup bytes.Buffer
	err = page.Execute(&markup, htmlDocument{
		Report:   r,
		Sentence: sentence(r),
		Version:  o.Version,
		Policy:   fmt.Sprintf("default-src 'none'; style-src %s; script-src %s", policyHash(htmlStyle), policyHash(htmlScript)),
		Style:    template.CSS(htmlStyle),
		Script:   template.JS(htmlScript),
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
