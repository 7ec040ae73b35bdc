package trace

import (
	"cmp"
	"io"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"golang.org/x/net/html"

	"github.com/dgx-lint/dgx-lint/internal/web/dom"
	"github.com/dgx-lint/dgx-lint/internal/web/secret"
)

type namedValue struct {
	Name  string `json:"name"`
	Value string `json:"value"`
}

// message is a request or a response.
type message struct {
	URL         string       `json:"url"`
	Status      int          `json:"status"`
	RedirectURL string       `json:"redirectURL"`
	Cookies     []namedValue `json:"cookies"`
	Headers     []namedValue `json:"headers"`
	Content     payload      `json:"content"`
	PostData    payload      `json:"postData"`
}

type payload struct {
	MimeType string `json:"mimeType"`
	Text     string `json:"text"`
	File     string `json:"_file"`
	SHA1     string `json:"_sha1"`
}

func (r *reader) secretsOfCookies(cookies []namedValue) {
	for _, cookie := range cookies {
		r.Secrets.AddNamed(cookie.Name, cookie.Value)
		if strings.HasPrefix(cookie.Value, "{") {
			r.Secrets.AddFromJSON(strings.NewReader(cookie.Value))
		}
	}
}

func (r *reader) secretsOfHeaders(headers []namedValue) {
	for _, header := range headers {
		if secret.IsName(header.Name) && !strings.HasSuffix(strings.ToLower(header.Name), "cookie") && !strings.HasPrefix(strings.ToLower(header.Name), "access-control-") {
			// The last word is the credential in "Bearer abc".
			r.Secrets.Add(header.Value, header.Value[strings.LastIndexByte(header.Value, ' ')+1:])
		}
	}
}

// secretsOfOptions reads the options of a context, or of a call that changes them.
func (r *reader) secretsOfOptions(text jsontext.Value) {
	var options struct {
		Credentials struct {
			Password string `json:"password"`
		} `json:"httpCredentials"`
		ExtraHeaders []namedValue `json:"extraHTTPHeaders"`
		Headers      []namedValue `json:"headers"`
		Cookies      []namedValue `json:"cookies"`
		State        struct {
			Cookies []namedValue `json:"cookies"`
			Origins []struct {
				Storage []namedValue `json:"localStorage"`
			} `json:"origins"`
		} `json:"storageState"`
	}
	_ = json.Unmarshal(text, &options, r.options) // What was read before a field of another shape still counts.
	r.Secrets.Add(options.Credentials.Password)
	r.secretsOfHeaders(slices.Concat(options.ExtraHeaders, options.Headers))
	r.secretsOfCookies(slices.Concat(options.Cookies, options.State.Cookies))
	for _, origin := range options.State.Origins {
		r.secretsOfCookies(origin.Storage)
	}
}

// secretsOfInput notes what a call types, and keeps it if the selector names a secret.
func (r *reader) secretsOfInput(e *event) {
	if !slices.Contains([]string{"fill", "type", "keyboardType", "keyboardInsertText"}, e.Method) {
		return
	}
	var given parameters
	_ = json.Unmarshal(e.Params, &given, r.options) // What cannot be read has no text.
	text := cmp.Or(given.Value, given.Text)
	r.typed = append(r.typed, typing{text: text, step: cmp.Or(e.StepID, e.CallID)})
	if slices.ContainsFunc(strings.Split(given.Selector, `"`), secret.IsCaption) {
		r.Secrets.Add(text)
	}
}

// secretsOfMessage reads a request or a response.
func (r *reader) secretsOfMessage(m *message) {
	r.secretsOfCookies(m.Cookies)
	r.secretsOfHeaders(m.Headers)
	for _, b := range []payload{m.Content, m.PostData} {
		if strings.Contains(b.MimeType, "json") {
			r.Secrets.AddFromJSON(strings.NewReader(cmp.Or(b.Text, r.readEntry(resourceFile(b.File, b.SHA1)))))
		}
	}
}

// readEntry returns the start of a file of the trace, or "" if it is missing or has been read before.
func (r *reader) readEntry(name string) string {
	const longest = 2 << 20
	if r.searched[name] {
		return ""
	}
	r.searched[name] = true
	file, err := r.files.Open(name)
	if err != nil {
		return ""
	}
	defer file.Close()
	data, _ := io.ReadAll(io.LimitReader(file, longest)) // What was read still counts.
	return string(data)
}

// secretsOfDocument keeps what one state of a frame gives away, since another may show it with nothing to tell it by.
func (r *reader) secretsOfDocument(d document) {
	r.Secrets.AddFromAddress(d.url)
	if d.root.isSearched || d.root.isTooLarge() {
		return
	}
	d.root = d.root.news()
	b := &builder{moment: &Moment{}, adopted: map[*html.Node][]string{}, entered: map[*document]bool{}, slab: make([]html.Node, d.root.nodes)}
	r.Secrets.AddFromPage(dom.Build(b.document(&d)))
}

// news returns a node without the large parts that have been searched before. The small ones stay, since they may be labels.
func (n *node) news() *node {
	const small = 40
	if n.isSearched {
		return either(n.nodes <= small && n.name != "STYLE", n, nil)
	}
	n.isSearched = true
	copied := &node{name: n.name, text: n.text, attrs: n.attrs, extent: extent{nodes: 1}}
	for _, child := range n.children {
		if kept := child.news(); kept != nil {
			copied.children = append(copied.children, kept)
			copied.add(kept.extent)
		}
	}
	return copied
}
