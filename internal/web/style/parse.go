package style

import (
	"strings"

	"github.com/dgx-lint/dgx-lint/internal/base/ascii"
	"github.com/dgx-lint/dgx-lint/internal/web/css"
	"github.com/dgx-lint/dgx-lint/internal/web/css/token"
)

// rule is a style rule. Its selector is parsed only if one of its declarations is needed.
type rule struct {
	text string
	set  *ruleSet
	nest
	namespaces map[string]string

	selector *css.Selector
	isParsed bool
}

// nest is what encloses a rule.
type nest struct {
	parent *rule
	layer  *layer
	scope  *scope
	depth  int
	doubt  Doubt
}

// placed is a declaration, not yet prepared, with its rule.
type placed struct {
	declaration
	rule *rule
}

// parsed returns the rule's selector, or nil if that or an enclosing one is invalid.
func (r *rule) parsed() *css.Selector {
	if !r.isParsed {
		r.isParsed, r.selector = true, r.parseSelector(r.text, r.namespaces)
	}
	return r.selector
}

// isValid is false inside a rule whose selector is invalid, which a browser drops whole.
func (n nest) isValid() bool { return n.parent == nil || n.parent.parsed() != nil }

func (n nest) parseSelector(text string, namespaces map[string]string) *css.Selector {
	context := css.Context{Namespaces: namespaces, Scoped: n.scope != nil && n.parent == nil}
	if n.parent != nil {
		context.Parent = n.parent.parsed()
		if context.Parent == nil {
			return nil
		}
	}
	selector, _ := css.ParseRule(text, context)
	return selector
}

// sheetParser reads one style sheet into a ruleSet, in one pass.
type sheetParser struct {
	*ruleSet
	token.Scanner
	loader   *loader
	importer *sheetParser
	// url is the address of a linked sheet, and base the one that its imports start from.
	url, base string
	owner     int
	// names lists the classes and ids of the tree. It is nil for shadow trees, which share their rules.
	names func() []string

	namespaces map[string]string
	// pastImports is set after the first rule that @import and @namespace cannot follow.
	pastImports bool
}

func (p *sheetParser) parse(text string, in nest) {
	if p.names != nil && len(text) >= largeSheet {
		text = outlineOf(text).excerpt(text, p.names())
	}
	p.Text = text
	p.rules(in, "{")
}

func (p *sheetParser) styleRule(prelude string, in nest) {
	p.pastImports = true
	r := &rule{text: prelude, set: p.ruleSet, nest: in, namespaces: p.namespaces}
	in.parent = r
	p.block(r, in)
}

// block reads the declarations of r, and the rules that are nested among them.
func (p *sheetParser) block(r *rule, in nest) {
	in.depth++
	if in.depth > css.MaxDepth {
		p.Block('}')
		return
	}
	for p.Pos < len(p.Text) && !p.Take('}') {
		start := p.Pos
		first, stops := p.NextSolid(), ";{}"
		if first.Kind == token.AtKeyword {
			p.atRule(first.Value, in, "{}")
			continue
		}
		p.Pos = start
		if first.Kind == token.Ident && isCustom(first.Value) {
			stops = ";}" // Its value may hold braces.
		}
		if text := p.Until(stops); p.Take('{') {
			p.styleRule(text, in)
		} else if propertyNamed(ascii.Lower(first.Value)) != ignored {
			p.declare(text, r)
		}
		p.Take(';')
	}
}

func (p *sheetParser) declare(text string, r *rule) {
	written := splitDeclaration(text)
	written.doubt = r.doubt
	for _, d := range written.outcomes() {
		switch d.property {
		case ignored:
		case onDemand:
			p.onDemand = append(p.onDemand, placed{d, r})
		case animation:
			p.animations = append(p.animations, placed{d, r})
		default:
			p.declarations = append(p.declarations, placed{d, r})
		}
	}
}

// group reads the block of @media and the like.
func (p *sheetParser) group(in nest) {
	switch {
	case in.parent != nil:
		// Declarations here have the selector of the enclosing rule, but their own layer and doubt.
		same := *in.parent
		same.layer, same.doubt = in.layer, in.doubt
		p.block(&same, in)
	case in.depth >= css.MaxDepth:
		p.Block('}')
	default:
		in.depth++
		p.rules(in, "{}")
	}
}

// rules reads a list of rules that holds no declarations. Inside a block, } is among stops.
func (p *sheetParser) rules(in nest, stops string) {
	atRule := func(keyword token.Token) { p.atRule(keyword.Value, in, stops) }
	eachRule(&p.Scanner, stops, atRule, func(_ int, prelude string) { p.styleRule(prelude, in) })
}

// eachRule finds the start of each rule in a list. The two functions read the rest of theirs.
func eachRule(s *token.Scanner, stops string, atRule func(keyword token.Token), styleRule func(start int, prelude string)) {
	isTop := stops == "{"
	for {
		t := s.NextSolid()
		switch rest := s.Text[t.Start:]; {
		case t.Kind == token.EOF, t.Is('}') && !isTop:
			return
		case t.Kind == token.AtKeyword:
			atRule(t)
		case isTop && strings.HasPrefix(rest, "<!--"):
			s.Pos = t.Start + len("<!--")
		case isTop && strings.HasPrefix(rest, "-->"):
			s.Pos = t.Start + len("-->")
		default:
			s.Pos = t.Start
			if prelude := s.Until(stops); s.Take('{') {
				styleRule(t.Start, prelude)
			}
		}
	}
}
