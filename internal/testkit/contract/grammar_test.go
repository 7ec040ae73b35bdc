package contract

import (
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// grammar maps each rule of testdata/grammar to its alternatives.
type grammar map[string][]string

func readGrammar(t *testing.T) grammar {
	t.Helper()
	g, gap := grammar{"_": {" "}}, regexp.MustCompile(` {2,}`)
	files, _ := filepath.Glob("testdata/grammar/*.txt")
	for _, file := range files {
		text, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		var rule string
		for line := range strings.Lines(string(text)) {
			switch trimmed := strings.TrimSpace(line); {
			case trimmed == "" || line[0] == '#':
			case line[0] == ' ':
				g[rule] = append(g[rule], gap.Split(trimmed, -1)...)
			case g[trimmed] != nil:
				t.Fatalf("%s: the rule %q is there twice", file, trimmed)
			default:
				rule = trimmed
			}
		}
	}
	return g
}

// generator draws texts from a grammar. The same seed gives the same texts.
type generator struct {
	*rand.Rand
	grammar grammar
}

func (g grammar) seeded(seed int) generator {
	return generator{rand.New(rand.NewPCG(uint64(seed), 0)), g}
}

func (g generator) draw(rule string) string {
	var out strings.Builder
	g.expand(&out, rule, map[string]int{})
	return out.String()
}

// expand ends, since a rule that is open twice already takes its first alternative, which never recurses.
func (g generator) expand(out *strings.Builder, rule string, open map[string]int) {
	alternatives := g.grammar[rule]
	if alternatives == nil {
		panic("the grammar has no rule " + rule)
	}
	text := alternatives[0]
	if open[rule] < 2 {
		text = pick(g, alternatives)
	}
	open[rule]++
	for text != "" {
		var literal, reference string
		literal, text, _ = strings.Cut(text, "${")
		out.WriteString(literal)
		if reference, text, _ = strings.Cut(text, "}"); reference == "" {
			break
		}
		times := 1
		if strings.HasSuffix(reference, "?") {
			times = g.IntN(2)
		} else if strings.HasSuffix(reference, "*") {
			times = g.IntN(4)
		}
		for range times {
			g.expand(out, strings.TrimRight(reference, "?*"), open)
		}
	}
	open[rule]--
}

func pick[T any](g generator, from []T) T { return from[g.IntN(len(from))] }

// slip changes one query in eight by a character, as a typing mistake would.
func (g generator) slip(query string) string {
	letters := []rune(query)
	if g.IntN(8) > 0 {
		return query
	}
	at := g.IntN(len(letters))
	return string(letters[:at]) + pick(g, strings.Split(` ()[]'"\:.,>*|/@-1n`, "")) + string(letters[at+g.IntN(2):])
}
