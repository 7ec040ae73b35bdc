package style

import (
	"slices"
	"strings"

	"github.com/dgx-lint/dgx-lint/internal/base/words"
	"github.com/dgx-lint/dgx-lint/internal/web/css"
	"github.com/dgx-lint/dgx-lint/internal/web/dom"
)

// Doubt is a set of the things that decide styles, and that only a browser knows.
// A Cascade leaves out the declarations that depend on one.
type Doubt uint8

const (
	doubtContainer Doubt = 1 << iota
	doubtCondition
	doubtAnimation
	doubtAutofocus
)

var doubtNames = [...]string{"an @container rule", "a value with if()", "an animation", "the focus that autofocus gives"}

// Each returns the members of the set.
func (d Doubt) Each() (members []Doubt) {
	for i := range doubtNames {
		if d&(1<<i) != 0 {
			members = append(members, 1<<i)
		}
	}
	return members
}

// Reason is a clause for a message.
func (d Doubt) Reason() string {
	var names []string
	for i, name := range doubtNames {
		if d&(1<<i) != 0 {
			names = append(names, name)
		}
	}
	return "it depends on " + words.List(names, "and") + ", which only a browser can decide"
}

// assumption says which doubtful declarations apply: of those under its doubts, either
// the ones that hide or the others. Between them, these two bound what a browser can show.
type assumption struct {
	doubts Doubt
	hiding bool
}

func (a assumption) admits(d *declaration) bool {
	return d.doubt == 0 || d.doubt&^a.doubts == 0 && d.hides() == a.hiding
}

func (d *declaration) hides() bool {
	value := strings.TrimSpace(d.value)
	return value == "none" || value == "hidden" || value == "collapse"
}

// Doubts returns what may make a browser's styles differ from these.
func Doubts(styles Styles) Doubt {
	if c, ok := styles.(*Cascade); ok && c.doubts != nil {
		return c.doubts()
	}
	return 0
}

// Readings returns the styles under each extreme of some of the Doubts of styles.
func Readings(styles Styles, doubts Doubt) (readings []Styles) {
	c := styles.(*Cascade)
	for _, hiding := range []bool{true, false} {
		reading := newCascade(c.page, c.options)
		reading.mu, reading.sheetsFrom = c.mu, c
		reading.assumed = assumption{doubts: doubts, hiding: hiding}
		if doubts&doubtAutofocus != 0 {
			reading.matcher.AssumeFocus(c.autofocused())
		}
		readings = append(readings, reading)
	}
	return readings
}

// findDoubts passes over the rules that match no element, as most of a framework's do.
func (c *Cascade) findDoubts() (doubts Doubt) {
	focused := c.autofocused()
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, tree := range c.page.Trees {
		style := c.styleOf(tree)
		for _, d := range style.doubtful() {
			if d.doubt&^doubts != 0 && mayMatch(d.rule, tree, c.matcher) {
				doubts |= d.doubt
			}
		}
		for _, n := range tree.ByAttribute("style") {
			if text := n.Attr("style"); !strings.Contains(text, "if(") && !strings.Contains(text, "animation") {
				continue
			}
			for _, d := range c.inlineDeclarations(n) {
				doubts |= d.doubt
			}
		}
		if focused != nil && doubts&doubtAutofocus == 0 && c.dependsOnFocus(style, focused) {
			doubts |= doubtAutofocus
		}
	}
	return doubts
}

// doubtful leaves out the custom properties that no style which is computed here can come from.
func (s *ruleSet) doubtful() []placed {
	if s.inDoubt != nil {
		return s.inDoubt
	}
	s.inDoubt = []placed{}
	var custom []placed
	for _, d := range slices.Concat(s.declarations, s.onDemand) {
		switch {
		case d.doubt == 0:
		case d.property != onDemand:
			s.inDoubt = append(s.inDoubt, d)
		case isCustom(d.name):
			custom = append(custom, d)
		}
	}
	if custom != nil {
		used := s.usedVariables()
		s.inDoubt = append(s.inDoubt, slices.DeleteFunc(custom, func(d placed) bool { return !used[d.name] })...)
	}
	return s.inDoubt
}

func (s *ruleSet) usedVariables() map[string]bool {
	used := map[string]bool{}
	queue := slices.Clone(s.declarations)
	for i := 0; i < len(queue); i++ {
		if !strings.Contains(queue[i].value, "--") {
			continue
		}
		for _, name := range identifiers(queue[i].value) {
			if !used[name] {
				used[name] = true
				queue = append(queue, s.declarationsOf(name)...)
			}
		}
	}
	return used
}

// mayMatch is only sure of a rule that stays inside its tree and has no scope.
func mayMatch(r *rule, tree *dom.Tree, matcher *css.Matcher) bool {
	selector := r.parsed()
	if selector == nil {
		return false
	}
	return tree.IsShadow() || r.scope != nil || slices.ContainsFunc(selector.List, func(c *css.Complex) bool {
		return slices.ContainsFunc(c.Subject().Candidates(tree), func(n *dom.Node) bool { return matcher.Match(c, n, tree, nil) })
	})
}

// autofocused returns the element that a browser would focus when the page has loaded, or nil.
func (c *Cascade) autofocused() *dom.Node {
	for _, n := range c.page.Top().ByAttribute("autofocus") {
		shown := !n.HasAttr("disabled")
		for at := n; at != nil && shown; at = at.FlatParent() {
			shown = c.Of(at).Display != "none"
		}
		if shown {
			return n
		}
	}
	return nil
}

func (c *Cascade) dependsOnFocus(style *treeStyle, focused *dom.Node) bool {
	matcher := css.NewMatcher(c.budget)
	matcher.AssumeFocus(focused)
	return slices.ContainsFunc(style.declarations, func(d placed) bool {
		return d.rule.mentionsFocus() && (mayMatch(d.rule, style.tree, matcher) || mayMatch(d.rule, style.tree, c.matcher))
	})
}

func (r *rule) mentionsFocus() bool {
	return r != nil && (strings.Contains(r.text, ":focus") || r.parent.mentionsFocus())
}
