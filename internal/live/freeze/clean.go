package freeze

import (
	"cmp"
	"fmt"
	"strings"
	"unicode"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/dgx-lint/dgx-lint/internal/base/ascii"
	"github.com/dgx-lint/dgx-lint/internal/base/budget"
	"github.com/dgx-lint/dgx-lint/internal/web/dom"
	"github.com/dgx-lint/dgx-lint/internal/web/secret"
	"github.com/dgx-lint/dgx-lint/internal/web/style"
)

// cleaner copies a page without its scripts, its secrets, and what changes on every load.
// It removes no element, so that paths and positions stay the same.
type cleaner struct {
	Input
	mask, maskButIDs func(string) string
	// numbers tells apart the ids that hold a secret.
	numbers  map[string]int
	redacted map[*dom.Node]bool
	rules    map[*dom.Node]string
	assigned map[*dom.Node][]int
	// allRules is all sheets without their escapes, for a lean page, and styled says of a class whether it is in there.
	allRules string
	styled   map[string]bool
	// labels numbers the elements that scripts have made the labels of others.
	labels map[*dom.Node]int
}

func clean(in Input) (*node, error) {
	c, err := newCleaner(in)
	if err != nil {
		return nil, err
	}
	return c.copy(in.Page.DOM().Top().Root, false), nil
}

func newCleaner(in Input) (*cleaner, error) {
	tree := in.Page.DOM()
	c := &cleaner{Input: in, redacted: map[*dom.Node]bool{}, rules: map[*dom.Node]string{}, assigned: map[*dom.Node][]int{}}
	var allRules strings.Builder
	for _, t := range tree.Trees {
		for _, selector := range in.Redact {
			found, err := selector.QueryAll(t.Root, budget.ForNodes(tree.NodeCount))
			if err != nil {
				return nil, fmt.Errorf("cannot redact: %w", err)
			}
			for _, n := range found {
				c.redacted[n] = true
			}
		}
		for _, sheet := range in.Sheets[t] {
			c.rules[sheet.Owner] = sheet.Text
			if in.Lean {
				allRules.WriteString(strings.ReplaceAll(sheet.Text, `\`, ""))
			}
		}
	}
	c.labels, c.allRules = map[*dom.Node]int{}, allRules.String()
	for _, n := range tree.Elements {
		for _, label := range n.LabelledBy() {
			c.labels[label] = cmp.Or(c.labels[label], len(c.labels)+1)
		}
	}
	c.Secrets = *secret.OnPage(tree, in.Secrets)
	c.mask, c.maskButIDs, c.numbers = c.Secrets.Masker(), c.Secrets.WithoutIDs().Masker(), map[string]int{}
	return c, nil
}

func (c *cleaner) copy(live *dom.Node, redact bool) *node {
	n := &node{kind: live.Kind, live: live}
	redact = redact || c.redacted[live]
	switch live.Kind {
	case dom.Text:
		n.data = c.text(live.Data(), redact)
		if isIndent := ascii.Trim(n.data) == "" && strings.Contains(n.data, "\n"); isIndent && c.Lean {
			n.data = "\n"
		}
	case dom.Comment:
		if isPlainRemark(live.Data()) && !redact {
			n.data = c.mask(live.Data())
		}
	case dom.Element:
		c.element(n, redact)
		if !keepsContent(live) {
			return n
		}
	default:
		n.adopted = c.adoptedSheets(live.Tree)
	}
	for child := live.FirstChild; child != nil; child = child.Next {
		if child.Kind != dom.Doctype {
			n.children = append(n.children, c.copy(child, redact))
		}
	}
	return n
}

func keepsContent(n *dom.Node) bool {
	switch n.Name {
	case "script", "noscript", "noembed", "noframes", "style":
		return false
	}
	return n.Atom != atom.Textarea || !secret.IsField(n)
}

func (c *cleaner) text(text string, redact bool) string {
	if redact && ascii.Trim(text) != "" {
		return secret.Mask
	}
	return c.mask(storable(text))
}

// storable replaces the one character that HTML cannot hold.
func storable(text string) string { return strings.ReplaceAll(text, "\x00", "\ufffd") }

// isPlainRemark holds for a few words. Other comments have build times, random markers and disabled code.
func isPlainRemark(text string) bool {
	return len(text) <= 80 && !strings.Contains(text, "--") && !strings.HasSuffix(text, "-") &&
		!strings.ContainsFunc(text, func(r rune) bool { return !unicode.IsLetter(r) && !strings.ContainsRune(" -/.,$[]", r) })
}

func (c *cleaner) element(n *node, redact bool) {
	live := n.live
	n.data, n.namespace = live.Name, live.Source.Namespace
	for _, a := range c.attributesOf(live) {
		if value, keep := c.attribute(live, a, redact); keep {
			n.attrs = append(n.attrs, html.Attribute{Namespace: a.Namespace, Key: a.Key, Val: value})
		}
	}
	n.control, n.assigned = c.control(live, redact), c.assigned[live]
	n.label = c.labels[live]
	for _, label := range live.LabelledBy() {
		n.labelledBy = append(n.labelledBy, c.labels[label])
	}
	n.styles = stylesOf(c.Page.Styles(), live)
	for i := range n.styles {
		if content := &n.styles[i].Content; redact && strings.Contains(*content, `"`) {
			*content = `""`
		} else {
			*content = c.mask(*content)
		}
	}
	if rules := c.rules[live]; live.Name == "style" && rules != "" && rules == live.TextContent() {
		n.children = []*node{{kind: dom.Text, data: c.css(rules)}}
	} else {
		n.rules = c.css(rules)
	}
	if live.Shadow != nil {
		n.manualSlots = notePositions(live.Shadow, c.assigned)
		n.shadow = c.copy(live.Shadow.Root, redact)
	}
	if live.Frame != nil {
		n.frame = c.copy(live.Frame.Root, redact)
	}
}

func (c *cleaner) control(live *dom.Node, redact bool) *dom.Control {
	if live.Control == nil || live.Control.Value == nil {
		return live.Control
	}
	if value := *live.Control.Value; !secret.IsField(live) && !c.Secrets.Has(value) {
		return &dom.Control{Value: new(c.text(value, redact)), Checked: live.Control.Checked}
	}
	return nil
}

func (c *cleaner) adoptedSheets(tree *dom.Tree) (adopted []*node) {
	for _, sheet := range c.Sheets[tree] {
		if sheet.Owner != nil || sheet.Text == "" {
			continue
		}
		n := &node{data: "style", rules: c.css(sheet.Text)}
		if sheet.Media != "" {
			n.attrs = []html.Attribute{{Key: "media", Val: sheet.Media}}
		}
		adopted = append(adopted, n)
	}
	return adopted
}

// css returns rules that a style element can hold: no end tag, and no carriage return, which a parser would change.
func (c *cleaner) css(rules string) string {
	if rules == "" {
		return ""
	}
	return strings.NewReplacer("</", `<\/`, "\r\n", "\n", "\r", "\n").Replace(c.text(rules, false))
}

// The styles of an element are those of its three pseudo-elements, then its own.
const (
	ownStyle   = 3
	styleCount = 4
)

func stylesOf(styles style.Styles, n *dom.Node) (all [styleCount]style.Computed) {
	all[ownStyle] = styles.Of(n)
	all[style.Before], all[style.After] = styles.OfPseudo(n, style.Before), styles.OfPseudo(n, style.After)
	if n.Atom == atom.Details {
		all[style.DetailsContent] = styles.OfPseudo(n, style.DetailsContent)
	}
	return all
}
