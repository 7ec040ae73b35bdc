package style

import (
	"slices"
	"strings"

	"github.com/dgx-lint/dgx-lint/internal/web/css/token"
)

// outcomes returns a declaration with if() as one doubtful declaration for each value that it may give.
func (d declaration) outcomes() []declaration {
	s := token.Scanner{Text: d.value}
	for strings.Contains(s.Rest(), "if(") {
		opening := s.Next()
		if !opening.IsFunction("if") {
			continue
		}
		branches := token.Scanner{Text: s.Block(')')}
		var all []declaration
		add := func(value string) {
			outcome := d
			outcome.value, outcome.doubt = d.value[:opening.Start]+value+s.Rest(), d.doubt|doubtCondition
			all = append(all, outcome)
		}
		if !strings.Contains(branches.Text, "else") {
			add("unset")
		}
		for ; branches.Pos < len(branches.Text) && len(all) < maxOutcomes; branches.Pos++ {
			if value, ok := branchValue(branches.Until(";")); ok {
				add(value)
			}
		}
		return all
	}
	return []declaration{d}
}

// branchValue returns what follows the condition and its colon.
func branchValue(branch string) (value string, ok bool) {
	for s := (token.Scanner{Text: branch}); !s.Done(); {
		if t := s.Next(); t.Is(':') {
			return s.Rest(), true
		} else if t.Closer() == ')' {
			s.Block(')')
		}
	}
	return "", false
}

// maxOutcomes bounds what one declaration can grow into.
const maxOutcomes = 16

// keyframe is a declaration of an @keyframes rule.
type keyframe struct {
	declaration
	// last marks the end of the animation, which stays if it fills forwards.
	last bool
}

func (p *sheetParser) readKeyframes(prelude, body string) {
	var frames []keyframe
	for s := (token.Scanner{Text: body}); !s.Done(); {
		offsets := s.Until("{")
		s.Next()
		last := strings.Contains(offsets, "to") || strings.Contains(offsets, "100%")
		for _, d := range splitDeclarations(s.Block('}')) {
			if d.property <= content {
				frames = append(frames, keyframe{d, last})
			}
		}
	}
	if frames == nil {
		return
	}
	if p.keyframes == nil {
		p.keyframes = map[string][]keyframe{}
	}
	p.keyframes[token.Scanner{Text: prelude}.PeekSolid().Value] = frames
}

// animated returns what the animations that a declaration names may leave an element with.
func (s *ruleSet) animated(d declaration) (effects []declaration) {
	if len(s.keyframes) == 0 {
		return nil
	}
	names := identifiers(d.value)
	for _, name := range slices.Clone(names) {
		for _, variable := range s.declarationsOf(name) {
			names = append(names, identifiers(variable.value)...)
		}
	}
	if !s.budget.Spend(len(names)) {
		return nil
	}
	endsAnywhere := slices.ContainsFunc(names, func(word string) bool {
		return slices.Contains([]string{"infinite", "paused", "reverse", "alternate", "alternate-reverse"}, word)
	})
	for _, name := range names {
		for _, frame := range s.keyframes[name] {
			if (frame.last || endsAnywhere) && s.budget.Spend(entrySteps) {
				// An animation beats every normal declaration.
				frame.value, frame.doubt = frame.value+" !important", d.doubt|doubtAnimation
				effects = append(effects, frame.declaration)
			}
		}
	}
	return effects
}

// addAnimations runs once all sheets are read, since keyframes may follow their use.
func (s *ruleSet) addAnimations() {
	for _, d := range s.animations {
		for _, effect := range s.animated(d.declaration) {
			s.declarations = append(s.declarations, placed{effect, d.rule})
		}
	}
}

// identifiers returns the names and strings in a value, those in functions too.
func identifiers(value string) (names []string) {
	for s := (token.Scanner{Text: value}); !s.Done(); {
		if t := s.NextSolid(); t.Kind == token.Ident || t.Kind == token.String {
			names = append(names, t.Value)
		}
	}
	return names
}
