package freeze

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/dgx-lint/dgx-lint/internal/base/ascii"
	"github.com/dgx-lint/dgx-lint/internal/web/dom"
	"github.com/dgx-lint/dgx-lint/internal/web/secret"
	"github.com/dgx-lint/dgx-lint/internal/web/traits"
)

func (c *cleaner) attribute(owner *dom.Node, a html.Attribute, redact bool) (value string, keep bool) {
	isContent := a.Key == "content" && owner.Atom == atom.Meta
	switch {
	case isHandler(a), owner.Name == "script" && a.Key != "id" && a.Key != "type":
		return "", false
	case a.Key == "nonce", a.Key == "srcdoc",
		secret.IsValue(owner, a), isContent && isPerRequest(owner),
		a.Key == "value" && c.Secrets.Has(a.Val) && (owner.Atom == atom.Input || dom.IsCustomName(owner.Name)):
		return "", true
	case redact && a.Val != "" && !isStructural(a.Key):
		return secret.Mask, true
	case !isProse(a.Key):
		a.Val = defuse(a.Val)
	}
	if secret.IsContent(a.Key) || a.Key == "style" {
		return secret.InAttribute(a.Key, c.mask(storable(a.Val))), true
	}
	return secret.InAttribute(a.Key, c.maskName(a.Key, storable(a.Val))), true
}

// maskName keeps the ids of records, which locators use. It numbers the ids that do hold a secret, so that references still tell them apart.
func (c *cleaner) maskName(attribute, value string) string {
	masked := c.maskButIDs(value)
	if masked == value || !isStructural(attribute) {
		return masked
	}
	names := ascii.Fields(value)
	for i, name := range names {
		if masked := c.maskButIDs(name); masked != name {
			c.numbers[name] = cmp.Or(c.numbers[name], len(c.numbers)+1)
			names[i] = fmt.Sprint(masked, "-", c.numbers[name])
		}
	}
	return c.maskButIDs(strings.Join(names, " "))
}

func isHandler(a html.Attribute) bool {
	event, ok := strings.CutPrefix(ascii.Lower(a.Key), "on")
	return ok && a.Val != "" && len(event) > 2 && !strings.Contains(event, "-") && event != "line" && event != "boarding"
}

// isPerRequest holds for the meta elements that carry a nonce, a cookie or a trace.
func isPerRequest(meta *dom.Node) bool {
	return slices.Contains([]string{"content-security-policy", "set-cookie"}, ascii.Lower(meta.Attr("http-equiv"))) ||
		slices.Contains([]string{"traceparent", "sentry-trace", "baggage", "request-id"}, meta.Attr("name"))
}

// isStructural holds for the attributes that selectors and styles lean on, and that carry no user's data.
func isStructural(name string) bool {
	switch name {
	case "id", "class", "style", "role", "type", "name", "for", "slot", "part", "hidden", "open", "disabled", "checked", "selected",
		"media", "rel", "aria-hidden", "aria-labelledby", "aria-describedby", "aria-owns", "aria-controls", "aria-expanded":
		return true
	}
	return traits.IsTestAttribute(name)
}

// isProse holds where "JavaScript: a guide" is a title and no script.
func isProse(name string) bool {
	return name == "title" || name == "alt" || name == "aria-label" || name == "placeholder" || name == "value"
}

// defuse empties an address that is a script or a file, or that is made up anew on each load.
func defuse(value string) string {
	if !strings.Contains(value, ":") {
		return value
	}
	// Browsers skip white space and control characters in a scheme.
	scheme := strings.Map(func(r rune) rune {
		if r <= ' ' {
			return -1
		}
		return unicode.ToLower(r)
	}, value[:min(len(value), 256)])
	switch {
	case scheme == "javascript:" || scheme == "javascript:;" || scheme == "javascript:void(0);":
		return value
	case strings.HasPrefix(scheme, "javascript:"):
		return "javascript:void(0)"
	case strings.HasPrefix(scheme, "data:text/html"), strings.HasPrefix(scheme, "data:text/javascript"):
		return "data:,"
	case strings.HasPrefix(scheme, "data:") && strings.Contains(scheme, ","):
		// A picture may be the QR code of a secret, and changes no answer.
		return value[:strings.IndexByte(value, ',')+1]
	case strings.HasPrefix(scheme, "blob:http"):
		return "blob:"
	}
	return value
}
