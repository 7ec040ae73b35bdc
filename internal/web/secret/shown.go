package secret

import (
	"slices"
	"strings"

	"golang.org/x/net/html/atom"

	"github.com/dgx-lint/dgx-lint/internal/base/ascii"
	"github.com/dgx-lint/dgx-lint/internal/base/memo"
	"github.com/dgx-lint/dgx-lint/internal/web/dom"
)

// The reach of what names a secret: the elements around it, and the bytes of the sentence before it.
const (
	namingLevels = 3
	namingBytes  = 160
)

// reader finds the secrets that a page shows, in the order in which a person reads it.
type reader struct {
	*Set
	// before is the last text that was no secret.
	before string
}

// read takes a text node or a field's value, with the element that holds it.
func (r *reader) read(text string, holder *dom.Node) {
	if text = ascii.Trim(text); text == "" {
		return
	}
	scan(text, r.addRandom, 0)
	r.Add(Random(text)...)
	isSecret := false
	for at, rest := 0, text; rest != ""; at = len(text) - len(rest) {
		var word string
		word, rest = ascii.Cut(rest)
		word = strings.Trim(word, `.,;:"'“”()[]`)
		if !isValue(word) {
			continue
		}
		// Some keys have dots and other signs between their random parts.
		isKey := isMixedCase(word) && strings.ContainsAny(word, ".~=") && isRandom(word)
		if isKey || r.isNamed(word, text[max(at-namingBytes, 0):at], rest[:min(len(rest), namingBytes)], holder) {
			r.Add(word)
			isSecret = isSecret || at == 0 && rest == ""
		}
	}
	if len(text) <= namingBytes && strings.ContainsAny(text, "0123456789") {
		if code := groupedCode().FindString(text); code != "" && mentions(r.before+" "+text, phrases) {
			r.Add(code)
		}
	}
	// The next of a list of recovery codes has the same caption.
	switch {
	case holder.Atom == atom.A: // A link names another page.
		r.before = ""
	case !isSecret:
		r.before = text[max(len(text)-namingBytes, 0):]
	}
}

var (
	groupedCode = memo.Regexp(`\b(?:\d{3} \d{3}|[A-Za-z0-9]{4}(?: [A-Za-z0-9]{4}){3,}\b)`)
	// ordinary has what has digits and is no secret: dates, times, versions, sums, mail and web addresses.
	ordinary = memo.Regexp(`^(?:\d{4}-\d\d-\d\d.*|\d\d?[-/]\d\d?[-/]\d+|\W*v?\d+[.,:]\d[\w.,:%-]*|\S+@\S+\.\pL+|\w+://.*|/.*)$`)
)

// isValue reports whether a word may be a credential. A plain one cannot be told from the prose around it.
func isValue(word string) bool {
	const longest = 4 << 10
	if len(word) < shortestDistinct || len(word) > longest {
		return false
	}
	hasCapitalInside := len(word) >= longWord && isMixedCase(word[1:])
	return (strings.ContainsAny(word, "0123456789") || hasCapitalInside || isJumbled(word, 5)) && !ordinary().MatchString(word)
}

// isNamed reports whether the page calls a word a secret. The more it looks like one, the less that takes.
func (r *reader) isNamed(word, before, after string, holder *dom.Node) bool {
	isAlone := before == "" && after == ""
	isIntroduced := endsWithAny(ascii.Trim(before), ":", "=", " is")
	if isIntroduced && IsCaption(before) || isAlone && IsCaption(r.before) {
		return true
	}
	around := before + " " + after
	if isAlone {
		around = r.before
	}
	if strings.Trim(word, "0123456789-") == "" && mentions(around, codes) {
		return true
	}
	if isJumbled(word, 4) && mentions(around, phrases) {
		return true
	}
	for n, level := holder, 0; n != nil && level < namingLevels; n, level = n.ParentOrHost(), level+1 {
		// A wide element that is named after a secret is a form or a list, with other things in it.
		const few = 8
		if len(n.Descendants()) <= few && (isCaptioned(n) || IsCaption(n.Attr("id")) || IsCaption(columnOf(n))) {
			return true
		}
	}
	return false
}

// isCaptioned goes by the label, the accessible name, the placeholder and the test id, which may be any data attribute.
func isCaptioned(n *dom.Node) bool {
	var labels []*dom.Node
	for _, a := range n.Attrs {
		switch {
		case a.Key == "id":
			labels = append(labels, n.Tree.ByAttributeValue("for", a.Val)...)
		case a.Key == "aria-labelledby":
			for _, id := range ascii.Fields(a.Val) {
				labels = append(labels, n.Tree.ByID(id)...)
			}
		case a.Key == "aria-label", a.Key == "placeholder", a.Key == "label", a.Key == "title", strings.HasPrefix(a.Key, "data-"):
			if IsCaption(a.Val) {
				return true
			}
		}
	}
	if around := n.Ancestor(atom.Label); around != nil {
		labels = append(labels, around)
	}
	return slices.ContainsFunc(labels, func(label *dom.Node) bool { return IsCaption(firstText(label)) || IsCaption(label.TextContent()) })
}

// firstText is a label without the hint or the button that follows its words.
func firstText(n *dom.Node) string {
	for _, below := range n.Tree.Nodes[n.Order:n.End] {
		if below.Kind == dom.Text && ascii.Trim(below.Data()) != "" {
			return below.Data()
		}
	}
	return ""
}

// columnOf returns the heading above a cell of a table, or "".
func columnOf(cell *dom.Node) string {
	table := cell.Ancestor(atom.Table)
	if cell.Atom != atom.Td || table == nil {
		return ""
	}
	inside := table.Descendants()
	first := slices.IndexFunc(inside, func(n *dom.Node) bool { return n.Atom == atom.Tr })
	if first < 0 {
		return ""
	}
	heading := inside[first].FirstElement()
	for left := cell.PrevElement(); left != nil && heading != nil; left = left.PrevElement() {
		heading = heading.NextElement()
	}
	if heading == nil || heading.Atom != atom.Th {
		return ""
	}
	return firstText(heading)
}
