package htmlparse

import (
	"slices"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/dgx-lint/dgx-lint/internal/base/ascii"
)

// x/net/html drops the rest of a document at an HTML <template> inside SVG or
// MathML. Such a template is parsed as a marked <applet>, which bounds scopes
// and formatting in the same way, and gets its name back afterwards.
const (
	templateTag  = "template"
	disguiseMark = "dgx-template"
)

func parseWhole(text string) (*html.Node, error) {
	root, err := parseBare(text)
	if err != nil {
		return nil, err
	}
	if written := countTemplateTags(text); written == 0 || written <= countTemplates(root) {
		return root, nil
	}
	disguised, changed := disguiseForeignTemplates(text)
	if !changed {
		return root, nil
	}
	if root, err = parseBare(disguised); err != nil {
		return nil, err
	}
	for n := range root.Descendants() {
		if n.DataAtom == atom.Applet && len(n.Attr) > 0 && n.Attr[0].Key == disguiseMark {
			n.DataAtom, n.Data, n.Attr = atom.Template, templateTag, n.Attr[1:]
		}
	}
	return root, nil
}

// countTemplateTags also counts those in scripts and comments; too many only costs a second look.
func countTemplateTags(text string) (count int) {
	for {
		at := strings.IndexByte(text, '<')
		if at < 0 || len(text)-at <= len(templateTag) {
			return count
		}
		text = text[at+1:]
		if ascii.EqualFold(text[:len(templateTag)], templateTag) {
			count++
		}
	}
}

func countTemplates(root *html.Node) (count int) {
	for n := range root.Descendants() {
		if n.DataAtom == atom.Template && n.Type == html.ElementNode {
			count++
		}
	}
	return count
}

func disguiseForeignTemplates(text string) (disguised string, changed bool) {
	var out strings.Builder
	var openTemplates []bool // whether each is disguised
	foreignDepth, offset := 0, 0
	tokens := html.NewTokenizer(strings.NewReader(text))
	for kind := tokens.Next(); kind != html.ErrorToken; kind = tokens.Next() {
		raw := text[offset : offset+len(tokens.Raw())]
		offset += len(raw)
		name, _ := tokens.TagName()
		tag, opens := atom.Lookup(name), kind == html.StartTagToken || kind == html.SelfClosingTagToken
		switch {
		case (tag == atom.Svg || tag == atom.Math) && kind == html.StartTagToken:
			foreignDepth++
		case (tag == atom.Svg || tag == atom.Math) && kind == html.EndTagToken:
			foreignDepth = max(foreignDepth-1, 0)
		case tag == atom.Template && opens:
			openTemplates = append(openTemplates, foreignDepth > 0)
			if foreignDepth > 0 {
				raw, changed = "<applet "+disguiseMark+" "+raw[len("<"+templateTag):], true
			}
		case tag == atom.Template && len(openTemplates) > 0:
			last := len(openTemplates) - 1
			if openTemplates[last] {
				raw = "</applet>"
			}
			openTemplates = slices.Delete(openTemplates, last, last+1)
		case foreignDepth > 0 && (tag == atom.Title || kind == html.SelfClosingTagToken):
			tokens.NextIsNotRawText()
		}
		out.WriteString(raw)
	}
	return out.String() + text[offset:], changed
}
