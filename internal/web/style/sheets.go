package style

import (
	"errors"
	"fmt"
	"net/url"
	"slices"
	"strings"
	"sync"

	"golang.org/x/net/html/atom"

	"github.com/dgx-lint/dgx-lint/internal/base/ascii"
	"github.com/dgx-lint/dgx-lint/internal/base/budget"
	"github.com/dgx-lint/dgx-lint/internal/web/dom"
)

// treeStyle is the style sheets of one document or shadow root.
type treeStyle struct {
	tree   *dom.Tree
	sheets []Sheet
	*ruleSet
}

// ruleSet is what a list of style sheets declares. The shadow roots of one component share it.
type ruleSet struct {
	budget                 *budget.Budget
	viewport               viewport
	declarations, onDemand []placed
	layers                 layer
	registered             map[string]registration
	unread                 []UnreadSheet
	animations, inDoubt    []placed
	keyframes              map[string][]keyframe

	common *ruleIndexes
	byName map[string][]placed
	named  map[string]*ruleIndexes
}

func (c *Cascade) styleOf(tree *dom.Tree) *treeStyle {
	if c.sheetsFrom != nil {
		return c.sheetsFrom.styleOf(tree)
	}
	if style := c.trees[tree]; style != nil {
		return style
	}
	size := c.viewportOf(tree)
	style := &treeStyle{tree: tree}
	for _, sheet := range c.options.list(tree) {
		if size.matches(sheet.Media) {
			style.sheets = append(style.sheets, sheet)
		}
	}
	key := sharingKey{document: tree.Document}
	if tree.IsShadow() {
		key.sheets = describeSheets(style.sheets)
		style.ruleSet = c.loader.shared[key]
	}
	if style.ruleSet == nil {
		style.ruleSet = &ruleSet{budget: c.budget, viewport: size, registered: map[string]registration{}}
		c.loader.readAll(style)
		if tree.IsShadow() {
			c.loader.shared[key] = style.ruleSet
		}
	}
	c.trees[tree] = style
	return style
}

func (o *Options) list(tree *dom.Tree) (sheets []Sheet) {
	if o.Sheets != nil {
		sheets = o.Sheets(tree)
	} else {
		sheets = sheetsInMarkup(tree)
	}
	if o.Adopted != nil {
		for _, text := range o.Adopted(tree) {
			sheets = append(sheets, Sheet{Text: text})
		}
	}
	return sheets
}

// Loaded returns the sheets of a tree with their texts read, and their imports in place.
func (o *Options) Loaded(tree *dom.Tree) []Sheet {
	left := maxRepeatedBytes
	load := func(address string) string {
		text, _ := o.Load(address) // A Cascade reports what is missing.
		left -= importCost + len(text)
		if left < 0 {
			return ""
		}
		return text
	}
	sheets := o.list(tree)
	for i, sheet := range sheets {
		address := tree.URL
		if sheet.href != "" {
			address = resolveURL(tree.URL, sheet.href)
			sheet.Text = load(address)
		}
		sheets[i] = Sheet{Owner: sheet.Owner, Media: sheet.Media, Text: InlineImports(sheet.Text, []string{address}, load)}
	}
	return sheets
}

type sharingKey struct {
	document *dom.Tree
	sheets   string
}

func describeSheets(sheets []Sheet) string {
	var text strings.Builder
	for _, sheet := range sheets {
		text.WriteString(sheet.href + "\x00")
		text.WriteString(sheet.Text)
		text.WriteByte(0)
	}
	return text.String()
}

