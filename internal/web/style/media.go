package style

import (
	"math"
	"slices"
	"strings"

	"github.com/dgx-lint/dgx-lint/internal/base/ascii"
	"github.com/dgx-lint/dgx-lint/internal/web/css/token"
)

// matches evaluates a media query list, for a desktop screen with a mouse and no preferences.
func (v viewport) matches(list string) bool {
	return token.Scanner{Text: list}.Done() || slices.ContainsFunc(token.Split(list), v.matchesQuery)
}

func (v viewport) matchesQuery(query string) bool {
	if result, valid := condition(query, v.feature, 0); valid {
		return result == isTrue
	}
	s := &token.Scanner{Text: query}
	medium := s.NextSolid()
	negated := medium.IsIdent("not")
	if negated || medium.IsIdent("only") {
		medium = s.NextSolid()
	}
	if medium.Kind != token.Ident || slices.ContainsFunc([]string{"not", "only", "and", "or", "layer"}, medium.IsIdent) {
		return false
	}
	result := truthOf(medium.IsIdent("screen") || medium.IsIdent("all"))
	if !s.Done() {
		// Putting the medium first as an operand rules out "screen and (a) or (b)".
		rest, valid := condition("(width)"+s.Rest(), v.feature, 0)
		if joined := s.NextSolid().IsIdent("and"); joined && s.PeekSolid().IsIdent("not") {
			rest, valid = condition(s.Rest(), v.feature, 0)
		} else if !joined {
			return false
		}
		result = min(result, rest)
		if !valid {
			return false
		}
	}
	return negated && result == isFalse || !negated && result == isTrue
}

// feature evaluates (name), (name: value) or a comparison.
func (v viewport) feature(function, text string) truth {
	s := token.Scanner{Text: text}
	first := s.NextSolid()
	name := ascii.Lower(first.Value)
	switch {
	case function != "":
		return isUnknown
	case first.Kind == token.Ident && s.Done():
		if number, _, ok := v.numeric(name); ok {
			return truthOf(number != 0)
		}
		if choices := v.choices(name); choices != nil {
			return truthOf(choices[0] != "none" && choices[0] != "no-preference")
		}
		return isUnknown
	case first.Kind != token.Ident || !s.NextSolid().Is(':'):
		return v.comparisons(text)
	}
	if choices, words := v.choices(name), keywords(s.Rest()); len(words) == 1 && slices.Contains(choices, words[0]) {
		return truthOf(words[0] == choices[0])
	}
	vendor := either(strings.HasPrefix(name, "-webkit-"), "-webkit-", "")
	for prefix, operator := range map[string]string{"min-": ">=", "max-": "<="} {
		if rest, ok := strings.CutPrefix(name, vendor+prefix); ok {
			return v.compare(vendor+rest, operator, s.Rest())
		}
	}
	return v.compare(name, "=", s.Rest())
}

// comparisons evaluates the range syntax: width > 1px, 1px < width, or 1px < width <= 2px.
func (v viewport) comparisons(text string) truth {
	var terms, operators []string
	for len(terms) < 3 {
		at := strings.IndexAny(text, "<>=")
		if at < 0 {
			break
		}
		end := at + 1
		if text[at] != '=' && strings.HasPrefix(text[end:], "=") {
			end++
		}
		terms, operators, text = append(terms, text[:at]), append(operators, text[at:end]), text[end:]
	}
	terms = append(terms, text)
	name := func(i int) string { return strings.Join(keywords(terms[i]), " ") }
	flipped := strings.NewReplacer("<", ">", ">", "<").Replace
	switch {
	case len(terms) == 2 && name(0) != "":
		return v.compare(name(0), operators[0], terms[1])
	case len(terms) == 2:
		return v.compare(name(1), flipped(operators[0]), terms[0])
	case len(terms) == 3 && operators[0][0] == operators[1][0] && operators[0] != "=":
		return min(v.compare(name(1), flipped(operators[0]), terms[0]), v.compare(name(1), operators[1], terms[2]))
	}
	return isUnknown
}

func (v viewport) compare(name, operator, text string) truth {
	actual, kind, known := v.numeric(name)
	wanted, ok := v.measure(text)
	if numerator, denominator, isRatio := strings.Cut(text, "/"); isRatio && strings.HasSuffix(name, "aspect-ratio") {
		over, overOK := v.measure(numerator)
		under, underOK := v.measure(denominator)
		wanted, ok = quantity{value: over.value / under.value}, overOK && underOK
	}
	if !known || !ok || wanted.kind != kind && (kind != length || wanted != quantity{}) {
		return isUnknown
	}
	tolerance := 1e-6
	if kind == length {
		tolerance = 1.0 / 64 // Chromium's unit of layout
	}
	switch operator {
	case "<":
		return truthOf(actual < wanted.value)
	case ">":
		return truthOf(actual > wanted.value)
	case "<=":
		return truthOf(actual <= wanted.value+tolerance)
	case ">=":
		return truthOf(actual >= wanted.value-tolerance)
	}
	return truthOf(math.Abs(actual-wanted.value) <= tolerance)
}

func (v viewport) numeric(name string) (value float64, kind dimension, known bool) {
	switch name {
	case "width":
		return v.width, length, true
	case "height":
		return v.height, length, true
	case "device-width":
		return v.screenWidth, length, true
	case "device-height":
		return v.screenHeight, length, true
	case "aspect-ratio":
		return v.width / v.height, number, true
	case "device-aspect-ratio":
		return v.screenWidth / v.screenHeight, number, true
	case "resolution":
		return 1, resolution, true
	case "color":
		return 8, number, true
	case "-webkit-device-pixel-ratio", "-webkit-transform-3d", "horizontal-viewport-segments", "vertical-viewport-segments":
		return 1, number, true
	case "color-index", "monochrome", "grid":
		return 0, number, true
	}
	return 0, number, false
}

// choices returns the keywords that a feature takes, the one that holds first.
func (v viewport) choices(name string) []string {
	switch name {
	case "orientation":
		return strings.Fields(either(v.width > v.height, "landscape portrait", "portrait landscape"))
	case "hover", "any-hover":
		return []string{"hover", "none"}
	case "pointer", "any-pointer":
		return []string{"fine", "coarse", "none"}
	case "prefers-color-scheme":
		return []string{"light", "dark"}
	case "prefers-reduced-motion", "prefers-reduced-transparency":
		return []string{"no-preference", "reduce"}
	case "prefers-contrast":
		return []string{"no-preference", "more", "less", "custom"}
	case "forced-colors":
		return []string{"none", "active"}
	case "scripting":
		return []string{"enabled", "initial-only", "none"}
	case "display-mode":
		return []string{"browser", "fullscreen", "standalone", "minimal-ui", "picture-in-picture", "window-controls-overlay"}
	case "color-gamut":
		return []string{"srgb", "p3", "rec2020"}
	case "dynamic-range":
		return []string{"standard", "high"}
	case "update":
		return []string{"fast", "slow", "none"}
	case "overflow-block":
		return []string{"scroll", "paged", "none"}
	case "overflow-inline":
		return []string{"scroll", "none"}
	}
	return nil
}
