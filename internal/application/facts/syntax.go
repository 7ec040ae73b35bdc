package facts

import (
	"cmp"
	"path/filepath"
	"strings"
	"sync"
)

type format uint8

const (
	plain format = iota
	script
	markup
	style
	data
)

// syntax is what the scanners need to know of a kind of file.
type syntax struct {
	extensions string
	format     format
	// lineComment starts one in its code. With "//" there are block comments too.
	lineComment string
	// isJavaScript adds regular expressions and template strings, and hasJSX elements.
	isJavaScript, hasJSX bool
	// hasBraces is set if a single { starts an expression in markup, and hasAt if an @ does.
	hasBraces, hasAt bool
}

var syntaxes = []*syntax{
	{extensions: "js jsx mjs cjs tsx", format: script, lineComment: "//", isJavaScript: true, hasJSX: true, hasBraces: true},
	{extensions: "ts mts cts", format: script, lineComment: "//", isJavaScript: true},
	{extensions: "go java kt scala groovy cs fs rs swift dart", format: script, lineComment: "//"},
	{extensions: "py rb ex exs pl r coffee", format: script, lineComment: "#"},
	{extensions: "svelte astro templ heex", format: markup, lineComment: "//", isJavaScript: true, hasBraces: true},
	{extensions: "cshtml razor blade.php", format: markup, lineComment: "//", hasAt: true},
	{extensions: "php phtml ctp jsp jspx aspx ascx gsp", format: markup, lineComment: "//"},
	{extensions: "erb eex leex", format: markup, lineComment: "#"},
	{
		extensions: "html htm xhtml vue hbs handlebars mustache ejs jinja jinja2 j2 djhtml twig njk liquid tmpl gohtml tpl ftl ftlh vm resx xlf xliff",
		format:     markup, lineComment: "//", isJavaScript: true,
	},
	{extensions: "css scss sass less styl", format: style},
	{extensions: "json arb yaml yml toml po properties", format: data},
	{extensions: "pug jade haml slim elm clj cljs ini"},
}

var byExtension = sync.OnceValue(func() map[string]*syntax {
	all := map[string]*syntax{}
	for _, s := range syntaxes {
		for extension := range strings.FieldsSeq(s.extensions) {
			all["."+extension] = s
		}
	}
	return all
})

// syntaxOf returns nil for a file that holds no facts.
func syntaxOf(path string) *syntax {
	name := strings.ToLower(path)
	last := filepath.Ext(name)
	return cmp.Or(byExtension()[filepath.Ext(strings.TrimSuffix(name, last))+last], byExtension()[last])
}

// delimiter marks a piece of a template in markup.
type delimiter struct {
	open, close string
	// isComment pieces say nothing. Of the others, those that are no statement print something.
	isComment, isStatement bool
}

// delimiters serve every language of templates at once, since none of them is common in plain HTML. Longer ones come first.
var delimiters = []delimiter{
	{open: "<!--", close: "-->", isComment: true},
	{open: "{{--", close: "--}}", isComment: true},
	{open: "{{!--", close: "--}}", isComment: true},
	{open: "{{/*", close: "}}", isComment: true},
	{open: "{{- /*", close: "}}", isComment: true},
	{open: "{{!", close: "}}", isComment: true},
	{open: "{% comment", close: "endcomment %}", isComment: true},
	{open: "{#", close: "#}", isComment: true},
	{open: "<%--", close: "--%>", isComment: true},
	{open: "<%#", close: "%>", isComment: true},
	{open: "@*", close: "*@", isComment: true},
	{open: "{{{", close: "}}}"},
	{open: "{{", close: "}}"},
	{open: "{!!", close: "!!}"},
	{open: "${", close: "}"},
	{open: "<%=", close: "%>"},
	{open: "<%-", close: "%>"},
	{open: "<?=", close: "?>"},
	{open: "{%", close: "%}", isStatement: true},
	{open: "<%", close: "%>", isStatement: true},
	{open: "<?", close: "?>", isStatement: true},
}