func sheetsInMarkup(tree *dom.Tree) []Sheet {
	var sheets []Sheet
	preferred := ""
	for _, n := range tree.Elements {
		if n.Atom != atom.Link && (n.Name != "style" || n.Namespace == dom.MathML) {
			continue
		}
		kind, title := n.Attr("type"), n.Attr("title")
		sheet := Sheet{Owner: n, Text: n.TextContent(), Media: n.Attr("media")}
		if n.Atom == atom.Link {
			sheet.href = n.Attr("href")
			relations := ascii.Fields(ascii.Lower(n.Attr("rel")))
			if !slices.Contains(relations, "stylesheet") || slices.Contains(relations, "alternate") && (title == "" || title != preferred) ||
				n.HasAttr("disabled") || ascii.Trim(sheet.href) == "" {
				continue
			}
			kind, _, _ = strings.Cut(ascii.Trim(kind), ";")
		}
		if kind != "" && !ascii.EqualFold(kind, "text/css") {
			continue
		}
		// Of the sheets with a title, only those of the first title apply.
		if preferred == "" {
			preferred = title
		}
		if title == "" || title == preferred || tree.IsShadow() {
			sheets = append(sheets, sheet)
		}
	}
	return sheets
}

// Sheets that import each other twice over would otherwise take exponential time.
const (
	maxRepeatedBytes = 256 << 20
	importCost       = 4 << 10
)

var (
	errNoLoader = errors.New("linked style sheets are not read")
	errRepeated = fmt.Errorf("the page includes the same style sheets over and over, past the limit of %d MB", maxRepeatedBytes>>20)
)

// loader reads each URL once.
type loader struct {
	load     func(url string) (string, error)
	loaded   map[string]loaded
	shared   map[sharingKey]*ruleSet
	repeated int
}

type loaded struct {
	text string
	err  error
}

func newLoader(load func(string) (string, error)) loader {
	if load == nil {
		load = func(string) (string, error) { return "", errNoLoader }
	}
	return loader{load: load, loaded: map[string]loaded{}, shared: map[sharingKey]*ruleSet{}}
}

func (l *loader) readAll(style *treeStyle) {
	var names func() []string
	if !style.tree.IsShadow() {
		names = sync.OnceValue(func() []string { return namesIn(style.tree) })
	}
	for i, sheet := range style.sheets {
		p := &sheetParser{ruleSet: style.ruleSet, loader: l, owner: i, base: style.tree.URL, names: names}
		if top := (nest{layer: &style.layers}); sheet.href != "" {
			p.include(sheet.href, top)
		} else {
			p.parse(sheet.Text, top)
		}
	}
	style.addAnimations()
	style.layers.assignRanks(0)
}

// include reads the sheet that a link or an @import names. A cycle ends silently, as in a browser.
func (p *sheetParser) include(href string, in nest) {
	address := resolveURL(p.base, href)
	for importer := p; importer.importer != nil; importer = importer.importer {
		if importer.url == address {
			return
		}
	}
	sheet, seen := p.loader.loaded[address]
	if !seen {
		sheet.text, sheet.err = p.loader.load(address)
		p.loader.loaded[address] = sheet
	} else if p.loader.repeated += importCost + len(sheet.text); p.loader.repeated > maxRepeatedBytes {
		sheet.err = errRepeated
	}
	if sheet.err != nil {
		p.unread = append(p.unread, UnreadSheet{href, sheet.err})
		return
	}
	// A browser's archive turns a style element into a cid: part, whose imports still start at the page.
	base := either(strings.HasPrefix(address, "cid:"), p.base, address)
	inner := &sheetParser{ruleSet: p.ruleSet, loader: p.loader, owner: p.owner, url: address, base: base, importer: p, names: p.names}
	inner.parse(strings.TrimPrefix(sheet.text, "\ufeff"), in)
}

func resolveURL(base, href string) string {
	href = ascii.Trim(href)
	if len(href) > 5 && ascii.EqualFold(href[:5], "data:") {
		return href
	}
	href = strings.NewReplacer(`\`, "/", "\n", "", "\r", "", "\t", "").Replace(href)
	reference, err := url.Parse(href)
	if err != nil { // Browsers take a stray percent sign as itself.
		reference, err = url.Parse(strings.ReplaceAll(href, "%", "%25"))
	}
	from, baseErr := url.Parse(base)
	if err != nil || baseErr != nil || base == "" {
		return href
	}
	return from.ResolveReference(reference).String()
}
