package style_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
)

// A comment takes a sheet past the size from which only an excerpt of it is parsed.
func TestALargeSheetStylesAsASmallOneDoes(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	pick := func(from ...string) string { return from[random.IntN(len(from))] }
	selector := func() string {
		return pick("", "", ".a ", ".gone ", "p>", ":not(.gone) ") +
			pick(".a", ".B", ".b", "#x", "#gone", ".gone", "b", `.md\:c`, ":is(.gone,.a)", "[title='.gone']", "b:not(.gone)") +
			pick("", "", ",.gone", ",b")
	}
	var rules func(depth int) string
	rules = func(depth int) (text string) {
		for range random.IntN(5) {
			declaration := "display:" + pick("none", "flex", "grid", "table", "var(--d)") + pick("", "", "!important", ";--d:block")
			switch random.IntN(3 + 5*min(depth, 1)) {
			case 0, 1:
				text += selector() + "{" + declaration + "}"
			case 2:
				text += pick("@layer b,a;", "@import 'late.css';", "<!--", "@font-face{src:url(})}", "junk;", "@media print{}")
			case 3:
				text += selector() + "{" + pick("", ":not(&) ", "& ", "@layer a", "@media all") + pick("b", "") + "{" + declaration + "}}"
			default:
				text += pick("@media screen", "@media print", "@supports (gap:0)", "@layer a", "@layer b", "@layer", "@scope (p)") +
					"{" + rules(depth-1) + "}"
			}
		}
		return text
	}
	padding := "/*" + strings.Repeat(" ", 20_000) + "*/"
	displays := func(sheet string) (all []string) {
		markup := `<link rel=stylesheet href=site.css><p class=a><b id=x class="B md:c">1</b><b title=.gone>2</b></p><b class=a>3</b>`
		page, styles := cascade(t, markup, map[string]string{"site.css": sheet, "late.css": "b{display:inline-flex}"})
		for _, n := range page.Elements {
			all = append(all, styles.Of(n).Display)
		}
		return all
	}
	outcomes := map[string]bool{}
	for range 2000 {
		sheet := rules(3)
		want, got := fmt.Sprint(displays(sheet)), fmt.Sprint(displays(padding+sheet))
		if got != want {
			t.Fatalf("%s\ngives %s, want %s", sheet, got, want)
		}
		outcomes[want] = true
	}
	if len(outcomes) < 50 {
		t.Errorf("the sheets gave only %d outcomes", len(outcomes))
	}
}
