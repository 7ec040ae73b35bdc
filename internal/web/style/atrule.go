package style

import (
	"github.com/dgx-lint/dgx-lint/internal/base/ascii"
	"github.com/dgx-lint/dgx-lint/internal/web/css/token"
)

// scopeSelector is that of the declarations that stand straight in an @scope rule.
const scopeSelector = ":where(:scope)"

// atRule reads what follows an at-keyword.
func (p *sheetParser) atRule(name string, in nest, stops string) {
	name = ascii.Lower(name)
	prelude := p.Until(stops + ";")
	if !p.Take('{') {
		p.Take(';')
		p.statement(name, prelude, in, stops == "{" && !p.pastImports)
		return
	}
	p.pastImports = true
	switch name {
	case "media":
		if p.viewport.matches(prelude) {
			p.group(in)
			return
		}
	case "supports":
		if supports(prelude) {
			p.group(in)
			return
		}
	case "layer":
		if path, ok := layerPath(prelude); ok && in.isValid() {
			in.layer = in.layer.declare(path)
			p.group(in)
			return
		}
	case "scope":
		if s := p.scopePrelude(prelude, in); s != nil && in.isValid() {
			in.scope, in.parent = s, nil
			p.block(&rule{text: scopeSelector, set: p.ruleSet, nest: in}, in)
			return
		}
	case "container":
		in.doubt |= doubtContainer
		p.group(in)
		return
	case "keyframes", "-webkit-keyframes":
		p.readKeyframes(prelude, p.Block('}'))
		return
	case "property":
		p.register(prelude, p.Block('}'))
		return
	}
	p.Block('}')
}

func (p *sheetParser) statement(name, prelude string, in nest, atStart bool) {
	s := &token.Scanner{Text: prelude}
	switch {
	case name == "layer" && in.parent == nil:
		var paths [][]string
		for _, text := range token.Split(prelude) {
			path, _ := layerPath(text)
			paths = append(paths, path)
			if path == nil {
				return
			}
		}
		for _, path := range paths {
			in.layer.declare(path)
		}
	case name == "import" && atStart && p.namespaces == nil:
		p.importRule(s, in)
	case name == "namespace" && atStart:
		prefix := ""
		if s.PeekSolid().Kind == token.Ident {
			prefix = s.NextSolid().Value
		}
		if address, ok := readURL(s); ok && s.Done() {
			if p.namespaces == nil {
				p.namespaces = map[string]string{}
			}
			p.namespaces[prefix] = address
		}
	}
}

func readURL(s *token.Scanner) (string, bool) {
	t := s.NextSolid()
	if t.IsFunction("url") {
		t = token.Scanner{Text: s.Block(')')}.PeekSolid()
	}
	return t.Value, t.Kind == token.String || t.Kind == token.URL
}

func (p *sheetParser) importRule(s *token.Scanner, in nest) {
	href, ok := readURL(s)
	var path []string
	first := s.PeekSolid()
	layered := first.IsIdent("layer") || first.IsFunction("layer")
	if layered && s.NextSolid().Kind == token.Function {
		path, _ = layerPath(s.Block(')'))
		ok = ok && path != nil
	}
	if s.PeekSolid().IsFunction("supports") {
		s.NextSolid()
		ok = supports("("+s.Block(')')+")") && ok
	}
	if !ok || href == "" || !p.viewport.matches(s.Rest()) {
		return
	}
	if layered {
		in.layer = in.layer.declare(path)
	}
	p.include(href, in)
}

// scopePrelude parses "(start) to (limit)", and returns nil if it is invalid.
func (p *sheetParser) scopePrelude(prelude string, in nest) *scope {
	s, parsed := &token.Scanner{Text: prelude}, &scope{outer: in.scope, owner: p.owner}
	if s.PeekSolid().Is('(') {
		s.NextSolid()
		parsed.start = in.parseSelector(s.Block(')'), p.namespaces)
		if parsed.start == nil {
			return nil
		}
	}
	if s.Done() {
		return parsed
	}
	if !s.NextSolid().IsIdent("to") || !s.NextSolid().Is('(') {
		return nil
	}
	parsed.limit = (nest{scope: parsed}).parseSelector(s.Block(')'), p.namespaces)
	if parsed.limit == nil || !s.Done() {
		return nil
	}
	return parsed
}

// register reads an @property rule. Values are not checked against its syntax.
func (p *sheetParser) register(prelude, body string) {
	var r registration
	var hasSyntax, hasInherits bool
	for s := (token.Scanner{Text: body}); s.Pos < len(body); s.Pos++ {
		descriptor := token.Scanner{Text: s.Until(";")}
		switch name := descriptor.NextSolid(); {
		case !descriptor.NextSolid().Is(':'):
		case name.IsIdent("syntax"):
			hasSyntax = true
		case name.IsIdent("inherits"):
			hasInherits, r.inherits = true, descriptor.NextSolid().IsIdent("true")
		case name.IsIdent("initial-value"):
			r.initial = variable{text: descriptor.Rest(), valid: true}
		}
	}
	if hasSyntax && hasInherits {
		p.registered[token.Scanner{Text: prelude}.PeekSolid().Value] = r
	}
}
