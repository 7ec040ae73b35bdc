package trace

import (
	"slices"
	"strings"
	"unicode"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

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
	Content     struct {
		MimeType string `json:"mimeType"`
		File     string `json:"_file"`
		SHA1     string `json:"_sha1"`
	} `json:"content"`
}

func (r *reader) secretsOfCookies(cookies []namedValue) {
	for _, cookie := range cookies {
		r.Secrets.AddNamed(cookie.Name, cookie.Value)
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

// secretsOfInput keeps what is typed into a field that the selector calls a password or the like.
func (r *reader) secretsOfInput(given parameters) {
	words := strings.FieldsFunc(given.Selector, func(c rune) bool { return !unicode.IsLetter(c) })
	if slices.ContainsFunc(words, secret.IsName) {
		r.Secrets.Add(given.Value, given.Text)
	}
}

// secretsOfField keeps the value of a password field, which a later page may show.
func secretsOfField(n *node, secrets *secret.Set) {
	if value := n.attr(valueAttribute); value != "" && (strings.EqualFold(n.attr("type"), "password") || secret.IsName(n.attr("name"))) {
		secrets.Add(value)
	}
}
